mod hidden;
mod source;

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use plywise::explain::{Explainer, Explanation, Order, Window};
use plywise::search::Algorithm;
use plywise_app::json;
use serde_json::json;
pub(super) use source::read_file;
use source::{Source, SourceArgs};

use crate::args::one_of;
use crate::failure::Failure;
use crate::files::{self, Destination};
use crate::model_args::ModelArgs;
use crate::output::{printable, say};
use crate::units;

const EXAMPLES: &str = "Examples:
  plywise explain --tree \"((3 12 8) (2 4 6) (14 5 2))\"
  plywise explain --tree \"max(sure=400 gamble=chance(1/2: 0, 1/2: 1000))\" --utility sqrt
  plywise explain lecture.tree --order best-first --output slide.svg --output steps.html
  plywise explain --random --seed 7 --question --output exercise.svg";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArgs,
    /// The algorithm. auto is alphabeta, or expectimax with chance, or maxn with a payoff for each player
    #[arg(
        long,
        value_parser = one_of(Algorithm::ALL.iter().filter(|it| it.0 == Algorithm::Auto || it.0.is_textbook())),
        value_name = "A",
        default_value = "auto",
        conflicts_with = "compare",
        help_heading = "Search"
    )]
    algorithm: Algorithm,
    /// The order in which children are searched
    #[arg(long, default_value = "given", value_parser = one_of(Order::ALL), conflicts_with = "compare", help_heading = "Search")]
    order: Order,
    /// The first alpha and beta; either may be left out
    #[arg(long, value_name = "LO..HI", value_parser = units::range, allow_hyphen_values = true, help_heading = "Search")]
    window: Option<(f64, f64)>,
    /// Move a value outside its window to the window's edge, as many textbooks do
    #[arg(long, help_heading = "Search")]
    fail_hard: bool,
    #[command(flatten)]
    model: ModelArgs,
    /// Write a picture (.svg, .dot) or a page to step through (.html); may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// Count the leaves and nodes of each suitable algorithm, in each order
    #[arg(long, conflicts_with_all = ["output", "question"], help_heading = "Output")]
    compare: bool,
    /// Show the bare tree, without the answer
    #[arg(long, alias = "no-answer", help_heading = "Output")]
    question: bool,
    /// Fold a tree that has more nodes than this [default: 400, or 60 for a game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=100_000), help_heading = "Output")]
    max_nodes: Option<u32>,
}

type Painter = fn(&Explanation) -> String;

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let outputs = Destination::each(&args.output)?;
    let painters = outputs.iter().map(|file| args.painter(file.path()));
    let painters = painters.collect::<Result<Vec<_>, Failure>>()?;
    let text = args.source.text()?;
    let source = match args.source.read(text.as_ref(), &args.model) {
        Ok(source) => source,
        Err(failure) => {
            let form = args.source.hidden_game(text.as_ref())?.ok_or(failure)?;
            return hidden::run(args, &form, &outputs, json);
        }
    };
    let explainer = args.explainer(&source);
    if let (Some((seed, text)), false) = (&source.exercise, json) {
        say(format_args!("# seed {seed}\n{text}{}", if args.question { "" } else { "\n" }))?;
    }
    if args.compare {
        let comparison = explainer.compare(&source.tree)?;
        return if json {
            say(source.with_exercise(json::comparison(&comparison)))
        } else {
            say(comparison)
        };
    }
    if args.question && outputs.is_empty() && source.exercise.is_none() {
        return Err(Failure::Input(
            "--question needs --output for its picture, or --random".into(),
        ));
    }
    let explanation = explainer.explain(&source.tree)?;
    files::write_each(outputs.iter().zip(painters).map(|(file, paint)| {
        file.write(|out| Ok(out.write_all(paint(&explanation).as_bytes())?))
    }))?;
    match (json, args.question) {
        (true, true) => {
            return say(source.with_exercise(json!({ "leaves_total": source.tree.leaves() })));
        }
        (true, false) => {
            return say(source.with_exercise(json::explanation(&source.tree, &explanation)));
        }
        (false, true) => {}
        (false, false) if outputs.is_empty() => say(&explanation)?,
        (false, false) => say(explanation.summary())?,
    }
    if explanation.nodes_folded > 0 && !args.question {
        say("To fold less, raise --max-nodes.")?;
    }
    args.output.iter().try_for_each(|path| say(format_args!("Wrote {}", printable(path.display()))))
}

impl Arguments {
    fn painter(&self, path: &Path) -> Result<Painter, Failure> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let reason = match (extension.as_str(), self.question) {
            ("svg", false) => return Ok(Explanation::svg),
            ("svg", true) => return Ok(Explanation::question_svg),
            ("dot" | "gv", false) => return Ok(Explanation::dot),
            ("dot" | "gv", true) => return Ok(Explanation::question_dot),
            ("html" | "htm", false) => return Ok(Explanation::html),
            (_, true) => "with --question the name must end in .svg or .dot",
            (_, false) => "the name must end in .svg, .dot or .html",
        };
        Err(Failure::Input(format!("--output {}: {reason}", path.display())))
    }

    fn explainer(&self, source: &Source) -> Explainer {
        let mut explainer = Explainer::new()
            .model(source.model)
            .algorithm(self.algorithm)
            .order(self.order)
            .fail_hard(self.fail_hard);
        if let Some((alpha, beta)) = self.window {
            explainer = explainer.window(Window::new(alpha, beta));
        }
        let usual = source.tree.legible_nodes(!self.output.is_empty());
        explainer.max_nodes(self.max_nodes.map_or(usual, |it| it as usize))
    }
}

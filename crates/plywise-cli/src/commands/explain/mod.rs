mod hidden;
#[cfg(feature = "png")]
mod png;
mod source;

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use plywise::explain::{Explainer, Explanation, Order, Window};
use plywise::search::Algorithm;
use plywise_app::json;
use plywise_games::diagram::Script;
use plywise_lab::Draft;
use serde_json::json;
pub(super) use source::read_file;
use source::{Drawn, Needs, Source, SourceArgs};

use crate::args::model::ModelArgs;
use crate::args::one_of;
use crate::failure::{Result, bail, ensure};
use crate::files::{self, has_ending};
use crate::output::{say, say_as, say_written};
use crate::units;

const EXAMPLES: &str = "Examples:
  plywise explain --tree \"((3 12 8) (2 4 6) (14 5 2))\"
  plywise explain --tree \"max(sure=400 gamble=chance(1/2: 0, 1/2: 1000))\" --utility sqrt
  plywise explain lecture.tree --order best-first --output slide.svg --output steps.html
  plywise explain --random --seed 7 --question --output exercise.html
  plywise explain --random --sheet 6 --output sheet.html
  plywise explain --random --deepen";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArgs,
    /// The algorithm. auto is alphabeta, or expectimax with chance, or maxn with a payoff for each player
    #[arg(
        long,
        value_parser = one_of(Algorithm::ALL.iter().filter(|it| matches!(it.0, Algorithm::Auto | Algorithm::Mcts) || it.0.is_textbook())),
        value_name = "A",
        default_value = "auto",
        conflicts_with = "compare",
        help_heading = "Search"
    )]
    algorithm: Algorithm,
    /// The order in which children are searched; with --deepen it is previous by default
    #[arg(long, default_value = "given", default_value_if("deepen", "true", "previous"), value_parser = one_of(Order::ALL), conflicts_with = "compare", help_heading = "Search")]
    order: Order,
    /// The first alpha and beta; either may be left out
    #[arg(long, value_name = "LO..HI", value_parser = units::range, allow_hyphen_values = true, help_heading = "Search")]
    window: Option<(f64, f64)>,
    /// Move a value outside its window to the window's edge, as many textbooks do
    #[arg(long, help_heading = "Search")]
    fail_hard: bool,
    /// Search to depth 1, then 2, and so on, by the estimates at inner nodes
    #[arg(long, conflicts_with = "compare", help_heading = "Search")]
    deepen: bool,
    /// The playouts of mcts [default: 20]
    #[arg(long, value_name = "N", help_heading = "Search")]
    playouts: Option<u32>,
    #[command(flatten)]
    model: ModelArgs,
    /// Write a picture (.svg, .png, .tex, .dot) or a page to step through (.html); may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// Count the leaves and nodes of each suitable algorithm, in each order
    #[arg(long, conflicts_with_all = ["output", "question"], help_heading = "Output")]
    compare: bool,
    /// Show the bare tree, without the answer. As .html it is an exercise that checks itself
    #[arg(long, alias = "no-answer", help_heading = "Output")]
    question: bool,
    /// Write so many random exercises and their key, as a page to print
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=200), requires_all = ["random", "output"], conflicts_with_all = ["question", "compare"], help_heading = "Output")]
    sheet: Option<u64>,
    /// Make an exercise ask for each node's alpha and beta too
    #[arg(long, help_heading = "Output")]
    ask_window: bool,
    /// In place of a search, show what the evaluator's estimate of a game's position is made of
    #[arg(long, conflicts_with_all = ["algorithm", "order", "window", "fail_hard", "deepen", "playouts", "depth", "output", "compare", "question", "max_nodes", "ask_window"], help_heading = "Output")]
    why: bool,
    /// Fold a tree that has more nodes than this [default: 400, 60 for a game, or 2000 for a question]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=100_000), help_heading = "Output")]
    max_nodes: Option<u32>,
}

type Painter = fn(&Explanation) -> Result<Vec<u8>>;

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    if args.why {
        return say_as(json, args.source.breakdown(&args.model)?);
    }
    args.refuse_strays()?;
    let outputs = files::drafts(&args.output)?;
    if let Some(count) = args.sheet {
        return write_sheet(args, count, &outputs, json);
    }
    let painters = outputs.iter().map(|file| args.painter(file.path()));
    let painters = painters.collect::<Result<Vec<_>>>()?;
    let text = args.source.text()?;
    let source = match args.source.read(text.as_ref(), &args.model, args.needs(), 0) {
        Ok(source) => source,
        Err(failure) => {
            let form = args.source.hidden_game(text.as_ref())?.ok_or(failure)?;
            return hidden::run(args, &form, &outputs, json);
        }
    };
    let explainer = args.explainer(&source);
    if let (Some(Drawn { seed, tree }), false) = (&source.exercise, json) {
        say(format_args!("# seed {seed}\n{tree}{}", if args.question { "" } else { "\n" }))?;
    }
    if args.compare {
        let comparison = explainer.compare(&source.tree)?;
        return if json { source.answer(json::comparison(&comparison)) } else { say(comparison) };
    }
    let has_place = !outputs.is_empty() || source.exercise.is_some();
    ensure!(!args.question || has_place, "--question needs --output for its picture, or --random");
    let explanation = explainer.explain(&source.tree)?;
    let pictures = painters.iter().map(|paint| paint(&explanation));
    files::write_all(&outputs, pictures.collect::<Result<Vec<_>, _>>()?)?;
    match (json, args.question) {
        (true, true) => return source.answer(json!({ "leaves_total": source.tree.leaves() })),
        (true, false) => return source.answer(json::explanation(&source.tree, &explanation)),
        (false, true) => {}
        (false, false) if outputs.is_empty() => say(&explanation)?,
        (false, false) => say(explanation.summary())?,
    }
    if explanation.nodes_folded > 0 && !args.question {
        say("To fold less, raise --max-nodes.")?;
    }
    say_written(&args.output)
}

fn write_sheet(args: &Arguments, count: u64, outputs: &[Draft], json: bool) -> Result {
    if let Some(file) = outputs.iter().find(|file| !has_ending(file.path(), &["html", "htm"])) {
        bail!("--output {}: with --sheet the name must end in .html", file.path().display());
    }
    let (mut exercises, mut trees) = (Vec::new(), Vec::new());
    for number in 0..count {
        let source = args.source.read(None, &args.model, args.needs(), number)?;
        exercises.push(args.explainer(&source).explain(&source.tree)?);
        // The first that cannot be set ends the work.
        Explanation::sheet(&exercises[exercises.len() - 1..])?;
        trees.push(source.exercise);
    }
    files::write_all(outputs, std::iter::repeat(&Explanation::sheet(&exercises)?))?;
    if json {
        return say(json!({ "exercises": trees }));
    }
    say(format_args!("# seed {}", args.source.seed()))?;
    say_written(&args.output)
}

impl Arguments {
    fn refuse_strays(&self) -> Result {
        let has_boxes = self.question && self.writes(&["html", "htm"]) || self.sheet.is_some();
        if self.playouts.is_some() && self.algorithm != Algorithm::Mcts {
            bail!("--playouts is only for --algorithm mcts");
        } else if self.ask_window && !has_boxes {
            bail!("--ask-window is only for --sheet, or for --question with an .html file");
        }
        Ok(())
    }

    fn writes(&self, endings: &[&str]) -> bool {
        self.output.iter().any(|path| has_ending(path, endings))
    }

    fn needs(&self) -> Needs {
        // pdflatex has only Latin letters.
        let script = if self.writes(&["tex"]) { Script::Latin } else { Script::Native };
        Needs { algorithm: self.algorithm, estimates: self.deepen, script }
    }

    fn painter(&self, path: &Path) -> Result<Painter> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (extension.as_str(), self.question) {
            ("svg", false) => |it| Ok(it.svg().into()),
            ("svg", true) => |it| Ok(it.question_svg().into()),
            ("png", false) => |it| png::paint(&it.svg()),
            ("png", true) => |it| png::paint(&it.question_svg()),
            ("tex", false) => |it| Ok(it.tikz().into()),
            ("tex", true) => |it| Ok(it.question_tikz().into()),
            ("dot" | "gv", false) => |it| Ok(it.dot().into()),
            ("dot" | "gv", true) => |it| Ok(it.question_dot().into()),
            ("html" | "htm", false) => |it| Ok(it.html().into()),
            ("html" | "htm", true) => |it| Ok(it.question_html()?.into()),
            _ => {
                let reason = "the name must end in .svg, .png, .tex, .dot or .html";
                bail!("--output {}: {reason}", path.display());
            }
        })
    }

    fn explainer(&self, source: &Source) -> Explainer {
        let mut explainer = Explainer::new()
            .model(source.model)
            .algorithm(self.algorithm)
            .order(self.order)
            .fail_hard(self.fail_hard)
            .deepen(self.deepen)
            .seed(self.source.seed())
            .ask_window(self.ask_window);
        explainer = source.limit.map_or(explainer, |limit| explainer.depth(limit));
        explainer = self.playouts.map_or(explainer, |playouts| explainer.playouts(playouts));
        if let Some((alpha, beta)) = self.window {
            explainer = explainer.window(Window::new(alpha, beta));
        }
        // What is folded shows where the search went, and hides leaves that a student needs.
        let usual = match self.question || self.sheet.is_some() {
            true => Explainer::MAX_EXERCISE_NODES,
            false => source.tree.legible_nodes(!self.output.is_empty()),
        };
        explainer.max_nodes(self.max_nodes.map_or(usual, |it| it as usize))
    }
}

#[cfg(not(feature = "png"))]
mod png {
    use crate::failure::{Result, bail};

    pub(super) fn paint(_: &str) -> Result<Vec<u8>> {
        let advice = "write an .svg, or build with the feature `png` of plywise-cli";
        bail!("this program paints no PNG; {advice}")
    }
}

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish};
use plywise::hidden::{Assessment, Cfr, Equilibrium, ExtensiveForm, Method, Mix, Subject};
use plywise_app::wording::shares;
use plywise_app::{Position, catalogue};
use plywise_games::Rules;
use plywise_games::text::Encoding;
use plywise_lab::strategy;
use serde::{Serialize, Serializer};

use super::explain::read_file;
use crate::args::one_of;
use crate::failure::{At, Failure, Result, ensure};
use crate::output::{BOLD, grouped, printable, rounded, say, say_json, say_written};
use crate::{files, input, units};

/// A longer strategy is left to `--json` and `--output`.
const MOST_LISTED: usize = 100;
/// Where the target may never be met.
const USUAL_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(
    after_help = "With no limit it is exact, or runs until the exploitability is 1/10,000 of the \
usual difference between payoffs. If it samples, or if the game is not for two with a zero sum, it \
stops after 10 seconds. A result that is no equilibrium has the status 1."
)]
pub(crate) struct Arguments {
    /// A Gambit .efg or .nfg file, - for standard input, or the name of a game
    #[arg(value_name = "FILE|GAME")]
    name: String,
    /// Vary a rule; `plywise games` lists them
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// The file's encoding, as gbk or windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// How to find it
    #[arg(long, default_value = "auto", value_parser = one_of(Method::ALL))]
    method: Method,
    /// Seed the sampling, or the choice among several exact equilibria
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the strategy, which --eval then plays
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Judge a saved strategy, and find none
    #[arg(long, value_name = "FILE", conflicts_with_all = ["method", "seed", "output", "exploitability", "time", "iterations"])]
    assess: Option<PathBuf>,
    /// Stop once a best reply gains no more than this, on average over the players
    #[arg(long, value_name = "X", help_heading = "Limits")]
    exploitability: Option<f64>,
    /// Stop after this long, as 250ms or 2s
    #[arg(long, value_parser = units::duration, help_heading = "Limits")]
    time: Option<Duration>,
    /// Stop after this many iterations
    #[arg(long, value_name = "N", value_parser = units::count, help_heading = "Limits")]
    iterations: Option<u64>,
    /// Refuse a game that needs more memory than this
    #[arg(long, value_name = "SIZE", default_value = "1GB", value_parser = units::bytes, help_heading = "Limits")]
    memory: usize,
}

enum Given {
    Game(Position),
    File(ExtensiveForm),
}

impl Given {
    fn subject(&self) -> Result<Subject<'_>> {
        Ok(match self {
            Given::Game(start) => start.whole_game()?,
            Given::File(form) => form.into(),
        })
    }

    fn players(&self) -> Vec<String> {
        match self {
            Given::Game(start) => start.player_names().into_iter().map(String::from).collect(),
            Given::File(form) => form.players().to_vec(),
        }
    }

    fn promises_equilibrium(&self) -> bool {
        match self {
            Given::Game(start) => {
                matches!((start.kind().players, start.kind().zero_sum), (1, _) | (2, true))
            }
            Given::File(form) => form.promises_equilibrium(),
        }
    }
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let file = args.output.as_deref().map(files::draft).transpose()?;
    let given = args.read()?;
    if let Some(path) = &args.assess {
        return assess(args, path, &given, json);
    }
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    let found = args.solver(&given).solve_with(given.subject()?, |iterations, assessment| {
        let (count, gap) = (grouped(iterations), small(assessment.exploitability()));
        bar.set_message(format!("{count} iterations, exploitability {gap}"));
    })?;
    bar.finish_and_clear();
    if let Some(file) = &file {
        let game = match &given {
            Given::Game(start) => start.whole_game_name()?,
            Given::File(_) => strategy::GAMBIT.into(),
        };
        files::write(file, |out| Ok(strategy::write(out, &game, &found.strategy)?))?;
    }
    if json {
        say_json(Found::of(&found))?;
    } else {
        say(listing(&given.players(), &found))?;
        say(summary(&given.players(), &found))?;
        say_written(&args.output)?;
    }
    // Whoever sets only the time or the iterations of a sure method asks for an approximation.
    let is_as_asked = found.is_promised && args.is_limited() && args.exploitability.is_none();
    match found.is_reached || is_as_asked {
        true => Ok(()),
        false => Err(Failure::Other("the strategy is not known to be an equilibrium".into())),
    }
}

impl Arguments {
    fn read(&self) -> Result<Given> {
        if let Ok(game) = catalogue::find(&self.name) {
            ensure!(self.encoding.is_none(), "--encoding is only for a file");
            return Ok(Given::Game(game.position(&Rules::parse(&self.rules)?, None)?));
        }
        let path = Path::new(&self.name);
        let text = read_file(path, self.encoding, "")?;
        let form = ExtensiveForm::read(&text, self.memory).at(input::name(path))?;
        ensure!(self.rules.is_empty(), "--rule is only for a game");
        Ok(Given::File(form))
    }

    fn is_limited(&self) -> bool {
        self.time.is_some() || self.iterations.is_some()
    }

    fn solver(&self, given: &Given) -> Cfr {
        let cfr = Cfr::new().method(self.method).seed(self.seed).memory(self.memory);
        let target = self.exploitability.or(self.is_limited().then_some(0.0));
        let cfr = target.into_iter().fold(cfr, Cfr::exploitability);
        let cfr = self.iterations.into_iter().fold(cfr, Cfr::iterations);
        let is_sure = given.promises_equilibrium() && self.method != Method::Sampling;
        let time = self.time.or((!self.is_limited() && !is_sure).then_some(USUAL_TIME));
        time.into_iter().fold(cfr, Cfr::time)
    }
}

fn assess(args: &Arguments, path: &Path, given: &Given, json: bool) -> Result {
    let (game, strategy) = strategy::open(path)?;
    let assessment = match given {
        Given::Game(start) => {
            start.require_whole_game(&game).at(path.display())?;
            ExtensiveForm::new(given.subject()?, args.memory)?.assess(&strategy)
        }
        Given::File(form) => form.assess(&strategy),
    };
    let assessment = assessment.at(path.display())?;
    match json {
        true => say_json(Judged::of(Some(&assessment))),
        false => say(verdict(&given.players(), &assessment, true)),
    }
}

#[derive(Serialize)]
struct Judged<'a> {
    value: Option<&'a [f64]>,
    exploitability: Option<f64>,
    gains: Option<&'a [f64]>,
}

impl Judged<'_> {
    fn of(assessment: Option<&Assessment>) -> Judged<'_> {
        let (value, gains) = assessment.map(|it| (&it.values[..], &it.gains[..])).unzip();
        Judged { value, exploitability: assessment.map(Assessment::exploitability), gains }
    }
}

#[derive(Serialize)]
pub(super) struct Found<'a> {
    #[serde(flatten)]
    judged: Judged<'a>,
    promised: bool,
    method: &'static str,
    reached: bool,
    iterations: u64,
    seconds: f64,
    #[serde(serialize_with = "mixes")]
    strategy: &'a [Mix],
}

fn mixes<S: Serializer>(mixes: &[Mix], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(mixes.iter().map(strategy::mix_json))
}

impl Found<'_> {
    pub(super) fn of(found: &Equilibrium) -> Found<'_> {
        Found {
            judged: Judged::of(found.assessment.as_ref()),
            promised: found.is_promised,
            method: found.method.name(),
            reached: found.is_reached,
            iterations: found.iterations,
            seconds: found.elapsed.as_secs_f64(),
            strategy: found.strategy.mixes(),
        }
    }
}

fn listing(players: &[String], found: &Equilibrium) -> String {
    let mixes = found.strategy.mixes();
    if mixes.len() > MOST_LISTED {
        let count = grouped(mixes.len() as u64);
        return format!(
            "The strategy has {count} information sets; --json or --output gives them."
        );
    }
    let width = mixes.iter().map(|it| it.information.chars().count()).max().unwrap_or(0).min(40);
    let mut text = String::new();
    for own in mixes.chunk_by(|a, b| a.player == b.player) {
        text += &format!("{BOLD}{}{BOLD:#}\n", printable(&players[own[0].player]));
        for mix in own {
            let gap = if width == 0 { "" } else { "  " };
            text += &format!("  {:width$}{gap}{}\n", printable(&mix.information), shares(mix));
        }
    }
    text
}

fn small(number: f64) -> String {
    if number >= 1e-3 || number == 0.0 {
        rounded(number).to_string()
    } else {
        format!("{number:.1e}")
    }
}

fn verdict(players: &[String], assessment: &Assessment, lists_gains: bool) -> String {
    let each = |numbers: &[f64], write: fn(f64) -> String| {
        let named = players.iter().map(printable).zip(numbers);
        let named = named.map(|(name, &number)| format!("{name} {}", write(number)));
        named.collect::<Vec<_>>().join(", ")
    };
    let mut text = format!("Value: {}\n", each(&assessment.values, |it| rounded(it).to_string()));
    if lists_gains {
        text += &format!("Gain from deviating: {}\n", each(&assessment.gains, small));
    }
    text + &format!("Exploitability {}", small(assessment.exploitability()))
}

pub(super) fn summary(players: &[String], found: &Equilibrium) -> String {
    let mut text = match &found.assessment {
        Some(assessment) => verdict(players, assessment, !found.is_promised),
        None => {
            "The game is too large to hold, so its value and exploitability are not known".into()
        }
    };
    let (count, seconds) = (grouped(found.iterations), found.elapsed.as_secs_f64());
    text += &format!(", after {count} iterations ({}) in {seconds:.3} s", found.method);
    if found.is_memory_full {
        text += "\nThe information sets filled --memory, which ended the sampling.";
    }
    if !found.is_promised && !found.is_reached {
        text += "\nWith more than two players or a general sum, regret minimisation may miss every \
                 equilibrium, and here it has.";
    }
    text
}

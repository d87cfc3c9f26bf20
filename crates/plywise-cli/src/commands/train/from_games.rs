//! Games for two learn from what `selfplay` has saved.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum, value_parser};
use plywise::eval::{Network, Weights};
use plywise_app::learning::{Learner, Model};
use plywise_lab::training::{Epoch, Training};
use serde::Serialize;

use super::{Arguments, Curve, Files};
use crate::failure::{Result, bail, ensure};
use crate::output::{grouped, progress_bar, remark, say, say_json};
use crate::{input, units};

const USUAL_HIDDEN: usize = 128;
const USUAL_EPOCHS: u32 = 10;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ModelName {
    /// A neural network that is updated move by move
    Network,
    /// The same on richer inputs: stronger, given more games
    Rich,
    /// A weight for each piece on each square
    Table,
    /// The weights of the game's linear evaluator, if it has one
    Linear,
}

#[derive(Args, Default, PartialEq)]
#[group(id = "from_games")]
#[command(next_help_heading = "From self-play")]
pub(super) struct Options {
    /// Folders or shards from `plywise selfplay`
    #[arg(long, value_name = "PATH", num_args = 1..)]
    data: Vec<PathBuf>,
    /// What to learn [default: network]
    #[arg(long)]
    model: Option<ModelName>,
    /// A network's hidden units for each player: a multiple of 64, up to 1024 [default: 128]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// The number of passes over the games [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    epochs: Option<u32>,
    /// How much of each target is the game's result rather than the search's value [default: 0.3]
    #[arg(long, value_name = "SHARE", value_parser = units::probability)]
    result_weight: Option<f64>,
    /// What that share rises to as the board empties
    #[arg(long, value_name = "SHARE", value_parser = units::probability)]
    ending_weight: Option<f64>,
    /// Blend each value with the later ones of its game, each counting this share of the one before [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = units::probability)]
    lookahead: Option<f64>,
    /// Start from this network, which may be narrower or plainer
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The size of the steps, as a share of the usual [default: 1]
    #[arg(long, value_name = "SHARE", value_parser = units::probability)]
    pace: Option<f64>,
    /// Write a network in half the space, with the same values
    #[arg(long)]
    compact: bool,
    /// The number of threads [default: all cores, or 1 for a game that learns as it plays]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub(super) threads: Option<u16>,
}

impl Options {
    #[cfg(feature = "twenty48")]
    pub(super) fn are_given(&self) -> bool {
        *self != Options { threads: self.threads, ..Options::default() }
    }

    fn model(&self) -> Result<Model> {
        match (self.model.unwrap_or(ModelName::Network), self.hidden) {
            (ModelName::Network, hidden) => Ok(Model::Network(hidden.unwrap_or(USUAL_HIDDEN))),
            (ModelName::Rich, hidden) => Ok(Model::Rich(hidden.unwrap_or(USUAL_HIDDEN))),
            (_, Some(_)) => bail!("--hidden is for --model network or rich"),
            (ModelName::Linear, None) if self.from.is_some() || self.compact => {
                bail!("--from and --compact are not for --model linear")
            }
            (ModelName::Table, None) => Ok(Model::Network(0)),
            (ModelName::Linear, None) => Ok(Model::Linear),
        }
    }
}

#[derive(Serialize)]
struct Trained {
    games: u64,
    positions: u64,
    epochs: usize,
    seconds: f64,
    positions_per_second: f64,
    training_loss: f64,
    validation_loss: f64,
    clear_lead: f64,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let (game, options) = (args.start.game.game, &args.from_games);
    let learner = Learner::new(game, &args.start.game.rules()?, args.start.position()?)?;
    ensure!(
        !options.data.is_empty(),
        "name the games to learn from with --data DIR; `selfplay {} --output DIR` makes them",
        game.name
    );
    let (model, mut files, data) =
        (options.model()?, Files::of(args)?, learner.data(&options.data)?);
    for warning in data.warnings() {
        remark(format_args!("warning: {warning}"));
    }
    let epochs = options.epochs.unwrap_or(USUAL_EPOCHS);
    let mut training = Training::new().epochs(epochs).seed(args.seed.unwrap_or(0));
    training = training.threads(units::jobs(options.threads));
    training = training.checkpoint(files.checkpoint.path(), args.checkpoint_every);
    if let Some(share) = options.result_weight {
        training = training.result_weight(share as f32);
    }
    if let Some(share) = options.ending_weight {
        training = training.ending_weight(share as f32);
    }
    if let Some(path) = &options.from {
        training = training.from(fs::read(path).map_err(input::unreadable(path))?);
    }
    let (lookahead, pace) = (options.lookahead.unwrap_or(0.0), options.pace.unwrap_or(1.0));
    training = training.lookahead(lookahead as f32).learning_rate(pace as f32);

    let total = data.positions().saturating_mul(epochs.into());
    let (began, bar) = (Instant::now(), progress_bar(total, "positions"));
    let (mut earlier_epochs, mut drawn) = (None, 0);
    let trained = learner.train(&training, &data, model, |progress| {
        earlier_epochs.get_or_insert(progress.curve.len());
        bar.set_position((progress.done * total as f64) as u64);
        if let Some(last) = progress.curve.get(drawn..).and_then(<[_]>::last) {
            bar.set_message(format!("validation loss {:.5}", last.validation_loss));
            // The last save reports a failure.
            files.save_curve(&curve(game.name, progress.curve)).ok();
            drawn = progress.curve.len();
        }
    });
    bar.finish_and_clear();
    let (trained, seconds) = (trained?, began.elapsed().as_secs_f64());
    let (epochs, compacted) =
        (&trained.curve, options.compact.then(|| compact(&trained.model)).transpose()?);
    let written =
        files.finish(compacted.as_ref().unwrap_or(&trained.model), &curve(game.name, epochs))?;
    trained.remove_checkpoint();

    let new_epochs = &epochs[earlier_epochs.unwrap_or(epochs.len())..];
    let speed = new_epochs.iter().map(|epoch| epoch.examples as f64).sum::<f64>() / seconds;
    let (examples, training_loss, validation_loss) = epochs
        .last()
        .map_or((0, 0.0, 0.0), |it| (it.examples, it.training_loss, it.validation_loss));
    if json {
        return say_json(Trained {
            games: data.games(),
            positions: examples,
            epochs: epochs.len(),
            seconds,
            positions_per_second: speed,
            training_loss,
            validation_loss,
            clear_lead: data.scale().round(),
        });
    }
    let [games, examples, speed] = [data.games(), examples, speed as u64].map(grouped);
    say(format_args!(
        "Learned from {examples} quiet positions of {games} games, at {speed} a second.\n\
         The loss is {training_loss:.5} on those, and {validation_loss:.5} on the games held out.\n{written}"
    ))
}

fn compact(file: &[u8]) -> Result<Vec<u8>, plywise_app::Error> {
    Ok(Network::compact(&Weights::from_bytes(file)?)?.to_bytes())
}

fn curve(game: &str, epochs: &[Epoch]) -> Curve {
    let line =
        |loss: fn(&Epoch) -> f64| (1..).map(f64::from).zip(epochs.iter().map(loss)).collect();
    Curve {
        title: format!("Learning {game}"),
        axes: ("epoch", "mean squared error in the expected score"),
        lines: vec![
            ("training", line(|it| it.training_loss)),
            ("validation", line(|it| it.validation_loss)),
        ],
    }
}

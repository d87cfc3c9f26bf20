mod curve;
mod from_games;
#[cfg(feature = "twenty48")]
mod last_stage;
#[cfg(feature = "twenty48")]
mod twenty48;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
pub(super) use curve::Curve;
use plywise_lab::Draft;

use crate::args::PositionArgs;
use crate::failure::Failure;
use crate::files::{Destination, beside};
use crate::output::printable;
use crate::units;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: PositionArgs,
    /// Where to write the weights. FILE.checkpoint and FILE.svg, the learning curve, go beside them
    /// [default: GAME.safetensors]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Seeds all that is random [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take up the run in FILE.checkpoint
    #[arg(long)]
    resume: bool,
    /// The least time between checkpoints
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = units::duration)]
    checkpoint_every: Duration,
    #[command(flatten)]
    from_games: from_games::Options,
    #[cfg(feature = "twenty48")]
    #[command(flatten)]
    twenty48: twenty48::Options,
}

#[cfg(not(feature = "twenty48"))]
pub(crate) use from_games::run;
#[cfg(feature = "twenty48")]
pub(crate) use twenty48::run;

/// What a run writes.
struct Files {
    weights: Destination,
    checkpoint: PathBuf,
    /// None if the weights go to a pipe or a device, which has no place beside it.
    curve: Option<PathBuf>,
}

impl Files {
    /// Fails if one cannot be written, or if a run would overwrite the checkpoint of another.
    fn of(args: &Arguments) -> Result<Files, Failure> {
        let usual = PathBuf::from(format!("{}.safetensors", args.start.game.game.name));
        let weights = Destination::of(args.output.as_ref().unwrap_or(&usual))?;
        let plain = (!weights.is_stream()).then(|| weights.path());
        let files = Files {
            checkpoint: beside(plain.unwrap_or(&usual), ".checkpoint"),
            curve: plain.map(|path| beside(path, ".svg")),
            weights,
        };
        for path in files.curve.iter().chain([&files.checkpoint]) {
            Destination::of(path)?;
        }
        let name = files.checkpoint.display();
        match (args.resume, files.checkpoint.exists()) {
            (false, true) => Err(Failure::Input(format!(
                "{name} holds a run that can go on; add --resume, or delete it"
            ))),
            (true, false) => {
                Err(Failure::Input(format!("cannot resume from {name}: there is no such file")))
            }
            _ => Ok(files),
        }
    }

    fn save_curve(&self, curve: &Curve) -> Result<(), Failure> {
        let Some(path) = &self.curve else { return Ok(()) };
        let picture = curve
            .svg()
            .map_err(|error| Failure::Other(format!("cannot draw the curve: {error}")))?;
        save(path, picture.as_bytes())
    }

    fn drop_checkpoint(&self) {
        // A short run never made one.
        fs::remove_file(&self.checkpoint).ok();
    }

    /// Returns the last line of the report.
    fn finish(&self, weights: &[u8], curve: &Curve) -> Result<String, Failure> {
        self.weights.write(|out| Ok(out.write_all(weights)?))?;
        self.save_curve(curve)?;
        let name = printable(self.weights.path().display());
        Ok(match &self.curve {
            Some(curve) => {
                format!(
                    "Wrote {name} and {}. Use it with --eval {name}",
                    printable(curve.display())
                )
            }
            None => format!("Wrote {name}."),
        })
    }
}

fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    Ok(Draft::of(path)?.save(|out| out.write_all(bytes))?)
}

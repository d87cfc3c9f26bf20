mod curve;
mod from_games;
#[cfg(feature = "twenty48")]
mod last_stage;
#[cfg(feature = "twenty48")]
mod twenty48;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
pub(super) use curve::Curve;
use plywise::eval::Weights;
use plywise::internal::Parameters;
use plywise_app::entry::weights_file;
use plywise_lab::Draft;

use crate::args::PositionArgs;
use crate::failure::{Result, bail};
use crate::files::{self, beside};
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
    weights: Draft,
    checkpoint: Draft,
    /// None if the weights go to a pipe or a device, which has no place beside it.
    curve: Option<Draft>,
}

impl Files {
    /// Fails if one cannot be written, or if a run would overwrite the checkpoint of another.
    fn of(args: &Arguments) -> Result<Files> {
        let usual = PathBuf::from(format!("{}.safetensors", args.start.game.game.name));
        let weights = files::draft(args.output.as_ref().unwrap_or(&usual))?;
        if args.output.is_none() && weights.replaces_contents() && !is_trained(&usual) {
            let name = usual.display();
            bail!("{name} holds something that train did not make; name a file with --output");
        }
        let plain = (!weights.is_stream()).then(|| weights.path());
        let checkpoint = files::draft(&beside(plain.unwrap_or(&usual), ".checkpoint"))?;
        let curve = plain.map(|path| files::draft(&beside(path, ".svg"))).transpose()?;
        let name = checkpoint.path().display();
        match (args.resume, checkpoint.path().exists()) {
            (false, true) => bail!("{name} holds a run that can go on; add --resume, or delete it"),
            (true, false) => {
                bail!("cannot resume from {name}: there is no such file")
            }
            _ => Ok(Files { weights, checkpoint, curve }),
        }
    }

    fn save_curve(&mut self, curve: &Curve) -> Result {
        self.curve.as_mut().map_or(Ok(()), |file| curve.save(file))
    }

    /// Returns the last line of the report.
    fn finish(&mut self, weights: &[u8], curve: &Curve) -> Result<String> {
        files::write(&self.weights, |out| Ok(out.write_all(weights)?))?;
        self.save_curve(curve)?;
        let name = printable(self.weights.path().display());
        let Some(curve) = &self.curve else { return Ok(format!("Wrote {name}.")) };
        curve.require_in_place()?;
        let curve = printable(curve.path().display());
        Ok(format!("Wrote {name} and {curve}. Use it with --eval {name}"))
    }
}

/// Whether a file holds weights other than those of `learn`, which has the same default name.
fn is_trained(path: &Path) -> bool {
    let bytes = weights_file(path).unwrap_or_default();
    Weights::from_bytes(&bytes).is_ok_and(|it| it.model() != Parameters::MODEL)
}

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use plywise_app::Error;

use crate::failure::Failure;
use crate::files::Destination;
use crate::output::{grouped, say};
use crate::record_args::{Count, RecordArgs};

const MORE_HELP: &str = "\
A game that cannot be read is reported and left out, and the exit status is then 2.

Examples:
  plywise convert club.xqf --notation chinese --output club.pgn";

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    records: RecordArgs,
    /// Where to write the games, as PGN or PDN in UTF-8 [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result<(), Failure> {
    let Some(path) = &args.output else {
        let out = &mut io::stdout();
        return convert(args, json, if json { None } else { Some(out) })?.finish();
    };
    args.records.protect(path)?;
    let count = Destination::of(path)?.write(|out| convert(args, json, Some(out)))?;
    if !json {
        let plural = if count.good == 1 { "" } else { "s" };
        say(format_args!("Wrote {} game{plural} to {}.", grouped(count.good), path.display()))?;
    }
    count.finish()
}

fn convert(
    args: &Arguments,
    json: bool,
    mut out: Option<&mut dyn Write>,
) -> Result<Count, Failure> {
    args.records.read(json, |reading| {
        if let Some(out) = &mut out {
            let text = reading.record.write(args.records.notation.style);
            out.write_all(
                text.map_err(|error| Failure::from(Error::from(error)).at("--notation"))?
                    .as_bytes(),
            )?;
        }
        if json { say(plywise_app::json::reading(&reading)) } else { Ok(()) }
    })
}

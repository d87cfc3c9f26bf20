use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::args::record::{Count, RecordArgs, require_writable};
use crate::failure::Result;
use crate::files;
use crate::output::{counted, printable, say, say_json};

const MORE_HELP: &str = "\
A game that cannot be read is reported and left out, and the exit status is then 2.

Examples:
  plywise convert club.xqf --notation chinese --output club.pgn
  plywise convert club.pgn --notation chinese --output-encoding gbk --output wizard.pgn";
use crate::waiting;

#[derive(Args)]
#[command(after_help = MORE_HELP)]
pub(crate) struct Arguments {
    #[command(flatten)]
    records: RecordArgs,
    /// Where to write the games, as PGN or PDN [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Arguments, json: bool) -> Result {
    let Some(path) = &args.output else {
        let out = &mut io::stdout();
        return convert(args, json, if json { None } else { Some(out) })?.finish();
    };
    require_writable(path)?;
    let count = files::write(&files::draft(path)?, |out| {
        waiting::during(|| convert(args, json, Some(out)))
    })?;
    if !json {
        let games = counted(count.good, "game");
        say(format_args!("Wrote {games} to {}.", printable(path.display())))?;
    }
    count.finish()
}

fn convert(args: &Arguments, json: bool, mut out: Option<&mut dyn Write>) -> Result<Count> {
    args.records.read(json, |reading| {
        if let Some(out) = &mut out {
            out.write_all(&args.records.written(&reading.record)?)?;
        }
        if json { say_json(plywise_app::json::reading(&reading)) } else { Ok(()) }
    })
}

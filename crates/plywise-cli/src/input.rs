//! Answers one position, or each position of a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use plywise_app::{Error, Position};
use plywise_games::text::Lines;
use serde_json::json;

use crate::args::BatchArgs;
use crate::failure::Failure;
use crate::output::say;

/// Prints what `answer` makes of each position. A bad line is reported, and the rest go on.
pub(crate) fn answer_each(
    args: &BatchArgs,
    json: bool,
    mut answer: impl FnMut(&Position) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let Some(path) = &args.positions else {
        return say(answer(&args.single.position()?)?);
    };
    // A bad rule is no fault of any line.
    args.single.game.start()?;
    let name =
        if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    let lines =
        open(path).map_err(|error| Failure::Input(format!("cannot read {name}: {error}")))?;

    let (mut answered, mut failed, mut bad_input) = (0, 0, false);
    for (number, line) in (1u64..).zip(lines) {
        let outcome = match line {
            Ok(line) if is_remark(&line) => continue,
            Ok(line) => args
                .single
                .read(Some(&line))
                .and_then(|position| Ok((answer(&position)?, position))),
            Err(Error::Io(error)) => return Err(Failure::from(error).at(name)),
            Err(error) => Err(error.into()),
        };
        answered += 1;
        match outcome.map_err(|failure| failure.at(format_args!("{name}, line {number}"))) {
            Ok((text, _)) if json => say(text)?,
            Ok((text, position)) => say(format_args!("line {number}: {position}\n{text}\n"))?,
            Err(failure) => {
                failed += 1;
                bad_input |= matches!(failure, Failure::Input(_));
                if json {
                    say(json!({ "error": failure.to_string(), "input_line": number }))?;
                } else {
                    failure.print();
                }
            }
        }
    }
    let summary = format!("{failed} of {answered} positions got no answer");
    match failed {
        0 => Ok(()),
        _ if bad_input => Err(Failure::Input(summary)),
        _ => Err(Failure::Other(summary)),
    }
}

/// Whether a line of a file of positions is blank or a comment.
pub(crate) fn is_remark(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('#')
}

pub(crate) fn open(path: &Path) -> io::Result<impl Iterator<Item = Result<String, Error>> + use<>> {
    let reader: Box<dyn BufRead> = match path == Path::new("-") {
        true => Box::new(io::stdin().lock()),
        false => Box::new(BufReader::new(File::open(path)?)),
    };
    Ok(Lines::new(reader)?.map(|line| Ok(line?)))
}

//! Files that the user names for input, where `-` is standard input.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use plywise_app::{Error, Position};
use plywise_games::text::{Encoding, Lines};

use crate::args::{BatchArgs, PositionArgs, record};
use crate::failure::{At, Failure, Result};
use crate::output::{remark, say, say_failure};

/// What messages call it.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

pub(crate) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    |error| Failure::Input(format!("cannot read {}: {error}", name(path)))
}

pub(crate) fn bytes(path: &Path) -> Result<Box<dyn BufRead>> {
    match path == "-" {
        true => Ok(Box::new(io::stdin().lock())),
        false => Ok(Box::new(BufReader::new(record::open(path)?))),
    }
}

/// Its lines.
pub(crate) fn open(path: &Path) -> Result<impl Iterator<Item = Result<String, Error>> + use<>> {
    Ok(Lines::new(bytes(path)?).map_err(unreadable(path))?.map(|line| Ok(line?)))
}

/// Fails if it has more than `largest` bytes.
pub(crate) fn text(path: &Path, encoding: Option<Encoding>, largest: usize) -> Result<String> {
    let (text, guess) =
        Encoding::read_text(encoding, bytes(path)?, largest).map_err(unreadable(path))?;
    if let Some(guess) = guess {
        let name = name(path);
        remark(format_args!("{name} was read as {guess}; if its words are wrong, give --encoding"));
    }
    Ok(text)
}

/// Hands `take` the number and the position of each line that is not blank or a comment.
pub(crate) fn each_position(
    args: &PositionArgs,
    path: &Path,
    mut take: impl FnMut(u64, Result<Position>) -> Result,
) -> Result {
    for (number, line) in (1..).zip(open(path)?) {
        match line {
            Ok(line) if line.trim().is_empty() || line.trim_start().starts_with('#') => {}
            Ok(line) => take(number, args.read(Some(&line)))?,
            Err(Error::Io(error)) => return Err(error).at(name(path)),
            Err(error) => take(number, Err(error.into()))?,
        }
    }
    Ok(())
}

/// Prints what `answer` makes of one position, or of each of a file. A bad line is reported, and the rest
/// go on.
pub(crate) fn answer_each(
    args: &BatchArgs,
    json: bool,
    mut answer: impl FnMut(&Position) -> Result<String>,
) -> Result {
    let mut answer = |position: &Position| crate::waiting::during(|| answer(position));
    let Some(path) = &args.positions else {
        return say(answer(&args.single.position()?)?);
    };
    // A bad rule is no fault of any line.
    args.single.game.start()?;
    let (name, mut answered, mut failed, mut bad_input) = (name(path), 0, 0, false);
    each_position(&args.single, path, |number, position| {
        answered += 1;
        let outcome = position.and_then(|position| Ok((answer(&position)?, position)));
        match outcome.at(format_args!("{name}, line {number}")) {
            Ok((text, _)) if json => say(text),
            Ok((text, position)) => say(format_args!("line {number}: {position}\n{text}\n")),
            Err(failure) => {
                failed += 1;
                bad_input |= matches!(failure, Failure::Input(_));
                say_failure(failure, None, Some(number), json)
            }
        }
    })?;
    let summary = format!("{failed} of {answered} positions got no answer");
    match failed {
        0 => Ok(()),
        _ if bad_input => Err(Failure::Input(summary)),
        _ => Err(Failure::Other(summary)),
    }
}

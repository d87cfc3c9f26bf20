//! Reads a file of any of the formats, a game at a time.

use std::io::{Cursor, Read};

use super::check::Checked;
use super::draft::{Draft, Flaw};
use super::guess::guess;
use super::lines::TextLines;
use super::rulebook::{self, Rulebook};
use super::split::Splitter;
use super::{Encoding, Fault, MAX_GAME_BYTES, Record, tags, xqf};
use crate::Error;

/// The games of a file, read as they are needed. A bad game gives a [`Fault`], and reading goes on
/// with the next.
///
/// The format, the encoding and the game are worked out from the contents.
pub struct Reader<'a> {
    /// Until the first game is asked for.
    source: Option<Box<dyn Read + 'a>>,
    lines: Option<TextLines<'a>>,
    splitter: Splitter,
    encoding: Option<Encoding>,
    rulebook: Option<&'static Rulebook>,
    games: u64,
}

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The game.
    pub record: Record,
    /// The position before its first move.
    pub start: String,
    /// The position after its last.
    pub end: String,
    /// If its rules were guessed, the other games that give the same moves and positions.
    pub also_fits: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    /// Reads nothing until the first game is asked for.
    pub fn new(source: impl Read + 'a) -> Reader<'a> {
        Reader {
            source: Some(Box::new(source)),
            lines: None,
            splitter: Splitter::default(),
            encoding: None,
            rulebook: None,
            games: 0,
        }
    }

    /// Overrides the guess at the encoding.
    pub fn encoding(self, encoding: Encoding) -> Reader<'a> {
        Reader { encoding: Some(encoding), ..self }
    }

    /// Reads every game under these rules, whatever its tags say. Fails if `game` has no records.
    pub fn game(self, game: &str) -> Result<Reader<'a>, Error> {
        Ok(Reader { rulebook: Some(rulebook::named(game)?), ..self })
    }

    fn next_draft(&mut self) -> Option<Draft> {
        if let Some(mut source) = self.source.take() {
            let mut head = Vec::new();
            let mut outcome = (&mut source).take(16).read_to_end(&mut head);
            if outcome.is_ok() && xqf::is_xqf(&head) {
                outcome = (&mut source).take(MAX_GAME_BYTES as u64).read_to_end(&mut head);
            }
            match outcome {
                Err(error) => {
                    return Some(Draft::flawed(None, format!("the file cannot be read: {error}")));
                }
                Ok(_) if xqf::is_xqf(&head) => return Some(xqf::read(&head, self.encoding)),
                Ok(_) => {
                    self.lines =
                        Some(TextLines::new(Cursor::new(head).chain(source), self.encoding))
                }
            }
        }
        while self.splitter.finished.is_empty() {
            match self.lines.as_mut()?.next() {
                Some(line) => self.splitter.feed(line.map_err(|error| error.to_string())),
                None => {
                    self.splitter.end();
                    self.lines = None;
                }
            }
        }
        self.splitter.finished.pop_front()
    }

    fn read(&self, mut draft: Draft) -> Result<Reading, Flaw> {
        if let Some(flaw) = draft.flaw.take() {
            return Err(flaw);
        }
        let at_start = |reason| Flaw { line: draft.first_line, reason };
        let known =
            self.rulebook.map_or_else(|| rulebook::declared(&draft.tags), |it| Ok(Some(it)));
        let (rulebook, checked, also_fits) = match known.map_err(at_start)? {
            Some(rulebook) => {
                (rulebook, (rulebook.check)(&draft, rulebook).map_err(|it| it.flaw)?, Vec::new())
            }
            None => guess(&draft)?,
        };
        let Checked { start, end, line } = checked;
        let mut record = Record { game: rulebook.name, tags: draft.tags, line };
        record.tags.retain(|tag| tag.0 != "Format");
        if record.tag("FEN").is_some() {
            record.set_tag("FEN", &start);
        }
        if also_fits.is_empty()
            && !record.tag(rulebook.tag.0).is_some_and(|it| rulebook.is_named_by(it))
        {
            record.set_tag(rulebook.tag.0, rulebook.tag.1);
        }
        settle_result(&mut record, draft.ending);
        Ok(Reading { number: self.games, record, start, end, also_fits })
    }
}

/// Leaves the result in the tag, in a form that other programs read.
fn settle_result(record: &mut Record, ending: Option<String>) {
    let (tagged, ended) = (record.result(), ending.as_deref().and_then(tags::outcome));
    if tagged.is_none() && ended.is_some()
        || tagged.is_some() && record.tag("Result").is_some_and(|it| !it.is_ascii())
    {
        record.set_result(tagged.or(ended));
    }
    if let Some(ending) = ending.filter(|_| ended.is_some() && ended != record.result()) {
        record.line.comment(&format!("The moves end in the result {ending}."));
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Reading, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let draft = self.next_draft()?;
        self.games += 1;
        Some(self.read(draft).map_err(|Flaw { line, reason }| Fault {
            number: self.games,
            line,
            reason,
        }))
    }
}

//! Reads a file of any of the formats, a game at a time.

use std::io::{self, Cursor, Read};
use std::mem;
use std::rc::Rc;

use plywise::Outcome;

use super::check::{Checked, check};
use super::dialect::Dialects;
use super::guess::{Guess, Guesser};
use super::lines::{TextLines, unreadable};
use super::raw::{Flaw, RawGame};
use super::split::Splitter;
use super::{Encoding, Fault, MAX_GAME_BYTES, Record, Rulebook, Shelf, results, setup};
use crate::Error;
use crate::error::quoted;

/// The games of a file, read as they are needed. A bad game gives a [`Fault`], and reading goes on
/// with the next.
///
/// The format, the encoding and the game are worked out from the contents. A file is taken to be of one
/// game, unless its tags say otherwise.
#[derive(Default)]
pub struct Reader<'a> {
    /// Until the first game is asked for.
    source: Option<Box<dyn Read + 'a>>,
    lines: Option<TextLines<'a>>,
    splitter: Splitter,
    encoding: Option<Encoding>,
    /// Whether a game has been read since the encoding was guessed.
    has_used_guess: bool,
    shelf: Rc<Shelf>,
    /// The one that the user has chosen.
    rulebook: Option<Rulebook>,
    guesser: Guesser,
    keeps_legal: bool,
    /// How many records of other games it has passed over, if it is to do that.
    left_out: Option<u64>,
    games: u64,
}

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its place in the file, from 1. Where PDN sets up a new position in the middle of a game, each
    /// part is read as a record of its own, with the same number.
    pub number: u64,
    /// The game.
    pub record: Record,
    /// The position before its first move.
    pub start: String,
    /// The position after its last.
    pub end: String,
    /// If its rules were guessed, the other games that give the same moves and positions.
    pub also_fits: Vec<&'static str>,
    /// What the user should know of how it was read, such as a variation that was dropped.
    pub notes: Vec<String>,
}

impl<'a> Reader<'a> {
    /// A reader of these games. It reads nothing until the first is asked for.
    pub fn among(games: impl IntoIterator<Item = Rulebook>, source: impl Read + 'a) -> Reader<'a> {
        let shelf = Rc::new(Shelf::new(games.into_iter().collect()));
        Reader { source: Some(Box::new(source)), shelf, ..Reader::default() }
    }

    /// Overrides the guess at the encoding.
    pub fn encoding(self, encoding: Encoding) -> Reader<'a> {
        Reader { encoding: Some(encoding), ..self }
    }

    /// Reads every game under these rules, whatever its tags say. Fails if `game` has no records.
    pub fn game(self, game: &str) -> Result<Reader<'a>, Error> {
        Ok(Reader { rulebook: Some(self.shelf.named(game)?.clone()), ..self })
    }

    /// As [`game`](Reader::game), but passes over the records whose tags name another.
    pub fn only(self, game: &str) -> Result<Reader<'a>, Error> {
        Ok(Reader { left_out: Some(0), ..self.game(game)? })
    }

    /// How many records [`only`](Reader::only) has passed over so far.
    pub fn left_out(&self) -> u64 {
        self.left_out.unwrap_or(0)
    }

    /// The formats that it reads, for a message.
    pub fn formats(&self) -> String {
        let others = self.shelf.dialects.iter().rev().flat_map(|it| it.formats());
        let others: String = others.map(|name| format!(", {name}")).collect();
        if others.is_empty() { "PGN".into() } else { format!("PGN{others} or a list of positions") }
    }

    /// Cuts a variation short at an illegal move, and says so in the [notes](Reading::notes), instead
    /// of refusing the game.
    pub fn keep_legal(self) -> Reader<'a> {
        Reader { keeps_legal: true, ..self }
    }

    /// Returns the one game of a binary file, or else gets ready to read lines.
    fn open(&mut self, mut source: Box<dyn Read + 'a>) -> io::Result<Option<RawGame>> {
        let mut head = Vec::new();
        (&mut source).take(16).read_to_end(&mut head)?;
        if let Some(read) = self.shelf.dialects.iter().find_map(|it| it.binary(&head)) {
            source.take(MAX_GAME_BYTES as u64).read_to_end(&mut head)?;
            return Ok(Some(read(&head, self.encoding)));
        }
        self.splitter = Splitter::new(self.shelf.clone(), self.rulebook.as_ref());
        self.lines = Some(TextLines::new(Cursor::new(head).chain(source), self.encoding)?);
        Ok(None)
    }

    fn next_raw(&mut self) -> Option<RawGame> {
        if let Some(opened) = self.source.take().and_then(|it| self.open(it).transpose()) {
            return Some(opened.unwrap_or_else(|error| RawGame::flawed(None, unreadable(error))));
        }
        while self.splitter.finished.is_empty() {
            let Some(line) = self.lines.as_mut()?.next() else {
                self.splitter.end();
                break;
            };
            self.splitter.feed(line);
        }
        // In the wrong encoding, moves with no tags above them pass for prose.
        let may_be_misread = self.games == 0 && self.encoding_doubt().is_some();
        let no_game = may_be_misread.then(|| RawGame::flawed(None, "no game is found".into()));
        self.splitter.finished.pop_front().or(no_game)
    }

    fn encoding_doubt(&self) -> Option<String> {
        let name = self.lines.as_ref()?.guessed?;
        Some(format!("the file is read as {name}; if that is wrong, give its --encoding"))
    }

    /// The rules of a draft, as the user or its tags name them, or else as they are guessed.
    fn check(&mut self, raw: &RawGame) -> Result<Guess, Flaw> {
        let known = self.rulebook.as_ref().or(raw.rulebook.as_ref());
        let known = known.map_or_else(|| self.shelf.declared(&raw.tags), |it| Ok(Some(it)));
        let Some(rulebook) =
            known.map_err(|reason| Flaw { line: raw.first_line, reason })?.cloned()
        else {
            return self.guesser.guess(&self.shelf, raw, self.keeps_legal);
        };
        if rulebook.dialect.is_some() {
            self.guesser.expect(rulebook.name);
        }
        let checked = check(raw, &rulebook, self.keeps_legal).map_err(|it| it.flaw)?;
        Ok(Guess { rulebook, checked, also_fits: Vec::new(), in_place_of: None })
    }

    fn read(&mut self, mut raw: RawGame) -> Result<Reading, Flaw> {
        let stray = raw.strays.first().filter(|_| !self.keeps_legal).cloned();
        if let Some(flaw) = raw.flaw.take().or(stray) {
            return Err(flaw);
        }
        let Guess { rulebook, checked, also_fits, in_place_of } = self.check(&raw)?;
        // A guess at the encoding is told once, unless legal moves in Chinese bear it out.
        let doubt = self.encoding_doubt().filter(|_| !mem::replace(&mut self.has_used_guess, true));
        let doubt = doubt.filter(|_| raw.first_move().is_none_or(str::is_ascii));
        let (Checked { start, end, line, players, outcome, remark, dropped }, game) =
            (checked, rulebook.name);
        let mut record = Record { game, tags: raw.tags, line, rulebook: rulebook.clone(), players };
        if rulebook.dialect.is_some() {
            // Tags that the user has overruled would keep what is written from being read.
            record.tags.retain(|tag| {
                let names_another = self.shelf.strictly_named_by(tag).is_some();
                tag.0 != "Format" && !names_another && !self.shelf.names_other_rules(tag)
            });
        }
        settle_result(&mut record, raw.ending, &self.shelf.dialects);
        let overruled = outcome.and_then(|it| overrule_result(&mut record, it));
        let settled = rulebook.dialect.and_then(|it| it.settle(&rulebook, &mut record, &start));
        if record.tag("FEN").is_some() {
            record.set_tag("FEN", &start);
        }
        // A tag would turn a doubtful guess into a fact.
        if also_fits.is_empty() && (in_place_of.is_none() || !record.line.plies.is_empty()) {
            rulebook.stamp(&mut record.tags);
        }

        let unknown = self.shelf.unknown_variant(&record.tags).filter(|_| self.rulebook.is_none());
        let remarks = [
            raw.is_sequel.then(|| "a new position is set up, so the rest is a record of its own".into()),
            in_place_of.map(|earlier| format!(
                "it has no {} and is read as {game}, though the file began as {earlier}; --game chooses one for all", rulebook.tag.0
            )),
            unknown.map(|name| format!("Variant {} is not known, and is read as {game}", quoted(name))),
            remark.map(String::from),
            settled,
            doubt,
            overruled,
        ];
        let remarks =
            remarks.into_iter().flatten().map(|reason| Flaw { line: raw.first_line, reason });
        let strays = (raw.strays.into_iter())
            .map(|flaw| Flaw { reason: format!("dropped a variation: {}", flaw.reason), ..flaw });
        let notes = remarks.chain(strays).chain(dropped).map(|it| self.located(it).to_string());
        Ok(Reading { number: self.games, notes: notes.collect(), record, start, end, also_fits })
    }

    fn located(&self, Flaw { line, reason }: Flaw) -> Fault {
        Fault { number: self.games, line, reason }
    }
}

/// Leaves the result in the tag, in a form that other programs read.
fn settle_result(record: &mut Record, ending: Option<String>, dialects: &Dialects) {
    let players = record.players;
    let read = |text: &str| results::read(text, players, dialects);
    let tagged = record.tag("Result").and_then(read);
    let is_in_words = |text: &&str| text.contains(|it: char| !it.is_ascii() && it.is_alphabetic());
    let words = record.tag("Result").filter(is_in_words).filter(|_| tagged.is_none());
    if let Some(words) = words.map(String::from) {
        record.set_result(None);
        if dialects.iter().all(|it| it.result(&words).is_none()) {
            record.line.comment(&format!("The result is given as {words}."));
        }
    }
    let ended = ending.as_deref().and_then(read);
    if tagged.is_none() && ended.is_some()
        || tagged.is_some() && record.tag("Result").is_some_and(|it| !it.is_ascii())
    {
        record.set_result(tagged.or(ended));
    }
    if let Some(ending) = ending.filter(|_| ended.is_some() && ended != record.result()) {
        record.line.comment(&format!("The moves end in the result {ending}."));
    }
}

/// Where the last position contradicts the result, the board decides. Returns a remark on that.
fn overrule_result(record: &mut Record, outcome: Outcome) -> Option<String> {
    let (given, shown) = (record.result_text(), results::text(Some(outcome), record.players));
    if given == shown || [given, shown].contains(&"*") {
        return None;
    }
    record.set_result(Some(outcome));
    record.line.comment(&format!("The result is given as {given}."));
    Some(format!("the result is given as {given}, but the board shows {shown}, which is taken"))
}

impl Iterator for Reader<'_> {
    type Item = Result<Reading, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut raw = loop {
            let raw = self.next_raw()?;
            self.games += u64::from(!raw.is_sequel);
            match (&mut self.left_out, &self.rulebook) {
                (Some(count), Some(own)) if self.shelf.names_another(&raw.tags, own) => *count += 1,
                _ => break raw,
            }
        };
        if let Some(rest) = setup::split(&mut raw) {
            self.splitter.finished.push_front(rest);
        }
        Some(self.read(raw).map_err(|mut flaw| {
            flaw.reason.extend(self.encoding_doubt().map(|doubt| format!(" ({doubt})")));
            self.located(flaw)
        }))
    }
}

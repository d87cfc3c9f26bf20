//! A match's games as PGN or PDN.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use plywise_app::entry::Entry;
use plywise_app::{Error, records};
use plywise_games::record::{Reader, Record};
use plywise_games::{Rules, Style};
use plywise_lab::Draft;
use plywise_lab::matches::GameRecord;

use crate::failure::{Result, bail};
use crate::{files, input};

/// Stands for whatever a side was called.
const ANY_NAME: &str = "any name";
/// These depend on how a game was written, and say nothing that its moves and result do not.
const SPELLING_TAGS: [&str; 2] = ["Format", "Result"];

pub(super) struct Records<'a> {
    file: Draft,
    game: &'a Entry,
    rules: Rules,
    style: Style,
    texts: BTreeMap<u64, Result<String, Error>>,
}

impl<'a> Records<'a> {
    /// Fails unless the file holds nothing that the journal does not.
    pub(super) fn new(
        path: &Path,
        game: &'a Entry,
        rules: Rules,
        style: Style,
    ) -> Result<Records<'a>> {
        let records =
            Records { file: files::draft(path)?, game, rules, style, texts: BTreeMap::new() };
        if records.file.replaces_contents() {
            records.refuse_others()?;
        }
        Ok(records)
    }

    /// The file from which the match resumes.
    pub(super) fn journal(&self) -> PathBuf {
        files::beside(self.file.path(), ".jsonl")
    }

    fn reader<'b>(&self, bytes: &'b [u8]) -> Result<Reader<'b>, Error> {
        Ok(Reader::among([self.game.rulebook()], bytes).game(self.game.name)?)
    }

    fn refuse_others(&self) -> Result {
        let (path, journal) = (self.file.path(), self.journal());
        let refuse = |why: &str| bail!("--output: {} {why}", path.display());
        if !journal.exists() {
            return refuse("holds other games; choose another name");
        }
        let (bytes, played) =
            (fs::read(path).map_err(input::unreadable(path))?, GameRecord::all_in(&journal)?);
        let played = played.iter().map(|it| ((it.number + 1).to_string(), it)).collect();
        let would_lose = |what: &str| {
            refuse(&format!(
                "would lose {what}, which was added or changed since the match wrote it; \
                 move the file away, and the match will write its own games again"
            ))
        };
        let mut words = 0;
        let readings = self.reader(&bytes)?;
        for (number, reading) in (1u64..).zip(readings) {
            let Some(own) = reading.ok().filter(|it| self.is_as_played(&it.record, &played)) else {
                return would_lose(&format!("its game {number}"));
            };
            words += words_outside_tags(&own.record.write(self.style)?);
        }
        // The reader passes over these.
        if words_outside_tags(&String::from_utf8_lossy(&bytes)) > words {
            return would_lose("text between its games");
        }
        Ok(())
    }

    /// Whether `found` says no more than the journal. The sides' names and the notation may change.
    fn is_as_played(&self, found: &Record, by_round: &HashMap<String, &GameRecord>) -> bool {
        let expected = found.tag("Round").and_then(|round| {
            let record =
                records::of_match(self.game, &self.rules, by_round.get(round)?, [ANY_NAME; 2])
                    .ok()?;
            // Reading tidies comments and tags, so both are compared as read.
            let text = record.write(self.style).ok()?;
            Some(self.reader(text.as_bytes()).ok()?.next()?.ok()?.record)
        });
        expected.is_some_and(|expected| {
            let is_known = |(name, value): &(String, String)| {
                SPELLING_TAGS.contains(&name.as_str())
                    || expected.tag(name).is_some_and(|it| it == ANY_NAME || it == value)
            };
            (&found.line, found.result()) == (&expected.line, expected.result())
                && found.tags.iter().all(is_known)
        })
    }

    pub(super) fn add(&mut self, played: &GameRecord, names: [&str; 2]) {
        let text = records::of_match(self.game, &self.rules, played, names)
            .and_then(|it| Ok(it.write(self.style)?));
        self.texts.insert(played.number, text);
    }

    pub(super) fn save(self) -> Result {
        files::write(&self.file, |out| {
            self.texts.into_values().try_for_each(|text| Ok(out.write_all(text?.as_bytes())?))
        })
    }
}

/// The same in every notation.
fn words_outside_tags(text: &str) -> usize {
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('['));
    lines.flat_map(str::split_whitespace).count()
}

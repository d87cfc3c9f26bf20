//! A book as JSON lines: a header, and then each position as the moves that lead to it.

use std::collections::HashSet;
use std::io::{self, BufRead, Write};

use plywise_games::text::Lines;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Book, BookMove, Page, key, require_open};
use crate::{Error, Position};

const FORMAT: &str = "plywise-book";
const VERSION: u64 = 1;

#[derive(Deserialize, Serialize)]
struct Header {
    format: String,
    version: u64,
    game: String,
    start: String,
    positions: usize,
}

#[derive(Default, Deserialize, Serialize)]
struct Row {
    line: String,
    moves: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    results: Map<String, Value>,
}

impl Book {
    /// Writes it as a file that [`Entry::read_book`](crate::entry::Entry::read_book) takes.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (game, start, positions) = (self.game.clone(), self.start.clone(), self.positions());
        let header = Header { format: FORMAT.into(), version: VERSION, game, start, positions };
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        for Page { line, moves } in &self.pages {
            let mut row = Row { line: line.clone(), ..Row::default() };
            for BookMove { mv, weight, results } in moves {
                row.moves.insert(mv.clone(), (*weight).into());
                row.results.extend(results.map(|it| (mv.clone(), it.into())));
            }
            writeln!(out, "{}", serde_json::to_string(&row)?)?;
        }
        Ok(())
    }

    /// `require_named` checks the name of the file's game.
    pub(crate) fn read(
        source: &mut dyn BufRead,
        require_named: &dyn Fn(&str) -> Result<(), Error>,
        set_up: &dyn Fn(&str) -> Result<Position, Error>,
    ) -> Result<Book, Error> {
        let mut lines = (1u64..)
            .zip(Lines::new(source)?)
            .filter(|(_, text)| !text.as_ref().is_ok_and(|it| it.trim().is_empty()));
        let header = header(&lines.next().and_then(|it| it.1.ok()).unwrap_or_default())?;
        require_named(&header.game)?;
        let start = set_up(&header.start)?;
        require_open(&start)?;
        let (mut way, mut pages, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
        for (number, text) in lines {
            let read = text.map_err(Error::from).and_then(|text| page(&text, &start, &mut way));
            let (key, page) = read.map_err(|error| error.at(format_args!("line {number}")))?;
            if !keys.insert(key) {
                return Err(Error::Input(format!(
                    "line {number}: an earlier line has this position"
                )));
            } else if pages.len() == header.positions {
                return Err(Error::Input(format!(
                    "line {number}: its first line gives only {} positions",
                    header.positions
                )));
            }
            pages.push((key, page));
        }
        if pages.len() < header.positions {
            let (found, all) = (pages.len(), header.positions);
            return Err(Error::Input(format!(
                "it is cut short after {found} of its {all} positions"
            )));
        }
        Ok(Book::new(header.game, &start, pages))
    }
}

fn header(text: &str) -> Result<Header, Error> {
    let object = serde_json::from_str(text).unwrap_or(Value::Null);
    let version = &object["version"];
    let reason = if object["format"] != FORMAT {
        "it is not a book that `plywise book` wrote".into()
    } else if *version != VERSION {
        format!("its format is version {version}, and this plywise reads version {VERSION}")
    } else {
        match Header::deserialize(&object) {
            Ok(header) if header.positions <= Book::MAX_POSITIONS => return Ok(header),
            Ok(_) => format!("it has more than {} positions", Book::MAX_POSITIONS),
            Err(error) => format!("its first line is damaged: {error}"),
        }
    };
    Err(Error::Input(reason))
}

/// `way` holds the last row's moves, each with the position after it. This row shares most of them.
fn page(
    text: &str,
    start: &Position,
    way: &mut Vec<(String, Position)>,
) -> Result<(u64, Page), Error> {
    let damaged = |error: serde_json::Error| Error::Input(format!("it is damaged: {error}"));
    let Row { line, moves, results } = serde_json::from_str(text).map_err(damaged)?;
    let words: Vec<_> = line.split_whitespace().collect();
    if words.len() > Book::MAX_PLIES {
        return Err(Error::Input(format!("it is more than {} plies deep", Book::MAX_PLIES)));
    }
    way.truncate(way.iter().zip(&words).take_while(|(step, word)| step.0 == **word).count());
    for &word in &words[way.len()..] {
        let next = way.last().map_or(start, |it| &it.1).after(word)?;
        way.push((word.into(), next));
    }
    let position = way.last().map_or(start, |it| &it.1);
    if position.turn().player().is_none() || moves.is_empty() {
        return Err(Error::Input("it gives no move of a player".into()));
    }
    let read = |(name, weight): (&String, &Value)| {
        Ok(BookMove {
            mv: position.clone().play(name)?,
            weight: u32::deserialize(weight).map_err(damaged)?,
            results: results
                .get(name)
                .map(Deserialize::deserialize)
                .transpose()
                .map_err(damaged)?,
        })
    };
    let moves = moves.iter().map(read).collect::<Result<_, Error>>()?;
    Ok((key(position), Page { line, moves }))
}

//! Game records.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use plywise_app::records;
use plywise_games::record;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::board::Board;
use crate::failure::{Error, Result, refusal};

#[pyclass(frozen, module = "plywise._native")]
pub(crate) struct Record(pub(crate) record::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(start: &Board, moves: Vec<String>, tags: Vec<(String, String)>) -> Result<Record> {
        if start.rules.iter().next().is_some() {
            return Err(refusal("a record cannot hold varied rules"));
        }
        let mut record = record::Record::new(start.game.name, Some(&start.position.to_string()))?;
        record.line = moves.into_iter().collect();
        let end = records::positions(&record)?.pop().map(|end| end.turn());
        record.set_result(if let Some(plywise::Turn::Over(outcome)) = end {
            Some(outcome)
        } else {
            None
        });
        tags.into_iter().for_each(|(name, value)| record.set_tag(&name, value));
        Ok(Record(record))
    }

    fn game(&self) -> &'static str {
        self.0.game
    }

    fn tags(&self) -> Vec<(String, String)> {
        self.0.tags.clone()
    }

    fn moves(&self) -> Vec<&str> {
        self.0.moves().collect()
    }

    fn result(&self) -> &'static str {
        self.0.result_text()
    }

    fn boards(&self) -> Result<Vec<Board>> {
        let game = plywise_app::catalogue::find(self.0.game)?;
        let board = |position| Board { game, rules: Default::default(), position };
        Ok(records::positions(&self.0)?.into_iter().map(board).collect())
    }

    fn write(&self, notation: &str) -> Result<String> {
        Ok(self.0.write(notation.parse()?)?)
    }
}

#[pyclass(unsendable, module = "plywise._native")]
pub(crate) struct Reader(record::Reader<'static>);

#[pymethods]
impl Reader {
    #[new]
    fn new(
        source: &Bound<'_, PyAny>,
        game: Option<&str>,
        encoding: Option<&str>,
        keep_legal: bool,
    ) -> Result<Reader> {
        let source: Box<dyn Read> = match source.cast::<PyBytes>() {
            Ok(bytes) => Box::new(Cursor::new(bytes.as_bytes().to_vec())),
            Err(_) => {
                let path: PathBuf = source.extract()?;
                let named = |error: std::io::Error| {
                    std::io::Error::new(
                        error.kind(),
                        format!("cannot read {}: {}", path.display(), error.kind()),
                    )
                };
                Box::new(File::open(&path).map_err(|error| PyErr::from(named(error)))?)
            }
        };
        let mut reader = record::Reader::new(source);
        if let Some(game) = game {
            reader = reader.game(plywise_app::catalogue::find(game)?.name)?;
        }
        if let Some(encoding) = encoding {
            reader = reader.encoding(encoding.parse().map_err(refusal)?);
        }
        Ok(Reader(if keep_legal { reader.keep_legal() } else { reader }))
    }

    /// The next game and the notes on it, unless the file has ended. After an error, reading can go on.
    fn read(&mut self) -> PyResult<Option<(Record, Vec<String>)>> {
        let reading =
            self.0.next().transpose().map_err(|fault| Error::new_err(fault.to_string()))?;
        Ok(reading.map(|reading| (Record(reading.record), reading.notes)))
    }
}

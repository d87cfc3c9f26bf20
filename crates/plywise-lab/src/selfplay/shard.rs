//! A file of games: a line of JSON, and then each [`Record`] behind its number of words (16 bits), the
//! complement of that number, and its CRC-32. Numbers are little-endian.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::{Value, json};

use super::record::Record;
use crate::Error;
use crate::draft::Appender;

pub(crate) const GAMES_PER_SHARD: u64 = 250;
pub(crate) const EXTENSION: &str = "games";
const FORMAT: &str = "plywise-games";
const VERSION: u64 = 1;
/// More than a full shard of the longest games.
const LARGEST: u64 = 40 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) game: String,
    /// All that decides which games are played.
    pub(crate) run: Value,
    pub(crate) shard: u64,
}

impl Header {
    pub(crate) fn run_id(&self) -> u32 {
        crc32fast::hash(format!("{}{}", self.game, self.run).as_bytes())
    }
}

pub(crate) struct Shard {
    pub(crate) header: Header,
    pub(crate) records: Vec<Record>,
    /// Where the whole records end, if the file goes on into one that is cut short.
    pub(crate) cut_at: Option<u64>,
}

impl Shard {
    pub(crate) fn read(path: &Path) -> Result<Shard, Error> {
        let file = File::open(path).map_err(|error| Error::unusable(path, error.kind()))?;
        Shard::read_open(&file, path)
    }

    fn read_open(file: &File, path: &Path) -> Result<Shard, Error> {
        let mut bytes = Vec::new();
        let read = file.take(LARGEST).read_to_end(&mut bytes);
        read.map_err(|error| Error::unusable(path, error.kind()))?;
        Shard::parse(&bytes).map_err(|reason| Error::unusable(path, reason))
    }

    fn parse(bytes: &[u8]) -> Result<Shard, String> {
        let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let mut shard = Shard { header: parse_header(line)?, records: Vec::new(), cut_at: None };
        // A machine that loses power may leave zeros where the last bytes were to go.
        let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let mut place = line.len();
        while place < bytes.len() {
            let (size, record) = parse_record(&bytes[place..]);
            match record {
                Some(record) if shard.records.len() < GAMES_PER_SHARD as usize => {
                    shard.records.push(record)
                }
                None if place + size > written => {
                    return Ok(Shard { cut_at: Some(place as u64), ..shard });
                }
                _ => {
                    return Err(format!(
                        "game {} is damaged; delete the file, and self-play will make it again",
                        shard.records.len() + 1
                    ));
                }
            }
            place += size;
        }
        Ok(shard)
    }
}

fn parse_header(line: &[u8]) -> Result<Header, String> {
    let object = serde_json::from_slice(line).unwrap_or(Value::Null);
    if object["format"] != FORMAT || !line.ends_with(b"\n") {
        return Err("it is not a shard of plywise self-play".into());
    } else if object["version"] != VERSION {
        let version = &object["version"];
        return Err(format!(
            "its format is version {version}, and this plywise reads version {VERSION}"
        ));
    }
    let (game, shard) =
        object["game"].as_str().zip(object["shard"].as_u64()).ok_or("its header is damaged")?;
    Ok(Header { game: game.into(), run: object["run"].clone(), shard })
}

/// How many bytes the record is known to need, and the record if it is whole.
fn parse_record(bytes: &[u8]) -> (usize, Option<Record>) {
    let Some(&[a, b, c, d, ref checksum @ ..]) = bytes.first_chunk::<8>() else { return (8, None) };
    if [a, b] != [!c, !d] {
        return (4, None);
    }
    let size = 8 + 2 * usize::from(u16::from_le_bytes([a, b]));
    let body = bytes.get(8..size).filter(|body| crc32fast::hash(body).to_le_bytes() == *checksum);
    (size, body.and_then(Record::from_bytes))
}

pub(super) struct Writer(Appender);

impl Writer {
    /// Returns the games so far. One that was cut short is dropped, to be played again.
    pub(super) fn open(folder: &Path, header: &Header) -> Result<(Writer, Vec<Record>), Error> {
        let path = folder.join(format!("{:08x}-{:05}.{EXTENSION}", header.run_id(), header.shard));
        let Header { game, run, shard } = header;
        let line = json!({ "format": FORMAT, "version": VERSION, "game": game, "shard": shard, "run": run });
        let file = Appender::open(&path, &format!("{line}\n"), "another run of self-play")?;
        let Some(earlier) = file.earlier()? else { return Ok((Writer(file), Vec::new())) };
        let shard = Shard::read_open(earlier, &path)?;
        if shard.header != *header {
            return Err(Error::unusable(&path, "it belongs to another run; move it away"));
        }
        shard.cut_at.map_or(Ok(()), |length| file.cut(length))?;
        Ok((Writer(file), shard.records))
    }

    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let body = record.to_bytes();
        let (words, checksum) = ((body.len() / 2) as u16, crc32fast::hash(&body).to_le_bytes());
        let bytes = [&words.to_le_bytes()[..], &(!words).to_le_bytes(), &checksum, &body].concat();
        self.0.append(&bytes)
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.0.sync()
    }
}

//! GTP, version 2. Each command gets one answer, in order, so no search needs to be stopped.

pub(crate) mod board;
mod timer;
pub(crate) mod vertex;

use std::io::{self, Write};
use std::panic::resume_unwind;
use std::str::FromStr;
use std::thread;
use std::time::{Duration, Instant};

use board::{Board, COLOURS, PASS};
use plywise::{Limits, Player};
use plywise_games::Rules;
use plywise_games::text::Lines;
use timer::{Period, Timer};

use super::{Connection, completed, seed_of};
use crate::entry::Entry;
use crate::{Error, Position, Searcher, surviving};

const COMMANDS: [&str; 19] = [
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "known_command",
    "komi",
    "list_commands",
    "list_games",
    "name",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "set_game",
    "showboard",
    "time_left",
    "time_settings",
    "undo",
    "version",
];

pub(super) fn serve(connection: Connection<'_>) -> Result<(), Error> {
    let Connection { game, rules, start, searcher, limits, input, output } = connection;
    let (board, full_time) = (Board::new(start.clone()), Timer::default());
    let mut gtp =
        Gtp { game, rules, searcher, limits, start, board, full_time, timers: [full_time; 2] };

    for line in Lines::new(input)? {
        let line = match line.map_err(Error::from) {
            Ok(line) => line,
            Err(Error::Io(error)) => return Err(error.into()),
            Err(error) => {
                respond(output, "", Err(error))?;
                continue;
            }
        };
        let line = without_remarks(&line);
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        respond(output, id, surviving(|| gtp.obey(words)).flatten())?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

/// GTP ignores what follows `#`, and control characters other than a tab.
fn without_remarks(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}

/// An empty line ends a response, so it may hold no other.
fn respond(output: &mut dyn Write, id: &str, outcome: Result<String, Error>) -> io::Result<()> {
    let (sign, text) = outcome.map_or_else(|error| ('?', error.to_string()), |text| ('=', text));
    let is_kept = |&(index, line): &(usize, &str)| index == 0 || !line.trim().is_empty();
    let lines: Vec<_> = text.lines().enumerate().filter(is_kept).map(|(_, line)| line).collect();
    output.write_all(format!("{sign}{id} {}\n\n", lines.join("\n")).as_bytes())?;
    output.flush()
}

/// Interfaces know the standard failures by their exact words.
fn failure(words: &str) -> Error {
    Error::Input(words.into())
}

fn argument<T: FromStr>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| failure("syntax error"))
}

fn seconds(text: &str) -> Result<Duration, Error> {
    // The cast saturates, so a clock that has run out counts as 0.
    Ok(Duration::from_millis((argument::<f64>(text)? * 1e3) as u64))
}

fn player(colour: &str) -> Result<Player, Error> {
    let is_meant =
        |name: &&str| [*name, &name[..1]].iter().any(|it| it.eq_ignore_ascii_case(colour));
    COLOURS.iter().position(is_meant).ok_or_else(|| failure("syntax error"))
}

struct Gtp<'a> {
    game: &'a Entry,
    rules: &'a Rules,
    searcher: Searcher,
    limits: Limits,
    start: Position,
    board: Board,
    /// What each player starts a game with.
    full_time: Timer,
    timers: [Timer; 2],
}

impl Gtp<'_> {
    fn obey(&mut self, words: &[&str]) -> Result<String, Error> {
        match *words {
            ["protocol_version"] => Ok("2".into()),
            ["name"] => Ok("plywise".into()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", command] => Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            ["list_games"] => {
                let mut letters = self.game.name.chars();
                Ok(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
            }
            ["showboard"] => Ok(format!("\n{}", vertex::diagram(&self.board.position))),
            ["final_score"] => {
                let verdict =
                    self.board.position.verdict().ok_or_else(|| failure("cannot score"))?;
                Ok(verdict.winner().map_or("0", |winner| ["B+", "W+"][winner]).into())
            }
            ["reg_genmove", colour] => self.choose(player(colour)?),
            ["genmove", colour] => {
                let (player, began) = (player(colour)?, Instant::now());
                let mv = self.choose(player)?;
                self.timers[player].spend(began.elapsed());
                self.board.play(player, &mv).map(|()| mv)
            }
            _ => self.change(words).map(|()| String::new()),
        }
    }

    /// The commands whose answer is empty.
    fn change(&mut self, words: &[&str]) -> Result<(), Error> {
        match *words {
            ["quit", ..] => {}
            ["komi", points] => argument::<f64>(points).map(|_| ())?,
            ["set_game", name] => {
                let game = Entry::among(std::slice::from_ref(self.game), name);
                game.map_err(|_| failure("unsupported game"))?;
            }
            ["boardsize", columns @ rows] | ["boardsize", columns, rows] => {
                let wanted: (u32, u32) = (argument(columns)?, argument(rows)?);
                if board::size(&self.start).is_some_and(|it| (it.0.into(), it.1.into()) != wanted) {
                    self.start = self.resized(wanted).map_err(|_| failure("unacceptable size"))?;
                }
                self.clear()?;
            }
            ["clear_board"] => self.clear()?,
            ["play", colour, mv] => match self.board.play(player(colour)?, mv) {
                Err(error) if error.is_bad_input() => return Err(failure("illegal move")),
                played => played?,
            },
            ["undo"] => self.board.undo().ok_or_else(|| failure("cannot undo"))?,
            ["time_settings", main, time, moves] => {
                let overtime = Period { time: seconds(time)?, moves: argument(moves)? };
                self.full_time = Timer::new(seconds(main)?, overtime);
                self.timers = [self.full_time; 2];
            }
            ["time_left", colour, time, moves] => {
                let left = Period { time: seconds(time)?, moves: argument(moves)? };
                self.timers[player(colour)?].correct(left);
            }
            [command, ..] if COMMANDS.contains(&command) => return Err(failure("syntax error")),
            _ => return Err(failure("unknown command")),
        }
        Ok(())
    }

    /// The start on another board, in a game whose rule `size` sets that.
    fn resized(&mut self, (columns, rows): (u32, u32)) -> Result<Position, Error> {
        let start =
            self.game.position(&self.rules.with("size", &format!("{columns}x{rows}")), None)?;
        self.searcher.prepare(&start).map(|()| start)
    }

    fn clear(&mut self) -> Result<(), Error> {
        (self.board, self.timers) = (Board::new(self.start.clone()), [self.full_time; 2]);
        self.searcher.forget();
        self.searcher.warm_up(&self.start)
    }

    fn choose(&mut self, player: Player) -> Result<String, Error> {
        let Some(position) = self.board.facing(player)? else { return Ok(PASS.into()) };
        if let Some(mv) = self.searcher.book_move(&position, &[], Some(seed_of(&self.searcher))) {
            return Ok(vertex::of(&position, &mv));
        }
        let mut limits = Limits::new();
        limits.clock = self.timers[player].clock();
        let (limits, searcher) = (completed(limits, &self.limits), &mut self.searcher);
        let report = thread::scope(|scope| {
            let thinker = thread::Builder::new().stack_size(plywise::search::STACK_BYTES);
            let search = thinker.spawn_scoped(scope, || searcher.search(&position, &limits))?;
            search.join().unwrap_or_else(|panic| resume_unwind(panic))
        })?;
        let mv = report.best_move().ok_or_else(|| failure("the search gave no move"))?;
        Ok(vertex::of(&position, mv))
    }
}

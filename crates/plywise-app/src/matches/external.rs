//! Another engine as a judge of positions: its best lines, their values and its chances.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use plywise::{Limits, Report, Value};
use plywise_games::Rules;

use super::{Program, hub, uci};
use crate::entry::{Chances, Entry, Protocol};
use crate::{Error, Position};

/// How long past its time an engine may take before it counts as hung, and how long with no time limit.
const GRACE: Duration = Duration::from_secs(5);
const LONGEST: Duration = Duration::from_secs(600);
const LONGEST_NAME: usize = 60;

/// A game so far. An engine needs its moves for the rules on repetition.
pub(crate) struct History {
    pub(crate) rules: Rules,
    pub(crate) start: Position,
    pub(crate) moves: Vec<String>,
}

impl History {
    /// Its first `plies` moves, and then any other.
    pub(crate) fn branch(&self, plies: usize, then: Option<&str>) -> History {
        let moves = self.moves[..plies].iter().cloned().chain(then.map(String::from)).collect();
        History { rules: self.rules.clone(), start: self.start.clone(), moves }
    }
}

/// A search of the `position` at the end of a `history`.
pub(crate) struct Query<'a> {
    pub(crate) history: &'a History,
    pub(crate) position: &'a Position,
    pub(crate) limits: &'a Limits,
    /// How many lines are wanted. An engine may give fewer.
    pub(crate) top: usize,
}

impl Query<'_> {
    pub(super) fn patience(&self) -> Duration {
        self.limits.time.map_or(LONGEST, |time| time.saturating_add(GRACE))
    }
}

/// What an engine says of one line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Info {
    /// From 1.
    pub(super) rank: usize,
    pub(super) value: Value,
    pub(super) is_bound: bool,
    /// The score to expect by its own `wdl`, from 0 to 1.
    pub(super) chances: Option<f64>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
    pub(super) moves: Vec<String>,
}

/// A client of a protocol that has values.
pub(super) trait Analyser: Send {
    /// What the engine calls itself.
    fn name(&self) -> Option<String>;
    /// Returns the best move.
    fn think(&mut self, query: &Query<'_>, hear: &mut dyn FnMut(Info)) -> Result<String, String>;
}

/// A search's result, by us or by another engine.
pub(crate) struct SearchResult {
    pub(crate) report: Report<String>,
    /// Another engine's chances for each line. Our own follow from their values.
    pub(crate) chances: Vec<f64>,
}

impl From<Report<String>> for SearchResult {
    fn from(report: Report<String>) -> SearchResult {
        SearchResult { report, chances: Vec::new() }
    }
}

/// Another engine, to analyse with and to play against. Each search that runs at once has a process of
/// its own, and one that dies or hangs is started anew for the next.
pub struct ExternalEngine {
    game: &'static Entry,
    program: Program,
    name: String,
    idle: Mutex<Vec<(Rules, Box<dyn Analyser>)>>,
}

impl ExternalEngine {
    /// Starts it. Fails if it does not answer, or if its protocol has no values.
    pub fn start(game: &'static Entry, program: Program) -> Result<ExternalEngine, Error> {
        if game.kind().hidden {
            let reason = "has hidden information, which another engine would be shown";
            return Err(Error::Input(format!("{} {reason}", game.name)));
        }
        let command = program.command.join(" ");
        let client = connect(game, program.clone())?
            .map_err(|cause| Error::Input(format!("cannot start {command}: {cause}")))?;
        // The name goes into a record's comments, within brackets.
        let is_plain = |it: &char| !it.is_control() && !"[]{}".contains(*it);
        let name = client.name().unwrap_or_else(|| "another engine".into());
        let name = name.trim().chars().filter(is_plain).take(LONGEST_NAME).collect();
        let idle = Mutex::new(vec![(program.rules.clone(), client)]);
        Ok(ExternalEngine { game, program, name, idle })
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game that it plays.
    pub fn game(&self) -> &'static Entry {
        self.game
    }

    /// Engines count in hundredths of a piece, whatever the game's own evaluators do.
    pub(crate) fn scale(&self) -> Chances {
        self.game.lead_scale()
    }

    /// A player must be to move.
    pub(crate) fn search(
        &self,
        query: &Query<'_>,
        progress: &mut dyn FnMut(&SearchResult),
    ) -> Result<SearchResult, Error> {
        if let [only] = &query.position.moves()[..] {
            return self.forced(query, only.clone());
        }
        let lock = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let failed = |cause| Error::Engine(format!("the engine {} failed: {cause}", self.name));
        let waiting = lock().pop();
        let mut client = match waiting.filter(|it| it.0 == query.history.rules) {
            Some((_, client)) => client,
            None => {
                let program =
                    Program { rules: query.history.rules.clone(), ..self.program.clone() };
                connect(self.game, program)?.map_err(failed)?
            }
        };
        let (began, mut lines) = (Instant::now(), BTreeMap::<usize, Info>::new());
        let best = client.think(query, &mut |info| {
            let is_same = |old: &Info| old.moves.first() == info.moves.first();
            if info.rank <= query.top
                && !(info.is_bound && lines.get(&info.rank).is_some_and(is_same))
            {
                lines.insert(info.rank, info);
                self.found(lines.values(), began).iter().for_each(&mut *progress);
            }
        });
        let best = best.map_err(failed)?;
        lock().push((query.history.rules.clone(), client));
        if let Some(first) = lines.get_mut(&1).filter(|it| it.moves.first() != Some(&best)) {
            first.moves = vec![best];
        }
        let found = self.found(lines.values(), began);
        found.ok_or_else(|| failed("it gave a move but no value; turn its book off".into()))
    }

    /// Some engines play the only move with no search, and call it level. So the next position is searched.
    fn forced(&self, query: &Query<'_>, mv: String) -> Result<SearchResult, Error> {
        let position = &query.position.after(&mv)?;
        let history = &query.history.branch(query.history.moves.len(), Some(&mv));
        let next = match position.turn() {
            plywise::Turn::Player(_) => {
                self.search(&Query { history, position, top: 1, ..*query }, &mut |_| {})?
            }
            _ => self.game.searcher(Default::default())?.search(position, query.limits)?.into(),
        };
        let (value, chances) = next.before(query.position, &mv, position);
        let mut report = Report::of_moves(value, [(mv, value)].into_iter());
        report.top[0].moves.extend_from_slice(next.report.line());
        Ok(SearchResult { report, chances: vec![chances.unwrap_or(self.scale().of(value))] })
    }

    /// While a depth is under way, one move may stand in two ranks.
    fn found<'a>(
        &self,
        infos: impl Iterator<Item = &'a Info>,
        began: Instant,
    ) -> Option<SearchResult> {
        let mut lines = Vec::<&Info>::new();
        for info in infos.filter(|it| !it.moves.is_empty()) {
            lines.extend(lines.iter().all(|it| it.moves[0] != info.moves[0]).then_some(info));
        }
        let firsts = lines.iter().map(|it| (it.moves[0].clone(), it.value));
        let mut report = Report::of_moves(lines.first()?.value, firsts);
        (report.depth, report.elapsed) = (lines[0].depth, began.elapsed());
        for (line, info) in report.top.iter_mut().zip(&lines) {
            line.moves.clone_from(&info.moves);
            report.nodes = report.nodes.max(info.nodes);
        }
        let chances = lines.iter().map(|it| it.chances.unwrap_or(self.scale().of(it.value)));
        Some(SearchResult { chances: chances.collect(), report })
    }
}

impl SearchResult {
    /// The value and any chances of a move for the player who made it, if this is a search of the
    /// position `after` it.
    pub(crate) fn before(
        &self,
        before: &Position,
        mv: &str,
        after: &Position,
    ) -> (Value, Option<f64>) {
        let (value, chances) = (self.report.value, self.chances.first().copied());
        let (value, chances) = match after.side_to_move() == before.side_to_move() {
            true => (value, chances),
            false => (-value, chances.map(|it| 1.0 - it)),
        };
        let value = match value {
            Value::Win(plies) => Value::Win(plies + 1),
            Value::Loss(plies) => Value::Loss(plies + 1),
            Value::Points(points) => Value::Points(points + before.reward(mv) + 0.0),
        };
        (value, chances)
    }
}

/// The inner error is the engine's.
fn connect(game: &Entry, program: Program) -> Result<Result<Box<dyn Analyser>, String>, Error> {
    Ok(match game.protocol(program.protocol.as_deref())? {
        protocol @ (Protocol::Uci | Protocol::Ucci) => {
            let setup = uci::Setup { analyses: true, ..uci::Setup::of(game, protocol)? };
            uci::Client::start(&program, &setup, &Limits::new()).map(|it| Box::new(it) as _)
        }
        Protocol::Hub { variant, spelling } => {
            hub::Client::start(&program, variant, spelling, true).map(|it| Box::new(it) as _)
        }
        Protocol::Gtp => Err("GTP gives no values, so it cannot judge a move".into()),
    })
}

/// The moves in their usual spelling, as far as they are legal.
pub(super) fn legal_line<'a>(
    position: &Position,
    words: impl Iterator<Item = &'a str>,
    read: impl Fn(&Position, &str) -> Option<String>,
) -> Vec<String> {
    let mut position = position.clone();
    words.map_while(|word| read(&position, word).and_then(|mv| position.play(&mv).ok())).collect()
}

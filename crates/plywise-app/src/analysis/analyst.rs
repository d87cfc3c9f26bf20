//! A first look at every move, and a deeper one at those where the game may have turned.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use plywise::{Limits, Report, Value};
use plywise_games::record::{Numbering, Record};
use plywise_lab::internal;

use super::{Analysis, Judgement};
use crate::entry::Entry;
use crate::{Error, Position, Searcher, Settings, records};

/// A move is in doubt if its player's chances have fallen by this much two turns later.
const SUSPICIOUS_FALL: f64 = 0.04;
/// One move in this many may get a second look without seeming bad, or the few below if that is more.
const MOVES_PER_DOUBT: usize = 10;
const FEWEST_DOUBTS: usize = 4;
/// Searches within either limit need no larger a table than this, and every job has its own.
const BRIEF_DEPTH: u32 = 2;
const BRIEF_NODES: u64 = 10_000;
const BRIEF_HASH_BYTES: usize = 1 << 20;

/// Analyses the games of one set of rules, on several threads.
pub struct Analyst {
    game: &'static Entry,
    searchers: Vec<Searcher>,
    limits: Limits,
}

/// How hard a batch of positions is searched.
#[derive(Clone, Copy)]
struct Effort {
    /// Each step doubles the time and the nodes, and adds a ply.
    steps: u32,
    top: usize,
}

type Watch<'a> = &'a (dyn Fn(usize) + Sync);

impl Analyst {
    /// Each position gets a search within `limits`, and `jobs` of them run at once. A move that may be a
    /// turning point gets four times as much, or two plies more.
    pub fn new(
        game: &'static Entry,
        mut settings: Settings,
        limits: Limits,
        jobs: usize,
    ) -> Result<Analyst, Error> {
        let is_brief = limits.depth.is_some_and(|depth| depth <= BRIEF_DEPTH)
            || limits.nodes.is_some_and(|nodes| nodes <= BRIEF_NODES);
        if is_brief {
            settings.options.hash_bytes = settings.options.hash_bytes.min(BRIEF_HASH_BYTES);
        }
        if game.kind().hidden {
            let reason = "has hidden information, and hindsight cannot judge a move in it";
            return Err(Error::Input(format!("{} {reason}", game.name)));
        }
        let searcher = game.searcher(settings)?;
        let searchers = (0..jobs.max(1)).map(|_| searcher.sibling()).collect();
        Ok(Analyst { game, searchers, limits })
    }

    /// Judges each player's move in the main line. `watch` is shown the searches done, and those planned.
    pub fn analyse(
        &mut self,
        record: &Record,
        watch: impl Fn(usize, usize) + Sync,
    ) -> Result<Analysis, Error> {
        let mut positions = records::positions(self.game, record)?;
        let is_players = |&(ply, _): &(usize, &str)| positions[ply].turn().player().is_some();
        let played: Vec<_> = record.moves().enumerate().filter(is_players).collect();
        let end = positions.pop();
        positions.retain(|it| it.turn().player().is_some());
        positions.extend(end);

        let is_duel = is_duel(&positions[0]);
        let count = played.len() + usize::from(is_duel && !played.is_empty());
        let effort = Effort { steps: 0, top: if is_duel { 1 } else { usize::MAX } };
        let at = |index: usize| Ok(positions[index].clone());
        let reports = self.search_all(count, effort, &at, &|done| watch(done, count))?;
        let (mut moves, mut numbering) = (Vec::new(), Numbering::before(&positions[0].to_string()));
        for (index, (ply, mv)) in played.into_iter().enumerate() {
            let position = &positions[index];
            let mut judged = Judgement::of(self.game, position, mv, &reports[index])?;
            if is_duel && judged.best.moves[0] != mv {
                judged.value =
                    value_before(position, mv, &positions[index + 1], &reports[index + 1]);
            }
            numbering = numbering.after(Some(judged.player));
            (judged.ply, judged.number) = (ply, numbering.number);
            judged.settle();
            moves.push(judged);
        }

        let doubted = doubts(&moves, &positions);
        let planned = count + doubted.len() * if is_duel { 3 } else { 1 };
        let mut cases: Vec<_> = (moves.iter_mut().zip(&positions).enumerate())
            .filter_map(|(index, case)| doubted.contains(&index).then_some(case))
            .collect();
        self.look_again(&mut cases, &|done| watch(count + done, planned))?;
        Ok(Analysis { record: record.clone(), positions, moves })
    }

    /// Judges one move as a turning point is judged, or against `rival` if one is given.
    pub(crate) fn judge(
        &mut self,
        position: &Position,
        mv: &str,
        rival: Option<&str>,
    ) -> Result<Judgement, Error> {
        let mv = position.clone().play(mv)?;
        let report = self.searchers[0].search(position, &Limits::new().depth(1))?;
        let mut judged = Judgement::of(self.game, position, &mv, &report)?;
        match rival.filter(|_| is_duel(position)) {
            Some(rival) => {
                judged.best.moves = vec![position.clone().play(rival)?];
                self.compare(&mut [(&mut judged, position)], &|_| {})?;
            }
            None => self.look_again(&mut [(&mut judged, position)], &|_| {})?,
        }
        Ok(judged)
    }

    fn look_again(
        &mut self,
        cases: &mut [(&mut Judgement, &Position)],
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        let (count, is_duel) = (cases.len(), cases.iter().all(|it| is_duel(it.1)));
        let effort = if is_duel {
            Effort { steps: 1, top: 2 }
        } else {
            Effort { steps: 2, top: usize::MAX }
        };
        let reports = self.search_all(count, effort, &|index| Ok(cases[index].1.clone()), watch)?;
        for ((judged, position), report) in cases.iter_mut().zip(reports) {
            if !is_duel {
                let again = Judgement::of(self.game, position, &judged.played, &report)?;
                (judged.value, judged.best) = (again.value, again.best);
                judged.settle();
            } else if let Some(rival) =
                report.top.into_iter().find(|it| it.moves[0] != judged.played)
            {
                judged.best = rival;
            }
        }
        if is_duel { self.compare(cases, &|done| watch(count + done)) } else { Ok(()) }
    }

    /// Searches after the move that was played and after its rival with the same effort, since a rival
    /// that is searched less deeply may only seem to escape the same fate.
    fn compare(
        &mut self,
        cases: &mut [(&mut Judgement, &Position)],
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        let after = |index: usize| {
            let (judged, position) = &cases[index / 2];
            position.after([&judged.played, &judged.best.moves[0]][index % 2])
        };
        let reports =
            self.search_all(2 * cases.len(), Effort { steps: 2, top: 1 }, &after, watch)?;
        for ((judged, position), pair) in cases.iter_mut().zip(reports.chunks(2)) {
            let moves = [judged.played.clone(), judged.best.moves[0].clone()];
            let value = |it: usize| {
                Ok::<_, Error>(value_before(
                    position,
                    &moves[it],
                    &position.after(&moves[it])?,
                    &pair[it],
                ))
            };
            let values = [value(0)?, value(1)?];
            let best = usize::from(values[1] > values[0]);
            (judged.value, judged.best.value) = (values[0], values[best]);
            judged.best.moves = [&moves[best..=best], pair[best].line()].concat();
            judged.settle();
        }
        Ok(())
    }

    /// Each position is made only when its turn comes, since a long game has thousands.
    fn search_all(
        &mut self,
        count: usize,
        Effort { steps, top }: Effort,
        position: &(dyn Fn(usize) -> Result<Position, Error> + Sync),
        watch: Watch<'_>,
    ) -> Result<Vec<Report<String>>, Error> {
        let (jobs, mut limits) = (self.searchers.len(), self.limits.clone());
        limits.depth = limits.depth.map(|it| it.saturating_add(steps));
        limits.time = limits.time.map(|it| it.saturating_mul(1 << steps));
        for nodes in [&mut limits.nodes, &mut limits.soft_nodes].into_iter().flatten() {
            *nodes = nodes.saturating_mul(1 << steps);
        }
        let shared = Mutex::new((self.searchers.iter_mut(), BTreeMap::new()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let job = |tasks: &mut dyn Iterator<Item = u64>| {
            let searcher = lock().0.next().expect("a searcher for each job");
            searcher.set_options(searcher.options().top(top))?;
            for index in tasks {
                let report = searcher.search(&position(index as usize)?, &limits)?;
                let reports = &mut lock().1;
                reports.insert(index, report);
                watch(reports.len());
            }
            Ok(())
        };
        // A browser has no threads to give.
        match jobs {
            1 => job(&mut (0..count as u64)),
            _ => internal::share::<Error>(jobs, count as u64, job),
        }?;
        Ok(std::mem::take(&mut lock().1).into_values().collect())
    }
}

/// Whether a move's value follows from a search of the next position. If not, all moves are searched.
fn is_duel(position: &Position) -> bool {
    let kind = position.kind();
    kind.players == 2 && kind.zero_sum && !kind.chance
}

/// The value of a move for the player who made it, from a search of the position `after` it.
fn value_before(before: &Position, mv: &str, after: &Position, report: &Report<String>) -> Value {
    match if after.side_to_move() == before.side_to_move() { report.value } else { -report.value } {
        Value::Win(plies) => Value::Win(plies + 1),
        Value::Loss(plies) => Value::Loss(plies + 1),
        Value::Points(points) => Value::Points(points + before.reward(mv) + 0.0),
    }
}

/// The moves that seem bad, and those after which the game slid most. The first look may have liked
/// such a move only because it saw no further than the player did.
fn doubts(moves: &[Judgement], positions: &[Position]) -> Vec<usize> {
    let possible = |judged: &Judgement| judged.chances + judged.loss;
    let fall = |index: usize| {
        let own = moves[index + 1..].iter().filter(|it| it.player == moves[index].player);
        let lowest = own.take(2).map(possible).fold(moves[index].chances, f64::min);
        possible(&moves[index]) - lowest
    };
    let has_choice = |&index: &usize| positions[index].moves().len() > 1;
    let (mut doubted, mut others): (Vec<_>, Vec<_>) =
        (0..moves.len()).filter(has_choice).partition(|&it| moves[it].grade.is_some());
    others.retain(|&it| fall(it) >= SUSPICIOUS_FALL);
    others.sort_by(|&a, &b| fall(b).total_cmp(&fall(a)));
    doubted.extend(others.into_iter().take(FEWEST_DOUBTS.max(moves.len() / MOVES_PER_DOUBT)));
    doubted
}

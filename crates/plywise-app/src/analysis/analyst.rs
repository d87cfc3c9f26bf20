//! A first look at every move, and a deeper one at those where the game may have turned.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use plywise::Limits;
use plywise_games::record::{Numbering, Record};

use super::searches::{Case, Effort, Searches};
use super::{Analysis, Judgement, OURSELVES};
use crate::entry::Entry;
use crate::matches::{ExternalEngine, History, SearchResult};
use crate::{Error, Position, Settings, records};

/// A move is in doubt if its player's chances have fallen by this much two turns later.
const SUSPICIOUS_FALL: f64 = 0.04;
/// One move in this many may get a second look without seeming bad, or the few below if that is more.
const MOVES_PER_DOUBT: usize = 10;
const FEWEST_DOUBTS: usize = 4;
/// Searches within either limit need no larger a table than this, and every job has its own.
const BRIEF_DEPTH: u32 = 2;
const BRIEF_NODES: u64 = 10_000;
const BRIEF_HASH_BYTES: usize = 1 << 20;
/// Moves are judged in batches of so many for each job, so that an analysis that is stopped has results.
const BATCH: usize = 4;

/// Analyses the games of one set of rules, on several threads.
pub struct Analyst<'e> {
    game: &'static Entry,
    searches: Searches<'e>,
}

/// How far an analysis has got.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The searches that are done.
    pub searched: usize,
    /// Those that are known to be needed.
    pub planned: usize,
    /// The moves that have just been judged, each with the position before it. One that seemed good may
    /// be judged again at the end.
    pub judged: &'a [(Judgement, &'a Position)],
}

/// One game's analysis, under way.
struct Review<'a> {
    history: History,
    searched: AtomicUsize,
    planned: AtomicUsize,
    watch: &'a (dyn Fn(Progress<'_>) + Sync),
}

impl Review<'_> {
    fn tell(&self, judged: &[(Judgement, &Position)]) {
        let (searched, planned) = (self.searched.load(Relaxed), self.planned.load(Relaxed));
        (self.watch)(Progress { searched, planned, judged });
    }
}

impl<'e> Analyst<'e> {
    /// Each position gets a search within `limits`, and `jobs` of them run at once. A move that may be a
    /// turning point gets four times as much, or two plies more.
    pub fn new(
        game: &'static Entry,
        mut settings: Settings,
        limits: Limits,
        jobs: usize,
    ) -> Result<Analyst<'e>, Error> {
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
        let restarts = Default::default();
        Ok(Analyst { game, searches: Searches { searchers, engine: None, limits, restarts } })
    }

    /// Has another engine judge the moves, if one is given. Fails if it plays another game.
    pub fn engine(mut self, engine: Option<&'e ExternalEngine>) -> Result<Analyst<'e>, Error> {
        if let Some(other) = engine.map(|it| it.game().name).filter(|&it| it != self.game.name) {
            return Err(Error::Input(format!("the engine plays {other}, not {}", self.game.name)));
        }
        self.searches.engine = engine;
        Ok(self)
    }

    /// Judges each player's move in the main line.
    pub fn analyse(
        &mut self,
        record: &Record,
        watch: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Analysis, Error> {
        self.analyse_from(record, 0, &watch)
    }

    /// Leaves out the plies before `first`.
    pub(crate) fn analyse_from(
        &mut self,
        record: &Record,
        first: usize,
        watch: &(dyn Fn(Progress<'_>) + Sync),
    ) -> Result<Analysis, Error> {
        let all = records::positions(self.game, record)?;
        let (start, moves) = (all[0].clone(), Vec::from_iter(record.moves().map(String::from)));
        let (mut numbering, mut plies) = (Numbering::before(&start.to_string()), Vec::new());
        for (ply, position) in all[..moves.len()].iter().enumerate() {
            if let Some(player) = position.turn().player() {
                numbering = numbering.after(Some(player));
                plies.extend((ply >= first).then_some((ply, numbering.number)));
            }
        }
        // In a duel a move's value follows from the next position, so the last is searched too.
        let is_duel = is_duel(&start);
        let end = (is_duel && !plies.is_empty()).then_some(moves.len());
        let case = |ply: usize| Case { position: &all[ply], ply, then: None };
        let cases = Vec::from_iter(plies.iter().map(|it| it.0).chain(end).map(case));
        let history = History { rules: record.rules()?, start, moves };
        let review = Review { history, searched: 0.into(), planned: cases.len().into(), watch };

        let effort = Effort { steps: 0, top: if is_duel { 1 } else { usize::MAX } };
        let (mut found, mut first_looks, mut judged) = (Vec::new(), Vec::new(), Vec::new());
        for batch in cases.chunks(BATCH * self.searches.searchers.len()) {
            found.extend(self.search(&review, batch, effort)?);
            let done = judged.len();
            for index in done..found.len() - usize::from(is_duel) {
                let ((ply, number), position) = (plies[index], cases[index].position);
                let mv = &review.history.moves[ply];
                let mut it = self.judgement(position, ply, mv, &found[index])?;
                if is_duel && it.best.moves[0] != *mv {
                    (it.value, it.wdl[0]) = found[index + 1].before(position, mv, &all[ply + 1]);
                }
                it.number = number;
                it.settle();
                first_looks.push(it.clone());
                judged.push((it, position));
            }
            let seems_bad = |it: &&mut (Judgement, &Position)| it.0.grade.is_some();
            self.look_again(&review, judged[done..].iter_mut().filter(seems_bad).collect())?;
            review.tell(&judged[done..]);
        }
        let doubted = doubts(&first_looks, &all);
        let numbered = judged.iter_mut().enumerate();
        self.look_again(
            &review,
            numbered.filter(|it| doubted.contains(&it.0)).map(|it| it.1).collect(),
        )?;

        let positions = judged.iter().map(|it| it.1).chain(all.last()).cloned().collect();
        let restarts = self.searches.restarts.get_mut().map(std::mem::take).unwrap_or_default();
        let moves = judged.into_iter().map(|it| it.0).collect();
        Ok(Analysis {
            record: record.clone(),
            positions,
            moves,
            judge: self.name().into(),
            restarts,
        })
    }

    /// Judges one move from the end of a game as a turning point is judged, or against `rival` if one is given.
    pub(crate) fn judge(
        &mut self,
        history: History,
        position: &Position,
        mv: &str,
        rival: Option<&str>,
    ) -> Result<Judgement, Error> {
        let (mv, ply) = (position.clone().play(mv)?, history.moves.len());
        let review = Review { history, searched: 0.into(), planned: 0.into(), watch: &|_| {} };
        let found = self.searches.searchers[0].search(position, &Limits::new().depth(1))?.into();
        let mut case = (self.judgement(position, ply, &mv, &found)?, position);
        match rival.filter(|_| is_duel(position)) {
            Some(rival) => {
                case.0.best.moves = vec![position.clone().play(rival)?];
                self.compare(&review, vec![&mut case])?;
            }
            None => self.look_again(&review, vec![&mut case])?,
        }
        Ok(case.0)
    }

    fn name(&self) -> &str {
        self.searches.engine.map_or(OURSELVES, ExternalEngine::name)
    }

    fn search(
        &mut self,
        review: &Review<'_>,
        cases: &[Case<'_>],
        effort: Effort,
    ) -> Result<Vec<SearchResult>, Error> {
        self.searches.run(&review.history, cases, effort, &|| {
            review.searched.fetch_add(1, Relaxed);
            review.tell(&[]);
        })
    }

    /// From a search of the position before the move. One that the search left out is worth no more
    /// than its last line.
    fn judgement(
        &self,
        position: &Position,
        ply: usize,
        played: &str,
        found: &SearchResult,
    ) -> Result<Judgement, Error> {
        let lines = &found.report.top;
        let best = lines.first().cloned().ok_or(plywise::Error::Unfinished)?;
        let own = lines.iter().position(|it| it.moves[0] == played).unwrap_or(lines.len() - 1);
        Ok(Judgement {
            played: played.into(),
            player: position.side_to_move(),
            number: 1,
            ply,
            value: lines[own].value,
            best,
            chances: 0.0,
            loss: 0.0,
            grade: None,
            players: position.kind().players,
            scale: self.searches.engine.map_or(self.game.chance_scale(), ExternalEngine::scale),
            wdl: [own, 0].map(|it| found.chances.get(it).copied()),
            judge: self.name().into(),
        })
    }

    fn look_again(
        &mut self,
        review: &Review<'_>,
        mut moves: Vec<&mut (Judgement, &Position)>,
    ) -> Result<(), Error> {
        moves.retain(|it| it.1.moves().len() > 1);
        let Some(is_duel) = moves.first().map(|it| is_duel(it.1)) else { return Ok(()) };
        let (steps, top, searches) = if is_duel { (1, 2, 3) } else { (2, usize::MAX, 1) };
        review.planned.fetch_add(searches * moves.len(), Relaxed);
        let cases = Vec::from_iter(moves.iter().map(|it| Case {
            position: it.1,
            ply: it.0.ply,
            then: None,
        }));
        let found = self.search(review, &cases, Effort { steps, top })?;
        for ((judged, position), found) in moves.iter_mut().map(|it| &mut **it).zip(found) {
            if !is_duel {
                let again = self.judgement(position, judged.ply, &judged.played, &found)?;
                *judged = Judgement { number: judged.number, ..again };
                judged.settle();
            } else if let Some(rival) =
                found.report.top.into_iter().find(|it| it.moves[0] != judged.played)
            {
                judged.best = rival;
            }
        }
        if is_duel { self.compare(review, moves) } else { Ok(()) }
    }

    /// Searches after the move that was played and after its rival with the same effort, since a rival
    /// that is searched less deeply may only seem to escape the same fate.
    fn compare(
        &mut self,
        review: &Review<'_>,
        moves: Vec<&mut (Judgement, &Position)>,
    ) -> Result<(), Error> {
        let cases = Vec::from_iter(moves.iter().flat_map(|(judged, position)| {
            let tried = [&judged.played, &judged.best.moves[0]];
            tried.map(|mv| Case { position, ply: judged.ply, then: Some(mv) })
        }));
        let found = self.search(review, &cases, Effort { steps: 2, top: 1 })?;
        for ((judged, position), pair) in moves.into_iter().zip(found.chunks(2)) {
            let moves = [judged.played.clone(), judged.best.moves[0].clone()];
            let worth = |it: usize| {
                position
                    .after(&moves[it])
                    .map(|after| pair[it].before(position, &moves[it], &after))
            };
            let worths = [worth(0)?, worth(1)?];
            let best = usize::from(worths[1].0 > worths[0].0);
            (judged.value, judged.best.value) = (worths[0].0, worths[best].0);
            judged.wdl = [worths[0].1, worths[best].1];
            judged.best.moves = [&moves[best..=best], pair[best].report.line()].concat();
            judged.settle();
        }
        Ok(())
    }
}

/// Whether a move's value follows from a search of the next position. If not, all moves are searched.
fn is_duel(position: &Position) -> bool {
    let kind = position.kind();
    kind.players == 2 && kind.zero_sum && !kind.chance
}

/// Of the moves that seemed good, those after which the game slid most. The first look may have liked
/// such a move only because it saw no further than the player did. `positions` has one for each ply.
fn doubts(moves: &[Judgement], positions: &[Position]) -> Vec<usize> {
    let possible = |judged: &Judgement| judged.chances + judged.loss;
    let fall = |index: usize| {
        let own = moves[index + 1..].iter().filter(|it| it.player == moves[index].player);
        let lowest = own.take(2).map(possible).fold(moves[index].chances, f64::min);
        possible(&moves[index]) - lowest
    };
    let is_doubted = |&index: &usize| {
        let Judgement { grade, ply, .. } = moves[index];
        grade.is_none() && fall(index) >= SUSPICIOUS_FALL && positions[ply].moves().len() > 1
    };
    let mut doubted = Vec::from_iter((0..moves.len()).filter(is_doubted));
    doubted.sort_by(|&a, &b| fall(b).total_cmp(&fall(a)));
    doubted.truncate(FEWEST_DOUBTS.max(moves.len() / MOVES_PER_DOUBT));
    doubted
}

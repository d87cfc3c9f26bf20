//! Searches many positions of one game at once, by our own searcher or by another engine.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use plywise::Limits;
use plywise_lab::internal;

use crate::matches::{ExternalEngine, History, Query, SearchResult};
use crate::{Error, Position, Searcher};

/// How hard a batch of positions is searched.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Each step doubles the time and the nodes, and adds a ply.
    pub(super) steps: u32,
    pub(super) top: usize,
}

/// The position after so many plies of the game, or the one after a further move.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub(super) position: &'a Position,
    pub(super) ply: usize,
    pub(super) then: Option<&'a str>,
}

pub(super) struct Searches<'e> {
    /// One for each job.
    pub(super) searchers: Vec<Searcher>,
    pub(super) engine: Option<&'e ExternalEngine>,
    pub(super) limits: Limits,
    /// Why the engine had to be started again, each time.
    pub(super) restarts: Mutex<Vec<String>>,
}

impl Searches<'_> {
    /// `tick` is called after each search.
    pub(super) fn run(
        &mut self,
        history: &History,
        cases: &[Case<'_>],
        Effort { steps, top }: Effort,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<SearchResult>, Error> {
        let (jobs, mut limits) = (self.searchers.len(), self.limits.clone());
        limits.depth = limits.depth.map(|it| it.saturating_add(steps));
        limits.time = limits.time.map(|it| it.saturating_mul(1 << steps));
        for nodes in [&mut limits.nodes, &mut limits.soft_nodes].into_iter().flatten() {
            *nodes = nodes.saturating_mul(1 << steps);
        }
        let by_engine = |engine: &ExternalEngine, case: Case<'_>, position: &Position| {
            let history = &history.branch(case.ply, case.then);
            let query = Query { history, position, limits: &limits, top };
            engine.search(&query, &mut |_| {}).or_else(|error| {
                let mut restarts = self.restarts.lock().unwrap_or_else(PoisonError::into_inner);
                restarts.push(format!("{error}; it was started again"));
                drop(restarts);
                engine.search(&query, &mut |_| {})
            })
        };
        let shared = Mutex::new((self.searchers.iter_mut(), BTreeMap::new()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let job = |tasks: &mut dyn Iterator<Item = u64>| {
            let searcher = lock().0.next().expect("a searcher for each job");
            searcher.set_options(searcher.options().top(top))?;
            for index in tasks {
                if limits.signal.as_ref().is_some_and(|it| it.is_stopped()) {
                    return Err(plywise_lab::Error::Stopped.into());
                }
                let case = cases[index as usize];
                let position =
                    case.then.map_or(Ok(case.position.clone()), |mv| case.position.after(mv))?;
                let found = match self.engine.filter(|_| position.turn().player().is_some()) {
                    Some(engine) => by_engine(engine, case, &position)?,
                    None => searcher.search(&position, &limits)?.into(),
                };
                lock().1.insert(index, found);
                tick();
            }
            Ok(())
        };
        // A browser has no threads to give.
        match jobs {
            1 => job(&mut (0..cases.len() as u64)),
            _ => internal::share::<Error>(jobs, cases.len() as u64, job),
        }?;
        Ok(std::mem::take(&mut lock().1).into_values().collect())
    }
}

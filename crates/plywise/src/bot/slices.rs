//! One search as many short ones, for where there are no threads.
//!
//! Each goes on from the table or tree that the last one left. Where nothing is kept, each has another
//! seed, and they vote.

use std::time::Duration;

use web_time::Instant;

use crate::search::{Options, Signal};
use crate::{Error, Limits, Report};

pub(super) struct Slices<M> {
    options: Options,
    /// Its nodes and playouts are those that are left.
    limits: Limits,
    slice: Duration,
    is_kept: bool,
    began: Instant,
    /// A report for each move that has been the best, and its standing.
    votes: Vec<(Report<M>, u64)>,
}

impl<M: PartialEq> Slices<M> {
    pub(super) fn new(options: Options, limits: Limits, slice: Duration, is_kept: bool) -> Self {
        let time = limits.time.into_iter().chain(limits.clock.map(|it| it.allot().0)).min();
        let nodes = limits.nodes.into_iter().chain(limits.soft_nodes).min();
        let limits = Limits { time, nodes, clock: None, soft_nodes: None, ..limits };
        Slices { options, limits, slice, is_kept, began: Instant::now(), votes: Vec::new() }
    }

    /// Searches one more slice, and gives the report if that was the last.
    pub(super) fn step(
        &mut self,
        search: impl Fn(Options, &Limits) -> Result<Report<M>, Error>,
    ) -> Result<Option<Report<M>>, Error> {
        let began = Instant::now();
        let report = search(self.options.clone(), &self.limits.clone().time(self.slice))?;
        // A search leaves much of its time only if it has its answer.
        let is_final = began.elapsed() < self.slice / 2 || report.value.plies().is_some();
        let Limits { nodes, playouts, time, signal, .. } = &mut self.limits;
        let counted = if report.playouts > 0 { report.playouts } else { report.nodes };
        *nodes = nodes.map(|it| it.saturating_sub(report.nodes));
        *playouts = playouts.map(|it| it.saturating_sub(counted));
        let is_over = is_final
            || [*nodes, *playouts].contains(&Some(0))
            || time.is_some_and(|it| self.began.elapsed() >= it)
            || signal.as_ref().is_some_and(Signal::is_stopped);
        self.options.remember = true;
        self.options.seed = self.options.seed.map(|it| it.wrapping_add((!self.is_kept).into()));
        self.vote(report);
        let best = (0..self.votes.len()).max_by_key(|&it| self.votes[it].1);
        Ok(best.filter(|_| is_over).map(|it| self.votes.swap_remove(it).0))
    }

    /// Of equal standings, the latest wins.
    fn vote(&mut self, report: Report<M>) {
        let earlier = self.votes.iter().position(|it| it.0.best_move() == report.best_move());
        let before = earlier.map_or(0, |it| self.votes.remove(it).1);
        let standing = match report.playouts {
            _ if report.value.plies().is_some() => u64::MAX,
            _ if !self.is_kept => before + 1,
            0 => before.max(report.depth.into()),
            _ => u64::MAX - 1,
        };
        self.votes.push((report, standing));
    }
}

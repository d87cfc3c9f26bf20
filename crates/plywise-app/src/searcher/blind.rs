//! The best search for a game that has no evaluator.
//!
//! Alpha-beta then finds forced results, and sees no difference between all other moves. Random
//! playouts tell those apart, but may walk into a short trap. So each does what it is good at.

use std::time::Duration;

use plywise::search::Algorithm;
use plywise::{Limits, Report, Value};

use super::{Progress, Searcher};
use crate::{Error, Position};

/// Each of the two exact searches gets one part in so many of the limits.
const PARTS: u32 = 6;
/// And no more nodes than this, which also bounds them while pondering or analysing.
const PROOF_NODES: u64 = 2_000_000;
/// Playouts tell of no progress, so a long search first shows what they find in this time.
const GLANCE: Duration = Duration::from_millis(150);
/// A move is taken to get one part in so many of a clock.
const MOVES_AHEAD: u32 = 30;

impl Searcher {
    /// Whether a search with no depth limit falls back on playouts.
    pub(crate) fn samples(&self) -> bool {
        self.is_blind && self.settings.algorithm == Algorithm::Auto && !self.settings.options.exact
    }

    pub(super) fn prove_or_sample(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        mut progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        let limits = &mut limits.clone();
        limits.nodes = limits.nodes.or(limits.soft_nodes.take());
        let Limits { nodes, time, clock, .. } = *limits;
        if (nodes, time, clock) == (None, None, None) && limits.signal.is_none() {
            return self.typed.search(position, limits, banned, progress);
        }
        let is_long = (nodes, clock) == (None, None) && time.is_none_or(|it| it > 10 * GLANCE);
        if let Some(progress) = progress.as_mut().filter(|_| is_long) {
            progress(&self.sample(position, &Limits::new().time(GLANCE), banned)?);
            limits.time = time.map(|time| time - GLANCE);
        }
        let brief = share(limits);
        let exact = self.typed.search(position, &brief, banned, None)?;
        let is_cut_short = brief.nodes.is_some_and(|nodes| exact.nodes >= nodes)
            || brief.time.is_some_and(|time| exact.elapsed >= time / 2);
        let is_stopped = || limits.signal.as_ref().is_some_and(|it| it.is_stopped());
        if !is_cut_short || exact.value.plies().is_some() || is_stopped() {
            return Ok(exact);
        }

        if exact.value != Value::DRAW {
            // Points were scored within the search, so it does tell moves apart.
            let deeper = self.typed.search(position, &rest(limits, 1), banned, progress)?;
            return Ok(counting(deeper, &exact));
        }
        let mut sampled = self.sample(position, &rest(limits, 2), banned)?;
        if self.typed.is_duel(position) {
            let mut others = position.moves();
            others.retain(|mv| Some(mv) != sampled.best_move());
            let alone = self.typed.search(position, &brief, &others, None)?;
            sampled = counting(sampled, &alone);
            if matches!(alone.value, Value::Loss(_)) {
                return Ok(counting(exact, &sampled));
            }
        }
        Ok(counting(sampled, &exact))
    }

    fn sample(
        &self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
    ) -> Result<Report<String>, Error> {
        let (mut settings, top) = (self.settings.clone(), self.settings.options.top.max(1));
        settings.algorithm = Algorithm::Mcts;
        settings.options.top = top.saturating_add(banned.len());
        let mut report = self.typed.sibling(&settings).search(position, limits, &[], None)?;
        report.top.retain(|line| !banned.contains(&line.moves[0]));
        report.top.truncate(top);
        report.value = report.top.first().map_or(report.value, |line| line.value);
        Ok(report)
    }
}

/// A report that also counts the effort of another.
fn counting(mut report: Report<String>, other: &Report<String>) -> Report<String> {
    report.nodes += other.nodes;
    report.elapsed += other.elapsed;
    report
}

/// The limits of one exact search.
fn share(limits: &Limits) -> Limits {
    let on_clock = limits.clock.map(|clock| {
        let moves = clock.moves_to_go.unwrap_or(MOVES_AHEAD).clamp(1, MOVES_AHEAD);
        (clock.remaining / moves).saturating_add(clock.increment / 2).min(clock.remaining / 2)
    });
    let mut share = limits.clone();
    share.nodes = Some(limits.nodes.map_or(u64::MAX, |it| it / u64::from(PARTS)).min(PROOF_NODES));
    share.time = limits.time.into_iter().chain(on_clock).min().map(|time| time / PARTS);
    share.clock = None;
    share
}

/// What is left of the limits beside so many exact searches.
fn rest(limits: &Limits, searches: u32) -> Limits {
    let less = |time: Duration| time - time / PARTS * searches;
    let mut rest = limits.clone();
    rest.nodes = limits.nodes.map(|it| it - it / u64::from(PARTS) * u64::from(searches));
    rest.time = limits.time.map(less);
    if let Some(clock) = &mut rest.clock {
        (clock.remaining, clock.increment) = (less(clock.remaining), less(clock.increment));
    }
    rest
}

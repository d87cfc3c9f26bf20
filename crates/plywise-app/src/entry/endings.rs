//! Endgame tables: building them, and solving by them.

use std::path::Path;
use std::time::Duration;

use plywise::game::Indexed;
use plywise::search::Solver;
use plywise::{Limits, Report};
use plywise_games::Rules;
use plywise_lab::tablebase::{Builder, Census, Progress};

use super::Entry;
use crate::{Error, Position, Settings};

/// A short win is proven sooner than a table is built.
const FIRST_NODES: u64 = 100_000;
const TIME_TO_BUILD: Duration = Duration::from_secs(2);

type Watcher<'a> = &'a (dyn Fn(Progress<'_>) + Sync);
type Build = fn(&Position, &Builder, &Path, Watcher<'_>) -> Result<Vec<Census>, Error>;
/// It is deleted when it is dropped.
type Folder = Box<dyn AsRef<Path>>;

#[derive(Clone, Copy)]
pub(super) struct Tables {
    build: Build,
    scratch: fn(&Position) -> Result<Option<Folder>, Error>,
}

impl Tables {
    pub(super) fn of<G: Indexed + Sync + 'static>() -> Tables {
        Tables {
            build: |start, builder, folder, progress| {
                Ok(builder.build(start.downcast::<G>()?, folder, progress)?)
            },
            scratch: |it| Ok(Builder::scratch(it.downcast::<G>()?)?.map(|it| Box::new(it) as _)),
        }
    }
}

impl Entry {
    /// Builds the endgame tables that `folder` lacks, as [`Builder::build`] does.
    pub fn build_tables(
        &self,
        rules: &Rules,
        builder: &Builder,
        folder: &Path,
        progress: impl Fn(Progress<'_>) + Sync,
    ) -> Result<Vec<Census>, Error> {
        let (tables, start) = (self.tables()?, self.position(rules, None)?);
        start.guarded(|| (tables.build)(&start, builder, folder, &progress))
    }

    pub(super) fn tables(&self) -> Result<Tables, Error> {
        let refusal = || Error::Input(format!("there is no tablebase for {}", self.name));
        self.details.tables.ok_or_else(refusal)
    }

    /// As [`Position::solve`], but a small ending is solved by tables that are built for it. A forward search
    /// can hardly prove a draw there, since pieces may wander for ever.
    pub fn solve(
        &self,
        position: &Position,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Report<String>, Error> {
        let may_build = limits.nodes.is_none() && limits.time.is_none_or(|it| it >= TIME_TO_BUILD);
        let Some(tables) = self.details.tables.filter(|_| may_build) else {
            return position.solve(solver, limits);
        };
        let began = web_time::Instant::now();
        match position.solve(solver, &limits.clone().nodes(FIRST_NODES)) {
            Err(Error::Search(plywise::Error::Unfinished)) => {}
            outcome => return outcome,
        }
        // Without a folder to write to, the solver may still get there.
        if let Ok(Some(folder)) = position.guarded(|| (tables.scratch)(position)) {
            let tablebase = Some((*folder).as_ref().into());
            let eval = self.evaluators.last().map(|it| it.name.into());
            let mut searcher = self.searcher(Settings { tablebase, eval, ..Settings::new() })?;
            if let Some(mut report) = searcher.look_up(position)? {
                report.elapsed = began.elapsed();
                return Ok(report);
            }
        }
        let mut limits = limits.clone();
        limits.time = limits.time.map(|it| it.saturating_sub(began.elapsed()));
        position.solve(solver, &limits)
    }
}

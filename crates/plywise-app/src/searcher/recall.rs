//! A move from the book, in place of a search.

use plywise::search::Line;
use plywise::{Limits, Report};

use super::Searcher;
use crate::{Error, Position};

/// Enough to value each move a ply deep, and too few to notice on a clock.
const GLANCE_NODES: u64 = 2000;

impl Searcher {
    /// The move of its [book](crate::Settings::book), if that has one, valued by a search of one ply.
    /// It is drawn by weight from `seed`, or with none is the heaviest.
    pub fn recall(
        &mut self,
        position: &Position,
        seed: Option<u64>,
    ) -> Result<Option<Report<String>>, Error> {
        self.book_move(position, &[], seed).map(|mv| self.glance_at(position, mv)).transpose()
    }

    pub(crate) fn book_move(
        &self,
        position: &Position,
        banned: &[String],
        seed: Option<u64>,
    ) -> Option<String> {
        self.settings.book.as_ref()?.choose_unless(position, banned, seed)
    }

    pub(crate) fn glance_at(
        &mut self,
        position: &Position,
        mv: String,
    ) -> Result<Report<String>, Error> {
        let usual = self.options();
        self.set_options(usual.clone().top(usize::MAX))?;
        let report = self.search(position, &Limits::new().depth(1).nodes(GLANCE_NODES));
        self.set_options(usual)?;
        let mut report = report?;
        let own = report.top.iter().find(|it| it.moves[0] == mv).or(report.top.last());
        let mut line: Line<String> = own.cloned().ok_or(plywise::Error::Unfinished)?;
        line.moves = vec![mv];
        (report.value, report.top) = (line.value, vec![line]);
        Ok(report)
    }
}

//! A search at a [`Level`].

use plywise::game::key_of;
use plywise::internal::Handicap;
use plywise::search::Level;
use plywise::{Limits, Report};

use super::Searcher;
use crate::{Error, Pace, Position};

impl Searcher {
    /// Chooses a move at `level` and `pace`, unless the game is over. The same seed gives the same
    /// mistakes, and the same moves of any [book](crate::Settings::book).
    pub fn choose_at(
        &mut self,
        level: Level,
        position: &Position,
        pace: &mut Pace,
        seed: u64,
    ) -> Result<Option<String>, Error> {
        if let Some(mv) = self.book_move(position, &[], Some(seed)) {
            return Ok(Some(mv));
        }
        self.reseed(seed);
        let report = match level {
            Level::FULL => pace.search(|limits| self.search(position, limits)),
            _ => pace.clone().search(|limits| self.search_at(level, position, limits, &[])),
        };
        Ok(report?.best_move().cloned())
    }

    pub(crate) fn search_at(
        &mut self,
        level: Level,
        position: &Position,
        limits: &Limits,
        banned: &[String],
    ) -> Result<Report<String>, Error> {
        let (usual, is_hidden) = (self.options(), position.kind().hidden);
        let known = match is_hidden {
            true => position.information(position.side_to_move()),
            false => position.to_string(),
        };
        let handicap = Handicap::new(level, is_hidden, key_of(&(self.seed_or_any(), known)));
        self.set_options(handicap.options(&usual))?;
        let report = self.search_fully(position, &handicap.limits(limits), banned, None);
        self.set_options(usual)?;
        Ok(handicap.choose(report?))
    }
}

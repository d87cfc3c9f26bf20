//! Each move's risk of dying, in a game that has one.

use plywise::Limits;
use plywise::search::Risks;

use super::Entry;
use crate::position::Playable;
use crate::{Error, Position};

pub(super) type FindRisks = fn(&Position, &Limits) -> Result<Risks<String>, Error>;

pub(super) fn find<G: Playable>(
    position: &Position,
    limits: &Limits,
) -> Result<Risks<String>, Error> {
    let game = position.downcast::<G>()?;
    position.guarded(|| Ok(Risks::of(game, limits)?.map(|mv| game.move_text(&mv))))
}

impl Entry {
    /// Whether it [ends in death](super::Builder::ends_in_death).
    pub fn has_risks(&self) -> bool {
        self.details.risks.is_some()
    }

    /// Each move's risk of dying, if it [has any](Entry::has_risks).
    pub fn risks(
        &self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Option<Risks<String>>, Error> {
        self.details.risks.map(|find| find(position, limits)).transpose()
    }
}

//! What `learn` needs of a game, and the reading of the file that it makes.

use plywise::eval::{Knowledge, Weights};
use plywise_games::Rules;
use plywise_games::diagram::Script;
use plywise_lab::learn::Subject;

use super::{Chances, Entry, Source};
use crate::searcher::{PAYOFF_UNIT, Taught};
use crate::{Error, Position, Searcher, Settings};

/// Takes the game's start.
pub(super) type MakeSubject =
    Box<dyn Fn(&Position) -> Result<Box<dyn Subject>, Error> + Send + Sync>;

impl Entry {
    pub(crate) fn subject(&self, start: &Position) -> Result<Box<dyn Subject>, Error> {
        let (name, kind) = (self.name, start.kind());
        plywise_lab::learn::require_two_adversaries(name, kind)?;
        let refusal = || {
            format!("cannot learn {name}: give its entry the step `features` or the step `senses`")
        };
        self.parts.subject.as_ref().ok_or_else(|| Error::Input(refusal()))?(start)
    }

    /// A searcher with what `learn` wrote, or with any other file that the game reads.
    pub(super) fn searcher_of(&self, bytes: &[u8], settings: Settings) -> Result<Searcher, Error> {
        let weights = Weights::from_bytes(bytes);
        let weights = if self.parts.reads_weights { weights.ok() } else { Some(weights?) };
        let Some(weights) = weights.filter(|it| it.model() == Knowledge::MODEL) else {
            return (self.parts.searcher)(Source::Weights(bytes), settings);
        };
        // Its name is the game's identity, which gives the rules that it was learned under.
        let mut parts = weights.game().split(" with ");
        if parts.next() != Some(self.name) {
            let (theirs, name) = (weights.game(), self.name);
            return Err(Error::Input(format!("they were learned for {theirs:?}, not {name:?}")));
        }
        let start = self.position(&Rules::parse(&Vec::from_iter(parts))?, None)?;
        let knowledge = Knowledge::from_weights(&weights)?;
        start.guarded(|| Ok(self.subject(&start)?.require_source(&knowledge)?))?;
        let taught = match self.chance_scale() {
            Chances::Lead(lead) if knowledge.scale == 1.0 => Taught::Points(lead),
            _ => Taught::Payoffs(PAYOFF_UNIT * f64::from(knowledge.scale)),
        };
        // With no rule to vary, a board can differ only by growing in play.
        let board = (!self.rules.is_empty()).then(|| start.layout(Script::Native).size);
        Ok((self.parts.searcher)(Source::Taught(&knowledge), settings)?.self_taught(taught, board))
    }
}

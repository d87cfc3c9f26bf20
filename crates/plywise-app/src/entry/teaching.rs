//! What `learn` needs of a game, and the reading of the file that it makes.

use plywise::eval::Weights;
use plywise::internal::{Head, Parameters};
use plywise_games::Rules;
use plywise_lab::internal::Learnable;

use super::{Chances, Entry, Source};
use crate::searcher::{PAYOFF_UNIT, Taught};
use crate::{Error, Position, Searcher, Settings};

/// Takes the game's start.
pub(super) type MakeLearnable =
    Box<dyn Fn(&Position) -> Result<Box<dyn Learnable>, Error> + Send + Sync>;

/// The note in a file of trained weights that names their game and rules.
const RULES: &str = "rules";

impl Entry {
    /// A file of weights, with a note of the rules of `position`. It is then refused under others.
    pub fn with_rules_noted(&self, file: &[u8], position: &Position) -> Result<Vec<u8>, Error> {
        let (mut weights, start) =
            (Weights::from_bytes(file)?, self.position(&Rules::new(), None)?);
        weights.notes.insert(RULES.into(), start.name_in_files(position.identity())?);
        Ok(weights.to_bytes())
    }

    /// The game from `start` as `learn` sees it, for those who share out the work themselves.
    pub fn learnable(&self, start: &Position) -> Result<Box<dyn Learnable>, Error> {
        let name = self.name;
        let refusal = || {
            format!("cannot learn {name}: give its entry the step `features` or the step `senses`")
        };
        self.details.learnable.as_ref().ok_or_else(|| Error::Input(refusal()))?(start)
    }

    /// A searcher with what `learn` wrote, or with any other file that the game reads.
    pub(super) fn searcher_of(&self, bytes: &[u8], settings: Settings) -> Result<Searcher, Error> {
        let weights = Weights::from_bytes(bytes);
        let weights = if self.details.reads_weights { weights.ok() } else { Some(weights?) };
        let noted = weights.as_ref().and_then(|it| it.notes.get(RULES).cloned());
        let Some(weights) = weights.filter(|it| it.model() == Parameters::MODEL) else {
            let searcher = (self.make_searcher)(Source::Weights(bytes), settings)?;
            let (Some(noted), start) = (noted, self.position(&Rules::new(), None)?) else {
                return Ok(searcher);
            };
            return match start.presentation().is_plain() {
                true => start.require_named(self.name, &noted).map(|()| searcher),
                false => Ok(searcher.learned_for(&noted)),
            };
        };
        // Its name is the game's identity, which gives the rules that it was learned under.
        let mut parts = weights.game().split(" with ");
        if !parts.next().is_some_and(|name| self.names().any(|it| it == name)) {
            let (theirs, name) = (weights.game(), self.name);
            return Err(Error::Input(format!("they were learned for {theirs:?}, not {name:?}")));
        }
        let start = self.position(&Rules::parse(&Vec::from_iter(parts))?, None)?;
        let parameters = Parameters::from_weights(&weights)?;
        start.guarded(|| Ok(self.learnable(&start)?.require_source(&parameters)?))?;
        let taught = match self.chance_scale() {
            Chances::Lead(lead)
                if parameters.scale == 1.0
                    && parameters.head == Head::Duel
                    && !start.kind().hidden =>
            {
                Taught::Points(lead)
            }
            _ => Taught::Payoffs(PAYOFF_UNIT * f64::from(parameters.scale)),
        };
        let searcher = (self.make_searcher)(Source::Taught(&parameters), settings)?;
        Ok(searcher.self_taught(taught).learned_for(start.identity()))
    }
}

//! Stands in for the searches that would peek at a game with hidden information.

use std::any::Any;

use plywise::eval::Term;
use plywise::explain::Tree;
use plywise::game::Kind;
use plywise::search::Options;
use plywise::{Limits, Player, Report};

use super::erased::{Erased, Unfolding};
use super::{PAYOFF_UNIT, Played, Progress};
use crate::{Error, Pace, Position, Settings};

/// With the name of the algorithm that was asked for.
pub(super) struct Refusal(pub(super) &'static str);

impl Refusal {
    fn refuse<T>(&self) -> Result<T, Error> {
        Err(Kind::peeking(self.0).into())
    }
}

impl Erased for Refusal {
    fn search(
        &mut self,
        _: &Position,
        _: &Limits,
        _: &[String],
        _: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        self.refuse()
    }

    fn search_any(&mut self, _: &dyn Any, _: &Limits, _: &mut dyn Any) -> Result<(), Error> {
        self.refuse()
    }

    fn play_out(&mut self, _: &Position, _: Pace, _: u64) -> Result<Played, Error> {
        self.refuse()
    }

    fn unfold(&self, _: &Position, _: Unfolding) -> Result<Tree, Error> {
        Refusal("explain").refuse()
    }

    fn estimate(&self, _: &Position, _: Player) -> Result<(f64, Vec<Term>), Error> {
        Err(Error::Input("a game with hidden information has no evaluator to explain".into()))
    }

    fn sibling(&self, settings: &Settings) -> Box<dyn Erased> {
        Box::new(Refusal(settings.algorithm.name()))
    }

    fn set_options(&mut self, _: Options) -> Result<(), Error> {
        Ok(())
    }

    fn forget(&mut self) {}

    fn warm_up(&mut self, _: &Position) -> Result<(), Error> {
        Ok(())
    }

    fn unit(&self) -> f64 {
        PAYOFF_UNIT
    }

    fn is_blind(&self) -> bool {
        true
    }

    fn knows(&mut self, _: &Position) -> bool {
        false
    }

    fn is_duel(&self, _: &Position) -> bool {
        false
    }
}

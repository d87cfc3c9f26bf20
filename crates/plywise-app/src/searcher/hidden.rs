//! Play in a game with hidden information: by a strategy where there is one, and else by search.

use std::sync::{Arc, OnceLock};

use plywise::game::{Lots, key_of};
use plywise::hidden::{Mix, Strategy};
use plywise::search::{Algorithm, Model};
use plywise::{Limits, Report, Value};
use web_time::Instant;

use super::Searcher;
use crate::{Error, Position};

/// What a searcher needs for such a game.
#[derive(Clone, Default)]
pub(super) struct HiddenSearch {
    /// A strategy from a file, with the name of its game.
    saved: Option<(String, Arc<Strategy>)>,
    /// A game that it has been found to be for.
    checked: OnceLock<String>,
    worths: Arc<OnceLock<Worths>>,
}

/// Under the strategy that is played in the game of this name: each player's value, and each move's.
struct Worths {
    game: String,
    values: Vec<f64>,
    moves: Strategy,
}

impl Searcher {
    pub(crate) fn following(mut self, game: String, strategy: Strategy) -> Result<Searcher, Error> {
        if self.settings.algorithm != Algorithm::Auto || self.settings.model != Model::new() {
            return Err(Error::Input(
                "a strategy takes no algorithm, assumption or utility".into(),
            ));
        }
        self.hidden_search.saved = Some((game, Arc::new(strategy)));
        Ok(self)
    }

    /// The probabilities by which it chooses here, if it plays a game with hidden information by a
    /// strategy.
    pub fn mix(&self, position: &Position) -> Result<Option<Mix>, Error> {
        let Some(player) = position.turn().player().filter(|_| position.kind().hidden) else {
            return Ok(None);
        };
        let strategy = position.guarded(|| self.strategy(position))?;
        Ok(strategy.and_then(|it| it.mix(player, &position.information(player)).cloned()))
    }

    fn strategy(&self, position: &Position) -> Result<Option<Arc<Strategy>>, Error> {
        let hiding = position.hiding()?;
        let is_usual =
            self.settings.algorithm == Algorithm::Auto && self.settings.model == Model::new();
        match &self.hidden_search.saved {
            Some((game, strategy)) => {
                // A plain game's fingerprint takes time, and its rules cannot change meanwhile.
                if self.hidden_search.checked.get().is_none_or(|it| it != position.identity()) {
                    position.require_whole_game(game)?;
                    self.hidden_search.checked.get_or_init(|| position.identity().into());
                }
                Ok(Some(strategy.clone()))
            }
            None => Ok(is_usual.then(|| hiding.equilibrium()).flatten()),
        }
    }

    /// Whether this is what searches `position`. The other algorithms refuse it by themselves.
    pub(crate) fn plays_hidden(&self, position: &Position) -> bool {
        position.kind().hidden
            && matches!(self.settings.algorithm, Algorithm::Auto | Algorithm::Ismcts)
    }

    pub(super) fn search_hidden(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
    ) -> Result<Report<String>, Error> {
        let (began, mix) = (Instant::now(), self.mix(position)?);
        let mut report = match self.by_worths(position, mix.as_ref())? {
            Some(report) => report,
            None => self.sample_worlds(position, limits)?,
        };
        if let Some(mix) = mix {
            let is_legal = |name: &String| report.top.iter().any(|line| line.moves[0] == *name);
            if let Some((name, _)) = mix.moves.iter().find(|it| !is_legal(&it.0)) {
                return Err(Error::Input(format!(
                    "the strategy plays {name:?} where that is not legal"
                )));
            }
            let seed = self.seed_or_any();
            let mut rng = Lots::new(key_of(&(seed, mix.player, &mix.information)));
            let drawn = mix.draw(rng.fraction());
            let rank = |name: &String| match mix.moves.iter().find(|it| it.0 == *name) {
                _ if Some(name.as_str()) == drawn => 2.0,
                found => found.map_or(0.0, |it| it.1),
            };
            report.top.sort_by(|a, b| rank(&b.moves[0]).total_cmp(&rank(&a.moves[0])));
        }
        report.top.retain(|line| !banned.contains(&line.moves[0]));
        report.top.truncate(self.settings.options.top.max(1));
        report.value = report.top.first().map_or(report.value, |line| line.value);
        report.elapsed = began.elapsed();
        Ok(report)
    }

    /// Every move, the best first.
    fn sample_worlds(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Report<String>, Error> {
        position.hiding()?;
        self.typed.set_options(self.options().seed(Some(self.seed())).top(usize::MAX))?;
        position.guarded(|| self.typed.search(position, limits, &[], None))
    }

    /// The exact worth of each move of a small game that is played by a strategy, or that of its start.
    fn by_worths(
        &mut self,
        position: &Position,
        mix: Option<&Mix>,
    ) -> Result<Option<Report<String>>, Error> {
        let (Some(strategy), hiding) = (self.strategy(position)?, position.hiding()?) else {
            return Ok(None);
        };
        let Some(form) = hiding.form() else { return Ok(None) };
        if self.hidden_search.worths.get().is_some_and(|it| it.game != position.identity()) {
            self.hidden_search.worths = Arc::default();
        }
        if self.hidden_search.worths.get().is_none() {
            let (values, moves) = (form.assess(&strategy)?.values, form.expectations(&strategy)?);
            self.hidden_search.worths.get_or_init(|| Worths {
                game: position.identity().into(),
                values,
                moves,
            });
        }
        let Some(worths) = self.hidden_search.worths.get() else { return Ok(None) };
        let moves = mix.and_then(|mix| worths.moves.mix(mix.player, &mix.information));
        let is_start =
            position.turn().player().is_none() && position.to_string() == hiding.start.to_string();
        let value = Value::Points(worths.values[position.side_to_move()]);
        let lines =
            moves.iter().flat_map(|it| &it.moves).map(|it| (it.0.clone(), Value::Points(it.1)));
        Ok((moves.is_some() || is_start).then(|| Report::of_moves(value, lines)))
    }
}

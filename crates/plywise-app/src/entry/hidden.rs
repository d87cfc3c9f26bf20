//! The last step for a game with hidden information.

use std::sync::{Arc, Mutex, PoisonError};

use plywise::game::Hidden;
use plywise_games::Notation;

use super::{Builder, Entry, Source};
use crate::position::{Hiding, Veil};
use crate::{Error, Searcher, Settings};

/// So many sets of rules keep their equilibrium.
const MOST_KEPT: usize = 8;

impl<G, S: Notation<Move: Send> + Hidden + Send + Sync + 'static> Builder<G, S> {
    /// The entry of a [`Hidden`] game, in place of [`build`](Builder::build).
    ///
    /// A person is shown only what the game [describes](Hidden::describe) to them, and no board. The
    /// program plays a small game by its equilibrium, and a large one by
    /// [`Ismcts`](plywise::hidden::Ismcts). `--eval` takes a saved strategy.
    pub fn build_hidden(self) -> Entry {
        veiled(self.searched_by(Box::new(searcher)), Veil::of::<S>())
    }
}

fn searcher(source: Source<'_>, settings: Settings) -> Result<Searcher, Error> {
    let searcher = Searcher::for_hidden(settings);
    let Source::Weights(bytes) = source else { return Ok(searcher) };
    let (game, strategy) = plywise_lab::strategy::parse(bytes).map_err(Error::Input)?;
    searcher.following(game, strategy)
}

fn veiled(mut entry: Entry, veil: Veil) -> Entry {
    let (name, kept) = (entry.name, Mutex::new(Vec::<Arc<Hiding>>::new()));
    let set_up = entry.set_up;
    entry.set_up = Arc::new(move |rules, text| {
        let position = set_up(rules, text)?;
        if !position.kind().hidden {
            return Err(Error::Broken(format!(
                "{name} is built as hidden, so its `kind` must say so"
            )));
        }
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|it| it.start.identity() == position.identity());
        let hiding = match place {
            Some(place) => kept.remove(place),
            None => Arc::new(Hiding::new(veil, set_up(rules, None)?)),
        };
        kept.insert(0, hiding.clone());
        kept.truncate(MOST_KEPT);
        Ok(position.hiding_by(hiding))
    });
    entry.details.veil = Some(veil);
    entry.details.trials.get_or_insert(&[]);
    entry
}

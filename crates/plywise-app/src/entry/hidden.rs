//! The last step for a game with hidden information.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Entry, Source};
use crate::Error;
use crate::position::{Hiding, Veil};

/// So many sets of rules keep their equilibrium.
const MOST_KEPT: usize = 8;

/// Lets `--eval` name a saved strategy. Where that is silent, an evaluator that needs no file searches.
fn read_strategies(mut entry: Entry) -> Entry {
    let (make, has_reader) = (entry.make_searcher, entry.details.reads_weights);
    let fallback = entry.evaluators.iter().position(|it| it.learned.is_none()).unwrap_or(0);
    entry.make_searcher = Box::new(move |source, settings| {
        let Source::Weights(bytes) = source else { return make(source, settings) };
        match plywise_lab::strategy::parse(bytes) {
            Ok((game, strategy)) => {
                make(Source::Listed(fallback), settings)?.following(game, strategy)
            }
            Err(_) if has_reader => make(source, settings),
            Err(fault) => Err(Error::Input(fault)),
        }
    });
    entry.details.reads_weights = true;
    entry
}

pub(super) fn veiled(entry: Entry, veil: Veil) -> Entry {
    let mut entry = read_strategies(entry);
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

//! `plywise._native`. The Python package wraps it, and holds the documentation and the types.

#![forbid(unsafe_code)]

mod batches;
mod board;
mod custom;
mod explain;
mod failure;
mod hidden;
mod learning;
mod matches;
mod options;
mod playing;
mod records;
mod running;
mod search;
mod sides;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batches::{autoplay, save, selfplay, summarise},
        board::{Board, games},
        explain::{Explanation, explain},
        failure::Error,
        hidden::{Form, check_strategy, equilibrium, occasion, open_strategy, save_strategy},
        learning::{jobs, learn, perform},
        matches::play_match,
        playing::{Dialogue, run_program, serve},
        records::{Reader, Record},
        search::{Searcher, Stop, check, solve},
    };

    #[pymodule_export]
    const GAMES_PER_SHARD: u64 = plywise_lab::selfplay::SelfPlay::GAMES_PER_SHARD;
    #[pymodule_export]
    const MAX_NESTING: usize = plywise::explain::Tree::MAX_DEPTH;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The module is private, so it has no list of exports for its stub to repeat.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.delattr("__all__")
    }
}

/// A Python dict of these keys and values.
macro_rules! dict {
    ($py:expr, $($key:literal: $value:expr),* $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item($key, $value)?;)*
        dict
    }};
}
pub(crate) use dict;

pub(crate) type Dict<'py> = pyo3::Bound<'py, pyo3::types::PyDict>;

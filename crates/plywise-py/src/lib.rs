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
    #[pymodule_export]
    use crate::batches::{autoplay, save, selfplay, summarise};
    #[pymodule_export]
    use crate::board::{Board, games};
    #[pymodule_export]
    use crate::explain::{Explanation, explain};
    #[pymodule_export]
    use crate::failure::Error;
    #[pymodule_export]
    use crate::hidden::{
        Form, check_strategy, equilibrium, occasion, open_strategy, save_strategy,
    };
    #[pymodule_export]
    use crate::learning::{jobs, learn, perform};
    #[pymodule_export]
    use crate::matches::play_match;
    #[pymodule_export]
    use crate::playing::{Dialogue, run_program, serve};
    #[pymodule_export]
    use crate::records::{Reader, Record};
    #[pymodule_export]
    use crate::search::{Searcher, check, solve};

    #[pymodule_export]
    const GAMES_PER_SHARD: u64 = plywise_lab::selfplay::SelfPlay::GAMES_PER_SHARD;
    #[pymodule_export]
    const MAX_NESTING: usize = plywise::explain::Tree::MAX_DEPTH;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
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

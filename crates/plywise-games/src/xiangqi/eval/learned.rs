//! The built-in network. `docs/learning.md` has the commands that made it.

use std::sync::LazyLock;

use plywise::eval::{Network, Weights};

use crate::embedded;
use crate::xiangqi::Xiangqi;

impl Xiangqi {
    /// The strongest evaluator, which was learned from self-play.
    pub fn network() -> Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let bytes = embedded::XIANGQI.bytes();
            let weights = Weights::from_bytes(&bytes);
            weights
                .and_then(|it| Network::new(&it, &Xiangqi::new()))
                .expect("valid built-in weights")
        });
        NETWORK.clone()
    }
}

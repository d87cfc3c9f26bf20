//! The built-in network. `docs/learning.md` says how it is made.

use std::sync::LazyLock;

use plywise::eval::Network;

use crate::embedded;
use crate::xiangqi::{Encoder, Xiangqi};

impl Xiangqi {
    /// The strongest evaluator, which was learned from self-play.
    pub fn network() -> Network<Encoder> {
        static NETWORK: LazyLock<Network<Encoder>> = LazyLock::new(|| {
            embedded::XIANGQI.network(|it| Network::on(it, &Xiangqi::new(), Encoder::Palace))
        });
        NETWORK.clone()
    }
}

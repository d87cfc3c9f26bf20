//! The built-in networks. `docs/learning.md` says how they are made.

use std::sync::LazyLock;

use plywise::eval::{Network, NetworkOn};

use crate::embedded;
use crate::xiangqi::{Sight, Xiangqi};

impl Xiangqi {
    /// The strongest evaluator, which was learned from self-play.
    pub fn rich_network() -> NetworkOn<Sight> {
        static NETWORK: LazyLock<NetworkOn<Sight>> = LazyLock::new(|| {
            embedded::XIANGQI.network(|it| NetworkOn::new(it, &Xiangqi::new(), Sight::Palace))
        });
        NETWORK.clone()
    }

    /// A smaller and weaker network, which sees only the pieces on their squares.
    pub fn network() -> Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            embedded::XIANGQI_PLAIN.network(|it| Network::new(it, &Xiangqi::new()))
        });
        NETWORK.clone()
    }
}

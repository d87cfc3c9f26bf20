//! The built-in weights. `docs/learning.md` has the commands that made them.

use std::sync::LazyLock;

use plywise::eval::{Network, Weights};

use super::Classic;
use crate::draughts::{Draughts, International, Variant};
use crate::embedded;

impl Draughts<International> {
    /// The strongest evaluator, which was learned from self-play.
    pub fn network() -> Network {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let bytes = embedded::DRAUGHTS.bytes();
            let weights = Weights::from_bytes(&bytes);
            let game = Draughts::<International>::new();
            weights.and_then(|it| Network::new(&it, &game)).expect("valid built-in weights")
        });
        NETWORK.clone()
    }
}

impl<V: Variant> Classic<V> {
    /// With weights that were fitted to self-play. The 8x8 games have them, and 10x10 has a
    /// [network](Draughts::network) instead.
    pub fn fitted() -> Option<Self> {
        let bytes: &[u8] = match V::RULES.name {
            "checkers" => include_bytes!("learned/checkers.safetensors"),
            "brazilian" => include_bytes!("learned/brazilian.safetensors"),
            "russian" => include_bytes!("learned/russian.safetensors"),
            _ => return None,
        };
        let mut evaluator = Classic::new();
        let loaded =
            Weights::from_bytes(bytes).and_then(|it| it.load(V::RULES.name, &mut evaluator));
        loaded.expect("valid built-in weights");
        Some(evaluator)
    }
}

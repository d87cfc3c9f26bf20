//! The built-in weights. `docs/learning.md` says how they are made.

use std::sync::OnceLock;

use plywise::eval::{Network, Weights};

use super::Classic;
use crate::draughts::{Draughts, Encoder, Variant};
use crate::embedded;

impl<V: Variant> Draughts<V> {
    /// The strongest evaluator, which was learned from self-play.
    pub fn network() -> Network<Encoder> {
        static NETWORKS: [OnceLock<Network<Encoder>>; 4] = [const { OnceLock::new() }; 4];
        let (network, file) = match V::RULES.name {
            "checkers" => (&NETWORKS[0], &embedded::CHECKERS),
            "brazilian" => (&NETWORKS[1], &embedded::BRAZILIAN),
            "russian" => (&NETWORKS[2], &embedded::RUSSIAN),
            _ => (&NETWORKS[3], &embedded::DRAUGHTS),
        };
        let read = || file.network(|it| Network::on(it, &Self::new(), Encoder::Material));
        network.get_or_init(read).clone()
    }
}

impl<V: Variant> Classic<V> {
    /// With weights that were fitted to self-play. Only the 8x8 games have them.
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

//! A file of weights, as it is and with its checksum made right so that the rest is reached.

#![no_main]

#[path = "../../../crates/plywise/examples/kalah/rules.rs"]
#[allow(dead_code)]
mod kalah;

use plywise::eval::{Network, SelfTaught, Senses, Weights};
use plywise::game::legal_moves;
use plywise::{Evaluator, Game};
use plywise_games::draughts::{Classic, Draughts, Encoder, Russian};
use plywise_games::twenty48::Learned;
use plywise_games::xiangqi::{self, Xiangqi};
use safetensors::SafeTensors;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = resealed(data).unwrap_or_else(|| data.to_vec());
    Learned::from_bytes(&bytes).ok();
    if let Ok(player) = SelfTaught::from_bytes(&bytes, &kalah::Kalah::START, Senses::hashed()) {
        play(kalah::Kalah::START, player);
    }
    let (Ok(weights), start) = (Weights::from_bytes(&bytes), Draughts::<Russian>::new()) else {
        return;
    };
    if let Ok(network) = Network::among(&weights, &start, Encoder::ALL) {
        play(start.clone(), network);
    }
    if let Ok(network) = Network::among(&weights, &Xiangqi::new(), xiangqi::Encoder::ALL) {
        play(Xiangqi::new(), network);
    }
    let mut linear = Classic::<Russian>::new();
    if weights.load("russian", &mut linear).is_ok() {
        play(start, linear);
    }
});

fn play<G: Game>(mut game: G, mut evaluator: impl Evaluator<G>) {
    evaluator.reset(&game);
    while let Some(mv) = legal_moves(&game).pop() {
        assert!(!evaluator.evaluate(&game, 0).is_nan());
        if !game.is_noisy(&mv) {
            evaluator.priors(&game, std::slice::from_ref(&mv), &mut Vec::new());
        }
        evaluator.push(&game, &mv);
        game.play(&mv);
    }
}

fn resealed(data: &[u8]) -> Option<Vec<u8>> {
    let mut metadata = SafeTensors::read_metadata(data).ok()?.1.metadata().clone()?;
    let mut tensors = SafeTensors::deserialize(data).ok()?.tensors();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut hasher = crc32fast::Hasher::new();
    tensors.iter().for_each(|(_, tensor)| hasher.update(tensor.data()));
    let about = metadata.get_mut("plywise")?;
    *about = format!("{{\"crc32\":{},{}", hasher.finalize(), about.split_once(',')?.1);
    safetensors::serialize(tensors, Some(metadata)).ok()
}

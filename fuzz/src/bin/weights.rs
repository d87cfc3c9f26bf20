//! A file of weights, as it is and with its checksum made right so that the rest is reached.

#![no_main]

use plywise::eval::{Network, Weights};
use plywise::game::legal_moves;
use plywise::{Evaluator, Game};
use plywise_games::draughts::{Classic, Draughts, Russian};
use plywise_games::twenty48::Learned;
use safetensors::SafeTensors;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = resealed(data).unwrap_or_else(|| data.to_vec());
    Learned::from_bytes(&bytes).ok();
    let Ok(weights) = Weights::from_bytes(&bytes) else { return };
    if let Ok(network) = Network::new(&weights, &Draughts::<Russian>::new()) {
        play(network);
    }
    let mut linear = Classic::<Russian>::new();
    if weights.load("russian", &mut linear).is_ok() {
        play(linear);
    }
});

fn play(mut evaluator: impl Evaluator<Draughts<Russian>>) {
    let mut game = Draughts::new();
    evaluator.reset(&game);
    while let Some(mv) = legal_moves(&game).pop() {
        assert!(!evaluator.evaluate(&game, 0).is_nan());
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

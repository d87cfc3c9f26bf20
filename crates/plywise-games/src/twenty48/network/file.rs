//! A network as [`Weights`]: `tuples`, a row of `i16` for each group of cells, and `step`, the points
//! that each of those counts.

use std::io::Read;

use flate2::read::GzDecoder;
use plywise::eval::Weights;

use super::{Network, Tuples};
use crate::Error;

pub(super) const GAME: &str = "2048";
pub(super) const TUPLES: &str = "tuples";
const MODEL: &str = "n-tuple";

/// Told by their shape. A wrong shape is refused when they are read.
pub(super) fn tuples_of(file: &Weights<'_>) -> Tuples {
    if file.shape(TUPLES) == Tuples::Sixes.shape() { Tuples::Sixes } else { Tuples::Fives }
}

pub(super) fn write_network(network: &Network) -> Vec<u8> {
    let mut file = Weights::new(MODEL, GAME);
    file.insert(TUPLES, &network.tuples.shape(), &network.weights);
    file.insert("step", &[1], &[network.step]);
    file.to_bytes()
}

pub(super) fn read_network(bytes: &[u8]) -> Result<Network, Error> {
    let file = Weights::from_bytes(bytes)?;
    file.require(MODEL, GAME)?;
    let (tuples, step) = (tuples_of(&file), file.get::<f32>("step", &[1])?[0]);
    if step <= 0.0 {
        return Err(Error::File("their step is not positive".into()));
    }
    Ok(Network { tuples, step, weights: file.get(TUPLES, &tuples.shape())? })
}

pub(super) fn embedded() -> Network {
    let mut bytes = Vec::with_capacity(2 * Tuples::Fives.weights() + 1024);
    let read =
        GzDecoder::new(&include_bytes!("embedded.safetensors.gz")[..]).read_to_end(&mut bytes);
    read.ok().and_then(|_| read_network(&bytes).ok()).expect("the embedded network is whole")
}

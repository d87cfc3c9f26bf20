//! A network as [`Weights`]. A plain file has `tuples`, a row of `i16` for each group of cells, and
//! `step`, the points that each of those counts. The other kind is [packed](packing).

use plywise::eval::Weights;
use plywise::internal::allocate;

use super::{Network, Tuples, packing};
use crate::Error;

pub(super) const GAME: &str = "2048";
const TUPLES: &str = "tuples";
const MODEL: &str = "n-tuple";

/// Told by their shape. A wrong shape is refused when they are read.
fn tuples_of(file: &Weights<'_>) -> Tuples {
    if file.shape(TUPLES) == Tuples::Sixes.shape() { Tuples::Sixes } else { Tuples::Fives }
}

pub(super) fn step(file: &Weights<'_>) -> Result<f32, Error> {
    let step = file.get::<f32>("step", &[1])?[0];
    if step > 0.0 { Ok(step) } else { Err(Error::File("their step is not positive".into())) }
}

pub(super) fn read_network(bytes: &[u8]) -> Result<Network, Error> {
    let file = Weights::from_bytes(bytes)?;
    if file.require(packing::MODEL, GAME).is_ok() {
        return packing::read(&file);
    }
    file.require(MODEL, GAME)?;
    let (tuples, step) = (tuples_of(&file), step(&file)?);
    let plain = file.get::<i16>(TUPLES, &tuples.shape())?;
    let mut weights = allocate(plain.len())?;
    for (table, entries) in plain.chunks(tuples.shape()[1]).enumerate() {
        for (entry, &weight) in entries.iter().enumerate().filter(|it| *it.1 != 0) {
            weights[tuples.place(table, entry as u32) as usize] = weight;
        }
    }
    Ok(Network { tuples, step, weights, downgrades: false, last_stage: None })
}

pub(super) fn embedded() -> Network {
    read_network(&crate::embedded::TWENTY48.bytes()).expect("the embedded network is whole")
}

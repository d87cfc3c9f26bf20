//! Networks and checkpoints as files: a line with the format's name and version, then a zlib stream,
//! whose checksum shows damage. Numbers are little-endian.
//!
//! A network holds its layout (u8), its step (f32), the low byte of every weight and then the high
//! byte of every weight. Weights are zigzag-coded, so that small ones of either sign compress well.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use super::{Layout, Network};
use crate::Error;

const NETWORK: &str = "plywise-2048-network";
const VERSION: u32 = 1;
/// More than the largest layout's checkpoint.
const LARGEST_BODY: usize = 300 << 20;

pub(super) fn wrap(format: &str, body: &[u8], effort: u8) -> Vec<u8> {
    [format!("{format} {VERSION}\n").into_bytes(), compress_to_vec_zlib(body, effort)].concat()
}

pub(super) fn damaged() -> Error {
    Error::File("it is damaged or cut short".into())
}

pub(super) fn unwrap(format: &str, file: &[u8]) -> Result<Vec<u8>, Error> {
    let end = file.iter().take(64).position(|&byte| byte == b'\n').unwrap_or(0);
    match String::from_utf8_lossy(&file[..end]).split_once(' ') {
        Some((name, version)) if name == format && version == VERSION.to_string() => {
            decompress_to_vec_zlib_with_limit(&file[end + 1..], LARGEST_BODY).map_err(|_| damaged())
        }
        Some((name, version)) if name == format => Err(Error::File(format!(
            "it has format version {version:?}, and this plywise reads {VERSION}"
        ))),
        Some((name, _)) if name.starts_with("plywise-") => {
            Err(Error::File(format!("it is a {name:?} file, not a {format}")))
        }
        _ => Err(Error::File(format!("it is not a {format} file"))),
    }
}

/// Takes the next `N` bytes of a body.
pub(super) fn take<const N: usize>(body: &mut &[u8]) -> Result<[u8; N], Error> {
    let (taken, rest) = body.split_first_chunk().ok_or_else(damaged)?;
    *body = rest;
    Ok(*taken)
}

pub(super) fn take_layout(body: &mut &[u8]) -> Result<Layout, Error> {
    Layout::ALL.get(usize::from(take::<1>(body)?[0])).copied().ok_or_else(damaged)
}

pub(super) fn write_network(network: &Network) -> Vec<u8> {
    let coded = || network.weights.iter().map(|weight| (weight << 1 ^ weight >> 15).to_le_bytes());
    let mut body = vec![network.layout as u8];
    body.extend(network.step.to_le_bytes());
    body.extend(coded().map(|bytes| bytes[0]).chain(coded().map(|bytes| bytes[1])));
    wrap(NETWORK, &body, 9)
}

pub(super) fn read_network(file: &[u8]) -> Result<Network, Error> {
    let mut body = &unwrap(NETWORK, file)?[..];
    let (layout, step) = (take_layout(&mut body)?, f32::from_le_bytes(take(&mut body)?));
    if body.len() != 2 * layout.weights() || !step.is_normal() || step < 0.0 {
        return Err(damaged());
    }
    let (low, high) = body.split_at(layout.weights());
    let weights = low.iter().zip(high).map(|(&low, &high)| {
        let coded = u16::from_le_bytes([low, high]);
        (coded >> 1) as i16 ^ -((coded & 1) as i16)
    });
    Ok(Network { layout, step, weights: weights.collect() })
}

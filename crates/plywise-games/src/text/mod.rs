//! Text as people save and send it. It serves the other plywise crates, and is no part of the API.

mod bytes;
mod lines;
mod whole;

pub(crate) use bytes::ByteLines;
pub use lines::Lines;
pub use whole::read_text;

pub use crate::record::Encoding;

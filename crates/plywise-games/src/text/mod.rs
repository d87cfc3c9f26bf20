//! Text as people save and send it. A byte-order mark gives its encoding, or else `chardetng` does.

pub(crate) mod encoding;
mod lines;

pub use encoding::{Encoding, read_text};
pub use lines::Lines;

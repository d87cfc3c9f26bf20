//! The built-in games, each in a file of its own and behind a Cargo feature of its name. They are written
//! with the public builder alone.

#[cfg(feature = "connect4")]
mod connect4;
#[cfg(feature = "draughts")]
mod draughts;
#[cfg(feature = "einstein")]
mod einstein;
#[cfg(feature = "liars-dice")]
mod liars_dice;
#[cfg(feature = "poker")]
mod poker;
#[cfg(feature = "tictactoe")]
mod tictactoe;
#[cfg(feature = "twenty48")]
mod twenty48;
#[cfg(feature = "xiangqi")]
mod xiangqi;

use crate::entry::Entry;

/// Those that this build has.
pub fn entries() -> Vec<Entry> {
    let files: &[fn() -> Vec<Entry>] = &[
        #[cfg(feature = "tictactoe")]
        tictactoe::entries,
        #[cfg(feature = "connect4")]
        connect4::entries,
        #[cfg(feature = "xiangqi")]
        xiangqi::entries,
        #[cfg(feature = "draughts")]
        draughts::entries,
        #[cfg(feature = "twenty48")]
        twenty48::entries,
        #[cfg(feature = "einstein")]
        einstein::entries,
        #[cfg(feature = "poker")]
        poker::entries,
        #[cfg(feature = "liars-dice")]
        liars_dice::entries,
    ];
    files.iter().flat_map(|entries| entries()).collect()
}

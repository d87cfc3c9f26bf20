//! EinStein würfelt nicht!, Ingo Althöfer's dice race on a 5x5 board.
//!
//! Each player has six numbered cubes. The die says which one moves, a step towards the far corner,
//! taking whatever stands there. If that cube is gone, the next higher or lower one moves. Reaching
//! the corner wins, and so does taking all the opponent's cubes.
//!
//! A position is the rows from the top, the player to move, and the die or `-`:
//! `ABC../DE.../F...f/...ed/..cba 1 -`. `A` to `F` are the first player's cubes 1 to 6, which go
//! down and right. A move is `a3b2`, and a roll is its number.

mod eval;
mod features;
mod game;
mod notation;

pub use eval::Race;
pub use game::{EinStein, Move};

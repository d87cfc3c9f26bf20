//! Othello with names for its moves, a board, an evaluator and GTP. `plain.rs` has the rules alone.

mod othello;

use othello::{Othello, PASS};
use plywise::Player;
use plywise_cli::entry::Protocol;
use plywise_cli::layout::{Layout, Place, Ranks};
use plywise_cli::{Entry, Program};

fn move_name(_: &Othello, &square: &u8) -> String {
    match square {
        PASS => "pass".into(),
        _ => format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1),
    }
}

fn owner(game: &Othello, (column, row): Place) -> Option<Player> {
    game.discs.iter().position(|discs| discs >> (8 * row + column) & 1 == 1)
}

fn clicks(_: &Othello, &square: &u8) -> Vec<Place> {
    if square == PASS { vec![] } else { vec![(square % 8, square / 8)] }
}

/// A corner is never flipped, and a player with few moves must soon give one away.
fn lead(game: &Othello, player: Player) -> f64 {
    const CORNERS: u64 = 0x8100_0000_0000_0081;
    let worth = |side: Player| {
        300 * (game.discs[side] & CORNERS).count_ones() + 25 * game.targets(side).count_ones()
    };
    f64::from(worth(player)) - f64::from(worth(1 - player))
}

fn main() -> std::process::ExitCode {
    let othello = Entry::builder("othello", Othello::new())
        .about("Othello")
        .sides(&["Black", "White"])
        .move_names(move_name)
        .grid(Layout::from((8, 8)).ranks(Ranks::Down(1)), owner, clicks)
        .evaluator("corners", "corners, and the choice of moves", lead)
        .protocols([Protocol::Gtp, Protocol::Uci]);
    Program::new().game(othello).run()
}

//! A card game of your own, with the whole program: `cargo run --release --example tricks -- play tricks`.

mod rules;

use plywise_cli::{Entry, Program};
use rules::{SEATS, Tricks};

fn main() -> std::process::ExitCode {
    let entry = Entry::builder("tricks", Tricks::default()).sides(&SEATS).build_hidden();
    Program::new().game(entry).run()
}

//! Hearts against three learned players: `cargo run --release -- serve`, or `play hearts`.
//! Five minutes of `learn` made their file.

mod hearts;

use hearts::{Hearts, SEATS, name};
use plywise_cli::{Entry, Program};

fn main() -> std::process::ExitCode {
    let hearts = Entry::builder("hearts", Hearts::default())
        .about("Hearts")
        .sides(&SEATS)
        .move_names(|_, &card| name(card))
        .learned("learned", "what it has learned", include_bytes!("../hearts.safetensors"));
    Program::new().game(hearts.build_hidden()).run()
}

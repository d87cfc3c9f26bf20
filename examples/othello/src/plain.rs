mod othello;

use plywise_cli::{Entry, Program};

fn main() -> std::process::ExitCode {
    Program::new().game(Entry::plain("othello", othello::Othello::new())).run()
}

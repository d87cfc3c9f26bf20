//! A program of small games, each of another kind. Try `cargo run --example own_games -- serve`.

mod games;

fn main() -> std::process::ExitCode {
    games::entries().into_iter().fold(plywise_cli::Program::new(), |it, game| it.game(game)).run()
}

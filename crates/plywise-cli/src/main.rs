//! The `plywise` program.

fn main() -> std::process::ExitCode {
    plywise_cli::Program::new().run()
}

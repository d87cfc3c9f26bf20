use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::failure::Failure;
use crate::output::say_inline;

pub(crate) fn run(shell: Shell) -> Result<(), Failure> {
    // The generator panics if it cannot write, so it is not given the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plywise", &mut script);
    say_inline(String::from_utf8_lossy(&script))
}

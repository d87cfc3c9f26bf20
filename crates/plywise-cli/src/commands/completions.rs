use clap::Command;
use clap_complete::Shell;

use crate::failure::Result;
use crate::output::say_inline;

pub(crate) fn run(shell: Shell, mut grammar: Command) -> Result {
    // The generator panics if it cannot write, so it is not given the pipe.
    let mut script = Vec::new();
    let program = grammar.get_bin_name().unwrap_or(grammar.get_name()).to_owned();
    clap_complete::generate(shell, &mut grammar, program, &mut script);
    say_inline(String::from_utf8_lossy(&script))
}

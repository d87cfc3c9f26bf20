//! Another engine, as the command line names it.

use plywise_app::matches::Program;

use crate::failure::{Failure, Result, bail};

/// Splits as a shell does, though none is run.
pub(crate) fn words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).ok_or_else(|| Failure::Input(format!("a quote is not closed in {text:?}")))
}

/// Each option is `NAME=VALUE`.
pub(crate) fn program(
    command: &str,
    protocol: Option<&str>,
    options: &[impl AsRef<str>],
) -> Result<Program> {
    let mut program = Program::default();
    (program.command, program.protocol) = (words(command)?, protocol.map(String::from));
    for option in options.iter().map(AsRef::as_ref) {
        let Some((name, value)) = option.split_once('=') else {
            bail!("--option {option:?} is not NAME=VALUE");
        };
        program.options.push((name.into(), value.into()));
    }
    Ok(program)
}

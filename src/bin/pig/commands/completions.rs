//! `pig completions`

use std::io::{self, Write};

use clap::{Arg, ValueHint};
use clap_complete::Shell;

use crate::cli::Cli;

pub fn run(shell: Shell, out: &mut dyn Write) -> io::Result<()> {
    let mut command = Cli::whole()
        .mut_args(no_file_names)
        .mut_subcommands(|subcommand| subcommand.mut_args(no_file_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "pig", &mut script);

    let mut script = String::from_utf8_lossy(&script).into_owned();
    if shell == Shell::Bash {
        // clap's script would offer the word itself, and file names whenever it has nothing else.
        script = script.replace(r#"COMPREPLY=("${cur}")"#, "COMPREPLY=()");
        script = script.replace(" -o bashdefault -o default", "");
    }
    out.write_all(script.as_bytes())
}

/// A shell offers file names for any value that it knows nothing about.
fn no_file_names(arg: Arg) -> Arg {
    if arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        arg.value_hint(ValueHint::Other)
    } else {
        arg
    }
}

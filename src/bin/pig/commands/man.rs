//! `pig man`: one page for the program and all its commands.
//!
//! The options come from clap. The roff is written here, since clap_mangen's fails `mandoc -T lint`.

use std::io::{self, Write};

use clap::{Arg, Command};

use crate::cli::{Cli, EXAMPLES};
use crate::text;

/// When the page last changed.
const DATE: &str = "2026-12-25";

const ENVIRONMENT: [(&str, &str); 5] = [
    ("XDG_DATA_HOME, HOME", "Where games are saved."),
    ("NO_COLOR", "If set and not empty, turns colour off."),
    (
        "LC_ALL, LC_CTYPE, LANG",
        "A locale that is not UTF-8 selects ASCII.",
    ),
    (
        "TERM, COLORTERM",
        "How many colours there are. If TERM is dumb, selects line mode.",
    ),
    (
        "SSH_CONNECTION",
        "If set, the mouse is off unless it is asked for.",
    ),
];

const FILES: [(&str, &str); 4] = [
    ("$XDG_DATA_HOME/pig/", "The saved games, one ID.jsonl each."),
    (
        "~/.local/share/pig/",
        "The same on Linux, if XDG_DATA_HOME is not set.",
    ),
    ("~/Library/Application Support/pig/", "The same on macOS."),
    (
        "server/",
        "In that folder: the host key and the database of pig serve.",
    ),
];

const EXIT_STATUS: [(&str, &str); 4] = [
    (
        "0",
        "The game was finished or quit, or the command succeeded.",
    ),
    ("1", "A failure, such as a damaged saved game."),
    ("2", "A usage error."),
    ("128 + N", "Signal N. A lost terminal counts as SIGHUP."),
];

pub fn run(out: &mut dyn Write) -> io::Result<()> {
    let mut pig = Cli::described().disable_help_subcommand(true);
    pig.build();
    let version = env!("CARGO_PKG_VERSION");
    writeln!(out, ".TH PIG 1 {DATE} \"pig {version}\"")?;
    writeln!(out, ".SH NAME\npig \\- the dice game, for any terminal")?;
    writeln!(out, ".SH SYNOPSIS\n.B pig\n[OPTIONS] [COMMAND]")?;

    writeln!(out, ".SH DESCRIPTION")?;
    let about = pig.get_long_about().unwrap_or_default().to_string();
    paragraph(about.lines().last().unwrap_or_default(), out)?;

    writeln!(out, ".SH OPTIONS")?;
    for arg in pig.get_arguments() {
        option(arg, out)?;
    }
    writeln!(out, ".SH COMMANDS")?;
    for subcommand in pig.get_subcommands() {
        command(subcommand, out)?;
    }
    section("ENVIRONMENT", &ENVIRONMENT, out)?;
    section("FILES", &FILES, out)?;
    section("EXIT STATUS", &EXIT_STATUS, out)?;
    section("EXAMPLES", &EXAMPLES, out)
}

fn command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".SS pig {}", command.get_name())?;
    paragraph(&command.get_about().unwrap_or_default().to_string(), out)?;
    for arg in command.get_arguments() {
        if !arg.is_hide_set() && arg.get_id() != "help" {
            option(arg, out)?;
        }
    }
    Ok(())
}

fn option(arg: &Arg, out: &mut dyn Write) -> io::Result<()> {
    let term = match arg.get_short() {
        Some(short) => format!("-{short}, {arg}"),
        None => arg.to_string(),
    };
    let mut meaning = arg.get_help().unwrap_or_default().to_string();
    let values = arg.get_possible_values();
    if !values.is_empty() && !arg.is_hide_possible_values_set() {
        let names: Vec<&str> = values.iter().map(|value| value.get_name()).collect();
        meaning += &format!(" [values: {}]", names.join(", "));
    }
    if let Some(default) = arg.get_default_values().first()
        && arg.get_action().takes_values()
    {
        meaning += &format!(" [default: {}]", default.display());
    }
    entry(&term, &meaning, out)
}

fn section(title: &str, entries: &[(&str, &str)], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".SH {title}")?;
    for (term, meaning) in entries {
        entry(term, meaning, out)?;
    }
    Ok(())
}

fn entry(term: &str, meaning: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, ".TP\n\\fB{}\\fR", escape(term))?;
    paragraph(meaning, out)
}

fn paragraph(words: &str, out: &mut dyn Write) -> io::Result<()> {
    for line in text::wrap(&escape(words), 76) {
        // `\&` keeps a line that starts with a dot from being read as a request.
        writeln!(out, "\\&{line}")?;
    }
    Ok(())
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\e")
        .replace('-', "\\-")
        .replace('`', "")
}

//! Keeping out of a command's help the shared options that do nothing there.

use clap::{Arg, Command};

/// Whether an option that every command accepts, such as `plain`, changes what this one does.
fn applies(option: &str, command: &str) -> bool {
    match command {
        "resume" | "play" | "new" | "join" | "watch" => true,
        "practice" => option != "pace",
        "serve" => option == "pace",
        "stats" | "review" | "policy" => option == "plain" || option == "ascii",
        _ => false,
    }
}

/// The options are still accepted, since a script or an alias may give them to every command.
pub fn hide_idle_options(program: Command) -> Command {
    let shared: Vec<Arg> = program
        .get_arguments()
        .filter(|option| option.is_global_set())
        .cloned()
        .collect();
    program.mut_subcommands(|mut command| {
        for option in &shared {
            if !applies(option.get_id().as_str(), command.get_name()) {
                // clap copies a shared option only into the commands that do not have it yet.
                command = command.arg(option.clone().hide(true));
            }
        }
        command
    })
}

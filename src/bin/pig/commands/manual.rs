//! `pig completions` and `pig man`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::error::Error;

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pig", &mut script);
    String::from_utf8_lossy(&script).trim_end().to_string()
}

/// One page for everything: the commands have a section each, since they have no pages.
pub fn man() -> Result<String, Error> {
    let mut command = Cli::command().disable_help_subcommand(true);
    let subcommands: Vec<_> = command.get_subcommands().cloned().collect();
    command.build();
    let page = clap_mangen::Man::new(command);
    let mut roff = Vec::new();
    page.render_title(&mut roff)?;
    page.render_name_section(&mut roff)?;
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    let mut text = String::from_utf8_lossy(&roff).into_owned() + ".SH COMMANDS\n";
    for subcommand in subcommands {
        let name = format!("pig {}", subcommand.get_name());
        let mut subcommand = subcommand
            .bin_name(&name)
            .disable_help_flag(true)
            .term_width(70);
        let help = subcommand.render_help().to_string().replace('-', "\\-");
        text += &format!(".SS {name}\n.nf\n{help}.fi\n");
    }
    Ok(text.trim_end().to_string())
}

//! What a visitor's command starts: the full screen, line mode, or something that prints and ends.

use super::command_line::{RemoteCli, RemoteCommand};
use super::ending::Ending;
use super::host::{Destination, ServerHost};
use super::one_shot;
use super::prompts::Prompts;
use super::screen::FullScreen;
use crate::line::{Conversation, Source};
use crate::options::DisplayOptions;
use crate::play::Moment;
use crate::server::people::visitor::ClientSettings;
use crate::server::refusal::Refusal;
use crate::ui;
use crate::view::print::Format;
use crate::view::{AccountCommand, ModeratorCommand, Person, Reply, Report};

/// The same two as on this machine, or a command that is not over yet.
pub enum FrontEnd {
    Screen(Box<FullScreen>),
    Lines(Box<Conversation>, Box<ServerHost>),
    Report(Report, Format, Box<ServerHost>),
    Prompts(Box<Prompts>, Box<ServerHost>),
}

/// A command that is over at once has only an ending.
pub fn start(
    cli: RemoteCli,
    mut host: Box<ServerHost>,
    client: &ClientSettings,
    now: Moment,
) -> Result<FrontEnd, Ending> {
    let columns = client
        .term
        .as_ref()
        .map_or(0, |_| client.size.0.min(1000) as u16);
    let look = cli.display.look(&client.terminal());
    let style = cli.display.style(columns, look, ui::chart_as_text);

    let destination = match cli.command.unwrap_or(RemoteCommand::Play) {
        RemoteCommand::Play => Destination::Back,
        RemoteCommand::New(options) => host.new_table(&options).map_err(Ending::usage_error)?,
        RemoteCommand::Join { code } => Destination::Join(code),
        RemoteCommand::Watch { code } => Destination::Watch(code),
        RemoteCommand::Report(_) | RemoteCommand::Practice(_)
            if let Some(why @ Refusal::NameTaken(_)) = &host.no_name =>
        {
            return Err(Ending::refusal(why));
        }
        RemoteCommand::Practice(options) => {
            let round = one_shot::practice(&options, &mut host, now)?;
            host.note_news(Ok(Reply::Show(round.clone())));
            return for_play(host, Some(round), &cli.display, client, now);
        }
        RemoteCommand::Report(command) => {
            let (report, options) = command.report();
            host.archive.since = options.since;
            return Ok(FrontEnd::Report(report, options.format(style), host));
        }
        RemoteCommand::Standings { name, json } => {
            let format = if json {
                Format::Json
            } else {
                Format::Text(style)
            };
            return Ok(FrontEnd::Report(
                Report::SharedStandings(name),
                format,
                host,
            ));
        }
        RemoteCommand::Tables { json: true } => {
            return Err(Ending::saying(one_shot::tables_json(&host.listings())));
        }
        RemoteCommand::Tables { json: false } => {
            return Err(Ending::saying(one_shot::tables(&host.listings())));
        }
        RemoteCommand::Password => {
            return Ok(with_prompts(AccountCommand::AskForPassword, host, now));
        }
        RemoteCommand::Rename { name } => {
            return Ok(with_prompts(AccountCommand::Rename(Some(name)), host, now));
        }
        RemoteCommand::AddKey => return Ok(with_prompts(AccountCommand::AddKeys(None), host, now)),
        RemoteCommand::Close { code } => {
            return Err(one_shot::moderate(
                ModeratorCommand::Close(code),
                &mut host,
                now,
            ));
        }
        RemoteCommand::Ban { name, table } => {
            let person = match table {
                Some(_) => Person::Guest(name, table),
                None => Person::parse(&name),
            };
            return Err(one_shot::moderate(
                ModeratorCommand::Ban(person),
                &mut host,
                now,
            ));
        }
        RemoteCommand::Unban { name } => {
            let unban = ModeratorCommand::Unban(Some(Person::parse(&name)));
            return Err(one_shot::moderate(unban, &mut host, now));
        }
    };
    host.begin(destination, now);
    for_play(host, None, &cli.display, client, now)
}

/// The full screen if the visitor's terminal will do, or else line mode. That ends after the `round` of practice, if there is one.
fn for_play(
    mut host: Box<ServerHost>,
    round: Option<Report>,
    display: &DisplayOptions,
    client: &ClientSettings,
    now: Moment,
) -> Result<FrontEnd, Ending> {
    let source = match &client.term {
        Some(term) if term != "dumb" && !display.plain => {
            host.preferences.mouse = display.mouse_over_ssh();
            let look = display.look(&client.terminal());
            let screen = FullScreen::new(*host, look, client.size, now).map_err(Ending::refusal)?;
            return Ok(FrontEnd::Screen(Box::new(screen)));
        }
        Some(_) => Source::RawTerminal,
        None => Source::Pipe,
    };
    let mut conversation = match round {
        Some(report) => Conversation::only_for(report, source),
        None => Conversation::new(source),
    };
    conversation.puts_asides_on_own_line = true;
    Ok(FrontEnd::Lines(Box::new(conversation), host))
}

fn with_prompts(command: AccountCommand, mut host: Box<ServerHost>, now: Moment) -> FrontEnd {
    // The first thing that the host says ends the command.
    host.take_news();
    let prompts = Prompts::new(command, &host.visitor, now.instant);
    FrontEnd::Prompts(Box::new(prompts), host)
}

//! One connection, from its command to its exit status: bytes and time in, bytes out.

use std::sync::Arc;
use std::time::Instant;

use super::command;
use super::ending::Ending;
use super::errand::Errand;
use super::host::{Destination, ServerHost};
use super::options::{self, RemoteCommand};
use super::registry::Registry;
use super::room::{Leaving, Refusal};
use super::screen::FullScreen;
use super::visitor::{Link, Login};
use crate::error::{self, Error};
use crate::jobs::Wake;
use crate::line::{Conversation, End, Source};
use crate::play::Moment;
use crate::ui;
use crate::view::Reply;
use crate::view::print::Format;
use crate::view::{AccountCommand, Host, ModeratorCommand, Person, Report, wording};

/// The most keys or lines in one step.
const STEP: usize = 32;

/// A front end, with the server for its host.
pub struct Connection {
    front: FrontEnd,
    ending: Option<Ending>,
    leaving: Leaving,
    /// The last step left something for the next.
    pub has_more_to_do: bool,
}

/// What a visitor's command comes to.
pub enum Visit {
    Open(Box<Connection>),
    /// It needed no conversation, or was refused.
    Over(Ending),
}

/// The same two as on this machine, or a command that is not over yet.
enum FrontEnd {
    Screen(Box<FullScreen>),
    Lines(Box<Conversation>, Box<ServerHost>),
    Report(Report, Format, Box<ServerHost>),
    Errand(Box<Errand>, Box<ServerHost>),
}

impl Connection {
    pub fn begin(
        registry: &Arc<Registry>,
        login: &Login,
        command: &[u8],
        wake: Wake,
        now: Moment,
    ) -> Visit {
        let cli = match options::parse_remote(&String::from_utf8_lossy(command)) {
            Ok(cli) => cli,
            Err(error) if error.use_stderr() => {
                return Visit::Over(Ending::usage_error(error::clap_message(&error)));
            }
            Err(help) => return Visit::Over(Ending::saying(error::clap_message(&help))),
        };
        registry.close_old_tables(now);
        let look = cli.display.look(&login.client.terminal());

        let columns = login
            .client
            .term
            .as_ref()
            .map_or(0, |_| login.client.size.0.min(1000) as u16);
        let style = cli.display.style(columns, look, ui::chart_as_text);

        let mut host = ServerHost::new(Arc::clone(registry), login, wake, now);
        let may_have_ticket = matches!(
            cli.command,
            None | Some(RemoteCommand::Play | RemoteCommand::Join { .. })
        );
        match &host.ban {
            Some(Refusal::GuestsBanned) if may_have_ticket => {}
            Some(ban) => return Visit::Over(Ending::refusal(ban)),
            None => {}
        }
        let mut practice = None;
        let destination = match cli.command {
            Some(RemoteCommand::Tables { json }) => {
                let listings = registry.index().listings();
                return Visit::Over(Ending::saying(command::tables(&listings, json)));
            }
            Some(RemoteCommand::Close { code }) => {
                return Visit::Over(command::moderate(
                    ModeratorCommand::Close(code),
                    &mut host,
                    now,
                ));
            }
            Some(RemoteCommand::Ban { name, table }) => {
                let person = match table {
                    Some(_) => Person::Guest(name, table),
                    None => Person::parse(&name),
                };
                return Visit::Over(command::moderate(
                    ModeratorCommand::Ban(person),
                    &mut host,
                    now,
                ));
            }
            Some(RemoteCommand::Unban { name }) => {
                return Visit::Over(command::moderate(
                    ModeratorCommand::Unban(Some(Person::parse(&name))),
                    &mut host,
                    now,
                ));
            }
            Some(RemoteCommand::Report(_) | RemoteCommand::Practice(_))
                if let Some(why @ Refusal::NameTaken(_)) = &host.no_name =>
            {
                return Visit::Over(Ending::refusal(why));
            }
            Some(RemoteCommand::Report(command)) => {
                let (report, options) = command.report();
                host.archive.since = options.since;
                let format = options.format(style);
                return Connection::open(FrontEnd::Report(report, format, Box::new(host)));
            }
            Some(RemoteCommand::Standings { name, json }) => {
                let format = if json {
                    Format::Json
                } else {
                    Format::Text(style)
                };
                return Connection::open(FrontEnd::Report(
                    Report::SharedStandings(name),
                    format,
                    Box::new(host),
                ));
            }
            Some(RemoteCommand::Practice(options)) => {
                match command::practice(&options, &mut host, now) {
                    Ok(report) => practice = Some(report),
                    Err(ending) => return Visit::Over(ending),
                }

                None
            }
            Some(RemoteCommand::Password) => {
                return Connection::run_errand(AccountCommand::AskForPassword, host, login, now);
            }
            Some(RemoteCommand::AddKey) => {
                return Connection::run_errand(AccountCommand::AddKeys(None), host, login, now);
            }
            Some(RemoteCommand::New(options)) => match host.new_table(&options) {
                Ok(destination) => Some(destination),
                Err(why) => return Visit::Over(Ending::usage_error(why)),
            },
            Some(RemoteCommand::Join { code }) => Some(Destination::Join(code)),
            Some(RemoteCommand::Watch { code }) => Some(Destination::Watch(code)),
            Some(RemoteCommand::Play) | None => None,
        };
        match &practice {
            Some(report) => host.note_news(Ok(Reply::Show(report.clone()))),
            None => host.begin(destination, now),
        }

        let source = match &login.client.term {
            Some(term) if term != "dumb" && !cli.display.plain => {
                host.preferences.mouse = cli.display.mouse(true);
                return match FullScreen::new(host, look, login.client.size, now) {
                    Ok(screen) => Connection::open(FrontEnd::Screen(Box::new(screen))),
                    Err(why) => Visit::Over(Ending::refusal(why)),
                };
            }
            Some(_) => Source::RawTerminal,
            None => Source::Pipe,
        };
        let mut conversation = match practice {
            Some(report) => Conversation::only_for(report, source),
            None => Conversation::new(source),
        };
        conversation.puts_asides_on_own_line = true;
        Connection::open(FrontEnd::Lines(Box::new(conversation), Box::new(host)))
    }

    fn run_errand(
        command: AccountCommand,
        mut host: ServerHost,
        login: &Login,
        now: Moment,
    ) -> Visit {
        // The first thing that the host says ends the errand.
        host.take_news();
        let errand = Errand::new(command, login.client.term.is_some(), now.instant);
        Connection::open(FrontEnd::Errand(Box::new(errand), Box::new(host)))
    }

    fn open(front: FrontEnd) -> Visit {
        Visit::Open(Box::new(Connection {
            front,
            ending: None,
            leaving: Leaving::LinkDropped,
            has_more_to_do: false,
        }))
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        if let FrontEnd::Screen(screen) = &mut self.front {
            screen.resize(size);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.receive(bytes, now.instant),
            FrontEnd::Errand(errand, _) => errand.receive(bytes, now.instant),
            FrontEnd::Report(..) => {}
            FrontEnd::Screen(screen) => {
                if let Err(error) = screen.receive(bytes, now) {
                    self.end_with(Ending::refusal(error));
                }
            }
        }
    }

    pub fn end_of_input(&mut self) {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.end_of_input(),
            FrontEnd::Errand(errand, _) => errand.end_of_input(),
            FrontEnd::Screen(_) => self.end_with(Ending::default()),
            FrontEnd::Report(..) => {}
        }
    }

    pub fn stop(&mut self) {
        self.end_with(Ending::refusal(
            "The server is stopping. Any game of yours is saved.",
        ));
    }

    fn end_with(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    fn host(&self) -> &ServerHost {
        match &self.front {
            FrontEnd::Screen(screen) => &screen.app.host,
            FrontEnd::Lines(_, host) | FrontEnd::Report(.., host) | FrontEnd::Errand(_, host) => {
                host
            }
        }
    }

    pub fn link(&self) -> Arc<Link> {
        Arc::clone(&self.host().visitor.link)
    }

    /// Whether keys are waiting to be handled. No more are taken until they have been.
    pub fn has_keys_waiting(&self) -> bool {
        matches!(&self.front, FrontEnd::Screen(screen) if screen.has_events())
    }

    /// Takes one short step, so that a flood of keys or lines can be paced, and dropped at a hang-up.
    pub fn work(&mut self, now: Moment) {
        self.has_more_to_do = false;
        if let Some(why) = self.host().visitor.link.dismissal.get() {
            self.end_with(Ending::refusal(why));
        }
        let ending = match &mut self.front {
            _ if self.ending.is_some() => return,
            FrontEnd::Screen(screen) => match screen.work(STEP, now) {
                Ok(has_quit) => {
                    self.has_more_to_do = screen.has_events();
                    has_quit.then(Ending::default)
                }
                Err(error) => Some(Ending::refusal(error)),
            },
            FrontEnd::Lines(conversation, host) => match converse(conversation, host, now) {
                Ok(has_more) => {
                    self.has_more_to_do = has_more;
                    None
                }
                Err(End::Quit | End::Finished) => Some(Ending::default()),
                Err(End::InputEnded) => Some(Ending::refusal(Error::InputEnded)),
                Err(End::Failed(error)) => Some(Ending::refusal(error)),
                Err(End::WrongOptions(error)) => Some(Ending::refusal(error)),
            },
            FrontEnd::Report(report, format, host) => command::report(report, *format, host),
            FrontEnd::Errand(errand, host) => errand.work(host, now),
        };
        if ending.is_some() {
            self.leaving = Leaving::OnPurpose;
        }
        self.ending = ending;
    }

    /// What to send now. A client that is slow to take it skips to the newest state.
    pub fn output(&mut self) -> Vec<u8> {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.output(false).into_bytes(),
            FrontEnd::Screen(_) if self.ending.is_some() => Vec::new(),
            FrontEnd::Screen(screen) => screen.frame().unwrap_or_default(),
            FrontEnd::Report(..) => Vec::new(),
            FrontEnd::Errand(errand, _) => std::mem::take(&mut errand.output).into_bytes(),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match &self.front {
            FrontEnd::Screen(screen) => screen.app.deadline(),
            FrontEnd::Lines(_, host) | FrontEnd::Report(.., host) => host.deadline(),
            FrontEnd::Errand(errand, _) => errand.hint_at,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The codes that put the visitor's terminal back, and the last words.
    pub fn finish(self, now: Moment) -> (Vec<u8>, Ending) {
        let mut ending = self.ending.unwrap_or_default();
        match self.front {
            FrontEnd::Screen(mut screen) => {
                let host = &mut screen.app.host;
                let mut lines = Vec::from_iter(host.view().record().map(wording::summary));

                lines.extend(host.farewell(self.leaving, now).for_person());
                ending.output = lines.join("\n");
                host.leave(self.leaving, now);
                (screen.restore(), ending)
            }
            FrontEnd::Lines(mut conversation, mut host) => {
                // Line mode has told the scores already.
                let farewell = host.farewell(self.leaving, now);
                if conversation.is_terminal() {
                    ending.output = farewell.for_person().join("\n");
                } else {
                    farewell.for_script(&mut ending);
                }
                host.leave(self.leaving, now);
                (conversation.output(true).into_bytes(), ending)
            }
            FrontEnd::Report(..) => (Vec::new(), ending),
            FrontEnd::Errand(errand, _) => (errand.output.into_bytes(), ending),
        }
    }
}

/// Returns whether the conversation could go on at once, or after its output is taken.
fn converse(
    conversation: &mut Conversation,
    host: &mut ServerHost,
    now: Moment,
) -> Result<bool, End> {
    for _ in 0..STEP {
        if !conversation.step(host, now)? {
            return Ok(conversation.is_output_full());
        }
    }
    Ok(true)
}

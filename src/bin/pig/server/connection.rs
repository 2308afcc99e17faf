//! One connection, from its command to its exit status: bytes and time in, bytes out.

use std::sync::Arc;
use std::time::Instant;

use super::command;
use super::host::ServerHost;
use super::registry::Registry;
use super::screen::FullScreen;
use super::visitor::Login;
use crate::app::Next;
use crate::cache::Wake;
use crate::cli::{self, RemoteCommand};
use crate::error::{self, Error};
use crate::host::{Host, Request, View};
use crate::line::{Conversation, End, Source};
use crate::play::{Moment, Preferences};
use crate::wording;

const REFUSED: u32 = 1;
const USAGE_ERROR: u32 = 2;

/// The last thing that a visitor is sent.
#[derive(Debug, Default, PartialEq)]
pub struct Ending {
    pub output: String,
    /// For standard error, if there is any.
    pub error: String,
    pub status: u32,
}

/// A front end, with the server for its host.
pub struct Connection {
    front: FrontEnd,
    ending: Option<Ending>,
    /// Line mode stopped only because it had made enough output for one write.
    pub has_more_to_say: bool,
}

/// The same two as on this machine.
enum FrontEnd {
    Screen(Box<FullScreen>),
    Lines(Box<Conversation>, Box<ServerHost>),
}

impl Ending {
    pub fn saying(output: String) -> Ending {
        Ending {
            output,
            ..Ending::default()
        }
    }

    pub fn refusal(why: impl ToString) -> Ending {
        Ending {
            error: why.to_string(),
            status: REFUSED,
            ..Ending::default()
        }
    }

    fn usage_error(why: impl ToString) -> Ending {
        Ending {
            status: USAGE_ERROR,
            ..Ending::refusal(why)
        }
    }
}

impl Connection {
    /// A command that needs no conversation ends at once.
    pub fn begin(
        registry: &Arc<Registry>,
        login: &Login,
        command: &[u8],
        wake: Wake,
        now: Moment,
    ) -> Result<Connection, Ending> {
        let cli = match cli::parse_remote(&String::from_utf8_lossy(command)) {
            Ok(cli) => cli,
            Err(error) if error.use_stderr() => {
                return Err(Ending::usage_error(error::clap_message(&error)));
            }
            Err(help) => return Err(Ending::saying(error::clap_message(&help))),
        };
        registry.delete_old_rooms(now);
        let mut preferences = Preferences::default();
        let request = match cli.command {
            Some(RemoteCommand::Tables { json }) => {
                return Err(Ending::saying(command::tables(
                    &registry.index().listings(),
                    json,
                )));
            }
            Some(RemoteCommand::New(options)) => {
                preferences = options.preferences();
                Some(Request::NewTable(
                    options.table().map_err(Ending::usage_error)?,
                ))
            }
            Some(RemoteCommand::Join { code }) => Some(Request::Join(code)),
            Some(RemoteCommand::Watch { code }) => Some(Request::Watch(code)),
            Some(RemoteCommand::Play) | None => None,
        };
        let mut host = ServerHost::new(Arc::clone(registry), login, wake);
        host.begin(request, now);

        let front = match &login.term {
            Some(term) if term != "dumb" && !cli.display.plain => {
                let look = cli.display.look(&login.terminal());
                preferences.mouse = cli.display.mouse(true);
                let screen = FullScreen::new(host, look, preferences, login.size, now);
                FrontEnd::Screen(Box::new(screen.map_err(Ending::refusal)?))
            }
            term => {
                let source = if term.is_some() {
                    Source::RawTerminal
                } else {
                    Source::Pipe
                };
                FrontEnd::Lines(
                    Box::new(Conversation::new(source, preferences)),
                    Box::new(host),
                )
            }
        };
        Ok(Connection {
            front,
            ending: None,
            has_more_to_say: false,
        })
    }

    pub fn resize(&mut self, size: (u32, u32), now: Moment) {
        if let FrontEnd::Screen(screen) = &mut self.front {
            let outcome = screen.resize(size, now);
            self.end_after(outcome);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) {
        match &mut self.front {
            _ if self.ending.is_some() => {}
            FrontEnd::Lines(conversation, _) => conversation.receive(bytes, now.instant),
            FrontEnd::Screen(screen) => {
                let outcome = screen.receive(bytes, now);
                self.end_after(outcome);
            }
        }
    }

    pub fn end_of_input(&mut self) {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.end_of_input(),
            FrontEnd::Screen(_) => self.end_with(Ending::default()),
        }
    }

    pub fn end_with(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    fn end_after(&mut self, outcome: Result<Next, Error>) {
        match outcome {
            Ok(Next::Quit) => self.end_with(Ending::default()),
            Ok(_) => {}
            Err(error) => self.end_with(Ending::refusal(error)),
        }
    }

    /// What to send now. A client that is slow to take it skips to the newest state.
    pub fn output(&mut self, now: Moment) -> Vec<u8> {
        let mut bytes = Vec::new();
        match &mut self.front {
            _ if self.ending.is_some() => {}
            FrontEnd::Screen(screen) => match screen.frame(now) {
                Ok(frame) => bytes = frame,
                Err(error) => self.ending = Some(Ending::refusal(error)),
            },
            FrontEnd::Lines(conversation, host) => {
                self.ending = converse(conversation, host, now);
                self.has_more_to_say = conversation.is_output_full();
                bytes = conversation.output(false).into_bytes();
            }
        }
        match &mut self.front {
            FrontEnd::Screen(screen) => screen.app.host.let_go_of_solver(),
            FrontEnd::Lines(_, host) => host.let_go_of_solver(),
        }
        bytes
    }

    pub fn deadline(&self) -> Option<Instant> {
        match &self.front {
            FrontEnd::Screen(screen) => screen.app.deadline(),
            FrontEnd::Lines(_, host) => host.deadline(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The codes that put the visitor's terminal back, and the last words.
    pub fn finish(self) -> (Vec<u8>, Ending) {
        let mut ending = self.ending.unwrap_or_default();
        match self.front {
            FrontEnd::Screen(screen) => {
                let view = screen.app.host.view();
                let lines = [view.record().map(wording::summary), how_to_come_back(&view)];
                ending.output = Vec::from_iter(lines.into_iter().flatten()).join("\n");
                (screen.restore(), ending)
            }
            FrontEnd::Lines(mut conversation, host) => {
                // Line mode has told the scores already.
                ending.output = how_to_come_back(&host.view()).unwrap_or_default();
                (conversation.output(true).into_bytes(), ending)
            }
        }
    }
}

/// Goes on until the conversation has to wait, or ends.
fn converse(conversation: &mut Conversation, host: &mut ServerHost, now: Moment) -> Option<Ending> {
    loop {
        match conversation.step(host, now) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(End::Quit | End::Finished) => return Some(Ending::default()),
            Err(End::InputEnded) => return Some(Ending::refusal(Error::InputEnded)),
            Err(End::Failed(error)) => return Some(Ending::refusal(error)),
        }
    }
}

fn how_to_come_back(view: &View) -> Option<String> {
    let room = view.room?;
    let ticket = room
        .ticket
        .as_ref()
        .filter(|_| view.record().is_some_and(|record| record.is_undecided()))?;
    let with = if room.needs_ticket {
        format!("your ticket {ticket}")
    } else {
        "the same key.".to_string()
    };
    Some(format!(
        "Your seat is kept. Come back under the same name, with {with}"
    ))
}

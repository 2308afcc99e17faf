//! One connection, from its command to its exit status: bytes and time in, bytes out.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use super::command;
use super::host::{Guest, GuestView, News};
use super::lines::LineFront;
use super::registry::{Registry, Visitor};
use super::screen::ScreenFront;
use crate::cache::Wake;
use crate::cli::{AdviceOptions, RemoteCommand};
use crate::lobby::{LobbyRequest, Refusal};
use crate::play::{Moment, Settings, names};
use crate::ui::TerminalInfo;
use crate::{error, platform, text, wording};

const REFUSED: u32 = 1;
const USAGE_ERROR: u32 = 2;

/// Who has logged in, and what their client has said about its terminal.
#[derive(Debug, Clone)]
pub struct Login {
    pub user: String,
    pub key: Option<String>,
    pub address: IpAddr,
    /// `TERM`, if they have a terminal.
    pub term: Option<String>,
    pub size: (u32, u32),
    /// `LC_ALL`, `LC_CTYPE` and `LANG`, which decide in that order.
    pub locale: [String; 3],
    pub no_color: bool,
}

/// The last thing that a visitor is sent.
#[derive(Debug, Default, PartialEq)]
pub struct Ending {
    pub output: String,
    /// For standard error, if there is any.
    pub error: String,
    pub status: u32,
}

/// A visitor, and the form in which they see the game.
pub struct Connection {
    guest: Guest,
    front: Front,
    /// The request of the command line has yet to succeed. If it fails, the visit ends.
    is_on_command: bool,
    ending: Option<Ending>,
}

/// The two forms.
enum Front {
    Screen(Box<ScreenFront>),
    Lines(Box<LineFront>),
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

impl Login {
    /// The visitor's terminal decides, and never the server's.
    fn terminal(&self) -> TerminalInfo {
        let locale = self.locale.iter().find(|value| !value.is_empty());
        let mut terminal = TerminalInfo {
            term: self.term.clone().unwrap_or_default(),
            locale: locale.cloned().unwrap_or_default(),
            no_color: self.no_color,
            ..TerminalInfo::default()
        };
        let is_old = terminal.is_vt() || terminal.term == "ansi";
        terminal.is_utf8 = text::names_utf8(&terminal.locale).unwrap_or(!is_old);
        terminal
    }
}

impl Connection {
    /// A command that needs no conversation ends at once.
    pub fn begin(
        registry: &Arc<Registry>,
        client: &Login,
        command: &[u8],
        wake: Wake,
        now: Moment,
    ) -> Result<Connection, Ending> {
        let cli = command::parse(command).map_err(|error| match error.use_stderr() {
            true => Ending::usage_error(error::clap_message(&error)),
            false => Ending::saying(error::clap_message(&error)),
        })?;
        registry.delete_old_tables(now);
        let advice = match &cli.command {
            Some(RemoteCommand::New(new)) => AdviceOptions {
                coach: new.coach,
                tutor: new.tutor,
            },
            _ => AdviceOptions::default(),
        };
        let request = match cli.command {
            Some(RemoteCommand::Tables { json }) => {
                return Err(Ending::saying(command::tables(&registry.listings(), json)));
            }
            Some(RemoteCommand::New(options)) => Some(LobbyRequest::New(
                command::table_options(&options, &Settings::default())
                    .map_err(Ending::usage_error)?,
            )),
            Some(RemoteCommand::Join { code }) => Some(LobbyRequest::Join(code)),
            Some(RemoteCommand::Watch { code }) => Some(LobbyRequest::Watch(code)),
            Some(RemoteCommand::Play) | None => None,
        };

        let has_screen =
            client.term.as_ref().is_some_and(|term| term != "dumb") && !cli.display.plain;
        let front = match has_screen {
            true => Front::Screen(Box::new(ScreenFront::new(
                cli.display.look(&client.terminal()),
                advice,
            ))),
            false => Front::Lines(Box::new(LineFront::new(client.term.is_some(), advice))),
        };
        let visitor = Visitor {
            id: registry.next_visitor_id(),
            user: names::identity(&client.user),
            key: client.key.clone(),
            address: client.address,
            wake,
        };
        let guest = Guest::new(Arc::clone(registry), visitor, client.user.clone());
        let mut visit = Connection {
            guest,
            front,
            is_on_command: request.is_some(),
            ending: None,
        };
        visit.resize(client.size);
        match request {
            Some(request) => visit.guest.run(request, now),
            None => visit.guest.go_back(now),
        }
        visit.tick(now);
        Ok(visit)
    }

    pub fn resize(&mut self, (columns, rows): (u32, u32)) {
        if let Front::Screen(screen) = &mut self.front {
            screen.resize(columns, rows);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) {
        match &mut self.front {
            Front::Lines(lines) => lines.receive(bytes, now),
            Front::Screen(screen) => {
                for key in screen.decode(bytes, now) {
                    // Each key meets the table as it is, and not as it was last drawn.
                    self.tick(now);
                    if let (Front::Screen(screen), None) = (&mut self.front, &self.ending)
                        && screen.press(&key, &mut self.guest, now)
                    {
                        self.ending = Some(Ending::default());
                    }
                }
            }
        }
    }

    pub fn end_of_input(&mut self) {
        match &mut self.front {
            Front::Lines(lines) => lines.end_of_input(),
            Front::Screen(_) => self.ending = Some(Ending::default()),
        }
    }

    pub fn end_with(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    /// Lets time pass, and hands the front what has come of the visitor's requests.
    pub fn tick(&mut self, now: Moment) {
        self.guest.tick(now);
        self.is_on_command &= self.guest.is_in_lobby();
        for news in std::mem::take(&mut self.guest.news) {
            match (news, &mut self.front) {
                (News::Replaced, _) => self.end_with(Ending::refusal("Your seat was taken back from another connection, so this game went on elsewhere.")),
                (News::Refused(refusal), _) if self.is_on_command && !matches!(refusal, Refusal::Name(_)) => self.end_with(Ending::refusal(refusal)),
                (news, Front::Screen(screen)) => screen.tell(news, &mut self.guest, now),
                (news, Front::Lines(lines)) => lines.tell(news),
            }
        }
    }

    /// What to send now. A client that is slow to take it skips to the newest state.
    pub fn output(&mut self, now: Moment) -> Vec<u8> {
        self.tick(now);
        let is_waiting = self.is_on_command && self.guest.is_busy();
        while self.ending.is_none() && !is_waiting {
            match &mut self.front {
                Front::Screen(screen) => return screen.frame(&mut self.guest, now),
                Front::Lines(lines) => match lines.step(&mut self.guest, now) {
                    Ok(true) => self.tick(now),
                    Ok(false) => break,
                    Err(ending) => self.ending = Some(ending),
                },
            }
        }
        match &mut self.front {
            Front::Lines(lines) => lines.take_output(),
            Front::Screen(_) => Vec::new(),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let animation = match &self.front {
            Front::Screen(screen) => screen.deadline(),
            Front::Lines(_) => None,
        };
        animation.into_iter().chain(self.guest.deadline()).min()
    }

    /// Whether line mode stopped only because it had made enough output for one write.
    pub fn has_more_to_say(&self) -> bool {
        matches!(&self.front, Front::Lines(lines) if lines.was_cut_short)
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The codes that put the visitor's terminal back, and the last words.
    pub fn finish(mut self, now: Moment) -> (Vec<u8>, Ending) {
        let mut ending = self.ending.take().unwrap_or_default();
        ending.output = self.guest.look(now, |_, view| farewell(&view));
        match &mut self.front {
            Front::Screen(screen) => (screen.restore(), ending),
            Front::Lines(lines) => {
                // Line mode has told the result already.
                ending.output = ending.output.lines().skip(1).collect();
                (lines.finish(), ending)
            }
        }
    }
}

impl Drop for Connection {
    /// However the connection ends, the table hears of it.
    fn drop(&mut self) {
        if !self.guest.registry.is_closed() {
            self.guest.leave(platform::now());
        }
    }
}

/// The scores, and on a second line how to get back to a seat that is kept.
fn farewell(view: &GuestView) -> String {
    let GuestView::Table(room, Some(table)) = view else {
        return String::new();
    };
    let summary = wording::summary(table.record());
    match room
        .ticket
        .as_ref()
        .filter(|_| table.record().is_undecided())
    {
        Some(ticket) if room.needs_ticket => format!(
            "{summary}\nYour seat is kept. Come back under the same name, with your ticket {ticket}"
        ),
        Some(_) => format!(
            "{summary}\nYour seat is kept. Come back under the same name, with the same key."
        ),
        None => summary,
    }
}

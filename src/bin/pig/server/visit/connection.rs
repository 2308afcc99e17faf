//! One connection, from its command to its exit status: bytes and time in, bytes out.

use std::sync::Arc;
use std::time::Instant;

use super::command_line::{self, RemoteCommand};
use super::ending::Ending;
use super::front_end::{FrontEnd, start};
use super::host::ServerHost;
use super::one_shot;
use crate::error::{self, Error};
use crate::jobs::Wake;
use crate::line::{Conversation, End};
use crate::play::Moment;
use crate::server::people::visitor::{Link, Login};
use crate::server::registry::Registry;
use crate::server::room::Leaving;
use crate::view::{Host, wording};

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

impl Connection {
    pub fn begin(
        registry: &Arc<Registry>,
        login: &Login,
        command: &[u8],
        wake: Wake,
        now: Moment,
    ) -> Visit {
        let cli = match command_line::parse_remote(&String::from_utf8_lossy(command)) {
            Ok(cli) => cli,
            Err(error) if error.use_stderr() => {
                return Visit::Over(Ending::usage_error(error::clap_message(&error)));
            }
            Err(help) => return Visit::Over(Ending::saying(error::clap_message(&help))),
        };
        registry.close_old_tables(now);
        let host = Box::new(ServerHost::new(Arc::clone(registry), login, wake, now));
        let may_have_seat = matches!(
            cli.command,
            None | Some(RemoteCommand::Play | RemoteCommand::Join { .. })
        );
        let ban = registry.check_player_ban(&host.visitor).err();
        let begun = match ban.or(host.ban.clone().filter(|_| !may_have_seat)) {
            Some(ban) => Err(Ending::refusal(ban)),
            None => start(cli, host, &login.client, now),
        };
        match begun {
            Ok(front) => Visit::Open(Box::new(Connection {
                front,
                ending: None,
                leaving: Leaving::LinkDropped,
                has_more_to_do: false,
            })),
            Err(ending) => Visit::Over(ending),
        }
    }

    pub fn resize(&mut self, size: (u32, u32)) {
        if let FrontEnd::Screen(screen) = &mut self.front {
            screen.resize(size);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Moment) {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.receive(bytes, now.instant),
            FrontEnd::Prompts(prompts, _) => prompts.receive(bytes, now.instant),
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
            FrontEnd::Prompts(prompts, _) => prompts.end_of_input(),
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
            FrontEnd::Lines(_, host) | FrontEnd::Report(.., host) | FrontEnd::Prompts(_, host) => {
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
            FrontEnd::Report(report, format, host) => one_shot::report(report, *format, host),
            FrontEnd::Prompts(prompts, host) => prompts.work(host, now),
        };
        if ending.is_some() {
            self.leaving = Leaving::OnPurpose;
        }
        self.ending = ending;
    }

    /// What to send now. A client that is slow to take it skips to the newest state.
    pub fn output(&mut self) -> Vec<u8> {
        match &mut self.front {
            FrontEnd::Lines(conversation, _) => conversation.output().into_bytes(),
            FrontEnd::Screen(_) if self.ending.is_some() => Vec::new(),
            FrontEnd::Screen(screen) => screen.frame().unwrap_or_default(),
            FrontEnd::Report(..) => Vec::new(),
            FrontEnd::Prompts(prompts, _) => std::mem::take(&mut prompts.output).into_bytes(),
        }
    }

    /// What to send on standard error, before the output.
    pub fn warning(&mut self) -> Option<&'static str> {
        match &mut self.front {
            FrontEnd::Lines(_, host) | FrontEnd::Prompts(_, host) => host.warning.take(),
            FrontEnd::Screen(_) | FrontEnd::Report(..) => None,
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match &self.front {
            FrontEnd::Screen(screen) => screen.app.deadline(),
            FrontEnd::Lines(_, host) | FrontEnd::Report(.., host) => host.deadline(),
            FrontEnd::Prompts(prompts, _) => prompts.hint_at,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ending.is_some()
    }

    /// The codes that put the visitor's terminal back, and the last words.
    pub fn finish(mut self, now: Moment) -> (Vec<u8>, Ending) {
        let mut ending = self.ending.take().unwrap_or_default();
        if let Some(words) = &self.host().last_words {
            ending.warn(words);
        }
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
                (conversation.last_output().into_bytes(), ending)
            }
            FrontEnd::Report(..) => (Vec::new(), ending),
            FrontEnd::Prompts(prompts, _) => (prompts.output.into_bytes(), ending),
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

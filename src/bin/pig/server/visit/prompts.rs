//! `password`, `add-key` and `rename` as commands: they read their answers, do one thing, and end.

use std::time::{Duration, Instant};

use super::ending::Ending;
use super::host::ServerHost;
use crate::line::{Answers, Source};
use crate::play::Moment;
use crate::saves;
use crate::server::people::visitor::Visitor;
use crate::view::{AccountCommand, Host, Needs, Prompt, Reply, Request};

const MAX_PIPED: usize = 32 << 10;
/// Piped input comes at once. After this long, somebody is probably waiting to be asked.
const PATIENCE: Duration = Duration::from_secs(1);

/// One of the host's commands, and the input for its prompts.
pub struct Prompts {
    /// Until it has been made.
    request: Option<Request>,
    prompt: Option<Prompt>,
    /// There are none without a terminal.
    typed: Option<Answers>,
    piped: Vec<u8>,
    has_input_ended: bool,
    pub hint_at: Option<Instant>,
    pub output: String,
}

impl Prompts {
    pub fn new(command: AccountCommand, visitor: &Visitor, now: Instant) -> Prompts {
        let has_terminal = !visitor.is_script;
        // A password has its own warning, at once.
        let hint_at =
            (!has_terminal && command == AccountCommand::AddKeys(None)).then_some(now + PATIENCE);
        let mut typed = Answers::new(Source::RawTerminal);
        // What is typed ahead of the question is not shown either.
        typed.is_secret = true;
        Prompts {
            request: Some(Request::Account(command)),
            prompt: None,
            typed: has_terminal.then_some(typed),
            piped: Vec::new(),
            has_input_ended: false,
            hint_at,
            output: String::new(),
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Instant) {
        self.hint_at = None;
        match &mut self.typed {
            Some(typed) if self.output.len() < MAX_PIPED => {
                self.output += &typed.receive(bytes, now).replace('\n', "\r\n")
            }
            None if self.piped.len() <= MAX_PIPED => self.piped.extend(bytes),
            _ => {}
        }
    }

    pub fn end_of_input(&mut self) {
        (self.has_input_ended, self.hint_at) = (true, None);
    }

    /// Returns the ending, once there is one.
    pub fn work(&mut self, host: &mut ServerHost, now: Moment) -> Option<Ending> {
        if self.hint_at.take_if(|time| *time <= now.instant).is_some() {
            host.warning =
                Some("pig: Reading standard input. To be asked instead, connect with: ssh -t\n");
        }
        let mut outcome = host.update(&Needs::default(), now);
        loop {
            match outcome {
                Err(why) => return Some(Ending::refusal(why)),
                Ok(Reply::Say(news)) => return Some(Ending::saying(news)),
                Ok(
                    Reply::Refused(why)
                    | Reply::Ask(Prompt {
                        error: Some(why), ..
                    }),
                ) => return Some(Ending::refusal(why)),
                Ok(Reply::Ask(prompt)) => self.ask(prompt),
                Ok(_) => {}
            }
            let request = match self.request.take() {
                Some(first) => first,
                None => match self.answer()? {
                    Ok(answer) => self.prompt.take()?.request.with(answer.trim()).ok()?,
                    Err(why) => return Some(Ending::refusal(why)),
                },
            };
            outcome = host.request(request, now);
        }
    }

    fn ask(&mut self, prompt: Prompt) {
        if let Some(typed) = &mut self.typed {
            typed.is_secret = prompt.is_secret;
            self.output += &format!("{} ", prompt.question);
        }
        self.prompt = Some(prompt);
    }

    /// The answer to the prompt or why there will be none, or nothing yet.
    fn answer(&mut self) -> Option<Result<String, &'static str>> {
        let is_one_line = self.prompt.as_ref()?.is_secret;
        let answer = match &mut self.typed {
            Some(typed) if typed.is_interrupted => String::new(),
            Some(typed) if let Some(line) = typed.peek().map(String::from) => {
                typed.pop();
                line
            }
            None if self.piped.len() > MAX_PIPED => {
                return Some(Err("The input is over 32 KiB. Nothing was changed."));
            }
            // The same line answers both of a password's questions.
            None if is_one_line && (self.has_input_ended || self.piped.contains(&b'\n')) => {
                saves::to_text(&self.piped)
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .to_string()
            }
            _ if self.has_input_ended => saves::to_text(&self.piped).to_string(),
            _ => return None,
        };
        if answer.trim().is_empty() {
            return Some(Err("Nothing was given, and nothing was changed."));
        }
        Some(Ok(answer))
    }
}

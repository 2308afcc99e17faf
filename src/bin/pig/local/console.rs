//! Line mode on this machine's standard input and output.

use std::io::{Read, Write};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::LocalHost;
use crate::error::Error;
use crate::line::{Conversation, End, Source};

use crate::platform::signals::Ended;
use crate::platform::{self, Input, Stdout, Wakeup, terminal};
use crate::view::Host;
use crate::view::wording;

/// Slow work that takes longer than this is worth a word.
const PATIENCE: Duration = Duration::from_millis(250);

/// `woken` gets a message whenever the host's slow work has finished.
pub fn run(mut host: LocalHost, woken: &Receiver<()>) -> Result<(), Error> {
    let mut conversation = Conversation::new(source());
    let end = converse(&mut conversation, &mut host, woken, &mut Stdout);

    let mut id = None;
    if let Some(current) = &mut host.current {
        current
            .save_before_leaving()?
            .into_iter()
            .for_each(platform::warn);
        id = current.id_to_resume();
    }
    let how_to_resume = id.as_deref().map(wording::how_to_resume);
    match end {
        Ok(End::Finished) => Ok(()),
        Ok(End::Failed(why)) => Err(why.into()),
        Ok(End::WrongOptions(why)) => Err(why.into()),
        Ok(End::Quit) => {
            let _ = writeln!(Stdout, "{}", how_to_resume.as_deref().unwrap_or("Goodbye."));
            Ok(())
        }
        Ok(End::InputEnded) => {
            // The question is still waiting for the end of its line.
            let _ = writeln!(Stdout);
            Err(id.map_or(Error::InputEnded, Error::InputEndedInSavedGame))
        }
        Err(error) => {
            if matches!(error, Error::Ended(Ended::INTERRUPT)) {
                how_to_resume.into_iter().for_each(platform::warn);
            }
            Err(error)
        }
    }
}

pub fn source() -> Source {
    if terminal::is_input() {
        Source::Terminal
    } else {
        Source::Pipe
    }
}

/// Input is read only when an answer is wanted, so a script may send any number ahead.
pub fn converse(
    conversation: &mut Conversation,
    host: &mut LocalHost,
    woken: &Receiver<()>,
    out: &mut dyn Write,
) -> Result<End, Error> {
    let mut input = Input::open()?;
    loop {
        let stepped = conversation.step(host, crate::clock::now());
        if let Some(warning) = host
            .current
            .as_mut()
            .and_then(|current| current.warning.take())
        {
            platform::warn(warning);
        }
        let was_full = conversation.is_output_full();
        out.write_all(conversation.output().as_bytes())?;
        match stepped {
            Err(end) => return Ok(end),
            Ok(has_more) if has_more || was_full => {}
            Ok(_) if conversation.is_waiting_for_answer() => {
                if input.wait(host.deadline())? == Wakeup::Readable {
                    let mut bytes = [0; 4096];
                    match input.read(&mut bytes)? {
                        0 => conversation.end_of_input(),
                        count => conversation.receive(&bytes[..count], crate::clock::now().instant),
                    }
                }
            }
            Ok(_) => {
                if woken.recv_timeout(PATIENCE).is_err() {
                    platform::warn("Working it out; this takes a moment.");
                    let _ = woken.recv();
                }
            }
        }
    }
}

//! `pig practice`

use std::io::Write;
use std::sync::{Arc, mpsc};

use super::play::{has_screen, on_full_screen, open_host};
use crate::cli::Cli;
use crate::clock;
use crate::error::Error;
use crate::line::{Conversation, End};
use crate::local::console;
use crate::options::{AdviceOptions, PracticeOptions};
use crate::platform::{Events, Stderr, Stdout};
use crate::play::{Settings, SettingsError, names};
use crate::reports::practice;
use crate::saves::Store;
use crate::view::{Host, Report, Request};

pub fn run(
    name: Option<&str>,
    json: bool,
    options: &PracticeOptions,
    cli: &Cli,
) -> Result<(), Error> {
    let store = Store::of_user();
    let last = store.last().and_then(|id| store.load(&id));
    let people = last.map_or(Vec::new(), |last| last.record.start.settings.people());
    let name = match name.map(names::check) {
        Some(name) => {
            Some(name.map_err(|why| SettingsError::Name(0, why))?).filter(|name| !name.is_empty())
        }
        None if people.len() == 1 => people.first().cloned(),
        None => None,
    };
    let round = options.round(name)?;
    practice::check_rules(round.rules).map_err(|why| Error::NoPractice(why.into()))?;
    let advice = AdviceOptions::default();

    if has_screen(cli) && !json {
        let events = Events::open()?;
        let mut host = open_host(
            None,
            Settings::default(),
            Some(store),
            events.waker(),
            advice,
            cli,
        )?;
        // Of several people, the screen can ask which it is.
        let people = round.name.clone().map_or(people, |name| vec![name]);
        host.news = Some(host.request(Request::Practise(people, round), clock::now())?);
        return on_full_screen(host, events, cli);
    }

    let (wake, woken) = mpsc::channel();
    let wake = Arc::new(move || wake.send(()).unwrap_or_default());
    let mut host = open_host(None, Settings::default(), Some(store), wake, advice, cli)?;
    let mut conversation = Conversation::only_for(Report::Practice(round), console::source());
    let out: &mut dyn Write = if json { &mut Stderr } else { &mut Stdout };
    let end = console::converse(&mut conversation, &mut host, &woken, out)?;
    out.write_all(conversation.last_output().as_bytes())?;
    if let Some(round) = host.round().filter(|_| json) {
        writeln!(Stdout, "{:#}", practice::json(round))?;
    }
    match end {
        End::Failed(why) => Err(why.into()),
        _ => Ok(()),
    }
}

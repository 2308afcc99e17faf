//! `pig practice`

use std::io::Write;
use std::sync::{Arc, mpsc};

use super::play::{has_screen, on_full_screen, open_host};
use crate::cli::Cli;
use crate::error::Error;
use crate::line::{Conversation, End};
use crate::local::console;
use crate::options::PracticeOptions;
use crate::platform::{Events, Stderr, Stdout};
use crate::play::{Settings, SettingsError, names};
use crate::reports::practice;
use crate::saves::Store;
use crate::view::{Reply, Report};

pub fn run(
    name: Option<&str>,
    json: bool,
    options: &PracticeOptions,
    cli: &Cli,
) -> Result<(), Error> {
    let store = Store::of_user();
    let name = match name.map(names::check) {
        Some(name) => {
            Some(name.map_err(|why| SettingsError::Name(0, why))?).filter(|name| !name.is_empty())
        }
        None => only_person_of_last_game(&store),
    };
    let round = options.round(name)?;
    practice::check_rules(round.rules).map_err(Error::NoPractice)?;
    let (report, advice) = (Report::Practice(round), Default::default());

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
        host.news = Some(Reply::Show(report));
        return on_full_screen(host, events, cli);
    }

    let (wake, woken) = mpsc::channel();
    let wake = Arc::new(move || wake.send(()).unwrap_or_default());
    let mut host = open_host(None, Settings::default(), Some(store), wake, advice, cli)?;
    let mut conversation = Conversation::only_for(report, console::source());
    let out: &mut dyn Write = if json { &mut Stderr } else { &mut Stdout };
    let end = console::converse(&mut conversation, &mut host, &woken, out)?;
    out.write_all(conversation.output(true).as_bytes())?;
    if let Some(round) = host.round().filter(|_| json) {
        writeln!(Stdout, "{:#}", practice::json(round))?;
    }
    match end {
        End::Failed(why) => Err(why.into()),
        _ => Ok(()),
    }
}

fn only_person_of_last_game(store: &Store) -> Option<String> {
    let mut people = store
        .load(&store.last().ok()?)
        .ok()?
        .record
        .start
        .settings
        .people();
    people.pop().filter(|_| people.is_empty())
}

//! `pig` and `pig resume`: a game on this machine, on the full screen or in line mode.

use std::io::Write;
use std::sync::{Arc, mpsc};

use crate::app::App;
use crate::cache::{self, Wake};
use crate::cli::{AdviceOptions, Cli};
use crate::error::Error;
use crate::line;
use crate::local::LocalHost;
use crate::platform::{Events, Stdout, terminal};
use crate::play::{self, Settings};
use crate::saves::Store;
use crate::ui::UiState;
use crate::view::{Host, HostError, Request};

pub fn new_game(cli: &Cli) -> Result<(), Error> {
    let options = &cli.game;
    // Refuse a usage error now, before a question is asked or the screen is taken.
    let settings = options.over(Settings::default());
    play::name_new_seats(&settings.seats)?;
    let mut first_request = None;
    if settings.seats.len() >= 2 {
        first_request = Some(Request::Start(settings.checked()?));
    } else {
        settings.choices.check(2)?;
    }
    let store = (!options.no_save).then(Store::of_user);
    // Line mode goes through its set-up even when there is nothing to ask.
    run(
        first_request.filter(|_| has_screen(cli)),
        store,
        options.advice,
        cli,
    )
}

pub fn resume(id: Option<String>, advice: AdviceOptions, cli: &Cli) -> Result<(), Error> {
    let store = Store::of_user();
    let id = match id {
        Some(id) => id,
        None => store.last()?,
    };
    run(Some(Request::Resume(id)), Some(store), advice, cli)
}

fn has_screen(cli: &Cli) -> bool {
    !cli.display.plain && terminal::can_draw()
}

fn run(
    first_request: Option<Request>,
    store: Option<Store>,
    advice: AdviceOptions,
    cli: &Cli,
) -> Result<(), Error> {
    let outcome = if has_screen(cli) {
        let events = Events::open()?;
        let host = open_host(first_request, store.clone(), events.waker(), cli)?;
        on_full_screen(host, events, advice, cli)
    } else {
        let (wake, woken) = mpsc::channel();
        let wake = Arc::new(move || wake.send(()).unwrap_or_default());
        let host = open_host(first_request, store.clone(), wake, cli)?;
        line::run(host, advice, &woken)
    };
    // This lists the whole folder, so it waits until nobody is playing.
    if let Some(store) = store {
        store.clear_old_drafts();
    }
    outcome
}

fn open_host(
    first_request: Option<Request>,
    store: Option<Store>,
    wake: Wake,
    cli: &Cli,
) -> Result<LocalHost, Error> {
    let settings = cli.game.over(Settings::default());
    let mut host = LocalHost::new(settings, store, cli.pace, cache::on_threads(wake));
    host.keeps_pace = terminal::is_input() && terminal::is_output();
    match first_request.map(|request| host.request(request, crate::clock::now())) {
        Some(Err(HostError::Refused(why))) => return Err(Error::Refused(why)),
        Some(Err(HostError::Fatal(error))) => return Err(error),
        None if has_screen(cli) => host.remember_last_game(|last| cli.game.over(last)),
        _ => {}
    }
    Ok(host)
}

fn on_full_screen(
    host: LocalHost,
    mut events: Events,
    advice: AdviceOptions,
    cli: &Cli,
) -> Result<(), Error> {
    let mut state = UiState::new(cli.display.local_look(), advice.into(), terminal::size());
    state.preferences.mouse = cli.display.mouse(terminal::is_over_ssh());
    if !terminal::can_suspend() {
        state.why_no_suspending = Some(terminal::WHY_NO_SUSPENDING);
    }
    let mut app = App::new(host, state, crate::clock::now())?;

    terminal::restore_on_panic();
    let outcome = match terminal::take() {
        Ok(()) => app.run(&mut events),
        Err(error) => Err(error.into()),
    };
    terminal::restore();

    if let Ok(()) | Err(Error::Ended(_)) = outcome
        && let Some(current) = &mut app.host.current
    {
        let _ = writeln!(Stdout, "{}", current.farewell());
    }
    outcome
}

//! `pig` and `pig resume`: a game on this machine, on the full screen or in line mode.

use std::io::Write;
use std::sync::{Arc, mpsc};

use crate::app::App;
use crate::cli::Cli;
use crate::clock;
use crate::error::Error;
use crate::jobs::{Client, Pool, Wake};
use crate::local::{LocalHost, console};
use crate::options::AdviceOptions;
use crate::platform::{Events, Stdout, terminal};
use crate::play::{self, Settings};
use crate::saves::{Store, StoreError};
use crate::solvers::{SolverClient, Solvers};
use crate::strategy_file;
use crate::ui::Ui;
use crate::view::{Fatal, Host, LocalCommand, Reply, Request, Seating};

pub fn new_game(cli: &Cli) -> Result<(), Error> {
    let options = &cli.game;
    // Refuse a usage error now, before a question is asked or the screen is taken.
    let mut settings = options.over(Settings::default())?;
    play::name_new_seats(&settings.seats)?;
    settings.check_rules(settings.seats.len().max(2))?;
    let bots = settings
        .seats
        .iter_mut()
        .filter_map(|seat| seat.bot.as_mut());
    // A bad file is named before the screen is taken. The host gives any warnings.
    for bot in bots {
        strategy_file::load(bot, settings.choices.target).map_err(Fatal::new)?;
    }
    let mut first_request = None;
    if settings.seats.len() >= 2 {
        first_request = Some(Request::Submit(
            settings.clone().checked()?,
            Seating::default(),
        ));
    }
    let store = (!options.no_save).then(Store::of_user);
    // Line mode goes through its set-up even when there is nothing to ask.
    run(
        first_request.filter(|_| has_screen(cli)),
        settings,
        store,
        options.advice,
        cli,
    )
}

pub fn resume(id: Option<String>, advice: AdviceOptions, cli: &Cli) -> Result<(), Error> {
    let store = Store::of_user();
    let id = match id {
        Some(id) if id.is_empty() => return Err(StoreError::BadId(id).into()),
        Some(id) => id,
        None => store.last()?,
    };
    run(
        Some(Request::Local(LocalCommand::Resume(Some(id)))),
        Settings::default(),
        Some(store),
        advice,
        cli,
    )
}

pub(super) fn has_screen(cli: &Cli) -> bool {
    !cli.display.plain && terminal::can_draw()
}

fn run(
    first_request: Option<Request>,
    settings: Settings,
    store: Option<Store>,
    advice: AdviceOptions,
    cli: &Cli,
) -> Result<(), Error> {
    let outcome = if has_screen(cli) {
        let events = Events::open()?;
        let host = open_host(
            first_request,
            settings,
            store.clone(),
            events.waker(),
            advice,
            cli,
        )?;
        on_full_screen(host, events, cli)
    } else {
        let (wake, woken) = mpsc::channel();
        let wake = Arc::new(move || wake.send(()).unwrap_or_default());
        console::run(
            open_host(first_request, settings, store.clone(), wake, advice, cli)?,
            &woken,
        )
    };
    // This lists the whole folder, so it waits until nobody is playing.
    if let Some(store) = store {
        store.clear_old_drafts();
    }
    outcome
}

pub(super) fn open_host(
    first_request: Option<Request>,
    settings: Settings,
    store: Option<Store>,
    wake: Wake,
    advice: AdviceOptions,
    cli: &Cli,
) -> Result<LocalHost, Error> {
    let solvers = SolverClient::new(Solvers::new(Pool::default()), Client::local(wake));
    let mut host = LocalHost::new(settings.clone(), store, cli.pace, solvers);
    host.keeps_pace = terminal::is_input() && terminal::is_output();
    host.preferences = advice.into();
    host.preferences.mouse = cli.display.local_mouse();

    if let Some(request) = first_request {
        if let Reply::Refused(why) = host.request(request, clock::now())? {
            return Err(Fatal(why).into());
        }
    } else if has_screen(cli) {
        host.remember_last_game(|last| cli.game.over(last).unwrap_or(settings));
    } else if terminal::is_input() && settings.seats.len() < 2 {
        // Line mode does not read the rules out, so it must not change them either.
        host.remember_last_game(|_| settings);
    }
    Ok(host)
}

pub(super) fn on_full_screen(host: LocalHost, mut events: Events, cli: &Cli) -> Result<(), Error> {
    let why_no_suspending = (!terminal::can_suspend()).then_some(terminal::WHY_NO_SUSPENDING);
    let ui = Ui::new(
        cli.display.local_look(),
        terminal::size(),
        why_no_suspending,
        clock::now().instant,
    );
    let mut app = App { host, ui };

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

//! The offers that both hosts make. A row that is added to [`menu`] is in every menu, and is a word
//! in line mode.

use pig_dice::{Rules, Solver};

use super::{Key, Offer, Place, Report, Request, Value, wording};
use crate::play::{Coaching, GameKind, Preferences, Record, Role, Settings};
use crate::practice::RoundOptions;
use crate::text;

/// What an offer takes that is about a saved game. Line mode takes its number in a list too.
pub const GAME_ID: &str = "[ID]";

pub const COACH_KEY: Key = Key::Char('c');
pub const UNDO_KEY: Key = Key::Char('u');
pub const AGAIN_KEY: Key = Key::Char('p');
pub const REVIEW_KEY: Key = Key::Char('v');

/// What the offers depend on.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub preferences: Preferences,
    /// The game at the table, and the seats that this terminal plays.
    pub game: Option<(&'a Record, &'a Role)>,
    /// The rules that are being chosen for the next game.
    pub rules: Option<Rules>,
    /// Why the saved games cannot be read, or the coach cannot be had, if so.
    pub no_saved_games: Option<&'static str>,
    pub no_coach: Option<&'static str>,
}

/// The rows of the menu, and the words that go with them.
pub fn menu(situation: Situation) -> Vec<Offer> {
    let mut offers = saved_games(situation);
    offers.push(coach_row(situation));
    offers.push(practice_row(situation));
    offers.push(mouse(situation.preferences));
    offers.push(map(situation));
    offers.extend(coach_switches(situation));
    offers
}

fn saved_games(situation: Situation) -> Vec<Offer> {
    let show = Request::Show;
    let offers = [
        Offer::new(
            "history",
            "Past games",
            show(Report::History { is_whole: true }),
        )
        .when_typed(show(Report::History { is_whole: false }))
        .takes("[all]")
        .help("Lists the games, to review or replay.")
        .in_menu(),
        Offer::new("stats", "Standings", show(Report::Standings))
            .takes("[NAME]")
            .help("Everybody's record over the saved games.")
            .in_menu(),
        Offer::new(
            "review",
            "Review this game once it is over, or a saved one",
            show(Report::Review(None)),
        )
        .takes(GAME_ID),
        Offer::new(
            "replay",
            "Go through a game, move by move",
            show(Report::Replay {
                id: None,
                mistake: None,
            }),
        )
        .takes(GAME_ID),
    ];
    let why = situation.no_saved_games;
    offers.map(|offer| offer.unless_some(why)).to_vec()
}

/// Whatever the game was, its dice and its target are practised for two, without even turns.
fn practice(people: Vec<String>, mut rules: Rules) -> Offer {
    rules.even_turns = false;
    Offer::new(
        "practice",
        "Practice",
        Request::Practise(people, RoundOptions::new(rules)),
    )
    .aliases(&["practise"])
    .takes("[NAME]")
    .help("Ten questions on where to hold, many from your own mistakes.")
}

/// For the people at the table, and by the rules in force or being chosen.
fn practice_row(situation: Situation) -> Offer {
    let settings = situation.game.map(|(record, _)| &record.start.settings);
    let rules = situation
        .rules
        .or(settings.map(|settings| settings.choices.rules()));
    practice(
        settings.map(Settings::people).unwrap_or_default(),
        rules.unwrap_or_default(),
    )
    .in_menu()
}

/// On a report, where it has a key.
pub fn practice_key(people: Vec<String>, rules: Rules) -> Offer {
    practice(people, rules)
        .key(Key::Char('d'))
        .shown(Place::KeyBar("practice"))
}

/// What follows a game. These come before the [`menu`], since a word means the first offer that has it.
pub fn after_game(record: &Record, role: &Role) -> Vec<Offer> {
    let next = if record.is_undecided() {
        "next game"
    } else {
        "again"
    };
    vec![
        Offer::new("again", "After a game: play again", Request::Rematch)
            .key(AGAIN_KEY)
            .shown(Place::Button(next))
            .unless(!record.is_over(), "This game is not over yet.")
            .unless(role.seat(record).is_none(), "You have no seat here."),
        Offer::new(
            "review",
            "After a game: review it",
            Request::Show(Report::Review(None)),
        )
        .key(REVIEW_KEY)
        .shown(Place::Button("review"))
        .unless(!record.is_over(), "The review comes after the game."),
    ]
}

/// Refuses an offer of help with playing well where there is no game, or no coach.
fn advice(offer: Offer, situation: Situation) -> Offer {
    let has_game = situation.game.is_some() || situation.rules.is_some();
    let place = offer.place.filter(|_| has_game);
    let offer = Offer { place, ..offer };
    offer.unless_some(situation.no_coach)
}

fn coach_row(situation: Situation) -> Offer {
    let current = situation.preferences.coaching();
    let mut values = Vec::new();
    for coaching in Coaching::ALL {
        let mut preferences = situation.preferences;
        preferences.set_coaching(coaching);
        values.push(coach_value(coaching.name(), preferences));
    }
    let help = match current {
        Coaching::Off => "Helps you to play better, before or after you move.",
        Coaching::AfterMistake => "Says what was better, where there are odds.",
        Coaching::BeforeMove => "Shows the odds, the best move, and why.",
    };
    let row = Offer::choice("Coach", values, current as usize);
    advice(row.help(help).in_menu(), situation)
}

fn coach_value(name: &'static str, preferences: Preferences) -> Value {
    let news = match (preferences.coach, preferences.tutor) {
        (false, false) => "The coach is off.",
        (true, false) => "The coach is on.",
        (false, true) => "The coach speaks only after a mistake.",
        (true, true) => "The coach is on, and speaks after a mistake too.",
    };
    Value {
        name,
        news: news.to_string(),
        request: Request::Prefer(preferences),
    }
}

/// C and two typed words, which each switch one half of the coach.
fn coach_switches(situation: Situation) -> [Offer; 2] {
    let now = situation.preferences;
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for is_on in [false, true] {
        let name = text::on_or_off(is_on);
        before.push(coach_value(
            name,
            Preferences {
                coach: is_on,
                ..now
            },
        ));
        after.push(coach_value(
            name,
            Preferences {
                tutor: is_on,
                ..now
            },
        ));
    }
    let mut before = Offer::choice("Coach on or off", before, now.coach.into())
        .word("coach")
        .help("The coach gives the odds before each move.");
    if let Some((record, _)) = situation.game {
        before = before.key(COACH_KEY);
        if !record.is_over() {
            before = before.shown(Place::KeyBar("coach"));
        }
    }
    let after = Offer::choice("Coach after a mistake", after, now.tutor.into())
        .word("tutor")
        .help("The coach says what was better, after a mistake.");
    [advice(before, situation), advice(after, situation)]
}

fn mouse(now: Preferences) -> Offer {
    let values = on_or_off("The mouse", |mouse| Preferences { mouse, ..now });
    Offer::choice("Mouse and touch", values, now.mouse.into())
        .help("Lets a click or a tap work the buttons and rows.")
        .in_menu()
}

/// The two values of a preference.
pub fn on_or_off(what: &str, with: impl Fn(bool) -> Preferences) -> Vec<Value> {
    let value = |is_on| {
        let name = text::on_or_off(is_on);
        Value {
            name,
            news: format!("{what} is {name}."),
            request: Request::Prefer(with(is_on)),
        }
    };
    vec![value(false), value(true)]
}

/// It opens at the game's own position, as this terminal sees it.
fn map(situation: Situation) -> Offer {
    let mut kind = GameKind::for_two(situation.rules.unwrap_or(Rules::classic()));
    let (mut score, mut opponent) = (0, 0);
    if let (Some((record, role)), None) = (situation.game, situation.rules) {
        let seat = role.seat(record).unwrap_or(record.game().current_seat());
        let highest = record.game().rules().target - 1;
        kind = record.kind();
        score = record.score(seat).min(highest);
        opponent = record.score((seat + 1) % record.seats().len()).min(highest);
    }
    let reason = Solver::covers(kind.rules, kind.players).err();
    let no_map = reason.map(wording::map::no_map);
    let offer = Offer::new(
        "map",
        "Strategy map",
        Request::Show(Report::Map {
            kind,
            score,
            opponent,
        }),
    )
    .takes("[SCORE SCORE]")
    .help("Where best play holds, at any two scores.")
    .in_menu();
    advice(offer.unless_some(no_map.as_deref()), situation)
}

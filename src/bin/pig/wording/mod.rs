//! What the program says about a game.

pub mod coach;
pub mod review;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use pig_dice::{Action, Event, NoExactOdds, Rules, Throw, Variant};

use crate::table::{Pace, Record, RuleSet, Summary, VariantName};
use crate::text;

/// What a piece of text is about. The full-screen theme gives each a style.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Accent,
    /// Points that are safe.
    Banked,
    /// Points that are at stake.
    AtStake,
    Bad,
}

pub const EVEN_TURNS: &str = "Even turns: the last round is played out, and a tie plays another.";
pub const FAIR_START: &str =
    "Fair start: the second player gets the head start that evens the odds.";

/// A sentence about an event, with names cut to `name_width`.
pub fn event(event: Event, record: &Record, name_width: usize) -> (Tone, String) {
    let name = |seat| text::shorten(record.name(seat), name_width);
    let rolls = |seat, throw| format!("{} rolls {}", name(seat), faces(throw));
    match event {
        Event::Rolled {
            seat,
            throw,
            points,
            turn_total,
            ..
        } => {
            let why = why(throw, points)
                .map(|why| format!(": {why}"))
                .unwrap_or_default();
            (
                Tone::Plain,
                format!("{}{why}. Turn total: {turn_total}.", rolls(seat, throw)),
            )
        }
        Event::Pig {
            seat,
            throw,
            lost: 0,
            ..
        } => (
            Tone::Bad,
            format!("{}. Pig! No points lost.", rolls(seat, throw)),
        ),
        Event::Pig {
            seat, throw, lost, ..
        } => (
            Tone::Bad,
            format!("{}. Pig! {lost} points lost.", rolls(seat, throw)),
        ),
        Event::Wipeout {
            seat,
            throw,
            lost,
            score_lost,
            ..
        } => {
            let loss = format!("{} points lost. Score: 0", lost + score_lost);
            (
                Tone::Bad,
                format!("{}. Wipeout! {loss}.", rolls(seat, throw)),
            )
        }
        Event::Held {
            seat,
            banked: 0,
            score,
            ..
        } => (
            Tone::Plain,
            format!("{} passes. Score: {score}.", name(seat)),
        ),
        Event::Held {
            seat,
            banked,
            score,
            ..
        } => (
            Tone::Strong,
            format!("{} holds and banks {banked}. Score: {score}.", name(seat)),
        ),
        Event::LastRound => (
            Tone::Accent,
            "The target is reached: this is the last round.".into(),
        ),
        Event::Tied => (
            Tone::Accent,
            "A tie at the top: everybody plays another round.".into(),
        ),
        Event::Won { seat, score, .. } => {
            (Tone::Accent, format!("{} wins with {score}!", name(seat)))
        }
        _ => (Tone::Plain, String::new()),
    }
}

/// "5", or "3 and 4".
pub fn faces(throw: Throw) -> String {
    text::list(&throw.dice().iter().map(u32::to_string).collect::<Vec<_>>())
}

/// Why two dice scored what they did. One die needs no explaining.
pub fn why(throw: Throw, points: u32) -> Option<String> {
    match *throw.dice() {
        [a, b] if a + b == points => Some(format!("the sum is {points}")),
        [1, 1] => Some(format!("two 1s add {points}")),
        [_, _] => Some(format!("a double pays {points}")),
        _ => None,
    }
}

pub fn action(action: Action) -> &'static str {
    if action == Action::Roll {
        "roll"
    } else {
        "hold"
    }
}

pub fn each_score(record: &Record) -> Vec<String> {
    let players = record.game().players().iter();
    players
        .map(|player| format!("{} {}", player.name(), player.score()))
        .collect()
}

/// "Ann 41, Bob 49".
pub fn scores(record: &Record) -> String {
    each_score(record).join(", ")
}

/// "Ann wins. Scores: Ann 102, Bob 49."
pub fn summary(record: &Record) -> String {
    format!("{}. Scores: {}.", state(record), scores(record))
}

/// "Ann wins", or whose turn it is and what they have in hand.
pub fn state(record: &Record) -> String {
    let game = record.game();
    match (game.winner(), game.turn_total()) {
        (Some(winner), _) => format!("{} wins", record.name(winner)),
        (None, 0) => format!("{} to play", game.current_player().name()),
        (None, total) => format!(
            "{} to play, turn total {total}",
            game.current_player().name()
        ),
    }
}

/// The rules in a few words each, leaving out what is usual.
pub fn rules_in_brief(rules: Rules) -> Vec<String> {
    let mut parts = vec![format!("first to {}", rules.target)];
    match rules.variant {
        Variant::TwoDice => parts.push("two dice".to_string()),
        Variant::Big => parts.push("Big Pig".to_string()),
        _ if rules.faces != Rules::classic().faces => parts.push(format!("{} faces", rules.faces)),
        _ => {}
    }
    parts.extend(rules.even_turns.then(|| "even turns".to_string()));
    parts
}

pub fn aim(rules: Rules) -> String {
    let target = rules.target;
    if rules.even_turns {
        format!("Lead with {target} or more to win.")
    } else {
        format!("The first to {target} wins.")
    }
}

/// The rules in force, a sentence or two at a time.
pub fn how_to_play(rules: Rules) -> Vec<String> {
    let mut lines = vec![
        match rules.dice_count() {
            1 if rules.faces == Rules::classic().faces => {
                "Roll as often as you dare: each roll adds to your turn total.".to_string()
            }
            1 => format!(
                "Roll the {}-faced die as often as you dare: it adds to your turn total.",
                rules.faces
            ),
            _ => {
                "Roll two dice as often as you dare: their sum adds to your turn total.".to_string()
            }
        },
        format!("Hold to bank the turn total in your score. {}", aim(rules)),
        "A 1 is a pig: the turn total is lost, and the turn is over.".to_string(),
    ];
    match rules.variant {
        Variant::TwoDice => {
            lines.push("Two 1s are a wipeout: your whole score is lost as well.".to_string())
        }
        Variant::Big => {
            lines.push("But two 1s add 25, and any other double counts twice.".to_string())
        }
        _ => {}
    }
    lines.extend(rules.even_turns.then(|| EVEN_TURNS.to_string()));
    lines
}

/// What players should hear before the first move, beyond the greeting.
pub fn notes(record: &Record) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(fair_start(record));
    for seat in record.seats() {
        if let Some(bot) = record.stand_in(seat) {
            notes.push(format!(
                "The {bot} bot is playing for {}.",
                record.name(seat)
            ));
        }
    }
    if let (true, Err(reason)) = (record.has_perfect_bot(), record.exact_odds()) {
        notes.push(rule_of_thumb(reason));
    }
    notes
}

pub fn rule_of_thumb(reason: NoExactOdds) -> String {
    format!("The perfect bot plays by a rule of thumb here: {reason}.")
}

pub fn fair_start(record: &Record) -> Option<String> {
    let chance = text::percent(record.start.first_chance?);
    let (first, second, score) = (record.name(0), record.name(1), record.start.scores[1]);
    Some(format!(
        "Fair start: {second} starts with {score}, which leaves {first} a {chance} chance."
    ))
}

pub fn how_to_resume(id: &str) -> String {
    format!("The game is saved. To go on: pig resume {id}")
}

pub fn not_saved(why: &impl std::fmt::Display) -> String {
    format!("This game is not being saved. {why}")
}

pub fn date(time: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(time)
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}

/// "Ann 41, Bob 49", with as many players as fit.
pub fn scores_within(game: &Summary, columns: usize) -> String {
    let mut scores = Vec::new();
    for player in &game.players {
        scores.push(format!("{} {}", player.name, player.score));
    }
    text::clip(&scores.join(", "), columns)
}

pub fn result(game: &Summary) -> String {
    match game.winner_name() {
        Some(name) => format!("{name} wins"),
        None => "unfinished".to_string(),
    }
}

/// "Ann 2" for each player, the most wins first, once a game has been finished.
pub fn tally_entries(record: &Record, name_width: usize) -> Vec<String> {
    let mut seats: Vec<usize> = record.seats().collect();
    if seats.iter().all(|&seat| record.games_won(seat) == 0) {
        return Vec::new();
    }
    seats.sort_by_key(|&seat| std::cmp::Reverse(record.games_won(seat)));
    let entry = |seat| {
        format!(
            "{} {}",
            text::shorten(record.name(seat), name_width),
            record.games_won(seat)
        )
    };
    seats.into_iter().map(entry).collect()
}

pub fn rule_set(rule_set: RuleSet) -> &'static str {
    match rule_set {
        RuleSet::Quick => "First to 20; you may pass",
        RuleSet::Standard => "First to 50",
        RuleSet::Classic => "First to 100",
    }
}

pub fn variant(variant: VariantName) -> &'static str {
    match variant {
        VariantName::OneDie => "One die; a 1 is a pig",
        VariantName::TwoDice => "Two dice; one 1 is a pig, and two 1s lose the whole score",
        VariantName::Big => {
            "Two dice; one 1 is a pig, two 1s add 25, and other doubles count twice"
        }
    }
}

pub fn pace(pace: Pace) -> &'static str {
    match pace {
        Pace::Slow => "Time to read every roll aloud",
        Pace::Normal => "Time to follow every roll",
        Pace::Fast => "Time for a glance",
    }
}

pub fn tally(record: &Record) -> String {
    tally_entries(record, usize::MAX).join(", ")
}

pub fn match_rule(wins_needed: u32) -> String {
    format!(
        "The first to win {} takes the match.",
        text::count(wins_needed.into(), "game")
    )
}

//! What is said about the rules and the options.

use pig_dice::{NoExactOdds, Rules, Variant};

use crate::play::settings_table::{EVEN_TURNS, FAIR_START};
use crate::play::{Record, Settings, Start};
use crate::text;

/// The rules in a few words each, leaving out what is usual.
pub fn rules_in_brief(rules: Rules) -> Vec<String> {
    let mut parts = vec![format!("first to {}", rules.target)];
    match rules.variant {
        Variant::TwoDice => parts.push("two dice".to_string()),
        Variant::Big => parts.push("Big Pig".to_string()),
        _ if rules.faces != Rules::classic().faces => parts.push(format!("{} faces", rules.faces)),
        _ => {}
    }
    if rules.even_turns {
        parts.push("even turns".to_string());
    }
    parts
}

/// The rules in force, a sentence or two at a time.
pub fn how_to_play(rules: Rules) -> Vec<String> {
    rules_with_aim(
        rules,
        format!("To win, reach {} and then hold.", rules.target),
    )
}

/// The same, as a game in line mode opens with it.
pub fn how_to_play_in_lines(rules: Rules) -> Vec<String> {
    rules_with_aim(rules, format!("The first to {} wins.", rules.target))
}

fn rules_with_aim(rules: Rules, mut aim: String) -> Vec<String> {
    if rules.even_turns {
        aim = format!("Lead with {} or more to win.", rules.target);
    }
    let faces = rules.faces;
    let roll = if rules.dice_count() == 2 {
        "Roll two dice as often as you dare: their sum adds to your turn total.".to_string()
    } else if faces == Rules::classic().faces {
        "Roll as often as you dare: each roll adds to your turn total.".to_string()
    } else {
        format!("Roll the {faces}-faced die as often as you dare: it adds to your turn total.")
    };
    let hold = format!("Hold to bank the turn total in your score. {aim}");
    let mut lines = vec![roll.as_str(), hold.as_str()];
    lines.push("A 1 is a pig: the turn total is lost, and the turn is over.");
    match rules.variant {
        Variant::TwoDice => lines.push("Two 1s are a wipeout: your whole score is lost as well."),
        Variant::Big => lines.push("But two 1s add 25, and any other double counts twice."),
        _ => {}
    }
    if rules.even_turns {
        lines.push(EVEN_TURNS);
    }
    lines.into_iter().map(String::from).collect()
}

pub fn match_rule(wins_needed: u32) -> String {
    format!(
        "The first to win {} takes the match.",
        text::count(wins_needed.into(), "game")
    )
}

/// "1-6".
pub fn face_range(rules: Rules) -> String {
    format!("1-{}", rules.faces)
}

pub fn real_dice(rules: Rules) -> &'static str {
    match rules.dice_count() {
        1 => "The die is real: throw it, and type the face. Any slip can be undone.",
        _ => "The dice are real: throw them, and type both faces. Any slip can be undone.",
    }
}

/// What players should hear before the first move, beyond the greeting.
pub fn notes(record: &Record) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(fair_start(record));
    notes.extend(head_starts(&record.start).into_iter().next());
    if record.has_real_dice() {
        notes.push(real_dice(record.game().rules()).to_string());
    }
    notes.extend(stand_ins(record));
    if record.has_perfect_bot()
        && let Err(reason) = record.solvable()
    {
        notes.push(rule_of_thumb(reason));
    }
    notes
}

pub fn rule_of_thumb(reason: NoExactOdds) -> String {
    format!("The perfect bot plays by a rule of thumb here: {reason}.")
}

pub fn fair_start(record: &Record) -> Option<String> {
    let fair_start = record.start.fair_start?;
    let chance = text::percent(fair_start.first_chance);
    let (first, second, score) = (record.name(0), record.name(1), fair_start.points);
    Some(format!(
        "Fair start: {second} starts with {score}, which leaves {first} a {chance} chance."
    ))
}

/// Who has a head start, and why if that was worked out, in wordings from long to short.
pub fn head_starts(start: &Start) -> Vec<String> {
    let mut wordings = start.explanation.clone();
    wordings.extend(head_start_rule(&start.settings));
    wordings
}

pub fn head_start_rule(settings: &Settings) -> Option<String> {
    Some(format!("Head start: {}.", who_starts_ahead(settings)?))
}

/// "Lily starts with 20 and Tom with 5".
pub fn who_starts_ahead(settings: &Settings) -> Option<String> {
    let mut parts = Vec::new();
    for (name, points) in settings.all_head_starts().given() {
        let verb = if parts.is_empty() { " starts" } else { "" };
        parts.push(format!("{name}{verb} with {points}"));
    }
    (!parts.is_empty()).then(|| text::list(&parts))
}

pub fn stand_ins(record: &Record) -> Vec<String> {
    let mut sentences = Vec::new();
    for seat in record.seats() {
        if let Some(bot) = record.stand_in(seat) {
            sentences.push(format!(
                "The {bot} bot is playing for {}.",
                record.name(seat)
            ));
        }
    }
    sentences
}

/// All the rules of a game, for the help. One that has begun has the figures of its fair start.
pub fn all_rules(settings: &Settings, record: Option<&Record>) -> Vec<String> {
    let rules = settings.choices.rules();
    let mut lines = how_to_play(rules);
    if rules.may_pass {
        lines.push("You may hold at 0, which passes.".to_string());
    } else {
        lines.push("A turn starts with a roll.".to_string());
    }
    if settings.dice.is_real() {
        lines.push(real_dice(rules).to_string());
    }
    lines.extend(settings.wins_needed.map(match_rule));
    match record {
        Some(record) => lines.extend(head_starts(&record.start).into_iter().next()),
        None => lines.extend(head_start_rule(settings)),
    }
    if settings.choices.fair_start {
        lines.push(
            record
                .and_then(fair_start)
                .unwrap_or(FAIR_START.to_string()),
        );
    }
    lines
}

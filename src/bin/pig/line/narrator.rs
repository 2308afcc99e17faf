//! Telling a game in lines of text. Scripts compare these lines, so they do not change.

use pig_dice::{Event, Throw};

use crate::play::{DiceSource, Entry, Record, WaitingFor};
use crate::text;
use crate::view::{GameView, Greeting, wording};

/// How much of a game one listener has heard.
pub struct Narrator {
    /// The game as far as it has been told, which may be several turns behind the match's.
    heard: Record,
    /// The rolls of the turn that was under way when the listener came.
    untold: Vec<Event>,
    /// The scores come next, and then whose turn it is.
    is_between_turns: bool,
}

impl Narrator {
    /// Starts at the turn that is under way.
    pub fn new(record: &Record) -> Narrator {
        Narrator {
            heard: record.clone(),
            untold: record.turn_so_far().to_vec(),
            is_between_turns: true,
        }
    }

    /// The lines that have not been heard yet.
    pub fn news(&mut self, game: GameView) -> Vec<String> {
        let record = game.record();
        let mut lines = Vec::new();
        for roll in std::mem::take(&mut self.untold) {
            self.start_turn(&mut lines);
            lines.extend(tell(roll, game));
        }
        for &entry in &record.entries()[self.heard.entries().len()..] {
            if entry.is_move() {
                self.start_turn(&mut lines);
            }
            let told = self.heard.events().len();
            // It was done once, so it can be again.
            let _ = self.heard.apply(entry);
            for &event in self.heard.events().iter().skip(told) {
                lines.extend(tell(event, game));
                self.is_between_turns = !matches!(event, Event::Rolled { .. });
            }
            if let (Entry::TakeBack(seat), Some(event)) = (entry, self.heard.taken_back()) {
                lines.push(format!(
                    "\t{} {}",
                    record.name(seat),
                    wording::taking_back(event)
                ));
                self.is_between_turns = true;
                self.start_turn(&mut lines);
                lines.push(format!("\tPoints: {}", self.heard.game().turn_total()));
            }
        }
        if game.the_match.waiting_for() != WaitingFor::PigToBeSeen {
            self.start_turn(&mut lines);
        }
        lines
    }

    fn start_turn(&mut self, lines: &mut Vec<String>) {
        if !self.is_between_turns {
            return;
        }
        self.is_between_turns = false;
        let record = &self.heard;
        // A seed that was drawn is told only now, when it gives nothing away.
        match record.dice() {
            DiceSource::Drawn(seed) if record.is_over() => {
                lines.push(format!("\nThe dice code, or seed, was {seed}."))
            }
            DiceSource::Drawn(_) | DiceSource::Given(_) | DiceSource::Real => {}
        }
        lines.push(format!("\n{}", scores(record)));
        if let Some(winner) = record.game().winner() {
            lines.push(format!("{} wins!", record.name(winner)));
            lines.extend(state_of_match(record));
            return;
        }
        let seat = record.game().current_seat();
        let name = record.name(seat);
        lines.push(format!("---------- {name}'s turn ----------"));
        if let Some(points) = record.needs(seat) {
            lines.push(format!("\tLast round: {name} needs {points}."));
        }
    }
}

fn tell(event: Event, game: GameView) -> Vec<String> {
    let record = game.record();
    let who = |seat| {
        if game.role.plays(seat, record) && record.bot(seat).is_none() {
            "You"
        } else {
            record.name(seat)
        }
    };
    let rolled = |seat, throw: Throw| format!("\t{} rolled {}", who(seat), wording::faces(throw));
    let pig = |seat| format!("\t!!! PIG! No points earned, sorry {}", record.name(seat));
    match event {
        Event::Rolled {
            seat,
            throw,
            points,
            turn_total,
            ..
        } => {
            let mut roll = rolled(seat, throw);
            if let Some(why) = wording::why(throw, points) {
                roll += &format!(" ({why})");
            }
            vec![roll, format!("\tPoints: {turn_total}")]
        }
        Event::Pig { seat, throw, .. } => vec![rolled(seat, throw), pig(seat)],
        Event::Wipeout {
            seat,
            throw,
            score_lost,
            ..
        } => {
            let loss = format!("\tTwo 1s: the score of {score_lost} is lost too.");
            vec![rolled(seat, throw), pig(seat), loss]
        }
        Event::Held { seat, banked, .. } => {
            vec![format!("\t{} scored {banked} points this turn.", who(seat))]
        }
        Event::Won { .. } => Vec::new(),
        _ => vec![wording::event(event, record)],
    }
}

pub fn greeting(record: &Record, greeting: Greeting) -> Vec<String> {
    let welcome = match greeting {
        Greeting::NewGame | Greeting::Joining => "welcome",
        Greeting::Returning => "welcome back",
        Greeting::Rematch => {
            let number = record.start.game_number();
            let mut lines = vec![format!("\n========== Game {number} ==========")];
            let head_starts = wording::head_starts(&record.start);
            lines.extend(head_starts.first().map(|words| format!("\t{words}")));
            return lines;
        }
    };
    let names = text::list(&record.names());
    let mut lines = vec![format!("\tHello {names}, {welcome} to Pig Dice!")];
    for note in wording::notes(record) {
        lines.push(format!("\t{note}"));
    }
    // If the last move ended a turn, nobody may have seen it.
    if let Some(last) = record.last_move()
        && record.turn_so_far().is_empty()
    {
        lines.push(format!("\t{}", wording::event(last, record)));
    }
    lines
}

fn state_of_match(record: &Record) -> Vec<String> {
    let Some(needed) = record.start.settings.wins_needed else {
        return Vec::new();
    };
    let tally = format!("Games won: {}.", wording::tally(record));
    match record.champion() {
        Some(seat) => vec![tally, wording::champion(record.name(seat))],
        None => vec![tally, wording::match_rule(needed)],
    }
}

fn scores(record: &Record) -> String {
    let mut line = "--- SCORES".to_string();
    for player in record.game().players() {
        line += &format!("\t{}: {}", player.name(), player.score());
    }
    line + " ---"
}

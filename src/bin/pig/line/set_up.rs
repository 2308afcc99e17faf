//! Any form as questions. Only the names are asked for, and a setting is changed by typing it.

use super::words::{self, Answer};
use super::{End, Source};
use crate::play::numbers::{self, SEATS};
use crate::play::settings_table::{Kind, Setting};
use crate::play::{self, Computer, DiceSource, RuleSet, Seat, Settings, SettingsError, names};
use crate::text;
use crate::view::{Form, Request};

const TITLE: &str = "Pig Dice";

/// A form, as far as the command line and the answers have filled it in.
pub struct SetUpQuestions {
    form: Form,
    /// Its seats are those that have been answered for.
    pub settings: Settings,
    /// Who was in each seat when the form opened, less those who have been removed.
    before: Vec<Seat>,
    seats_wanted: usize,
    stage: Stage,
    /// While a numbered list is being asked about instead, what a number does to its row.
    pub list_verb: Option<&'static str>,
    /// On a pipe every answer is a name, so that a script can give any.
    source: Source,
}

/// What the form is asking for.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Seed,
    /// A form with no seats takes them until a blank line.
    Settings,
    /// Until every seat has one.
    Names,
    /// The host has refused this seat, and the others stay.
    Correcting(usize),
    /// It has been handed in, and is kept in case the host refuses it.
    Submitted,
}

impl SetUpQuestions {
    pub fn new(form: Form, source: Source) -> SetUpQuestions {
        let mut settings = form.settings.clone();
        let is_blank = form.has_seats
            && settings.seats.is_empty()
            && matches!(settings.dice, DiceSource::Drawn(_));
        let seats_wanted = if form.has_seats {
            settings.seats.len().max(2)
        } else {
            0
        };
        settings.seats.truncate(form.seats_given);
        let is_standard = settings.choices.rule_set == RuleSet::Standard;
        let stage = if is_blank && (is_standard || !source.is_terminal()) {
            Stage::Seed
        } else if !form.has_seats && source.is_terminal() {
            Stage::Settings
        } else {
            Stage::Names
        };
        SetUpQuestions {
            stage,
            list_verb: None,
            before: form.settings.seats.clone(),
            form,
            settings,
            seats_wanted,
            source,
        }
    }

    pub fn opening(&self) -> Vec<String> {
        if !self.form.has_seats {
            return self.list_settings();
        }
        let is_first = self.form.settings.seats.len() == self.form.seats_given;
        let mut lines = Vec::new();
        if is_first && self.stage != Stage::Seed {
            lines.push(TITLE.to_string());
        }
        // The standard game is the one that the manual shows line by line.
        let is_sample = is_first && self.settings.choices.rule_set == RuleSet::Standard;
        if !self.source.is_terminal() || is_sample || self.question().is_none() {
            return lines;
        }
        lines.push("\tType each player's name, or computer to play against it. For the rules and more, type help.".to_string());
        if !is_first {
            lines.push(
                "\tA blank line keeps a player, and remove NAME leaves one out. To leave it all as it was, type back.".to_string(),
            );
        }
        if let Some([_, note]) = self.form.note(&self.settings, &[]) {
            lines.push(format!("\t{note}"));
        }
        if let Some(game) = &self.form.last_game {
            lines.push(format!(
                "\tTo go back to {} ({}), type resume.",
                game.scores, game.age
            ));
        }
        lines
    }

    /// There is none once the form can be handed in.
    pub fn question(&self) -> Option<String> {
        if let Some(verb) = self.list_verb {
            return Some(format!(
                "Type a number to {verb} one, or nothing to go back: "
            ));
        }
        let seat = self.seat_asked_for();
        let number = seat + 1;
        Some(match (self.stage, self.before.get(seat)) {
            (Stage::Seed, _) => "Enter seed value: ".to_string(),
            (Stage::Settings, _) => {
                "Enter a setting and its value, or nothing when done: ".to_string()
            }
            _ if seat >= self.seats_wanted => return None,
            (_, Some(before)) => format!("Enter name for player {number} ({}): ", before.name),
            (_, None) => format!("Enter name for player {number}: "),
        })
    }

    fn seat_asked_for(&self) -> usize {
        match self.stage {
            Stage::Correcting(seat) => seat.min(self.settings.seats.len()),
            _ => self.settings.seats.len(),
        }
    }

    pub fn is_submitted(&self) -> bool {
        self.stage == Stage::Submitted
    }

    /// After a refusal, asks again for the seat that is at fault, or else what it asked last.
    pub fn reopen(&mut self, seat: Option<usize>) {
        if self.form.has_seats {
            self.stage = Stage::Correcting(seat.unwrap_or(self.seats_wanted - 1));
        } else if self.source.is_terminal() {
            self.stage = Stage::Settings;
        }
    }

    pub fn submit(&mut self) -> Request {
        self.stage = Stage::Submitted;
        let checked = self.checked(self.settings.clone());
        let settings = checked.unwrap_or(self.settings.clone());
        let seating = self.form.seating(&settings, &self.originals());
        Request::Submit(settings, seating)
    }

    fn checked(&self, mut next: Settings) -> Result<Settings, SettingsError> {
        next.seats = play::name_seats(&next.seats)?;
        if next.head_starts == self.form.settings.head_starts {
            next.head_starts = self.form.head_starts_for(&next);
        }
        next.checked()
    }

    fn originals(&self) -> Vec<Seat> {
        let mut originals = self.before.clone();
        originals.resize(self.seats_wanted, Seat::default());
        originals
    }

    /// The answer to a line that is about the form itself, if it is one.
    pub fn change(&mut self, line: &str) -> Option<Answer> {
        let said = |outcome: Result<String, SettingsError>| match outcome {
            Ok(words) => Answer::say(words),
            Err(why) => Answer::say(why),
        };
        if words::after("settings", line) == Some("") {
            return Some(Answer::Say(self.list_settings()));
        }
        if let Some(count) = words::after("players", line).filter(|_| self.form.has_seats) {
            return Some(said(self.set_seat_count(count)));
        }
        if let Some(name) = words::after("remove", line).filter(|_| self.form.has_seats) {
            return Some(self.remove_seat(name));
        }
        for &setting in &self.form.rows {
            let option = setting.word.replace(' ', "-");
            let line = line.trim_start_matches('-');
            if let Some(value) = words::after(setting.word, line).or(words::after(&option, line)) {
                return Some(said(self.set(setting, value)));
            }
        }
        None
    }

    fn set(&mut self, setting: &Setting, value: &str) -> Result<String, SettingsError> {
        if !value.is_empty() {
            let mut changed = self.settings.clone();
            (setting.set)(&mut changed, value)?;
            changed.check_rules(self.seats_wanted.max(2))?;
            self.settings = changed;
        }
        Ok(self.describe(setting))
    }

    fn set_seat_count(&mut self, count: &str) -> Result<String, SettingsError> {
        if !count.is_empty() {
            let count = SEATS.parse(count)? as usize;
            self.settings.choices.check(count)?;
            self.seats_wanted = count;
            // The last name is what starts the game.
            self.settings.seats.truncate(count - 1);
        }
        Ok(self.describe_seat_count())
    }

    fn describe_seat_count(&self) -> String {
        format!(
            "\tplayers {}: How many play, bots included.",
            self.seats_wanted
        )
    }

    /// Takes out one of the players whom the form opened with, or who have been typed since.
    fn remove_seat(&mut self, name: &str) -> Answer {
        let still_to_ask = self.before.iter().skip(self.settings.seats.len());
        let mut seats = self.settings.seats.iter().chain(still_to_ask);
        let found = seats.position(|seat| names::are_same(&seat.name, name));
        let Some(index) = found.filter(|&index| index < self.seats_wanted) else {
            return Answer::not_understood(name, "Type remove and a player's name.");
        };
        // The seats move up, so a refused one is left for the host to find again.
        if let Stage::Correcting(_) = self.stage {
            self.stage = Stage::Names;
        }
        if index < self.before.len() {
            self.before.remove(index);
        }
        if index < self.settings.seats.len() {
            self.settings.seats.remove(index);
        }
        self.seats_wanted = (self.seats_wanted - 1).max(2);
        // The last name is what starts the game.
        self.settings.seats.truncate(self.seats_wanted - 1);
        Answer::say(format!("\t{} is left out.", text::escape(name)))
    }

    /// "target 100: The score that wins", which is also the way to type it.
    fn describe(&self, setting: &Setting) -> String {
        let value = (setting.get)(&self.settings);
        let shown = if value.is_empty() {
            setting.blank()
        } else {
            &value
        };
        let mut line = format!(
            "\t{} {shown}: {}",
            setting.word,
            (setting.help)(&self.settings)
        );
        if let Kind::Choice(choices) = setting.kind {
            let others: Vec<String> = choices()
                .into_iter()
                .filter(|&other| other != value)
                .map(String::from)
                .collect();
            line += &format!(
                " It is {shown} now, and can also be {}.",
                text::alternatives(&others)
            );
        }
        line
    }

    fn list_settings(&self) -> Vec<String> {
        let mut lines =
            vec!["\tTo change a setting, type it with another value, as in: target 50".to_string()];
        if self.form.has_seats {
            lines.push(self.describe_seat_count());
        }
        lines.extend(self.form.rows.iter().map(|setting| self.describe(setting)));
        lines
    }

    pub fn help(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.form.has_seats {
            lines.push(
                "\tType a name, or computer, or choose its kind: computer easy, medium, hard, perfect, hold-at-N or FILE.csv."
                    .to_string(),
            );
            lines.push("\tTo leave somebody out, type: remove NAME".to_string());
            lines.push("\tThe last name starts the game. If yours is one of the words below, type: name WORD".to_string());
        }
        lines.extend(self.list_settings());
        lines
    }

    pub fn answer(&mut self, line: &str) -> Answer {
        match self.stage {
            Stage::Seed => self.take_seed(line),
            Stage::Settings if line.is_empty() => {
                self.stage = Stage::Names;
                Answer::Say(Vec::new())
            }
            Stage::Settings => Answer::not_understood(line, "Type settings to hear them."),
            _ => self.take_name(line),
        }
    }

    fn take_name(&mut self, line: &str) -> Answer {
        match self.read_seat(line).map(|seat| self.add_seat(seat)) {
            Ok(Ok(())) => Answer::Say(Vec::new()),
            // A script cannot change an option, and its next line is no name.
            Ok(Err(why @ SettingsError::HeadStart(_))) if !self.source.is_terminal() => {
                Answer::End(End::WrongOptions(why))
            }
            Ok(Err(why)) => Answer::say(why),
            Err(why) => Answer::say(why),
        }
    }

    fn read_seat(&self, line: &str) -> Result<Seat, play::UnknownComputer> {
        let before = self.before.get(self.seat_asked_for());
        match (
            before,
            words::after("bot", line).or(words::after("computer", line)),
            words::after("name", line),
        ) {
            (Some(Seat { bot: Some(bot), .. }), ..) if line.is_empty() => {
                Ok(Seat::computer(bot.clone()))
            }
            (Some(seat), ..) if line.is_empty() && !names::is_default(&seat.name) => {
                Ok(seat.clone())
            }
            _ if !self.source.is_terminal() => Ok(Seat::person(line)),
            (_, Some(kind), _) => Computer::parse(kind).map(Seat::computer),
            (.., Some(name)) if !name.is_empty() => Ok(Seat::person(name)),
            _ => Ok(Seat::person(line)),
        }
    }

    fn add_seat(&mut self, seat: Seat) -> Result<(), SettingsError> {
        let mut next = self.settings.clone();
        match next.seats.get_mut(self.seat_asked_for()) {
            Some(refused) => *refused = seat,
            None => next.seats.push(seat),
        }
        play::name_new_seats(&next.seats)?;
        if next.seats.len() == self.seats_wanted {
            self.checked(next.clone())?;
        }
        (self.settings, self.stage) = (next, Stage::Names);
        Ok(())
    }

    fn take_seed(&mut self, line: &str) -> Answer {
        match numbers::parse_seed(line) {
            Ok(seed) => self.settings.dice = DiceSource::Given(seed),
            Err(_) if line.is_empty() => {}
            Err(_) if words::is_quit(line) => return Answer::End(End::Quit),
            Err(error) => {
                return Answer::not_understood(line, &format!("{error} Leave it blank for any."));
            }
        }
        self.stage = Stage::Names;
        Answer::say(format!("\n\n{TITLE}"))
    }
}

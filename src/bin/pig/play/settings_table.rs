//! The table of settings. Set-up on the screen and in line mode are both drawn from it, so a new
//! setting is one more row here, and its use.

use super::numbers::{self, FACES, TARGET, WINS};
use super::{DiceSource, HeadStarts, RuleSet, Settings, SettingsError, VariantName};
use crate::text;

/// One thing to choose before a game.
#[derive(Debug)]
pub struct Setting {
    /// What is typed in line mode, before the value.
    pub word: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// Whether the screen keeps it behind the row "More rules".
    pub is_advanced: bool,
    pub help: fn(&Settings) -> String,
    /// A value that is not the usual one, in a few words.
    pub in_brief: fn(&str) -> String,
    pub get: fn(&Settings) -> String,
    /// Takes a value as it was typed. A blank number means the usual one.
    pub set: fn(&mut Settings, &str) -> Result<(), SettingsError>,
}

/// How a setting's value is given.
#[derive(Debug)]
pub enum Kind {
    /// It is typed. With the word that stands for a blank.
    Number(&'static str),
    /// The same, and it may have letters.
    Text(&'static str),
    /// A number of these things, from 2 up, which the arrows count too. A blank is "no".
    Count(&'static str),
    /// One of these words.
    Choice(fn() -> Vec<&'static str>),
}

pub const EVEN_TURNS: &str = "Even turns: the last round is played out, and a tie plays another.";
pub const FAIR_START: &str =
    "Fair start: the second player gets the head start that evens the odds.";

const ON_OR_OFF: Kind = Kind::Choice(|| vec!["off", "on"]);

pub static SETTINGS: &[Setting] = &[
    Setting {
        word: "target",
        label: "Target",
        kind: Kind::Number(""),
        is_advanced: false,
        help: |_| "The score that wins, from 1 to 1000.".into(),
        in_brief: |target| format!("first to {target}"),
        get: |settings| settings.choices.target.to_string(),
        set: |settings, typed| {
            let usual = settings.choices.rule_set.rules().target;
            settings.choices.target = TARGET.parse_or(typed, usual)?;
            Ok(())
        },
    },
    Setting {
        word: "match",
        label: "Match",
        kind: Kind::Count("win"),
        is_advanced: false,
        help: |_| "For a match, type how many games it takes to win, from 1 to 99.".into(),
        in_brief: |wins| format!("match to {wins}"),
        get: |settings| {
            settings
                .wins_needed
                .map(|wins| wins.to_string())
                .unwrap_or_default()
        },
        set: |settings, typed| {
            settings.wins_needed = match typed.trim() {
                "" | "no" | "off" => None,
                wins => Some(WINS.parse(wins)?),
            };
            Ok(())
        },
    },
    Setting {
        word: "head start",
        label: "Head start",
        kind: Kind::Text("none"),
        is_advanced: true,
        help: |_| "Type a name and points, as in Lily=20. Or type auto, for an even game.".into(),
        in_brief: |_| "a head start".into(),
        get: |settings| settings.all_head_starts().to_string(),
        set: |settings, typed| {
            settings.set_head_starts(HeadStarts::parse(typed, &settings.seats)?);
            Ok(())
        },
    },
    Setting {
        word: "dice",
        label: "Dice",
        kind: Kind::Choice(|| Thrower::ALL.map(Thrower::name).to_vec()),
        is_advanced: true,
        help: |_| "With real dice you throw, and type the face. Pig keeps the score.".into(),
        in_brief: |_| "real dice".into(),
        get: |settings| Thrower::of(settings.dice).name().into(),
        set: |settings, typed| {
            settings.dice = one_of(&Thrower::ALL, Thrower::name, typed)?.over(settings.dice);
            Ok(())
        },
    },
    Setting {
        word: "rules",
        label: "Rule set",
        kind: Kind::Choice(|| RuleSet::ALL.map(RuleSet::name).to_vec()),
        is_advanced: true,
        help: |settings| text::sentence(settings.choices.rule_set.about()),
        in_brief: str::to_string,
        get: |settings| settings.choices.rule_set.name().into(),
        set: |settings, typed| {
            settings.choices.rule_set = one_of(&RuleSet::ALL, RuleSet::name, typed)?;
            settings.choices.target = settings.choices.rule_set.rules().target;
            Ok(())
        },
    },
    Setting {
        word: "faces",
        label: "Faces",
        kind: Kind::Number(""),
        is_advanced: true,
        help: |_| "The faces of the die, from 2 to 100.".into(),
        in_brief: |faces| format!("{faces} faces"),
        get: |settings| settings.choices.faces.to_string(),
        set: |settings, typed| {
            let usual = settings.choices.rule_set.rules().faces;
            settings.choices.faces = FACES.parse_or(typed, usual)?;
            Ok(())
        },
    },
    Setting {
        word: "variant",
        label: "Kind of Pig",
        kind: Kind::Choice(|| VariantName::ALL.map(VariantName::name).to_vec()),
        is_advanced: true,
        help: |settings| text::sentence(settings.choices.variant.about()),
        in_brief: |variant| variant.replace('-', " ").replace("big", "Big Pig"),
        get: |settings| settings.choices.variant.name().into(),
        set: |settings, typed| {
            settings.choices.variant = one_of(&VariantName::ALL, VariantName::name, typed)?;
            Ok(())
        },
    },
    Setting {
        word: "even turns",
        label: "Even turns",
        kind: ON_OR_OFF,
        is_advanced: true,
        help: |_| {
            format!(
                "{EVEN_TURNS} It favours the second player: at target 100 the first wins 45.6%."
            )
        },
        in_brief: |_| "even turns".into(),
        get: |settings| text::on_or_off(settings.choices.even_turns).into(),
        set: |settings, typed| {
            settings.choices.even_turns = one_of(&[false, true], text::on_or_off, typed)?;
            Ok(())
        },
    },
    Setting {
        word: "fair start",
        label: "Fair start",
        kind: ON_OR_OFF,
        is_advanced: true,
        help: |_| FAIR_START.into(),
        in_brief: |_| "fair start".into(),
        get: |settings| text::on_or_off(settings.choices.fair_start).into(),
        set: |settings, typed| {
            settings.choices.fair_start = one_of(&[false, true], text::on_or_off, typed)?;
            Ok(())
        },
    },
    Setting {
        word: "seed",
        label: "Dice code",
        kind: Kind::Number("any"),
        is_advanced: true,
        help: |_| "The same number gives the same dice every time. With any, they differ.".into(),
        in_brief: |_| "a dice code".into(),
        get: |settings| {
            settings
                .dice
                .given_seed()
                .map(|seed| seed.to_string())
                .unwrap_or_default()
        },
        set: |settings, typed| {
            settings.dice = match text::fold(typed.trim()).as_str() {
                "" | "any" => settings.dice.unseeded(),
                seed => {
                    let seed = numbers::parse_seed(seed).or(Err(SettingsError::NotASeed))?;
                    settings.dice.seeded(seed)?
                }
            };
            Ok(())
        },
    },
];

impl Setting {
    /// The word that stands for a blank value.
    pub fn blank(&self) -> &'static str {
        match self.kind {
            Kind::Number(blank) | Kind::Text(blank) => blank,
            Kind::Count(_) => "no",
            Kind::Choice(_) => "",
        }
    }

    /// Its value in a few words, unless that is the usual one.
    pub fn unusual(&self, settings: &Settings) -> Option<String> {
        let value = (self.get)(settings);
        (value != (self.get)(&Settings::default())).then(|| (self.in_brief)(&value))
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        self.word == other.word
    }
}

/// The values of `--dice`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Thrower {
    #[default]
    Computer,
    People,
}

impl Thrower {
    pub const ALL: [Thrower; 2] = [Thrower::Computer, Thrower::People];

    fn of(dice: DiceSource) -> Thrower {
        match dice {
            DiceSource::Drawn(_) | DiceSource::Given(_) => Thrower::Computer,
            DiceSource::Real => Thrower::People,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Thrower::Computer => "computer",
            Thrower::People => "real",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Thrower::Computer => "Pig rolls them",
            Thrower::People => "You throw, and type the face",
        }
    }

    /// The dice as they were, unless this changes them.
    pub fn over(self, dice: DiceSource) -> DiceSource {
        match self {
            _ if self == Thrower::of(dice) => dice,
            Thrower::Computer => DiceSource::default(),
            Thrower::People => DiceSource::Real,
        }
    }
}

fn one_of<T: Copy>(
    choices: &[T],
    name: fn(T) -> &'static str,
    typed: &str,
) -> Result<T, SettingsError> {
    let mut names = Vec::new();
    for &choice in choices {
        if name(choice) == text::fold(typed.trim()) {
            return Ok(choice);
        }
        names.push(name(choice).to_string());
    }
    Err(SettingsError::NoSuchChoice(text::alternatives(&names)))
}

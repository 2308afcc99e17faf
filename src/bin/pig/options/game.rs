//! The options that choose a game, and how it is shown.

use std::collections::BTreeMap;
use std::env;

use clap::{ArgMatches, Args, ValueEnum};

use super::values::{self, BotParser, number};
use crate::platform;
use crate::play::numbers::{self, FACES, TARGET, WINS};
use crate::play::settings_table::Thrower;
use crate::play::{
    Computer, DiceSource, HeadStartError, HeadStarts, Preferences, RuleChoices, RuleSet, Seat,
    Settings, SettingsError, VariantName,
};
use crate::view::print::{DrawChart, Style};
use crate::view::{Colors, Look, Symbols, TerminalInfo};

/// The options of a new game.
#[derive(Debug, Default, PartialEq, Args)]
pub struct GameOptions {
    /// Seat a person. Seats play in the order given; with two or more, the game starts at once
    #[arg(short, long, value_name = "NAME")]
    player: Vec<String>,
    /// Seat a bot: easy, medium, hard, perfect, hold-at-N, or a strategy file such as mine.csv
    #[arg(short, long, value_parser = BotParser(Computer::parse), hide_possible_values = true)]
    bot: Vec<Computer>,
    // The two lists above, in the order given.
    #[arg(skip)]
    pub seats: Vec<Seat>,
    /// Play a match: the first to win N games, from 1 to 99, is the champion
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(WINS))]
    wins: Option<u32>,
    #[command(flatten)]
    head_starts: HeadStartOptions,

    /// Whose dice to play with [default: computer]
    #[arg(long, ignore_case = true, value_parser = values::dice())]
    dice: Option<Thrower>,

    /// Roll the dice that Python rolls after random.seed(N)
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::parse_seed)]
    pub seed: Option<i64>,
    #[command(flatten)]
    pub advice: AdviceOptions,
    /// Neither write nor read saved games
    #[arg(long)]
    pub no_save: bool,
    #[command(flatten)]
    rules: RuleOptions,
}

/// `--head-start`, as often as it is given.
#[derive(Debug, Default, PartialEq, Args)]
pub struct HeadStartOptions {
    /// Let a player start with N points. With auto, each gets what makes the game even, going by their past games
    #[arg(long, value_name = "NAME=N", allow_hyphen_values = true)]
    head_start: Vec<String>,
}

/// The options that turn on help with playing well.
#[derive(Debug, Clone, Copy, Default, PartialEq, Args)]
pub struct AdviceOptions {
    /// Show the odds before each move
    #[arg(long)]
    pub coach: bool,
    /// After a mistake, say what was better
    #[arg(long)]
    pub tutor: bool,
}

/// The options that choose the rules.
#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// The rule set [default: classic]
    #[arg(long, ignore_case = true, value_parser = values::rule_set())]
    rules: Option<RuleSet>,
    /// The score that wins, from 1 to 1000 [default: the rule set's]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(TARGET))]
    target: Option<u32>,
    /// The faces of the die, from 2 to 100 [default: 6]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(FACES))]
    faces: Option<u32>,
    /// How many dice, and how they score [default: one-die]
    #[arg(long, ignore_case = true, value_parser = values::variant())]
    variant: Option<VariantName>,
    /// End the game only at the end of a round, with one player alone in the lead. This favours the second of two players: at target 100 the first wins 45.6%
    #[arg(long)]
    even_turns: bool,
    /// Give the second of two players the head start that evens the odds
    #[arg(long)]
    fair_start: bool,
}

/// The options that choose how a game is shown.
#[derive(Debug, Args)]
#[command(next_help_heading = "Display")]
pub struct DisplayOptions {
    /// Use plain lines of text, with no full screen and no charts
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw in ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// When to use colour; auto follows NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        ignore_case = true
    )]
    color: When,
    /// When to take clicks, taps and the wheel; auto is on here, and off over SSH
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        ignore_case = true
    )]
    mouse: When,
    /// Show everything at once, and let a key that is held down repeat
    #[arg(long, global = true)]
    no_animation: bool,
}

/// The values of `--color` and `--mouse`.
#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

impl GameOptions {
    pub fn seats_in_order(&self, matches: &ArgMatches) -> Vec<Seat> {
        // clap keeps the two options apart, so sort them by their place on the command line.
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let mut seats = BTreeMap::new();
        for (place, name) in places("player").zip(&self.player) {
            seats.insert(place, Seat::person(name));
        }
        for (place, bot) in places("bot").zip(&self.bot) {
            seats.insert(place, Seat::computer(bot.clone()));
        }
        seats.into_values().collect()
    }

    /// The options, laid over what is `remembered` of the last game. Its seed is not kept, and its
    /// head starts only for the same players and rules.
    pub fn over(&self, mut remembered: Settings) -> Result<Settings, SettingsError> {
        if !self.seats.is_empty() {
            remembered.seats = self.seats.clone();
        }
        let head_starts = self.head_starts.read(&remembered.seats)?;
        remembered.choices.fair_start &= head_starts.as_ref().is_none_or(HeadStarts::is_none);
        let choices = self.rules.over(remembered.choices);
        if head_starts.is_some() || choices != remembered.choices {
            remembered.set_head_starts(head_starts.unwrap_or_default());
        }
        let dice = match (self.dice, self.seed) {
            (thrower, Some(seed)) => thrower
                .unwrap_or_default()
                .over(DiceSource::default())
                .seeded(seed)?,
            (Some(thrower), None) => thrower.over(DiceSource::default()),
            (None, None) => remembered.dice.unseeded(),
        };
        Ok(Settings {
            choices,
            dice,
            wins_needed: self.wins.or(remembered.wins_needed),
            ..remembered
        })
    }
}

impl HeadStartOptions {
    /// There is `None` if the option was not given.
    pub fn read(&self, seats: &[Seat]) -> Result<Option<HeadStarts>, HeadStartError> {
        if self.head_start.is_empty() {
            return Ok(None);
        }
        // One that is wrong by itself must not pass as part of the next one's name.
        for typed in &self.head_start {
            if HeadStarts::parse(typed, seats)?.given().is_empty() && self.head_start.len() > 1 {
                return Err(HeadStartError::NotAlone(typed.clone()));
            }
        }
        HeadStarts::parse(&self.head_start.join(", "), seats).map(Some)
    }
}

impl From<AdviceOptions> for Preferences {
    fn from(options: AdviceOptions) -> Preferences {
        Preferences {
            coach: options.coach,
            tutor: options.tutor,
            ..Preferences::default()
        }
    }
}

impl RuleOptions {
    /// The options, laid over other choices. A choice that an option rules out gives way too.
    pub fn over(&self, mut under: RuleChoices) -> RuleChoices {
        let usual = RuleChoices::default();
        if self.variant.is_some_and(|variant| variant != usual.variant) {
            under.faces = usual.faces;
        }
        if self.faces.is_some_and(|faces| faces != usual.faces) {
            under.variant = usual.variant;
        }
        RuleChoices {
            rule_set: self.rules.unwrap_or(under.rule_set),
            target: self
                .target
                .or(self.rules.map(|set| set.rules().target))
                .unwrap_or(under.target),
            faces: self.faces.unwrap_or(under.faces),
            variant: self.variant.unwrap_or(under.variant),
            even_turns: self.even_turns || (under.even_turns && !self.fair_start),
            fair_start: self.fair_start || (under.fair_start && !self.even_turns),
        }
    }
}

impl DisplayOptions {
    /// The options, laid over what a terminal says of itself.
    pub fn look(&self, terminal: &TerminalInfo) -> Look {
        let mut look = Look {
            symbols: terminal.symbols(),
            colors: terminal.colors(),
            animate: !self.no_animation,
        };
        let wants_none = terminal.no_color || terminal.is_vt();
        if self.color == When::Never || (self.color == When::Auto && wants_none) {
            look.colors = Colors::None;
        }
        if self.ascii {
            look.symbols = Symbols::Ascii;
        }
        look
    }

    /// How to print a page on a terminal of this width, which for a pipe is 0.
    pub fn style(&self, columns: u16, look: Look, draw_chart: DrawChart) -> Style {
        Style::Printed {
            width: (columns > 0).then_some(columns.into()),
            draw_chart: (!self.plain).then_some((draw_chart, look)),
        }
    }

    /// Over SSH it is off unless asked for, since a dropped link would leave it on.
    pub fn mouse_over_ssh(&self) -> bool {
        self.mouse == When::Always
    }

    pub fn local_mouse(&self) -> bool {
        if platform::terminal::is_over_ssh() {
            self.mouse_over_ssh()
        } else {
            self.mouse != When::Never
        }
    }

    pub fn local_look(&self) -> Look {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(variable);
        let mut term = variable("TERM").unwrap_or_default();
        // tmux often calls itself screen, and screen can be told to use any name.
        if variable("TMUX").is_some() {
            term = term.replace("screen", "tmux");
        } else if variable("STY").is_some() {
            term.insert_str(0, "screen.");
        }
        self.look(&TerminalInfo {
            term,
            locale: locale.unwrap_or_default(),
            is_utf8: !self.ascii && platform::is_utf8(),
            has_many_colors: variable("COLORTERM")
                .or(variable("XTERM_VERSION"))
                .is_some()
                || cfg!(windows),
            no_color: variable("NO_COLOR").is_some(),
        })
    }
}

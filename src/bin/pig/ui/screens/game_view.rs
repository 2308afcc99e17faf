//! The screen of a game in play.

use ratatui::buffer::Buffer;

use pig_dice::Event;

use super::GameScreen;
use crate::table::{Record, Table, WaitingFor};
use crate::ui::keymap::{self, KeyAction};
use crate::ui::layout::{Areas, Scale};
use crate::ui::state::animation::Animation;
use crate::ui::state::log::Log;
use crate::ui::viewer::Context;
use crate::wording;

use crate::ui::widgets::{banner, bars, coach, dice, log, scoreboard, turn};

/// What has to happen before the next move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    None,
    Pig,
    Pass,
}

/// A table as one viewer sees it, which is all that a widget needs.
pub struct Play<'a> {
    table: &'a Table,
    pub log: &'a Log,
    pub pause: Pause,
    pub hint: Option<&'a str>,
    pub warning: Option<String>,
    pub animation: Option<Animation>,
}

impl<'a> Play<'a> {
    pub fn new(screen: &'a GameScreen, table: &'a Table) -> Play<'a> {
        let pause = match table.waiting_for() {
            WaitingFor::PigToBeSeen => Pause::Pig,
            _ if screen.is_confirming_pass => Pause::Pass,
            _ => Pause::None,
        };
        Play {
            table,
            log: &screen.log,
            pause,
            hint: screen.hint.as_deref(),
            warning: screen.warning.clone(),
            animation: screen.animation,
        }
    }

    pub fn record(&self) -> &'a Record {
        self.table.record()
    }

    pub fn pig(&self) -> Option<Event> {
        self.table.pig()
    }
}

pub fn draw(buffer: &mut Buffer, app: &Context, play: &Play) {
    let record = play.record();
    let mut areas = Areas::new(app.window, record, app.coach, play.log.is_scrolled());
    // The coach has nothing to say to a pig, and a small screen needs the room.
    if play.pause == Pause::Pig && areas.scale == Scale::Small && !areas.aside.is_empty() {
        areas.banner = areas.banner.union(std::mem::take(&mut areas.aside));
    }
    bars::header(
        buffer,
        areas.header,
        record,
        &wording::tally_entries(record, 12),
    );
    scoreboard::draw(buffer, areas.scores, areas.scale, record);
    dice::draw(buffer, areas.dice, areas.scale, play, app.look.ascii);
    turn::draw(buffer, areas.turn, areas.scale, play, app.look.ascii);
    banner::draw(
        buffer,
        areas.banner,
        areas.scale,
        play,
        play.table.waiting_for() == WaitingFor::Solver,
    );
    if app.coach {
        coach::draw(
            buffer,
            areas.aside,
            areas.scale,
            play,
            app.solver.as_deref(),
        );
    }
    log::draw(buffer, &areas, play.log);

    let mut labels = match play.pause {
        Pause::Pig => vec![KeyAction::GoOn.label(), KeyAction::Coach.label()],
        Pause::Pass => vec![
            KeyAction::GoOn.label_saying("pass"),
            KeyAction::Roll.label(),
        ],
        _ if record.bot_to_move().is_some() => vec![
            KeyAction::GoOn.label_saying("hurry"),
            KeyAction::Coach.label(),
        ],
        _ => [KeyAction::Roll, KeyAction::Hold, KeyAction::Coach]
            .map(KeyAction::label)
            .to_vec(),
    };
    labels.extend([
        keymap::scroll_label("log"),
        KeyAction::Help.label(),
        KeyAction::Quit.label(),
    ]);
    bars::keys(buffer, areas.keys, &labels);
}

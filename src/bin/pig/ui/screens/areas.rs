//! The layout of the game screen and of the result screen, at any size of window.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::play::Record;
use crate::ui::Context;

/// A log with fewer rows than this takes over the screen while it is scrolled back.
const MIN_SCROLLING_ROWS: u16 = 4;

/// The parts of the game screen and of the result screen. A part with no room is empty.
#[derive(Debug, Default)]
pub struct Areas {
    pub header: Rect,
    pub scores: Rect,
    /// The turn during a game, and the celebration after it.
    pub stage: Rect,
    pub notice: Rect,
    pub question: Rect,
    pub buttons: Rect,
    pub coach: Rect,
    pub log: Rect,
    pub keys: Rect,
}

impl Areas {
    pub fn of_game(context: &Context, record: &Record) -> Areas {
        if context.is_roomy() {
            Areas::roomy_game(context, record)
        } else {
            Areas::small_game(context, record)
        }
    }

    fn roomy_game(context: &Context, record: &Record) -> Areas {
        let area = context.stage();
        // Rows for the question, and for the buttons.
        let tall = if area.height >= 36 { 3 } else { 1 };
        let shared = area.height - 4 - 2 * tall;
        let panels = (shared * 5 / 8).max(shared.saturating_sub(13)).min(22);
        let rows = [1, panels, 1, tall, 1, tall, shared - panels, 1];
        let [header, panels, notice, question, _, buttons, bottom, keys] =
            Layout::vertical(rows).areas(area);

        let has_two_dice = record.game().rules().dice_count() == 2;
        let turn_width = if has_two_dice {
            area.width * 5 / 8
        } else {
            area.width / 2
        };
        let [scores, stage] = Layout::horizontal([Fill(1), Length(turn_width)]).areas(panels);
        let coach_width = if context.view.preferences.coach {
            37
        } else {
            0
        };
        let [log, coach] = Layout::horizontal([Fill(1), Length(coach_width)]).areas(bottom);
        Areas {
            header,
            scores,
            stage,
            notice,
            question,
            buttons,
            coach,
            log,
            keys,
        }
    }

    fn small_game(context: &Context, record: &Record) -> Areas {
        let mut area = context.stage();
        let players = record.seats().len() as u16;
        // Two scores, the dice, the notice, the question and the keys always fit.
        let mut spare = SpareRows(area.height.saturating_sub(8));
        let mut coach = spare.grant(context.view.preferences.coach.into());
        let mut scores = 2 + spare.grant(players.min(5) - 2);
        let header = spare.grant(1);
        let mut turn = 3 + spare.grant(1);
        coach += spare.grant(context.view.preferences.coach.into());
        scores += spare.grant((players - scores).min(area.height / 4));
        let buttons = spare.grant(if spare.0 >= 6 { 2 } else { 0 });
        // A tall window has room for a larger die and larger scores, and a log below them.
        if spare.0 >= 5 + 3 {
            turn += spare.grant(5);
        }
        if spare.0 >= 3 * players + 4 {
            scores += spare.grant(3 * players);
        }

        Areas {
            header: take_rows(&mut area, header),
            scores: take_rows(&mut area, scores),
            stage: take_rows(&mut area, turn),
            notice: take_rows(&mut area, 1),
            question: take_rows(&mut area, 1),
            buttons: take_button_row(&mut area, buttons),
            coach: take_rows(&mut area, coach),
            log: take_rows(&mut area, spare.0),
            keys: area,
        }
    }

    pub fn of_result(context: &Context, record: &Record) -> Areas {
        let mut area = context.stage();
        let players = record.seats().len() as u16;
        let frame = if context.is_roomy() { 2 } else { 0 };
        // The winner's card, two players, the notice, the question and the keys always fit.
        let mut spare = SpareRows(area.height.saturating_sub(8 + frame));
        let mut table = 2 + frame + spare.grant(players.min(5) - 2);
        // The name is the picture: it has the rows for large letters before anything else has more.
        let mut card = 3 + spare.grant(2);
        let header = spare.grant(1);
        table += spare.grant(1);
        let buttons = spare.grant(if spare.0 >= 6 { 2 } else { 0 });
        card += spare.grant(2);
        let more_players = players.saturating_sub(5);
        table += spare.grant(more_players.min(area.height / 4));
        card += spare.grant((area.height / 2).saturating_sub(3).max(13) - 7);

        Areas {
            header: take_rows(&mut area, header),
            stage: take_rows(&mut area, card),
            notice: take_rows(&mut area, 1),
            question: take_rows(&mut area, 1),
            buttons: take_button_row(&mut area, buttons),
            scores: take_rows(&mut area, table),
            coach: Rect::default(),
            log: take_rows(&mut area, spare.0),
            keys: area,
        }
    }

    /// The same, for a log that is scrolled back and needs room to be read.
    pub fn for_scrolling(self, context: &Context) -> Areas {
        if self.log.height >= MIN_SCROLLING_ROWS {
            return self;
        }
        let rows = [Fill(1), Length(1), Length(1), Length(1)];
        let [log, notice, question, keys] = Layout::vertical(rows).areas(context.stage());
        Areas {
            log,
            notice,
            question,
            keys,
            ..Areas::default()
        }
    }
}

/// Cuts so many rows off the top.
fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect {
        height: rows.min(area.height),
        ..*area
    };
    area.y += top.height;
    area.height -= top.height;
    top
}

/// Half of the rows are a gap above the buttons.
fn take_button_row(area: &mut Rect, rows: u16) -> Rect {
    take_rows(area, rows / 2);
    take_rows(area, rows / 2)
}

/// Rows that are handed out in order of need.
struct SpareRows(u16);

impl SpareRows {
    fn grant(&mut self, wanted: u16) -> u16 {
        let granted = wanted.min(self.0);
        self.0 -= granted;
        granted
    }
}

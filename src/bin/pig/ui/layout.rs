//! Where everything goes, for a window of any size.

use ratatui::layout::{Margin, Rect};

use crate::table::Record;

pub const SMALLEST: (u16, u16) = (40, 12);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scale {
    /// No room for boxes.
    #[default]
    Small,
    Medium,
    Large,
}

pub fn is_too_small(window: Rect) -> bool {
    window.width < SMALLEST.0 || window.height < SMALLEST.1
}

/// The scale for a window, and the part of it to use: lines much longer would be hard to follow.
pub fn stage(window: Rect) -> (Scale, Rect) {
    match (window.width, window.height) {
        (120.., 34..) => (Scale::Large, centre(window, 140, 38)),
        (76.., 22..) => (Scale::Medium, centre(window, 110, 34)),
        _ => (Scale::Small, centre(window, 80, 40)),
    }
}

/// The parts of the game screen and of the result screen. A part with no room is empty.
#[derive(Debug, Default)]
pub struct Areas {
    pub scale: Scale,
    pub header: Rect,
    pub scores: Rect,
    pub dice: Rect,
    pub turn: Rect,
    /// What just happened, and what to do now.
    pub banner: Rect,
    /// The coach during a game, and the standings after it.
    pub aside: Rect,
    pub log: Rect,
    pub keys: Rect,
}

impl Areas {
    pub fn new(window: Rect, record: &Record, coach: bool, scrolled: bool) -> Areas {
        let (scale, mut rest) = stage(window);
        let mut areas = Areas {
            scale,
            keys: take_bottom(&mut rest, 1),
            ..Areas::default()
        };
        let players = record.game().players().len() as u16;
        let dice = record.game().rules().dice_count() as u16;
        match (scale, record.is_over()) {
            (Scale::Small, false) => areas.small_game(rest, players, dice, coach),
            (Scale::Small, true) => areas.small_result(rest, players),
            (_, false) => areas.game(rest, dice, coach),
            (_, true) => areas.result(rest, players),
        }
        // With no room of its own, the log opens over the rest while it is scrolled back.
        if scrolled && scale == Scale::Small && areas.log.height < 6 {
            let banner = take_bottom(&mut rest, if record.is_over() { 0 } else { 2 });
            areas = Areas {
                banner,
                log: rest,
                keys: areas.keys,
                ..Areas::default()
            };
        }
        areas
    }

    /// The room for the log's lines, inside its box or under its rule.
    pub fn log_lines(&self) -> Rect {
        let mut lines = self.log;
        if self.scale != Scale::Small {
            return lines.inner(Margin::new(2, 1));
        }
        take_top(&mut lines, 1);
        lines
    }

    fn game(&mut self, mut rest: Rect, dice: u16, coach: bool) {
        let large = self.scale == Scale::Large;
        self.header = take_top(&mut rest, 1);
        let mut panels = take_top(&mut rest, if large { 16 } else { 11 });
        self.turn = take_right(&mut panels, if large { 30 } else { 19 });
        let dice_width = if large { 25 * dice + 3 } else { 15 * dice + 3 };
        self.dice = take_right(
            &mut panels,
            if dice == 1 {
                dice_width + 4
            } else {
                dice_width
            },
        );
        self.scores = panels;
        self.banner = take_top(&mut rest, if large { 5 } else { 3 });
        self.aside = take_right(&mut rest, if coach { 37 } else { 0 });
        self.log = rest;
    }

    fn small_game(&mut self, mut rest: Rect, players: u16, dice: u16, coach: bool) {
        // Two rows of scores, the dice and two rows of banner always fit. The rest is handed out
        // in order of need.
        let mut spare = rest.height.saturating_sub(2 + 5 + 2);
        let mut grant = |wanted: u16| {
            let granted = wanted.min(spare);
            spare -= granted;
            granted
        };
        let coach_rows = grant(if coach { 2 } else { 0 });
        let (header, banner) = (grant(1), 2 + grant(1));
        let scores = 2 + grant((players - 2).min(rest.height / 4));
        let coach_rows = coach_rows + grant(if coach { 2 } else { 0 });

        self.header = take_top(&mut rest, header);
        self.scores = take_top(&mut rest, scores);
        self.turn = take_top(&mut rest, 5);
        self.dice = take_left(&mut self.turn, (10 * dice).max(rest.width / 2));
        self.banner = take_top(&mut rest, banner);
        self.aside = take_top(&mut rest, coach_rows);
        self.log = if rest.height > 1 {
            rest
        } else {
            Rect::default()
        };
    }

    fn result(&mut self, mut rest: Rect, players: u16) {
        self.header = take_top(&mut rest, 1);
        self.banner = take_top(&mut rest, if self.scale == Scale::Large { 14 } else { 8 });
        let rows = (players + 2).max(7).min(rest.height.saturating_sub(3));
        self.scores = take_top(&mut rest, rows);
        self.aside = take_right(&mut self.scores, rest.width / 2);
        self.log = rest;
    }

    fn small_result(&mut self, mut rest: Rect, players: u16) {
        let roomy = rest.height >= 16;
        self.banner = take_top(&mut rest, 4);
        let rows = players.min(rest.height.saturating_sub(3));
        self.scores = take_top(&mut rest, rows);
        take_top(&mut rest, u16::from(roomy));
        self.aside = take_top(&mut rest, 5);
        self.log = if rest.height > 1 {
            rest
        } else {
            Rect::default()
        };
    }
}

/// The middle of `area`, of this size at most.
pub fn centre(area: Rect, columns: u16, rows: u16) -> Rect {
    let (width, height) = (columns.min(area.width), rows.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect {
        height: rows.min(area.height),
        ..*area
    };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

pub fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect {
        width: columns.min(area.width),
        ..*area
    };
    (area.x, area.width) = (area.x + taken.width, area.width - taken.width);
    taken
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let kept = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, kept)
}

pub fn take_right(area: &mut Rect, columns: u16) -> Rect {
    let kept = take_left(area, area.width.saturating_sub(columns));
    std::mem::replace(area, kept)
}

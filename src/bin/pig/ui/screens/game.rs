//! The screen of a game in play.

use ratatui::buffer::Buffer;

use crate::ui::app::App;
use crate::ui::controls::{COACH, GO_ON, HELP, HOLD, HURRY, LOG, PASS, QUIT, ROLL};
use crate::ui::layout::{Areas, Scale};
use crate::ui::state::play::{Pause, Play};
use crate::ui::widgets::{banner, bars, coach, dice, log, scoreboard, turn};

pub fn draw(buffer: &mut Buffer, app: &App, play: &Play) {
    let record = play.record();
    let mut areas = Areas::new(app.window, record, app.coach, play.log.is_scrolled());
    // The coach has nothing to say to a pig, and a small screen needs the room.
    if play.pause == Pause::Pig && areas.scale == Scale::Small && !areas.aside.is_empty() {
        areas.banner = areas.banner.union(std::mem::take(&mut areas.aside));
    }
    bars::header(buffer, areas.header, record, &app.evening.tally(record, 12));
    scoreboard::draw(buffer, areas.scores, areas.scale, record);
    dice::draw(buffer, areas.dice, areas.scale, play, app.look.ascii);
    turn::draw(buffer, areas.turn, areas.scale, play, app.look.ascii);
    banner::draw(
        buffer,
        areas.banner,
        areas.scale,
        play,
        play.is_thinking(app.solver()),
    );
    if app.coach {
        coach::draw(buffer, areas.aside, areas.scale, play, app.solver());
    }
    log::draw(buffer, &areas, &play.log);

    let moves = match play.pause {
        Pause::Pig => vec![GO_ON, COACH],
        Pause::Pass => vec![PASS, ROLL],
        _ if record.bot_to_move().is_some() => vec![HURRY, COACH],
        _ => vec![ROLL, HOLD, COACH],
    };
    bars::keys(buffer, areas.keys, &[moves, vec![LOG, HELP, QUIT]].concat());
}

//! The screen of a game in play.

use ratatui::buffer::Buffer;

use crate::tui::app::App;
use crate::tui::controls::{COACH, GO_ON, HELP, HOLD, HURRY, LOG, PASS, QUIT, ROLL};
use crate::tui::layout::{self, Areas, Scale};
use crate::tui::state::play::{Pause, Play};
use crate::tui::widgets::{banner, bars, coach, dice, log, scoreboard, turn};

pub fn draw(buffer: &mut Buffer, app: &App, play: &Play) {
    let record = play.record();
    // The coach has nothing to say to a pig, and a small screen needs the room.
    let coach =
        app.coach && (play.pause != Pause::Pig || layout::stage(app.window).0 != Scale::Small);
    let areas = Areas::new(app.window, record, coach, play.log.is_scrolled());
    bars::header(buffer, areas.header, record, app.evening.tally(record));
    scoreboard::draw(buffer, areas.scores, areas.scale, record);
    dice::draw(buffer, areas.dice, areas.scale, play, app.look.ascii);
    turn::draw(buffer, areas.turn, areas.scale, play, app.look.ascii);
    banner::draw(buffer, areas.banner, areas.scale, play, play.is_thinking(app.solver()));
    if coach {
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

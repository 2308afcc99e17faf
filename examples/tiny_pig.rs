//! A whole game of Pig in one small file. Run it with `cargo run --example tiny_pig`.
//!
//! The loop draws the game, waits for a key, and turns the key into a move.

use crossterm::event::{self, KeyCode};
use pig_dice::{PigGame, Rolls, Rules};
use ratatui::layout::Layout;
use ratatui::widgets::{Block, Gauge, Paragraph};
use ratatui::{DefaultTerminal, Frame};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rolls = Rolls::seeded(rand::random());
    let game = PigGame::new(Rules::classic(), &["Ann", "Bob"], rolls)?;
    // ratatui takes over the terminal, and puts it back however `play` ends.
    ratatui::run(|terminal| play(terminal, game))?;
    Ok(())
}

fn play(terminal: &mut DefaultTerminal, mut game: PigGame) -> std::io::Result<()> {
    let mut news = "Welcome to Pig!".to_string();
    loop {
        terminal.draw(|frame| draw(frame, &game, &news))?;
        let Some(key) = event::read()?.as_key_press_event() else {
            continue;
        };
        let outcome = match key.code {
            KeyCode::Char('r' | 'R') => game.roll(),
            KeyCode::Char('h' | 'H') => game.hold(),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
            _ => continue,
        };
        news = match outcome {
            Ok(events) if events[0].is_pig() => "A 1! The pig eats the turn total.".to_string(),
            Ok(_) if game.turn_total() == 0 => "Held.".to_string(),
            Ok(_) => format!("Rolled a {}.", game.current_player().die()),
            Err(refusal) => format!("No: {refusal}."),
        };
    }
}

fn draw(frame: &mut Frame, game: &PigGame, news: &str) {
    let areas = Layout::vertical([3, 3, 5]).split(frame.area());
    for (seat, player) in game.players().iter().enumerate() {
        let bar = Gauge::default()
            .block(Block::bordered().title(player.name()))
            .percent(player.score().min(100) as u16)
            .label(player.score().to_string());
        frame.render_widget(bar, areas[seat]);
    }

    let name = game.current_player().name();
    let state = match game.winner() {
        Some(_) => format!("{name} wins!"),
        None => format!("{name} to play. Turn total: {}.", game.turn_total()),
    };
    let words = Paragraph::new(format!("{news}\n{state}\nR roll   H hold   Q quit"));
    frame.render_widget(words.block(Block::bordered()), areas[2]);
}

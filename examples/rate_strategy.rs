//! Rates a strategy exactly, against two bots and against perfect play. Change it, and run:
//! `cargo run --example rate_strategy`
#![allow(clippy::print_stdout, reason = "an example prints")]

use pig_dice::{Bot, NoTournament, Rules, Tournament};

/// The turn total at which to hold, in a turn that starts with these scores.
fn hold_at(score: u32, opponent: u32) -> u32 {
    if opponent > score { 28 } else { 20 }
}

fn main() -> Result<(), NoTournament> {
    let mut tournament = Tournament::new(Rules::classic())?;
    tournament.enter(hold_at);
    tournament.enter_bot(Bot::Medium);
    tournament.enter_bot(Bot::Hard);

    let mine = &tournament.rate()[0];
    println!("Against medium:  {:.4}", mine.chances[1]);
    println!("Against hard:    {:.4}", mine.chances[2]);
    println!("Against perfect: {:.4}", mine.against_perfect);
    if let Some(habit) = mine.habits.worst() {
        println!("Its worst habit: {habit:#.4?}");
    }
    Ok(())
}

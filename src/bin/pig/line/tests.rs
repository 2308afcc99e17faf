//! Line mode on this machine, with no terminal and no process around it.

use super::{Conversation, End, Source};
use crate::local::LocalHost;
use crate::play::{Pace, Preferences};
use crate::tests::support::{Jobs, settings, start_of_time};

/// All that is said in a game to 9, and how it ends.
fn converse(source: Source, answers: &str) -> (String, End) {
    let (jobs, now) = (Jobs::default(), start_of_time());
    let settings = settings("-p Ann -p Bob --seed 125 --target 9");
    let mut host = LocalHost::new(settings, None, Pace::Normal, jobs.worker());
    let mut conversation = Conversation::new(source, Preferences::default());
    conversation.receive(answers.as_bytes(), now.instant);
    conversation.end_of_input();
    loop {
        match conversation.step(&mut host, now) {
            Ok(has_more) => assert!(has_more || jobs.finish() > 0),
            Err(end) => return (conversation.output(true), end),
        }
    }
}

#[test]
fn a_piped_game_ends_with_its_winner_and_knows_only_answers() {
    let (output, end) = converse(Source::Pipe, "coach\nr\nr\nh\ny\n");
    assert!(output.contains("(R/H) I don't understand: \"coach\""));
    assert!(output.ends_with("--- SCORES\tAnn: 9\tBob: 0 ---\nAnn wins!\n"));
    assert!(matches!(end, End::Finished));
}

#[test]
fn a_person_has_the_coach_the_review_and_another_game() {
    let answers = "review\ncoach\nr\nr\nh\nreview\ny\nq\n";
    let (output, end) = converse(Source::Terminal, answers);
    let order = [
        "The review comes after the game.",
        "The coach is on.",
        "To win: roll",
        "Ann wins!\nPlay again? (Y/N) ",
        "The chance to win:",
        "Game 2",
    ];
    assert!(
        order
            .map(|words| output.find(words).expect(words))
            .is_sorted()
    );
    assert!(matches!(end, End::Quit));
}

#[test]
fn a_person_gets_the_coachs_reason_and_a_script_its_average() {
    let (typed, _) = converse(Source::Terminal, "odds\nq\n");
    assert!(
        typed.contains("\tGo for the win in one turn. A pig (16.7%)"),
        "{typed}"
    );
    assert!(!typed.contains("on average"));
    let (piped, _) = converse(Source::Pipe, "odds\nq\n");
    assert!(
        piped.contains("\tA pig (16.7%) loses 2 points. A roll gains 3.0 on average.\n"),
        "{piped}"
    );
}

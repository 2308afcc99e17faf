//! Line mode on this machine, with no terminal and no process around it.

use super::{Conversation, End, Source};
use crate::tests::support::{local_host, settings, start_of_time};

/// All that is said in a game to 9, and how it ends.
fn converse(source: Source, answers: &str) -> (String, End) {
    let now = start_of_time();
    let settings = settings("-p Ann -p Bob --seed 125 --target 9");
    let (mut host, jobs) = local_host(settings, None);
    let mut conversation = Conversation::new(source);
    conversation.receive(answers.as_bytes(), now.instant);
    conversation.end_of_input();
    loop {
        match conversation.step(&mut host, now) {
            Ok(has_more) => assert!(has_more || jobs.run_all()),
            Err(end) => return (conversation.output(true), end),
        }
    }
}

#[test]
fn a_piped_game_ends_with_its_winner() {
    let (output, end) = converse(Source::Pipe, "coax\nr\nr\nh\ny\n");
    assert!(output.contains("(R/H) I don't understand: \"coax\""));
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
fn the_coach_gives_its_reason_at_a_terminal_and_on_a_pipe() {
    for source in [Source::Terminal, Source::Pipe] {
        let (output, _) = converse(source, "odds\nq\n");
        assert!(
            output.contains("\tGo for the win in one turn. A pig (16.7%) loses 2 points.\n"),
            "{output}"
        );
    }
}

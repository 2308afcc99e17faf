//! Line mode on this machine, with no terminal and no process around it.

use super::set_up::SetUpQuestions;
use super::{Conversation, End, Source};
use crate::local::LocalHost;
use crate::play::settings_table::SETTINGS;
use crate::play::{DiceSource, Record, Settings};
use crate::saves::Store;
use crate::tests::support::{local_host, settings, start_of_time};
use crate::view::{Form, Host, Place};

/// Its dice start 2 2 5 3 5 6.
const TO_9: &str = "-p Ann -p Bob --seed 125 --target 9";

/// All that was said, how it ended, and the host that was left.
struct Talk {
    output: String,
    end: End,
    host: LocalHost,
}

fn converse(source: Source, args: &str, store: Option<&Store>, answers: &str) -> Talk {
    let (mut host, jobs) = local_host(settings(args), store.cloned());
    host.keeps_pace = false;
    let mut conversation = Conversation::new(source);
    conversation.receive(
        answers.replace(';', "\n").as_bytes(),
        start_of_time().instant,
    );
    conversation.end_of_input();
    let mut output = String::new();
    loop {
        let stepped = conversation.step(&mut host, start_of_time());
        let said = conversation.output();
        output += &said;
        match stepped {
            Ok(has_more) => assert!(has_more || !said.is_empty() || jobs.run_all(), "{output}"),
            Err(end) => return Talk { output, end, host },
        }
    }
}

/// The answers are separated by semicolons.
fn typed(args: &str, answers: &str) -> Talk {
    converse(Source::Terminal, args, None, answers)
}

impl Talk {
    #[track_caller]
    fn says_in_order(&self, parts: &[&str]) {
        let mut rest = self.output.as_str();
        for part in parts {
            let found = rest.split_once(part);
            (_, rest) =
                found.unwrap_or_else(|| panic!("no {part:?} in its place in\n{}", self.output));
        }
    }

    #[track_caller]
    fn has_drawn_dice_and(&self, mut expected: Settings) {
        expected.dice = DiceSource::Drawn(self.record().seed());
        assert_eq!(self.record().start.settings, expected);
    }

    fn record(&self) -> &Record {
        self.host.view().record().unwrap()
    }
}

#[test]
fn a_piped_game_ends_with_its_winner() {
    let talk = converse(Source::Pipe, TO_9, None, "coax;r;r;h;y;");
    talk.says_in_order(&["(R/H) I don't understand: \"coax\""]);
    assert!(
        talk.output
            .ends_with("--- SCORES\tAnn: 9\tBob: 0 ---\nAnn wins!\n")
    );
    assert!(matches!(talk.end, End::Finished));
}

#[test]
fn on_a_pipe_every_answer_in_set_up_is_a_seed_or_a_name() {
    let talk = converse(Source::Pipe, "", None, "125;bot hard;help;q;");
    assert!(talk.output.starts_with("Enter seed value: "));
    assert_eq!(talk.record().names(), ["bot hard", "help"]);
}

#[test]
fn a_person_has_the_coach_the_review_and_another_game() {
    let talk = typed(TO_9, "review;coach;r;r;h;review;y;q;");
    talk.says_in_order(&[
        "The review comes after the game.",
        "The coach is on.",
        "To win: roll",
        "Ann wins!\nPlay again? (Y/N) ",
        "The chance to win:",
        "Game 2",
    ]);
    assert!(matches!(talk.end, End::Quit));
}

#[test]
fn the_coach_gives_its_reason_at_a_terminal_and_on_a_pipe() {
    for source in [Source::Terminal, Source::Pipe] {
        converse(source, TO_9, None, "odds;q;")
            .says_in_order(&["\tGo for the win in one turn. A pig (16.7%) loses 2 points.\n"]);
    }
}

#[test]
fn a_terminal_opens_with_the_first_name_and_takes_a_bot_for_one() {
    let talk = typed("", "Ann;bot silly;Bot HARD;q;");
    talk.says_in_order(&[
        "Pig Dice\n",
        "Enter name for player 1: ",
        "A bot is easy",
        "Hello Ann and Hard bot",
    ]);
    assert_eq!(talk.output.matches("Enter ").count(), 3);

    let talk = typed("", "bot easy;bot;name Help;q;");
    talk.says_in_order(&[
        "At least one seat must be a person.",
        "Hello Easy bot and Help",
    ]);
}

#[test]
fn every_setting_can_be_typed_and_none_has_to_be() {
    let answers =
        "rules quick;TARGET 30;match 2;Ann;players 3;variant big;even turns on;seed 7;Bob;Cy;q;";
    let expected = settings(
        "-p Ann -p Bob -p Cy --rules quick --target 30 --wins 2 --variant big --even-turns --seed 7",
    );
    assert_eq!(typed("", answers).record().start.settings, expected);
    let expected = settings("-p Ann -p Bob --faces 8 --fair-start");
    typed("", "--faces 8;fair-start on;Ann;Bob;q;").has_drawn_dice_and(expected);

    let talk = typed("", "help;q;");
    for setting in SETTINGS {
        talk.says_in_order(&[&format!("\t{} ", setting.word)]);
    }
}

#[test]
fn a_setting_that_is_refused_changes_nothing() {
    let talk = typed(
        "",
        "target 0;variant huge;faces 8;variant big;players 100;Ann;Bob;q;",
    );
    talk.says_in_order(&[
        "from 1 to 1000",
        "Choose one-die, two-dice or big.",
        "6 faces only",
        "from 2 to 99",
    ]);
    talk.has_drawn_dice_and(settings("-p Ann -p Bob --faces 8"));
}

#[test]
fn a_hold_can_be_taken_back_before_the_next_roll_is_made() {
    let talk = typed(TO_9, "r;h;udno;undo;r;h;q;");
    talk.says_in_order(&[
        "Bob's turn ----------\n(enter to roll, or type undo) ",
        "I don't understand: \"udno\"",
        "Ann takes back the hold.",
        "Ann's turn",
        "Points: 4\n",
        "Ann wins!",
    ]);
    let talk = typed(TO_9, "h;;undo;q;");
    talk.says_in_order(&[
        "Roll or hold, Bob?",
        "Undo is for a hold, until the next roll.",
    ]);
    assert_eq!(talk.record().score(0), 2);
}

#[test]
fn help_lists_a_word_for_each_row_of_the_menu_and_each_key() {
    let folder = tempfile::tempdir().unwrap();
    let talk = converse(
        Source::Terminal,
        TO_9,
        Some(&Store::at(folder.path())),
        "help;q;",
    );
    for offer in talk.host.view().offers {
        if (offer.place == Some(Place::Menu) || offer.key.is_some())
            && offer.label.as_deref() != Some("Mouse and touch")
        {
            let word = match offer.label.as_deref() {
                Some("Coach") => "tutor",
                _ => offer.word.expect("a word"),
            };
            talk.says_in_order(&[&format!("\n\t{word}")]);
        }
    }
}

#[test]
fn past_games_are_listed_reviewed_replayed_resumed_and_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let again = |answers| converse(Source::Terminal, "", Some(&store), answers);
    converse(Source::Pipe, TO_9, Some(&store), "r;h;r;h;r;r;h;");

    again("history;1;2;1;stats;1;stats bob;map;q;").says_in_order(&[
        "Bob 8; Ann wins",
        "\t1. Resume",
        "Costliest decisions",
        "Ann rolls 2. Turn total: 2.",
        "games 1; wins 1",
        "Ann against Bob: won 1, lost 0.",
        "has won 1 of 1 game",
        "Bob has won",
        "At 0 against 0: hold at 21.",
    ]);
    again("stats;delete 1;q;").says_in_order(&["There is no saved game 1."]);
    again("resume;q;").says_in_order(&["welcome back", " wins!"]);
    again("history;delete 1;n;q;")
        .says_in_order(&["It cannot be brought back.\nDelete this game? (Y/N) "]);
    assert_eq!(store.ids().unwrap().len(), 1);
    again("history;delete 1;maybe;y;history;q;").says_in_order(&[
        "Please enter",
        "Done.",
        "No saved games yet.",
    ]);
}

#[test]
fn players_are_changed_between_games_and_keep_their_wins() {
    let talk = typed(TO_9, "r;r;h;set-up;players 3;Anne;;Cy;y;q;");
    talk.says_in_order(&[
        "Those who stay keep their wins.",
        "Enter name for player 1 (Ann): ",
        "Game 2",
    ]);
    assert_eq!(talk.record().names(), ["Bob", "Cy", "Anne"]);
    assert_eq!(talk.record().start.games_won, [0, 0, 1]);
}

#[test]
fn a_player_is_removed_by_name_and_the_others_keep_their_wins() {
    let game = "-p Ann -p Bob -p Cy --seed 125 --target 9";
    for answers in ["remove bob;;;", ";;remove Bob;;", "remove Di;;remove BOB;;"] {
        let talk = typed(game, &format!("r;r;h;set-up;{answers}q;"));
        assert_eq!(talk.record().names(), ["Cy", "Ann"], "{answers}");
        assert_eq!(talk.record().start.games_won, [0, 1], "{answers}");
    }
}

#[test]
fn the_map_is_asked_about_one_position() {
    let talk = typed("", "map 0 0;map 90, 95;map 5;map 5 100;q;");
    talk.says_in_order(&[
        "At 0 against 0: hold at 21.",
        "At 90 against 95: roll for the win, at 10.",
        "Give your score and the other's",
        "A score must be a whole number from 0 to 99.",
    ]);
    assert_eq!(talk.output.matches("At ").count(), 2);
}

#[test]
fn a_new_game_asks_before_an_unsaved_one_is_lost() {
    let talk = typed(TO_9, "new;back;r;new;Cy;Di;n;q;");
    talk.says_in_order(&[
        "Points: 4",
        "This game is not saved, and will be lost.\nLeave this game? (Y/N) ",
        "Roll or hold, Ann?",
    ]);
    assert_eq!(talk.record().names(), ["Ann", "Bob"]);
    typed(TO_9, "new;Cy;Di;y;q;").says_in_order(&["Hello Cy and Di"]);
}

#[test]
fn a_bot_plays_for_somebody_at_the_pace_that_is_typed() {
    let talk = typed(
        "-p Ann -p Bob --seed 125",
        "pace fast;away cy;away;2;pace;pace slower;pace fast;h;q;",
    );
    talk.says_in_order(&[
        "No bot is playing",
        "Give a player's name.",
        "2. Bob; is here",
        "Bob lets a bot play.",
        "pace is normal. To change that",
        "Type: pace slow, normal or fast.",
        "pace is fast.",
        "Bob rolled 2",
    ]);
}

#[test]
fn real_dice_are_typed_a_line_at_a_time() {
    let answers = "h;5;7;3 4;r;h;6;1;u;6;h;u;h;";
    for source in [Source::Pipe, Source::Terminal] {
        let talk = converse(
            source,
            "-p Mum -p Lily --dice real --target 12",
            None,
            answers,
        );
        talk.says_in_order(&[
            "Throw, Mum. (1-6) A turn starts with a throw.",
            "Throw or hold, Mum? (1-6/H) A die with 6 faces cannot show 7.",
            "A throw is one face.",
            "I don't understand: \"r\" Answer the face",
            "PIG!",
            "Lily takes back the 1.",
            "Lily wins!",
            "Lily takes back the hold.",
            "Lily wins!",
        ]);
        assert!(matches!(talk.end, End::Finished) && !talk.output.contains("seed"));
        assert_eq!((talk.record().score(0), talk.record().score(1)), (5, 12));
    }
}

#[test]
fn two_real_dice_are_thrown_for_a_bot_too_and_a_script_goes_on_through_a_match() {
    let args = "-b easy -p Lily --dice real --variant two-dice --target 10 --wins 2";
    let talk = converse(Source::Pipe, args, None, "h;6 5;1,2;46;");
    talk.says_in_order(&[
        "Easy bot rolls. Throw for it. (1-6 1-6) The bot wants to roll.",
        "Game 2",
        "Easy bot rolled 4 and 6",
        "Easy bot is the champion!",
    ]);
}

#[test]
fn people_are_renamed_in_line_mode() {
    let folder = tempfile::tempdir().unwrap();
    let (store, rules) = (Store::at(folder.path()), "--dice real --target 5");
    let play = |players: &str, answers| {
        converse(
            Source::Terminal,
            &format!("{players} {rules}"),
            Some(&store),
            answers,
        )
    };
    play("-p Rbo -p Ann", "6;h;set-up;Rob;;;y;1;6;h;").says_in_order(&[
        "Rbo is now Rob. With a yes, 1 game will move to Rob.",
        "Please enter either",
        "Rob wins!",
    ]);
    let talk = play(
        "-p Bob -p Ann",
        "6;no;rename;rename cy=rob;rename bob=ann;rename bob;Player 1;rename bob = Rob;y;set-up;back;stats;even;",
    );

    talk.says_in_order(&[
        "Say whom to rename",
        "No person called \"cy\"",
        "have played each other",
        "must be a person's own",
        "Bob becomes Rob. 1 game will move to Rob, who has 2 games. This cannot be undone.",
        "Rob now has Bob's 1 game.",
        "Rob; games 3; wins 3",
        "Nobody needs a head start",
    ]);
}

#[test]
fn at_a_terminal_computer_seats_a_bot() {
    let names = |source, answers| converse(source, "", None, answers).record().names();
    assert_eq!(
        names(Source::Terminal, "Ann;Computer;"),
        ["Ann", "Medium bot"]
    );
    assert_eq!(
        names(Source::Terminal, "name computer;computer easy;"),
        ["computer", "Easy bot"]
    );
    assert_eq!(names(Source::Pipe, ";Ann;computer;"), ["Ann", "computer"]);
}

#[test]
fn a_script_whose_head_start_is_for_nobody_is_stopped() {
    let talk = converse(Source::Pipe, "--head-start Tom=5", None, ";Ann;Bob;r;");
    assert!(matches!(talk.end, End::WrongOptions(_)));
}

#[test]
fn practice_comes_between_two_moves() {
    let talk = typed("-p Ann -b easy --seed 125", "practice;soon;20;back;h;q;");
    talk.says_in_order(&[
        "Practice for Ann, first to 100",
        "Question 1 of 10. You have",
        "I don't understand: \"soon\"",
        "Best is to",
        "Question 2 of 10",
        "Roll or hold, Ann?",
        "You scored 2",
    ]);
    // The question is drawn at random, so 20 may be the best answer, or enough to win.
    let costs = ["Holding at 20 costs", "That costs"];
    let is_told = |words| talk.output.contains(words);
    assert!(costs.into_iter().any(is_told), "{}", talk.output);
}

#[test]
fn set_up_after_a_seeded_game_goes_on_to_the_next_seed_unless_any_is_typed() {
    let args = "-p Ann -p Bob --seed 125 --target 1";
    for (typed, is_drawn) in [("", false), ("seed any;", true), ("SEED Any;", true)] {
        let answers = format!("h;set-up;{typed};;");
        let talk = converse(Source::Terminal, args, None, &answers);
        let dice = talk.record().dice();
        assert_eq!(dice.given_seed(), (!is_drawn).then_some(126), "{typed}");
    }
}

#[test]
fn set_up_asks_one_question_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    converse(Source::Pipe, TO_9, Some(&store), "r;r;h;");
    let (name, list) = ("Enter name for player", "one, or nothing to go back: ");

    let talk = converse(Source::Terminal, "", Some(&store), "history;1;Cy;;1;Di;q;");
    talk.says_in_order(&[
        name,
        list,
        "1. Resume",
        list,
        "\"Cy\" It is not in the list.",
        list,
        name,
    ]);
    assert_eq!(talk.output.matches(name).count(), 3, "{}", talk.output);
    assert_eq!(talk.record().names(), ["1", "Di"]);

    // Whatever the list, and whatever the form was asking.
    for word in ["history", "stats"] {
        let answers = format!("{word};back;1;Cy;Di;q;");
        let talk = converse(Source::Terminal, "--rules standard", Some(&store), &answers);
        talk.says_in_order(&["Enter seed value: ", list, "Enter seed value: ", name]);
        assert_eq!(talk.record().dice(), DiceSource::Given(1));
    }
}

#[test]
fn a_file_that_is_refused_is_asked_for_again_and_the_rest_of_the_form_stays() {
    for (answers, names) in [
        ("Ann;bot nofile.csv;Bob;", ["Ann", "Bob"]),
        ("bot nofile.csv;Ann;Bob;", ["Bob", "Ann"]),
        ("bot nofile.csv;Ann;bot other.csv;Ann;Bob;", ["Bob", "Ann"]),
        (
            "players 3;Cy;bot nofile.csv;Ann;remove Cy;Ann;Bob;",
            ["Bob", "Ann"],
        ),
    ] {
        // Over a game that is not saved, the refusal comes after a confirmation.
        let over_a_game = answers.replace("Bob;", "y;Bob;y;");
        let mut talks = vec![typed("", &format!("target 30;{answers}q;"))];
        if answers.matches(';').count() == 3 {
            talks.push(typed(TO_9, &format!("r;new;target 30;{over_a_game}q;")));
        }
        for talk in talks {
            talk.says_in_order(&["nofile.csv", "Enter name for player"]);
            assert_eq!(talk.record().names(), names, "{}", talk.output);
            assert_eq!(talk.record().game().rules().target, 30);
        }
    }
}

#[test]
fn any_form_that_is_refused_keeps_its_answers_and_asks_its_last_question_again() {
    for (has_seats, answers, last) in [
        (true, &["Ann", "Bob"][..], "Enter name for player 2: "),
        (
            false,
            &[""],
            "Enter a setting and its value, or nothing when done: ",
        ),
    ] {
        let mut form = Form::new(Settings::default());
        form.has_seats = has_seats;
        let mut set_up = SetUpQuestions::new(form, Source::Terminal);
        set_up.change("target 30");
        for answer in answers {
            set_up.answer(answer);
        }
        let refused = set_up.submit();
        set_up.reopen(None);
        assert_eq!(set_up.question().as_deref(), Some(last));
        set_up.answer(answers[answers.len() - 1]);
        assert_eq!((set_up.question(), set_up.submit()), (None, refused));
    }
}

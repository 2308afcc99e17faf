//! What helps a player to get better: the coach, the review, the strategy map and a player's page.

use pig_dice::{Action, Bot, GameSolver, PigGame, Rolls, Rules};
use ratatui::style::Color;

use super::{Driver, GAME, game};
use crate::saves::Store;
use crate::view::wording::coach;

const HELD_EARLY: &str = "Ziggy held 9. Rolling was 2.6% better. Best play holds at 21.";

#[test]
fn the_coach_speaks_after_a_mistake_until_that_players_next_turn() {
    let driver = game("--tutor")
        .solved()
        .keys("rrr")
        .lacks("Coach:")
        .lacks("%");
    let driver = driver
        .keys("h")
        .shows(HELD_EARLY)
        .keys("rrrrr")
        .shows(HELD_EARLY);
    let driver = driver
        .keys("rrr")
        .shows("Elmer rolled on 26. Holding was")
        .shows("holds at 21");
    driver
        .keys("hr")
        .lacks("Ziggy held")
        .shows("Elmer rolled on");
}

#[test]
fn the_coach_fits_a_phone_and_forgets_a_hold_that_is_taken_back() {
    let driver = game("").sized(40, 12).keys("rrrh").lacks("better");
    let driver = driver.in_menu("Coach").keys("{enter}{esc}").solved();
    driver
        .shows("Ziggy: 2.6% better to roll on to 21.")
        .keys("u")
        .lacks("better");
}

#[test]
fn the_coach_leaves_bots_alone_even_in_a_persons_seat() {
    let driver = Driver::new("-b easy -p Ann --seed 125 --tutor").solved();
    driver.keys("{enter}").shows("holds 12").lacks("Coach:");

    let mut driver = game("--tutor --target 30")
        .solved()
        .keys("m{up}{enter}{enter}{esc}{esc}");
    while driver.record().score(0) == 0 {
        driver = driver.after(800).lacks("Coach:");
    }
}

#[test]
fn the_coach_teaches_three_players_and_says_when_it_cannot_teach() {
    game("--tutor -p Cy --target 18")
        .solved()
        .keys("rrrh")
        .shows("43.9% better. Best play rolls for the win.");
    game("--tutor -p Cy -p Di").shows("The coach cannot mark moves here.");
}

const MAP: &str = "m{up}{up}{enter}";

#[test]
fn the_map_starts_at_the_games_own_position_and_reads_out_any_other() {
    let driver = game("")
        .keys("rrrh")
        .keys(MAP)
        .shows("Working out")
        .solved();
    let driver = driver.shows("At 0 against 9: hold at 21.");
    let driver = driver.keys("{end}{end}{end}{end}{right}{pgup}{pgup}{pgup}{pgup}");
    assert!(
        driver
            .row_at_cursor()
            .contains("At 41 against 49: hold at 22, but roll again at 27.")
    );
    let driver = driver.keys(&"{pgup}{end}".repeat(12)).sized(40, 10);
    driver
        .shows("99 v 99: roll for the win, at 1.")
        .shows("X")
        .keys("{esc}{esc}r")
        .shows("rolls 3");
}

#[test]
fn the_map_is_only_in_the_menu_of_games_that_it_is_for() {
    game("").keys("m").shows("Strategy map");
    for options in ["-p Cy", "--even-turns"] {
        assert_eq!(
            game(options).menu_rows(),
            [
                "New game",
                "Coach",
                "Practice",
                "Mouse and touch",
                "Let a bot play for..."
            ]
        );
    }
}

#[test]
fn the_map_is_drawn_for_any_target_at_any_size() {
    for (target, has_map) in [(1, false), (7, false), (40, true), (300, true)] {
        let mut driver = game(&format!("--target {target}")).keys(MAP).solved();
        for (columns, rows) in [(40, 10), (3, 2), (80, 24), (250, 80)] {
            driver = driver.sized(columns, rows).keys("{end}{up}");
            assert_eq!(
                driver.text().matches('X').count(),
                usize::from(has_map && rows >= 10)
            );
        }
    }
}

#[test]
fn a_players_page_opens_from_the_standings_without_keeping_them_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let driver = Driver::saving_in(
        Some(Store::at(folder.path())),
        &format!("{GAME} --target 18"),
    );
    let driver = driver.keys("rrrhrrrrrhm{down}{down}{enter}").solved();
    let driver = driver
        .shows("Best turn")
        .keys("{down}{enter}")
        .shows("Thinking about every move...")
        .solved()
        .shows("Ziggy has won 0 of 1 game");
    let driver = driver
        .shows("Ziggy loses most in the final race, by holding at about 9.")
        .shows("To remember (first to 18): Roll for the win from the start.")
        .shows("by holding too early, and 0% by rolling")
        .shows("0-1 against Elmer");
    driver
        .sized(40, 10)
        .keys("{end}")
        .shows("0-1 against Elmer")
        .keys("{esc}")
        .shows("Standings");
}

#[test]
fn the_coach_is_heard_after_a_mistake_that_ends_the_game_and_after_a_spare_enter() {
    let driver = game("--tutor --even-turns --target 10")
        .keys("rrrrrhrh")
        .solved();
    driver.shows("Ziggy wins").shows("Coach: Elmer held 6.");
    game("--tutor")
        .solved()
        .keys("rrrh{enter}")
        .shows(HELD_EARLY);
}

#[test]
fn one_row_of_the_menu_sets_the_coach_and_follows_the_options_and_c() {
    let driver = game("").keys("rrrhr").in_menu("Coach");
    let driver = driver.shows("‹ off ›").lacks("Coach:");
    let driver = driver.keys("{right}").shows("‹ after a mistake ›");
    let driver = driver
        .keys("{esc}")
        .solved()
        .shows(HELD_EARLY)
        .lacks("Best: ");
    let driver = driver
        .in_menu("Coach")
        .keys("{enter}")
        .shows("‹ before each move ›");
    driver
        .keys("{esc}")
        .solved()
        .shows("Best: roll")
        .hides(HELD_EARLY);

    game("--coach").keys("m").shows("before each move");
    game("--tutor")
        .keys("cm")
        .shows("before each move")
        .keys("{esc}cm")
        .shows("after a mistake");
    let driver = game("--tutor --coach").in_menu("Coach").keys("{right}");
    driver
        .shows("‹ off ›")
        .keys("{esc}rrrh")
        .solved()
        .lacks("%");
}

#[test]
fn the_coach_gives_a_reason_that_agrees_with_the_best_move() {
    let solver = GameSolver::new(Rules::classic(), 2).unwrap();
    for (scores, rolls, reason) in [
        ([0, 0], &[4, 5][..], "Worth the risk, up to 21."),
        ([0, 0], &[6, 6, 6, 6], "24 is too much to risk."),
        ([0, 50], &[6, 6, 6, 5], "You are behind: dare up to 29."),
        ([50, 0], &[6, 6, 6], "You are ahead, so play safe."),
        ([10, 90], &[6, 6, 6, 6], "They are close: go for the win."),
        ([75, 70], &[6, 6, 6, 4], "The win is in reach: go for it."),
        ([95, 70], &[6], "Holding wins the game."),
    ] {
        let seats = [("Ann", scores[0]), ("Bob", scores[1])];
        let mut game = PigGame::with_scores(Rules::classic(), &seats, Rolls::given(rolls)).unwrap();
        for _ in rolls {
            game.roll().unwrap();
        }
        let odds = solver.outlook_in(&game).unwrap().odds;
        assert_eq!(coach::reason(&game, odds, &solver), reason);
    }
    for (columns, rows) in [(80, 24), (40, 12)] {
        let driver = game("--coach").sized(columns, rows).keys("rrr").solved();
        driver
            .shows("Worth the risk, up to 21.")
            .lacks("on average");
    }
    let driver = game("--coach --even-turns --target 8")
        .keys("rrrhr")
        .solved();
    driver.shows("Holding now would lose.");
}

/// Plays to the end, pressing the keys that these bots would.
fn play_out(mut driver: Driver, players: [Bot; 2]) -> Driver {
    while !driver.record().is_over() {
        let game = driver.record().game();
        let holds = players[game.current_seat()].choose(game, None) == Action::Hold;
        driver = driver.keys(if holds { "h" } else { "r" });
        if driver
            .record()
            .last_move()
            .is_some_and(|last| last.is_pig())
        {
            driver = driver.keys("{enter}");
        }
    }
    driver
}

#[track_caller]
fn assert_no_figure_is_over_100_percent(text: &str) {
    for (place, _) in text.match_indices('%') {
        let mut words = text[..place].rsplit(|c: char| !c.is_ascii_digit() && c != '.');
        let figure: f64 = words.next().unwrap().parse().unwrap();
        assert!(figure <= 100.0, "{text}");
    }
}

#[test]
fn the_review_leads_with_a_lesson_and_no_page_has_a_chance_over_100_percent() {
    let folder = tempfile::tempdir().unwrap();
    let driver = Driver::saving_in(
        Some(Store::at(folder.path())),
        &format!("{GAME} --target 100"),
    );
    let driver = play_out(driver, [Bot::HoldAt(2); 2])
        .sized(100, 46)
        .keys("v")
        .solved();
    let review = driver
        .record()
        .review(&GameSolver::new(Rules::classic(), 2).unwrap());
    assert!(
        review
            .unwrap()
            .players
            .iter()
            .all(|player| player.cost > 1.0)
    );

    let text = driver.text();
    assert_no_figure_is_over_100_percent(&text);
    let parts = [
        "instead of holding",
        "Costliest",
        " won with ",
        "Chance to win",
        "The dice code, or seed, was",
    ];
    assert!(
        parts.map(|words| text.find(words).unwrap()).is_sorted(),
        "{text}"
    );

    let driver = driver
        .keys("{esc}m{down}{down}{enter}")
        .solved()
        .keys("{enter}")
        .solved()
        .shows(" wins");
    let driver = driver.shows("more than a whole win");
    assert_no_figure_is_over_100_percent(&driver.text());
}

#[test]
fn a_page_teaches_the_rules_played_most() {
    let folder = tempfile::tempdir().unwrap();
    let start = |more| Driver::saving_in(Some(Store::at(folder.path())), &format!("{GAME} {more}"));
    for _ in 0..2 {
        play_out(start("--target 100"), [Bot::HoldAt(8), Bot::Hard]);
    }
    let driver = play_out(start("--target 18"), [Bot::Hard; 2]).sized(130, 30);
    let driver = driver
        .keys("v")
        .solved()
        .shows("Ziggy made no mistakes.")
        .keys("{esc}");
    let driver = driver.keys("m{down}{down}{enter}").solved();
    let driver = driver
        .click("Ziggy")
        .solved()
        .shows("Ziggy loses most in the final race, by holding at about 8.");
    let driver = driver.shows("(first to 100): Hold at 21. Add 1 for every 6 that you are behind");
    driver
        .keys("{esc}")
        .click("Elmer")
        .solved()
        .shows("Elmer has too few games to be graded");
}

#[test]
fn the_map_has_the_rule_for_the_rules_in_force_and_is_left_out_when_it_would_be_one_colour() {
    let map = |options| game(options).keys(MAP).solved();
    map("--target 100")
        .shows("Hold at 21. Add 1 for every 6 that you are behind, and take 1 off")
        .shows("Once anybody has 71, roll for the win. That wins 49.5% against");
    map("--target 100 --faces 8").shows("Hold at 35. Add 1 for every 4");
    map("--target 20")
        .shows("Always roll for the win.")
        .lacks("Hold at");
}

#[test]
fn the_charts_baseline_is_a_plain_line_for_two_players_and_for_three() {
    for options in ["--target 18", "--target 18 -p Cy"] {
        let driver = game(options).keys("rrrhrrrrrhv").solved();
        let text = driver.text();
        let baseline = text.lines().find(|row| row.contains(" 50% │")).unwrap();
        assert!(baseline.contains("──────"), "{text}");
        let mut lines = driver
            .frame
            .content
            .iter()
            .filter(|cell| cell.symbol() == "─");
        assert!(lines.all(|cell| cell.bg == Color::Reset));
    }
}

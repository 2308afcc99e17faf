//! Every screen, as text. After a change that is meant, run `INSTA_UPDATE=always cargo test`.

use super::{Driver, GAME, TO_THE_PIG};

const USUAL_SIZES: &[(u16, u16)] = &[(80, 24), (40, 12)];

fn options(more: &str) -> String {
    format!("{GAME} {more}")
}

fn assert_screens(name: &str, args: &str, keys: &str, sizes: &[(u16, u16)]) {
    let screen = |&(columns, rows)| {
        let text = Driver::new(args)
            .sized(columns, rows)
            .solved()
            .keys(keys)
            .solved()
            .text();
        format!("{columns}x{rows}\n{text}")
    };
    let screens = sizes.iter().map(screen).collect::<Vec<_>>().join("\n\n");
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, screens);
    });
}

#[test]
fn set_up() {
    assert_screens(
        "set_up",
        "",
        "Ann{enter}{right}{right}{right}{right}{down}{enter}",
        USUAL_SIZES,
    );
}

#[test]
fn set_up_complaint() {
    assert_screens("set_up_complaint", "", "{pgdn}0{enter}", USUAL_SIZES);
}

#[test]
fn opening() {
    assert_screens("opening", &options(""), "", USUAL_SIZES);
}

#[test]
fn turn() {
    assert_screens("turn", &options(""), "rrrhrrrr", USUAL_SIZES);
}

#[test]
fn pig() {
    assert_screens("pig", &options(""), TO_THE_PIG, USUAL_SIZES);
}

#[test]
fn pass() {
    assert_screens("pass", &options("--rules quick"), "h", USUAL_SIZES);
}

#[test]
fn log_scrolled() {
    assert_screens(
        "log_scrolled",
        &options(""),
        "rrrhrrrrhrhrh{home}",
        USUAL_SIZES,
    );
}

#[test]
fn coach() {
    assert_screens("coach", &options("--coach"), "rrr", USUAL_SIZES);
}

#[test]
fn coach_for_three() {
    assert_screens(
        "coach_for_three",
        &options("--coach -p 山田太郎 --faces 20"),
        "rr",
        USUAL_SIZES,
    );
}

#[test]
fn coach_without_odds() {
    assert_screens(
        "coach_without_odds",
        &options("--coach -p Cy -p Di"),
        "rr",
        USUAL_SIZES,
    );
}

#[test]
fn big_pig() {
    assert_screens("big_pig", &options("--variant big"), "r", USUAL_SIZES);
}

#[test]
fn fair_start() {
    assert_screens("fair_start", &options("--fair-start"), "", USUAL_SIZES);
}

#[test]
fn last_round() {
    assert_screens(
        "last_round",
        &options("--even-turns --target 8"),
        "rrrhr",
        USUAL_SIZES,
    );
}

#[test]
fn ascii() {
    assert_screens("ascii", &options("--ascii"), "rrrhrrr", USUAL_SIZES);
}

#[test]
fn help() {
    assert_screens(
        "help",
        &options("--variant two-dice --even-turns"),
        "?",
        USUAL_SIZES,
    );
}

#[test]
fn confirm_quit() {
    assert_screens("confirm_quit", &options(""), "rq", USUAL_SIZES);
}

#[test]
fn result() {
    assert_screens("result", &options("--target 18"), "rrrhrrrrrh", USUAL_SIZES);
}

#[test]
fn review() {
    assert_screens(
        "review",
        &options("--target 18"),
        "rrrhrrrrrhv",
        USUAL_SIZES,
    );
}

#[test]
fn review_for_three() {
    assert_screens(
        "review_for_three",
        &options("--target 18 -p Cy"),
        "rrrhrrrrrhv",
        USUAL_SIZES,
    );
}

#[test]
fn review_of_scores() {
    assert_screens(
        "review_of_scores",
        &options("--target 18 -p Cy -p Di"),
        "rrrhrrrrrhv",
        USUAL_SIZES,
    );
}

#[test]
fn five_players() {
    assert_screens(
        "five_players",
        &options("-p Lily -p Gran -p Hamlet --wins 3"),
        "rrrhrrrrhrr",
        USUAL_SIZES,
    );
}

#[test]
fn champion() {
    assert_screens(
        "champion",
        &options("--target 9 --wins 1"),
        "rrrh",
        USUAL_SIZES,
    );
}

#[test]
fn menu() {
    assert_screens("menu", &options(""), "m{down}", USUAL_SIZES);
}

#[test]
fn strategy_map() {
    assert_screens(
        "strategy_map",
        &options(""),
        "rrrhm{up}{up}{up}{enter}",
        USUAL_SIZES,
    );
}

#[test]
fn more_rules() {
    assert_screens(
        "more_rules",
        &options(""),
        "m{enter}{pgdn}{down}{down}{enter}{down}",
        USUAL_SIZES,
    );
}

#[test]
fn smallest() {
    assert_screens("smallest", &options(""), "rrrhrr", &[(40, 10)]);
}

#[test]
fn sofa() {
    assert_screens("sofa", &options("-p Lily"), "rrrhrr", &[(200, 50)]);
}

#[test]
fn large() {
    assert_screens(
        "large",
        &options("--variant two-dice --coach"),
        "rr",
        &[(120, 34)],
    );
}

#[test]
fn too_small() {
    assert_screens("too_small", GAME, "", &[(39, 12), (40, 9), (14, 5)]);
}

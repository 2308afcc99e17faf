//! Every screen, as text. After a change that is meant, run `INSTA_UPDATE=always cargo test`.

use super::{Driver, GAME, TO_THE_PIG};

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
fn every_screen() {
    let game = |options: &str| format!("{GAME} {options}");
    for (name, args, keys) in [
        ("set_up", String::new(), "Ann\n→→→→↓\n"),
        ("set_up_complaint", String::new(), "⇟↓0\n"),
        ("opening", game(""), ""),
        ("turn", game(""), "rrrhrrrr"),
        ("pig", game(""), TO_THE_PIG),
        ("pass", game("--rules quick"), "h"),
        ("log_scrolled", game(""), "rrrhrrrr⇱"),
        ("coach", game("--coach"), "rrr"),
        (
            "coach_for_three",
            game("--coach -p 山田太郎 --faces 20"),
            "rr",
        ),
        ("big_pig", game("--variant big"), "r"),
        ("fair_start", game("--fair-start"), ""),
        ("last_round", game("--even-turns --target 8"), "rrrhr"),
        ("ascii", game("--ascii"), "rrrhrrr"),
        ("help", game("--variant two-dice --even-turns"), "?"),
        ("confirm_quit", game(""), "rq"),
        ("result", game("--target 18"), "rrrhrrrrrh"),
        ("review", game("--target 18"), "rrrhrrrrrhv"),
        ("review_of_scores", game("--target 18 -p Cy"), "rrrhrrrrrhv"),
    ] {
        assert_screens(name, &args, keys, &[(80, 24), (40, 12)]);
    }
    assert_screens(
        "large",
        &game("--variant two-dice --coach"),
        "rr",
        &[(120, 34)],
    );
    assert_screens("too_small", GAME, "", &[(39, 12), (14, 5)]);
}

#[test]
fn the_readme_shows_the_real_screen() {
    let screen = Driver::new(GAME).keys("rrrhrrrr").text();
    assert!(
        include_str!("../../../../../README.md").contains(&screen),
        "{screen}"
    );
}

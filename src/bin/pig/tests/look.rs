//! Colours, on light and dark alike.

use ratatui::style::Color;

use super::{TO_THE_PIG, game};

/// The relative luminance of a colour of the cube or the greys, as WCAG defines it.
fn luminance(index: u8) -> f64 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let channels = match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [(index - 16) / 36, (index - 16) / 6 % 6, (index - 16) % 6].map(level),
    };
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[test]
fn every_letter_has_a_contrast_of_three_on_dark_and_on_light() {
    let seven = "-p C -p D -p E -p F -p G --target 9";
    let scripts = [
        ("", TO_THE_PIG),
        (seven, "rrr"),
        (seven, "rrrh"),
        (seven, "m"),
        ("", "rq"),
        ("", "m{enter}"),
        ("--target 9", "rrrhv"),
    ];
    for (options, keys) in scripts {
        let driver = game(options).sized(100, 40).keys(keys).solved();
        let letters = driver
            .frame
            .content
            .iter()
            .filter(|cell| cell.symbol().starts_with(char::is_alphanumeric));
        for cell in letters {
            let (one, others) = match (cell.fg, cell.bg) {
                (Color::Reset, Color::Reset) => continue,
                // A usual dark background is #181818.
                (Color::Indexed(one), Color::Reset) => (luminance(one), vec![0.0091, 1.0]),
                (Color::Indexed(one), Color::Indexed(other)) => {
                    (luminance(one), vec![luminance(other)])
                }
                _ => panic!("{cell:?} depends on the theme"),
            };
            for other in others {
                assert!(
                    (one.max(other) + 0.05) / (one.min(other) + 0.05) >= 3.0,
                    "{cell:?}"
                );
            }
        }
    }
}

#[test]
fn a_win_in_hand_looks_like_no_other_moment_even_without_colour() {
    let driver = game("--target 9").keys("rr").lacks("★").keys("r");
    driver
        .shows("Ziggy can win!")
        .shows("─★─")
        .shows("Hold to win");
}

#[test]
fn a_menu_row_that_does_not_apply_is_left_out() {
    game("").keys("m").shows("Coach").lacks("speed");
    game("-b easy").keys("m").shows("Computer's speed");
}

//! Each form of a strategy file, as programs and people write it.

use pig_dice::{Rules, Tournament};

use super::parse;

const PLAIN: &str = "score,opponent,hold_at\n0,0,21\n0,1,22\n1,0,3\n1,1,4\n";
const REST: &str = "2+,*,20\n*,2+,20\n";
const THREE_LINES: &str = "score,opponent,hold_at\n71+,*,win\n*,71+,win\n0-70,0-70,21\n";

/// What a file says about the scores 0 and 1, by score and then by opponent.
fn corner(text: &str, target: u32) -> [u32; 4] {
    let table = parse(text, target)
        .unwrap_or_else(|why| panic!("{text}: {why}"))
        .table;
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(score, opponent)| table.hold_at(score, opponent))
}

/// A row for each pair below 30, of which the first four are those of [`PLAIN`].
fn pairs() -> String {
    let rest = (0..900).filter(|pair| pair / 30 > 1 || pair % 30 > 1);
    PLAIN.to_string()
        + &String::from_iter(rest.map(|pair| format!("{},{},20\n", pair / 30, pair % 30)))
}

/// The same as a grid.
fn grid(corner: &str) -> String {
    let mut text =
        corner.to_string() + &String::from_iter((0..30).map(|column| format!(",{column}")));
    for row in 0..30 {
        let start = ["21,22", "3,4", "20,20"][row.min(2)];
        text += &format!("\n{row},{start}{}", ",20".repeat(28));
    }
    text
}

fn each_row(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    let (heading, rows) = text.split_once('\n').unwrap();
    let rows = (1..)
        .zip(rows.lines())
        .map(|(number, row)| change(number, row) + "\n");
    format!("{heading}\n{}", String::from_iter(rows))
}

fn lined_up(text: &str) -> String {
    let line = |row: &str| String::from_iter(row.split(',').map(|cell| format!("{cell:>9}")));
    String::from_iter(text.lines().map(|row| line(row) + "\n"))
}

#[test]
fn a_table_is_read_however_it_was_written() {
    let (pairs, spaced) = (pairs(), pairs().replace(',', " "));
    for text in [
        pairs.clone(),
        spaced.clone(),
        pairs.replace(',', " , "),
        pairs.replace(',', "\t").replace('\n', "\r"),
        pairs.replace('\n', "\r\r\n"),
        pairs.replace('\n', ",\n,,,\n"),
        pairs.replace(',', ";").replace(";22\n", ";21,25\n"),
        pairs
            .replace(",21\n", ",21.000\n")
            .replace(",22\n", ",2.2e+01\n"),
        pairs.replace(
            "score,opponent,hold_at",
            "My score, opponent\n\n\"Score\",Opponent,Hold at",
        ),
        pairs.repeat(2),
        format!("{pairs}30,0,none\n0,99999999999,0\n# a remark\n"),
        format!("{PLAIN}{REST}"),
        format!(
            ",{}",
            each_row(&pairs, |number, row| format!("{number},{row}.0"))
        ),
        // numpy, R, and pandas with tabs and three decimals.
        format!("# {spaced}"),
        each_row(&spaced, |number, row| format!("\"{number}\" {row}")),
        each_row(&pairs, |number, row| format!("\"{number}\",{row}")),
        each_row(&pairs, |_, row| row.replace(',', ".000,") + ".000").replace(',', "\t"),
        // R's `write.table`, after a sort and with names for its rows.
        each_row(&spaced, |number, row| format!("{} {row}", 901 - number)),
        each_row(&pairs, |number, row| format!("\"{}\",{row}", 901 - number)),
        each_row(&pairs, |number, row| format!("\"r{number}\",{row}")).replace(',', ";"),
        // Lined up by pandas and R, with and without the numbers of the rows.
        lined_up(&pairs),
        lined_up(&format!("{PLAIN}{REST}")) + "# a remark\n",
        lined_up(&each_row(&pairs, |number, row| {
            format!("{},{row}", number - 1)
        })),
        lined_up(&grid("score")).replace('\n', " \r\n"),
        lined_up(&grid("opponent").replacen('\n', "\nscore\n", 1)),
        grid("score"),
        grid("Score").replace(',', ";").replace('\n', ";\r\n"),
        grid("opponent")
            .replacen("\n0,21,22", "\n0,21,3", 1)
            .replacen("\n1,3,4", "\n1,22,4", 1),
    ] {
        assert_eq!(corner(&text, 30), [21, 22, 3, 4], "{text}");
    }
}

#[test]
fn a_hold_can_be_a_fraction_or_the_win() {
    let text = PLAIN
        .replace("21", "24.75")
        .replace("22", "0")
        .replace(",3", ",WIN")
        .replace(",4\n", ",inf\n");
    assert_eq!(corner(&(text + REST), 30), [25, 1, 30, 30]);
    assert_eq!(
        corner(&(PLAIN.replace("21", &"9".repeat(30)) + REST), 30)[0],
        30
    );
}

#[test]
fn of_rules_the_first_that_fits_counts() {
    let file = parse(&THREE_LINES.replace("0-70,0-70", "0 – 70,*"), 100).unwrap();
    let holds =
        [(70, 70), (71, 0), (0, 99)].map(|(score, opponent)| file.table.hold_at(score, opponent));
    assert_eq!((holds, file.warnings.len()), ([21, 100, 100], 0));

    let file = parse("score,opponent,hold_at\n*,*,20\n71+,*,win\n", 100).unwrap();
    assert_eq!(file.table.hold_at(80, 0), 20);
    assert!(file.warnings[0].starts_with("line 3 is never used"));
}

#[test]
fn a_fault_is_named_with_its_line_or_its_pair() {
    for (old, new, words) in [
        (
            "22",
            "-22",
            "line 3: hold_at is \"-22\", and must be a number from 0, or win.",
        ),
        ("22", "nan", "line 3: hold_at is \"nan\""),
        ("22", "\x1b[2J", "line 3: hold_at is \"\\u{1b}[2J\""),
        (",22", "", "line 3: hold_at is \"\""),
        ("22", "22,5", "line 3: it has more cells"),
        ("22", "\"1,000\"", "line 3: hold_at is \"1,000\", which may"),
        ("1,0,3", "\n\n-1,0,3", "line 6: score is \"-1\""),
        ("1,0,3", "1,1-0,3", "line 4: opponent is \"1-0\""),
        ("1,0,3", "0.5,0,3", "line 4: score is \"0.5\""),
        (
            "1,0,3",
            "0,1,3",
            "line 4: score 0, opponent 1 has hold_at 3 here, and 22",
        ),
        ("1,0,3", "", "no row covers score 1, opponent 0."),
        (
            "hold_at",
            "hold_at,score",
            "line 1: two columns are called score",
        ),
        (
            "hold_at",
            "total",
            "line 1: the heading has no column hold_at",
        ),
        ("score,opponent,hold_at", "", "no heading"),
        (
            PLAIN,
            &grid(""),
            "line 1: this grid's corner is \"\", so it could be either way round. Put score",
        ),
        (PLAIN, &grid("i\\j"), "either way round"),
        (
            PLAIN,
            &grid("score")
                .replacen("3,4", "3,x", 2)
                .replacen("3,x", "3,4", 1),
            "line 3: in column 1, hold_at is \"x\"",
        ),
        (
            PLAIN,
            &grid("score").replacen(",5,", ",n/a,", 1),
            "heading has \"n/a\", which is no score",
        ),
        (PLAIN, "\n", "it is empty"),
        (
            PLAIN,
            &lined_up("score,opponent,hold_at,best\n\n*,*,,21"),
            "line 3: it has fewer cells",
        ),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = PLAIN.replace(old, new).replace('\n', line_end);
            let message = parse(&text, 2).unwrap_err().to_string();
            assert!(message.contains(words), "{text:?}: {message}");
        }
    }
}

#[test]
fn a_range_that_a_spreadsheet_took_for_a_date_is_named() {
    let fault = |cell: &str| {
        let text = format!("score,opponent,hold_at\n*,{cell},25\n*,*,20\n");
        parse(&text, 100).unwrap_err().to_string()
    };
    let dates = "10-Jan|Jan-70|01. Okt|10-févr.|1月10日|1/10|1/10/2026|10.01.26|2026-01-10|46032";
    for date in dates.split('|') {
        let words = format!("line 2: opponent is \"{date}\", which looks like a date");
        assert!(fault(date).starts_with(&words), "{}", fault(date));
        assert!(fault(date).contains("format the column as text"));
    }
    for other in ["0 to 70", "70-end", "10-1", "maybe"] {
        assert!(fault(other).contains("must be a score"), "{other}");
    }
}

/// This would take minutes if each rule went through every pair that it fits.
#[test]
fn rules_that_can_never_count_are_passed_over() {
    let rules = "*,1-998,20\n".repeat(4_999) + &"*,*,30\n".repeat(5_000);
    let file = parse(&format!("score,opponent,hold_at\n{rules}"), 1000).unwrap();
    let holds = [0, 1, 998, 999].map(|opponent| file.table.hold_at(500, opponent));
    assert_eq!(holds, [30, 20, 20, 30]);
    assert!(file.warnings[0].starts_with("line 3 is never used"));
}

/// Pastes the advice under the heading. Returns the file, and its chance against perfect play.
fn take_advice(text: &str, rules: Rules) -> (String, f64) {
    let mut tournament = Tournament::new(rules).unwrap();
    let file = parse(text, rules.target).unwrap();
    let advice = tournament.advise(&file.table).unwrap();
    let text = text.replacen(
        '\n',
        &format!("\n{}\n", file.heading.row(&advice, rules.target)),
        1,
    );
    for table in [file.table, parse(&text, rules.target).unwrap().table] {
        tournament.enter(|score, opponent| table.hold_at(score, opponent));
    }
    let ratings = tournament.rate();
    assert!(
        (ratings[1].against_perfect - ratings[0].against_perfect - advice.gain).abs() < 1e-12,
        "{text}"
    );
    (text, ratings[1].against_perfect)
}

#[test]
fn holding_at_20_passes_49_percent_within_ten_rows_on_advice_alone() {
    let (mut text, mut chance) = ("score,opponent,hold_at\n*,*,20\n".to_string(), 0.0);
    while chance <= 0.49 {
        (text, chance) = take_advice(&text, Rules::classic());
        assert!(text.lines().count() <= 1 + 10, "{text}");
    }
}

#[test]
fn advice_can_be_pasted_into_any_form_and_gains_what_it_says() {
    let mut rules = Rules::classic();
    rules.target = 30;
    for text in [
        pairs().replace(',', ";"),
        "name\thold_at\topponent\tscore\nall\t10\t*\t*\n".to_string(),
        each_row(&pairs().replace(',', " "), |number, row| {
            format!("{number} {row}")
        }),
        lined_up("score,opponent,hold_at,note\n*,*,10,all"),
        grid("opponent"),
    ] {
        take_advice(&text, rules);
    }
}

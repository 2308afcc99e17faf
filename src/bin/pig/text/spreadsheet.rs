//! CSV for a spreadsheet.

/// The rows under a heading, without the last line end.
pub fn csv(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(heading);
    for row in rows {
        let _ = writer.write_record(row);
    }
    let bytes = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_end().to_string()
}

/// A user's text as a cell that no spreadsheet takes for a formula. Some split a row at semicolons
/// too, so what follows one is guarded in the same way.
pub fn text_cell(text: &str) -> String {
    let guard = |part: &str| {
        let start = super::fold(part.trim_start_matches([' ', '"']));
        if start.starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.to_string()
        }
    };
    text.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text() {
        let names = ["=1+1", "＋1", "-x", "@a", "a;=1", "Ann, \"Jo\"", "Jo-Jo"];
        let rows = names.map(|name| vec![text_cell(name)]);
        assert_eq!(
            csv(&["name"], rows),
            "name\n'=1+1\n'＋1\n'-x\n'@a\na;'=1\n\"Ann, \"\"Jo\"\"\"\nJo-Jo"
        );
    }
}

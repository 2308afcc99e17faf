//! What a locale's name says about its encoding.

/// Whether a locale is UTF-8, if its name says. It is language_TERRITORY.ENCODING@modifier, and all
/// but the language may be missing.
pub fn names_utf8(locale: &str) -> Option<bool> {
    if locale.to_lowercase().replace('-', "").contains("utf8") {
        return Some(true);
    }
    (locale == "C" || locale == "POSIX" || locale.contains('.')).then_some(false)
}

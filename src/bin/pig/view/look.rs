//! What a terminal can show.

/// What a terminal can show, and whether things move on it.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub symbols: Symbols,
    pub colors: Colors,
    pub animate: bool,
}

/// The characters that can be drawn with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbols {
    Ascii,
    /// What every font of the Linux console has: lines, arrows and whole blocks.
    Console,
    Unicode,
}

/// How many colours there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    /// The first 16.
    Basic,
    /// 256 or more.
    Full,
}

/// What the environment says about a terminal, on this machine or a visitor's.
#[derive(Debug, Clone, Default)]
pub struct TerminalInfo {
    /// `TERM`.
    pub term: String,
    /// The first of `LC_ALL`, `LC_CTYPE` and `LANG` that is set.
    pub locale: String,
    pub is_utf8: bool,
    /// `COLORTERM` or `XTERM_VERSION` is set, or it is a Windows console.
    pub has_many_colors: bool,
    pub no_color: bool,
}

impl TerminalInfo {
    /// Whether it is one of DEC's, such as the VT100.
    pub fn is_vt(&self) -> bool {
        let model = self.term.strip_prefix("vt").unwrap_or_default();
        model.starts_with(char::is_numeric)
    }

    pub fn symbols(&self) -> Symbols {
        // In these languages GNU screen draws lines and blocks two columns wide.
        let is_east_asian = ["ja", "ko", "zh"]
            .iter()
            .any(|code| self.locale.starts_with(code));
        if !self.is_utf8 || (self.term.starts_with("screen") && is_east_asian) {
            Symbols::Ascii
        } else if self.term.contains("linux") {
            Symbols::Console
        } else {
            Symbols::Unicode
        }
    }

    /// The colours that it has, if it has any.
    pub fn colors(&self) -> Colors {
        let names = [
            "256",
            "direct",
            "alacritty",
            "foot",
            "ghostty",
            "kitty",
            "wezterm",
        ];
        // screen passes `COLORTERM` on from the terminal that it runs in.
        let is_passed_on = self.term.starts_with("screen");
        if names.iter().any(|name| self.term.contains(name))
            || (self.has_many_colors && !is_passed_on)
        {
            Colors::Full
        } else {
            Colors::Basic
        }
    }
}

impl Look {
    /// Without them, pictures are made of whole cells.
    pub fn has_half_blocks(self) -> bool {
        self.symbols == Symbols::Unicode
    }

    /// Whether pictures can be painted, with two pixels of any colour in a cell.
    pub fn has_pixels(self) -> bool {
        self.has_half_blocks() && self.colors != Colors::None
    }
}

//! A round of practice: a question, then what the answer was worth, and at the end what was learned.

use std::sync::Arc;
use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::frame::{self, PageFrame};
use super::{Response, Screen, usual_response};
use crate::practice::{Question, Round};
use crate::ui::keymap::{
    Binding, CHOOSE, CLOSE, DIGITS, KeyAction, Label, PRACTICE, QUIT, SIDEWAYS,
};
use crate::ui::widgets::Race;
use crate::ui::{Context, draw, theme};
use crate::view::wording::practice as words;
use crate::view::{Needs, Report, Request};

const SIZE: Size = Size::new(68, 19);
const WIN: &str = "win";
const MOST_TYPED: usize = 4;

/// A round that has been asked for, and how far this person has read.
pub struct PracticeScreen {
    report: Report,
    round: Option<Arc<Round>>,
    /// The question on show. It stays after its answer, until Enter.
    index: usize,
    typed: String,
}

impl PracticeScreen {
    pub fn new(report: Report) -> PracticeScreen {
        PracticeScreen {
            report,
            round: None,
            index: 0,
            typed: String::new(),
        }
    }

    /// The question, while it waits for its answer.
    fn open_question(&self) -> Option<(&Round, &Question)> {
        let round = self
            .round
            .as_deref()
            .filter(|round| round.answers.len() == self.index)?;
        Some((round, round.question()?))
    }

    fn go_on(&mut self) -> Response {
        let count = self.round.as_ref().map_or(0, |round| round.questions.len());
        match self.open_question() {
            Some(_) if self.typed.is_empty() => return how_to_answer(),
            None if self.index < count => {
                (self.index, self.typed) = (self.index + 1, String::new())
            }
            _ => return Response::Request(Request::Answer(self.typed.clone())),
        }
        Response::Nothing
    }
}

impl Screen for PracticeScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        [CHOOSE, DIGITS, SIDEWAYS, PRACTICE, CLOSE, QUIT].concat()
    }

    fn handle_action(&mut self, action: KeyAction, _: &Context) -> Response {
        if action == KeyAction::Choose && self.round.is_some() {
            return self.go_on();
        }
        let Some((round, question)) = self.open_question() else {
            return usual_response(action);
        };
        let (usual, to_win) = (round.solver.simple_rule().hold_near, round.to_win(question));
        let number = if self.typed == WIN {
            Some(to_win)
        } else {
            self.typed.parse().ok()
        };
        self.typed = match action {
            KeyAction::Digit(digit) if self.typed == WIN => digit.to_string(),
            KeyAction::Digit(_) if self.typed.len() >= MOST_TYPED => return Response::Nothing,
            KeyAction::Digit(digit) => format!("{}{digit}", self.typed),
            KeyAction::ForTheWin => WIN.to_string(),
            KeyAction::Next => number
                .map_or(usual, |number| number + 1)
                .min(to_win)
                .to_string(),
            KeyAction::Previous => number
                .map_or(usual, |number| number.max(2) - 1)
                .min(to_win)
                .to_string(),
            KeyAction::Remove if self.typed == WIN => String::new(),
            KeyAction::Remove => self.typed[..self.typed.len().saturating_sub(1)].to_string(),
            _ => return usual_response(action),
        };
        Response::Nothing
    }

    fn handle_text(&mut self, text: &str, _: &Context) -> Response {
        // W is enough, but the whole word may be typed.
        let is_rest_of_win = self.typed == WIN && WIN.contains(&text.to_lowercase());
        if is_rest_of_win || self.open_question().is_none() {
            return Response::Nothing;
        }
        // It stays in the field, so that 2.5 is refused and not taken for 25.
        if self.typed.len() + text.len() <= MOST_TYPED && text.chars().all(|c| c.is_ascii_graphic())
        {
            self.typed += text;
        }
        how_to_answer()
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs {
            report: Some(self.report.clone()),
            ..Needs::default()
        }
    }

    fn update(&mut self, context: &Context, _: Instant) {
        match context.view.page_of(&self.report) {
            Some(Ok(page)) => self.round = page.round().cloned(),
            Some(Err(_)) => self.round = None,
            None => {}
        }
        if let Some(round) = &self.round {
            self.index = self.index.min(round.answers.len());
        }
    }

    fn draw(&mut self, context: &Context, frame: &mut Frame) {
        let Some(round) = &self.round else {
            return super::page::draw_unready(&self.report, context, frame);
        };
        let room = frame::room(context, SIZE.width);
        let page = PageFrame {
            title: &match &round.options.name {
                Some(name) => format!("Practice: {}", crate::text::shorten(name, 20)),
                None => "Practice".to_string(),
            },
            size: Size::new(room.width, room.height.min(SIZE.height)),
            footer: round
                .warning
                .as_deref()
                .filter(|_| self.index == 0 || self.index == round.questions.len())
                .unwrap_or_default(),
            keys: self.key_bar(round),
        };
        let area = page.draw(context, frame);
        let [heading, body] = Layout::vertical([Length(1), Fill(1)])
            .spacing(u16::from(context.is_roomy()))
            .areas(area);
        self.draw_heading(round, heading, frame);
        match round.questions.get(self.index) {
            Some(question) => self.draw_question(round, question, body, context, frame),
            None => draw_summary(round, body, context, frame),
        }
    }
}

impl PracticeScreen {
    fn key_bar(&self, round: &Round) -> Vec<Label> {
        let mut keys = match self.open_question() {
            Some(_) => vec![
                KeyAction::Choose.label("answer"),
                KeyAction::ForTheWin.label("for the win"),
                KeyAction::Previous
                    .label_with(KeyAction::Next, "less, more")
                    .optional(),
            ],
            None if self.index < round.questions.len() => vec![KeyAction::Choose.label("go on")],
            None => vec![KeyAction::Choose.label("another round")],
        };
        keys.extend([
            KeyAction::Close.label("close"),
            KeyAction::Quit.label("quit").optional(),
        ]);
        keys
    }

    /// Which question it is, and a mark for each answer so far.
    fn draw_heading(&self, round: &Round, area: Rect, frame: &mut Frame) {
        let mut marks = Line::default();
        for index in draw::around(self.index, round.questions.len(), 10) {
            marks.push_span(match round.answers.get(index) {
                Some(answer) if answer.is_right() => Span::styled(" ★", theme::shape(theme::GOLD)),
                Some(_) => Span::styled(" x", theme::PIG),
                None => Span::styled(" ·", theme::QUIET),
            });
        }
        let [left, right] = Layout::horizontal([Fill(1), Length(draw::width(&marks))]).areas(area);
        let heading = match self.index < round.questions.len() {
            true => draw::fitting(&words::heading(round, self.index), left.width),
            false => "What you learned".to_string(),
        };
        draw::line(
            frame.buffer_mut(),
            left,
            Span::styled(heading, theme::QUIET),
        );
        draw::line(frame.buffer_mut(), right, marks);
    }

    fn draw_question(
        &self,
        round: &Round,
        question: &Question,
        area: Rect,
        context: &Context,
        frame: &mut Frame,
    ) {
        let (race_rows, gap) = if area.height >= 14 {
            (8, 1_u16)
        } else {
            (2, 0)
        };
        let [race, below] = Layout::vertical([Length(race_rows), Fill(1)])
            .spacing(gap)
            .areas(area);
        let aim = if self.typed == WIN {
            u32::MAX
        } else {
            self.typed.parse().unwrap_or(0)
        };
        frame.render_widget(
            Race {
                scores: question.scores(),
                aim,
                target: round.options.rules.target,
                look: context.look,
            },
            race,
        );

        let Some(answer) = round.answers.get(self.index) else {
            let rows =
                draw::wrapped(&words::question(question), area.width, theme::STRONG).len() as u16;
            let [asked, field] = Layout::vertical([Length(rows), Length(1)])
                .spacing(1)
                .areas(draw::centre(below, below.width, rows + 2));
            draw::notice(
                frame.buffer_mut(),
                asked,
                &words::question(question),
                theme::STRONG,
            );
            let label = if self.typed == WIN {
                "Roll for the "
            } else {
                "Hold at "
            };
            let typed = Span::styled(
                format!(" {:4}", self.typed),
                theme::label(theme::PLAYERS[0]),
            );
            let mut end = draw::centred(frame.buffer_mut(), field, vec![Span::raw(label), typed]);
            end.x = end.x.saturating_sub(4 - self.typed.len() as u16);
            return frame.set_cursor_position(end);
        };
        let feedback = words::feedback(round, question, answer);
        let style = if answer.is_right() {
            theme::STRONG
        } else {
            theme::PIG
        };
        let mut lines = draw::wrapped(&feedback[0], area.width, style);
        lines.extend(vec![Line::default(); gap.into()]);
        for sentence in &feedback[1..] {
            lines.extend(draw::wrapped(sentence, area.width, theme::PLAIN));
        }
        lines.extend(draw::wrapped(
            &words::right_answers(round, question, answer),
            area.width,
            theme::QUIET,
        ));
        let place = draw::centre(below, below.width, lines.len() as u16);
        frame.render_widget(Paragraph::new(lines).centered(), place);
        frame.set_cursor_position(place.as_position());
    }
}

/// A small window has as many of the sentences as fit.
fn draw_summary(round: &Round, area: Rect, context: &Context, frame: &mut Frame) {
    let mut lines = Vec::new();
    for sentence in words::summary(round) {
        let style = if lines.is_empty() {
            theme::STRONG
        } else {
            theme::PLAIN
        };
        let more = draw::wrapped(&sentence, area.width, style);
        if lines.len() + more.len() <= area.height.into() {
            lines.extend(more);
            lines.extend(context.is_roomy().then(Line::default));
        }
    }
    frame.render_widget(Paragraph::new(lines), area);
    frame.set_cursor_position(area.as_position());
}

fn how_to_answer() -> Response {
    Response::Error(format!(
        "Type a number, or {} for the win.",
        KeyAction::ForTheWin.key()
    ))
}

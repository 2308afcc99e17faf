//! The four ways in which a page is arranged, each with its key bar.

use std::cmp::Reverse;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::sheet::Sheet;
use super::{OpenPage, Position, table};
use crate::text;
use crate::ui::keymap::{self, KeyAction, Label, Scroll};
use crate::ui::screens::frame::{self, PageFrame};
use crate::ui::widgets::{Header, KeyBar, Pig, remark_lines};
use crate::ui::{Context, draw, theme};
use crate::view::Place::{BesideList, List};
use crate::view::{self, Block, Key, Offer, Tone};

const MASCOT_COLUMNS: u16 = 24;
/// The room for a row in a list of keys, before what is beside it.
const KEY_LIST_COLUMNS: u16 = 28;
const SIDEBAR_PAGE: Size = Size::new(70, 24);

pub fn draw(shown: OpenPage, position: &mut Position, context: &Context, frame: &mut Frame) {
    match shown.page.layout {
        view::Layout::Sheet(columns) => draw_sheet(shown, columns, position, context, frame),
        view::Layout::List(columns) => draw_list(shown, columns, position, context, frame),
        view::Layout::Welcome => draw_welcome(shown, position, context, frame),
        view::Layout::Sidebar => draw_sidebar(shown, position, context, frame),
    }
}

fn draw_sheet(
    shown: OpenPage,
    columns: u16,
    position: &Position,
    context: &Context,
    frame: &mut Frame,
) {
    let room = frame::room(context, columns);
    let sheet = Sheet::new(shown, room, context.look);
    let last_top = sheet.lines.len().saturating_sub(room.height.into());
    let top = position.top.min(last_top);

    let mut keys = Vec::new();
    match (top < last_top, sheet.rows.is_empty()) {
        (true, true) => keys.push(KeyAction::Scroll(Scroll::Down).label("more")),
        (true, false) => keys.push(keymap::scroll_label("more")),
        (false, true) if last_top == 0 => {}
        (false, true) => keys.push(keymap::scroll_label("scroll")),
        (false, false) => keys.push(keymap::scroll_label("move")),
    }
    keys.extend(row_keys(shown));
    let (enter, others) = enter_and_others(shown);
    keys.extend(keymap::in_key_bar(&enter));
    keys.extend(shown.can_close.then(|| KeyAction::Close.label("close")));
    keys.extend(keymap::in_key_bar(&others));
    keys.push(KeyAction::Quit.label("quit").optional());

    let height = sheet.lines.len().try_into().unwrap_or(u16::MAX);
    let page = PageFrame {
        title: &text::shorten(&shown.page.title, 32),
        size: Size::new(room.width, height),
        footer: &shown.page.footer,
        keys,
    };
    let area = page.draw(context, frame);
    frame.set_cursor_position(area.as_position());
    for (line, (row, words)) in (top..).zip(area.rows().zip(sheet.lines.into_iter().skip(top))) {
        frame.render_widget(words, row);
        if let Some(index) = sheet.rows.iter().position(|lines| lines.contains(&line)) {
            context.targets.add_row(
                row,
                &[KeyAction::Row(index), KeyAction::Choose],
                shown.rows()[index].id.clone(),
            );
            if Some(index) == shown.selected && line == sheet.rows[index].start {
                frame.set_cursor_position(row.as_position());
            }
        }
    }
}

fn draw_list(
    shown: OpenPage,
    columns: u16,
    position: &mut Position,
    context: &Context,
    frame: &mut Frame,
) {
    let mut room = frame::room(context, columns);
    let count = shown.rows().len();
    let noun = shown.page.table().map_or("", |table| table.noun);
    let mut footer = shown.page.footer.clone();
    if noun.is_empty() {
        room.height = room.height.min(count.clamp(8, 1000) as u16 + 2);
    } else if let Some(index) = shown.selected {
        footer = format!("{noun} {} of {count}. {footer}", index + 1);
    }

    let mut keys = row_keys(shown);
    if count > 0 {
        keys.push(keymap::scroll_label("move"));
    }
    keys.push(KeyAction::Close.label("close"));
    keys.extend(keymap::in_key_bar(shown.offers));
    keys.push(KeyAction::Quit.label("quit").optional());

    let page = PageFrame {
        title: &shown.page.title,
        size: room,
        footer: &draw::sentences(footer.trim(), room.width),
        keys,
    };
    let area = page.draw(context, frame);
    table::draw(shown, &mut position.list, area, context, frame);
}

fn draw_welcome(shown: OpenPage, position: &mut Position, context: &Context, frame: &mut Frame) {
    let stage = draw::centre(context.stage(), 110, u16::MAX);
    let brief = keys_in_brief(shown.offers, stage.width);
    let welcome_rows = if context.is_roomy() {
        9
    } else {
        brief.len() as u16
    };
    let rows = [Length(1), Length(welcome_rows), Fill(1), Length(1)];
    let [header, welcome, body, keys] = Layout::vertical(rows).areas(stage);
    frame.render_widget(
        Header::new(&shown.page.title, shown.page.aside.clone()),
        header,
    );
    KeyBar(host_page_keys(shown, context)).draw(keys, context, frame);
    frame.set_cursor_position(keys.as_position());

    let title = shown.page.table().map_or("", |table| table.title);
    let block = if context.is_roomy() {
        let columns = [Length(MASCOT_COLUMNS), Fill(1)];
        let [mascot, list] = Layout::horizontal(columns).areas(draw::centre(welcome, 80, 7));
        frame.render_widget(Pig::mascot(context.look), mascot);
        draw_key_list(shown.offers, list, context, frame);
        draw::panel(title)
    } else {
        for (bar, row) in brief.into_iter().zip(welcome.rows()) {
            bar.draw(row, context, frame);
        }
        draw::rule(title)
    };
    let inside = block.inner(body);
    frame.render_widget(block, body);
    let note = shown.row().map_or(&shown.page.footer, |row| &row.note);
    let inside = frame::draw_footer(note, 1, inside, context, frame);
    table::draw(shown, &mut position.list, inside, context, frame);
}

fn draw_sidebar(shown: OpenPage, position: &mut Position, context: &Context, frame: &mut Frame) {
    let most = frame::room(context, SIDEBAR_PAGE.width);
    let page = PageFrame {
        title: &shown.page.title,
        size: Size::new(most.width, most.height.min(SIDEBAR_PAGE.height)),
        footer: &shown.page.footer,
        keys: host_page_keys(shown, context),
    };
    let area = page.draw(context, frame);
    let mut remarks = Vec::new();
    for remark in context.view.shown_remarks() {
        remarks.extend(remark_lines(remark, area.width));
    }
    let remarks = remarks.split_off(remarks.len().saturating_sub(usize::from(area.height) / 4));

    if !context.is_roomy() {
        // Remarks take the place of all but the last paragraph, and so does the table if it has to.
        let mut above = remarks;
        let has_room = above.is_empty() && area.height > 6;
        above.extend(paragraphs(&shown.page.blocks, area.width, |tone| {
            tone == Tone::Plain || (has_room && tone != Tone::Quiet)
        }));
        above.retain(|line| line.width() > 0);
        let has_keys = shown
            .offers
            .iter()
            .any(|offer| matches!(offer.place, Some(List(_))));
        let rows = [Length(above.len() as u16), Fill(1), Length(has_keys.into())];
        let [top, list, keys] = Layout::vertical(rows).areas(area);
        frame.render_widget(Paragraph::new(above), top);
        if let Some(bar) = keys_in_brief(shown.offers, keys.width).into_iter().next() {
            bar.draw(keys, context, frame);
        }
        return table::draw(shown, &mut position.list, list, context, frame);
    }

    let above = paragraphs(&shown.page.blocks, area.width, |_| true);
    let rows = [
        Length(above.len() as u16),
        Fill(1),
        Length(remarks.len() as u16),
    ];
    let [top, middle, bottom] = Layout::vertical(rows).areas(area);
    frame.render_widget(Paragraph::new(above), top);
    frame.render_widget(Paragraph::new(remarks), bottom);

    let [left, right] = Layout::horizontal([Fill(1), Length(KEY_LIST_COLUMNS)])
        .spacing(2)
        .areas(middle);
    let panel = draw::panel(shown.page.table().map_or("", |table| table.title));
    table::draw(shown, &mut position.list, panel.inner(left), context, frame);
    frame.render_widget(panel, left);
    let [_, right] = Layout::vertical([Length(1), Fill(1)]).areas(right);
    draw_key_list(shown.offers, right, context, frame);
}

fn paragraphs(
    blocks: &[Block],
    columns: u16,
    is_wanted: impl Fn(Tone) -> bool,
) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(words, tone) | Block::ScreenOnly(words, tone) if is_wanted(*tone) => {
                lines.extend(draw::wrapped(words, columns, theme::tone(*tone)))
            }
            Block::Gap => lines.push(Line::default()),
            _ => {}
        }
    }
    lines
}

/// Every other row has an offer, and a click on the row presses its key.
fn draw_key_list(offers: &[Offer], area: Rect, context: &Context, frame: &mut Frame) {
    let listed = keymap::labels(offers, |place| matches!(place, List(_)));
    let width = listed
        .iter()
        .map(|label| text::width(&label.key))
        .max()
        .unwrap_or(0);
    let mut rows = area.rows().step_by(2);
    let mut beside = Rect::ZERO;
    for offer in offers {
        let Some(action) = offer.key.map(KeyAction::Offer) else {
            continue;
        };
        let aside = offer.aside.clone().unwrap_or_default();
        if let Some(BesideList(_)) = offer.place {
            KeyBar(vec![action.label(&aside)]).draw(beside, context, frame);
        } else if let (Some(List(_)), Some(label)) = (offer.place, &offer.label)
            && let Some(row) = rows.next()
        {
            context.targets.add(row, &[action]);
            let key = Span::styled(format!("{:>width$}  ", action.key()), theme::STRONG);
            draw::line(frame.buffer_mut(), row, vec![key, Span::raw(label.clone())]);
            beside = draw::skip(row, KEY_LIST_COLUMNS + 2);
            draw::line(
                frame.buffer_mut(),
                draw::skip(beside, 1),
                Span::styled(aside, theme::QUIET),
            );
        }
    }
}

/// The same list in a few rows of a small window. The longest come first, since that packs best.
fn keys_in_brief(offers: &[Offer], columns: u16) -> Vec<KeyBar> {
    let mut labels = keymap::labels(offers, |place| matches!(place, List(_) | BesideList(_)));
    // Enter is in the key bar.
    labels.retain(|label| label.actions != [KeyAction::Offer(Key::Enter)]);
    labels.sort_by_key(|label| Reverse(label.does.len()));
    let mut bars: Vec<KeyBar> = Vec::new();
    for label in labels {
        let fits = |bar: &&mut KeyBar| {
            KeyBar([&bar.0[..], std::slice::from_ref(&label)].concat()).width(3) <= columns.into()
        };
        match bars.iter_mut().find(fits) {
            Some(bar) => bar.0.push(label),
            None => bars.push(KeyBar(vec![label])),
        }
    }
    bars
}

/// What can be done with the selected row.
fn row_keys(shown: OpenPage) -> Vec<Label> {
    let mut keys = Vec::new();
    if let Some((_, verb)) = shown.row_choice() {
        keys.push(KeyAction::Choose.label(verb));
    }
    if let Some(row) = shown.row().filter(|row| !row.hides_offers) {
        let mut offers = shown.row_offers().to_vec();
        offers.retain(|offer| {
            shown
                .row_choice()
                .is_none_or(|(request, _)| offer.request.with(&row.id).as_ref() != Ok(request))
        });
        keys.extend(keymap::in_key_bar(&offers));
    }
    keys
}

/// The key bar starts with what Enter does.
fn enter_and_others(shown: OpenPage) -> (Vec<Offer>, Vec<Offer>) {
    let offers = shown.offers.iter().cloned();
    offers.partition(|offer| offer.key == Some(Key::Enter))
}

fn host_page_keys(shown: OpenPage, context: &Context) -> Vec<Label> {
    let (enter, others) = enter_and_others(shown);
    let mut keys = Vec::new();
    if shown.row_choice().is_none() {
        keys.extend(keymap::in_key_bar(&enter));
        if !context.is_roomy() {
            keys.extend(keymap::labels(&enter, |place| matches!(place, List(_))));
        }
    }
    keys.extend(row_keys(shown));
    if context.is_roomy()
        && let Some(arrows) = shown.page.table().and_then(|table| table.arrows)
    {
        keys.push(keymap::scroll_label(arrows).optional());
    }
    keys.extend(keymap::in_key_bar(&others));
    if !others
        .iter()
        .any(|offer| offer.request == view::Request::Menu)
    {
        keys.push(KeyAction::Menu.label("menu").optional());
    }
    keys.push(KeyAction::Help.label("help").optional());
    keys.push(KeyAction::Quit.label("quit"));
    keys
}

//! Draws a form: its fields scroll, while what to roll and any refusal stay in sight.

use ratatui::layout::{Position, Rect};

use super::choosing::held;
use super::enter::row_name;
use super::keys::PREFIX;
use super::{Form, Place, is_pooled, is_written};
use crate::engine::field::{Field, Kind};
use crate::engine::names;
use crate::engine::reading::is_yes;
use crate::engine::refusal::RefusalKind;
use crate::engine::shell::narration;
use crate::engine::spec::Frame;
use crate::engine::text::fold;
use crate::engine::view::{Align, Row, Tone};
use crate::layout::{self, Strip, text_width};
use crate::tui::canvas::{self, Canvas, Hint, Target, beside, cells, line, split, split_foot};
use crate::tui::input::Key;

/// From this width, the working stands beside the fields.
const WIDE: u16 = 78;
/// More choices than a pane can be counted on to show.
const LONG: usize = 24;
/// Nobody looks for a number among more choices than this, so they are listed by name alone.
const NUMBERED: usize = 60;

/// The lines of the fields.
#[derive(Default)]
struct Lines {
    strips: Vec<Strip>,
    /// Line, first cell, width and meaning of everything that can be clicked.
    targets: Vec<(usize, usize, usize, Target)>,
    /// The lines of the focused field.
    focus: (usize, usize),
    cursor: Option<(usize, usize)>,
}

impl Lines {
    /// Lays out labels in as few lines as hold them, each of them whole.
    fn flow(&mut self, indent: usize, room: usize, items: Vec<(Strip, Target)>) {
        let mut used = room;
        for (strip, target) in items {
            // What runs over is indented, and so needs two cells more.
            let hang = 2 * usize::from(indent + layout::width(&strip) > room);
            let mut wrapped = layout::wrap(&strip, room.saturating_sub(indent + hang).max(1));
            let width = wrapped.first().map_or(0, |first| layout::width(first));
            if used + width > room || wrapped.len() > 1 {
                self.strips.push(vec![layout::blank(indent)]);
                used = indent;
            }
            let (row, rest) = (self.strips.len() - 1, wrapped.split_off(wrapped.len().min(1)));
            self.targets.push((row, used, width, target));
            self.strips[row].extend(wrapped.concat().into_iter().chain([layout::blank(2)]));
            used = if rest.is_empty() { used + width + 2 } else { room };
            self.strips.extend(rest.into_iter().map(|more| [vec![layout::blank(indent + 2)], more].concat()));
        }
    }
}

impl Form {
    fn value(&self, field: &Field, place: Place) -> Strip {
        let word = self.word(place);
        let label = |word: &str| field.choice(word).map_or("?", |choice| &choice.label);
        let text = match field.kind {
            Kind::Flag => (if is_yes(&word) { "[x]" } else { "[ ]" }).to_owned(),
            _ if word.is_empty() && self.begins_prose('a') && field.is(narration::TEXT) => {
                return vec![Tone::Dim.span("start typing")];
            }
            _ if word.is_empty() => {
                return vec![Tone::Dim.span(if field.gloss.is_empty() || place.1 > 0 { "–" } else { "" })];
            }
            Kind::Amounts(_) => held(&word)
                .iter()
                .map(|(value, amount)| format!("{} {amount}", label(value)))
                .collect::<Vec<_>>()
                .join(", "),
            Kind::Dice(_) => word.replace(',', " "),
            _ => field.display(&word),
        };
        vec![Tone::Strong.span(text)]
    }

    fn choices(&self, field: &Field) -> Vec<(Strip, Target)> {
        if let Kind::Document(_) = field.kind {
            let idea = |(place, idea): (usize, &String)| {
                (
                    vec![Tone::Accent.span(place + 1), Tone::Plain.span(format!(" {idea}"))],
                    Target::Choice(place),
                )
            };
            return field.ideas.iter().enumerate().map(idea).collect();
        }
        let (choices, held) = (field.kind.choices(), held(&self.word(self.focus)));
        let meant = self.meant(choices);
        let one = |place: usize| {
            let chosen = held.iter().any(|(value, _)| choices[place].value.is_written(value));
            let sign = if meant == Some(place) {
                "›"
            } else if chosen {
                "•"
            } else {
                " "
            };
            let tone = if sign == " " { Tone::Plain } else { Tone::Strong };
            let number = (choices.len() <= NUMBERED).then(|| names::number(choices, place).to_string());
            let number = Tone::Accent.span(number.unwrap_or_default());
            (vec![number, tone.span(format!("{sign}{}", choices[place].label))], Target::Choice(place))
        };
        // A long list narrows to the names that the typed letters could begin.
        let typed = fold(&self.typing.text());
        let narrows = choices.len() > LONG && typed.starts_with(char::is_alphabetic);
        let fits = |place: &usize| {
            !narrows
                || meant == Some(*place)
                || fold(&choices[*place].label).split(' ').any(|word| word.starts_with(&typed))
        };
        (0..choices.len()).filter(fits).map(one).collect()
    }

    /// The field's hotkey, if pressing it would work now.
    fn hotkey(&self, field: &Field) -> Option<char> {
        let in_text = self.field().is_some_and(|field| is_written(&field.kind));
        field.hotkey.filter(|key| self.has_live_hotkeys() || !(key.is_alphabetic() || in_text))
    }

    fn lay_field(&self, lines: &mut Lines, field: &Field, place: Place, indent: usize, room: usize) {
        let focused = place == self.focus;
        let key =
            Tone::Accent.span(format!("{} ", self.hotkey(field).filter(|_| place.1 == 0).unwrap_or(' ')));
        let name = if place.1 == 0 || is_pooled(field) { row_name(field, place.1) } else { "" };
        let name = if is_pooled(field) { layout::short_name(name, indent.saturating_sub(3)) } else { name };
        let name = (if focused { Tone::Accent } else { Tone::Plain }).span(name);
        let mut label = vec![key.clone(), name.clone()];
        // A label too long for its column, such as a foe's name, stands above its value.
        if layout::width(&label) >= indent {
            lines.strips.extend(layout::hang(vec![key], &[name], room));
            label.clear();
        }
        let (label, first) = (layout::pad(&label, indent, Align::Left), lines.strips.len());
        let gloss = (place.1 == 0 && !field.gloss.is_empty()).then_some(field.gloss.as_str());
        let (mut value, mut inline) = (self.value(field, place), gloss);
        if focused && field.kind.choices().is_empty() && field.kind != Kind::Flag {
            let (typed, (row, column)) = self.typing.fold(room.saturating_sub(indent).max(1));
            lines.cursor = Some((first + row, indent + column));
            if typed.len() > 1 {
                let labels =
                    std::iter::once(label.clone()).chain(std::iter::repeat(vec![layout::blank(indent)]));
                lines.strips.extend(
                    labels.zip(typed).map(|(label, text)| [label, vec![Tone::Strong.span(text)]].concat()),
                );
                return;
            }
            value = vec![Tone::Strong.span(&typed[0])];
            if let Some(idea) = self.ghost(field) {
                value.push(Tone::Dim.span(match fold(idea).starts_with(&fold(&typed[0])) {
                    true => idea.chars().skip(typed[0].chars().count()).collect(),
                    false => format!("  → {idea}"),
                }));
                inline = None;
            }
        }
        let gap = if layout::width(&value) > 0 || focused { "  " } else { "" };
        value.extend(inline.map(|gloss| Tone::Dim.span(format!("{gap}{gloss}"))));
        let mut strips = layout::hang(label, &value, room);
        // The last field of a form that fills the screen pushes no other out of sight.
        let has_room =
            self.spec.frame == Frame::Screen && self.shown().last().is_some_and(|last| last.key == field.key);
        strips.truncate(if focused || has_room { usize::MAX } else { 3 });
        lines.strips.extend(strips);
    }

    fn lines(&self, room: usize) -> Lines {
        let (mut lines, mut folded) = (Lines::default(), Vec::new());
        let widest = self
            .shown()
            .filter(|field| !self.is_folded(field))
            .flat_map(|field| (0..field.pools.len().max(1)).map(|nth| text_width(row_name(field, nth))))
            .max();
        // A private form holds short numbers, and must fit beside a board.
        let most = if self.spec.is_private() { room.saturating_sub(7) } else { room / 2 };
        let indent = (widest.unwrap_or(0) + 3).min(most).max(3);
        if let Some(preview) = self.preview.as_ref().filter(|_| self.spec.is_prompt) {
            lines.strips = layout::wrap(&[Tone::Accent.span(&preview.ask)], room);
            if let Some(field) = self.field().filter(|field| !field.kind.choices().is_empty()) {
                lines.flow(0, room, self.choices(field));
                let chosen = field
                    .kind
                    .choices()
                    .iter()
                    .position(|choice| choice.value.is_written(&self.word(self.focus)));
                let row = chosen.and_then(|place| lines.targets.get(place)).map_or(0, |target| target.0);
                lines.focus = (row, row + 1);
                return lines;
            }
        }
        for (row, place) in self.places().into_iter().enumerate() {
            let Some(field) = self.find(place.0) else { continue };

            if self.is_folded(field) && place.1 == 0 {
                let name = Tone::Dim.span(format!(" {}", field.label.to_lowercase()));
                folded.push((
                    vec![self.hotkey(field).map_or(Tone::Dim.span('·'), |key| Tone::Accent.span(key)), name],
                    Target::Item(row),
                ));
            } else if self.is_in_sight(field, place.1) {
                let first = lines.strips.len();
                self.lay_field(&mut lines, field, place, indent, room);
                lines.targets.extend((first..lines.strips.len()).map(|at| (at, 0, room, Target::Item(row))));
                if place == self.focus {
                    lines.flow(2, room, self.choices(field));
                    lines.focus = (first, lines.strips.len());
                }
            }
        }
        if !self.takes_letters() || self.prefixed {
            lines.flow(0, room, folded);
        }
        lines
    }

    fn working(&self, room: usize) -> Vec<Strip> {
        let Some(preview) = &self.preview else { return Vec::new() };
        // What the preview foresaw is said once, when it has become the refusal.
        let refused = self.refusal.as_ref().filter(|_| self.refused).map(|refusal| &refusal.reason);
        let is_repeated =
            |row: &Row| matches!(row, Row::Text(spans) if spans.first().map(|span| &span.text) == refused);
        let rows = preview.rows.iter().chain(&preview.tables).chain(&preview.counsel.tables);
        let rows = rows.filter(|row| refused.is_none() || !is_repeated(row));
        layout::lay(&rows.cloned().collect::<Vec<Row>>(), room)
    }

    fn foot(&self, room: usize) -> Vec<Strip> {
        let mut rows = Vec::new();
        if let Some(preview) = &self.preview {
            rows.extend(
                (!preview.ask.is_empty() && !self.spec.is_prompt).then(|| Tone::Accent.row(&preview.ask)),
            );
            let rollers: Vec<_> = preview.rollers.iter().map(|roller| Tone::Accent.span(roller)).collect();
            rows.extend((!rollers.is_empty()).then_some(Row::List(rollers)));
            rows.extend(preview.odds.iter().chain(&preview.counsel.odds).cloned());
        }
        // A value that is still being typed is not wrong yet.
        let early = |field: Option<&str>, kind: RefusalKind| {
            kind == RefusalKind::Missing
                || (kind == RefusalKind::Input && field == Some(self.focus.0) && self.dice() != field)
        };
        if let Some(refusal) =
            self.refusal.as_ref().filter(|refusal| self.refused || !early(refusal.field, refusal.kind))
        {
            let overrule = if self.can_overrule() && self.refused { " ! overrules." } else { "" };
            rows.push(Tone::Bad.row(format!("{}{overrule}", refusal.reason)));
        }
        layout::lay(&rows, room)
    }

    /// What the focused field is for.
    pub fn help(&self) -> String {
        match self.field() {
            // A flag's help is a statement, which would be read as a fact.
            Some(field) if field.kind == Kind::Flag && !is_yes(&self.word(self.focus)) => {
                let first =
                    if self.shown().count() == 1 { format!("{} ", self.spec.help) } else { String::new() };
                format!("{first}If ticked: {}", field.help)
            }
            field => field.map_or(self.spec.help, |field| field.help).to_owned(),
        }
    }

    /// The height of a pane that would show everything.
    pub fn height(&self, area: Rect) -> u16 {
        let room = canvas::room(area);
        let working = self.working(room).len();
        cells(
            self.lines(room).strips.len()
                + working
                + working.min(usize::from(!self.spec.is_prompt))
                + self.foot(room).len()
                + 2,
        )
    }

    /// Draws the form in `area`, but puts stakes that do not fit there over `spare`.
    pub fn draw_spilling(&mut self, canvas: &mut Canvas, area: Rect, spare: Rect) {
        let spills = self.spec.has_stakes && self.height(area) > area.height + 1;
        let Some(preview) = self.preview.as_mut().filter(|_| spills) else {
            return self.draw(canvas, area);
        };
        let rows = std::mem::take(&mut preview.rows);
        canvas.clear(spare);
        let inner = canvas.pane(spare, "At stake", false);
        canvas.strips(inner, &layout::lay_within(&rows, inner.width.into(), inner.height.into()));
        self.draw(canvas, area);
        if let Some(preview) = &mut self.preview {
            preview.rows = rows;
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        canvas.clear(area);
        // A question's pane is only as high as its options are at the full width.
        let apart = area.width >= WIDE
            && !self.spec.is_prompt
            && self.preview.as_ref().is_some_and(|preview| !preview.rows.is_empty());
        let (left, right) = beside(area, if apart { (area.width * 11 / 20).min(70) } else { area.width });
        let inner = canvas.pane(left, &self.title, true);
        let (lines, foot) = (self.lines(inner.width.into()), self.foot(inner.width.into()));
        let (body, bottom) = split_foot(
            inner,
            cells(foot.len()).min(inner.height.saturating_sub(cells(lines.strips.len()).min(3))),
        );
        canvas.strips(bottom, &foot[foot.len() - usize::from(bottom.height)..]);
        let (fields, mut working) = split(body, cells(lines.strips.len()));
        if apart {
            working = canvas.pane(right, "", false);
        }
        let strips = self.working(working.width.into());
        if usize::from(working.height) > strips.len() && !apart {
            working = split(working, 1).1;
        }
        canvas.target(working, Target::Detail);
        if apart {
            canvas.scrolled(working, &strips, &mut self.top);
        } else {
            self.top = self.top.min(strips.len().saturating_sub(working.height.into()));
            canvas.strips(working, &strips[self.top..]);
            if strips.len() > self.top + usize::from(working.height) && !working.is_empty() {
                canvas.footnote(inner, "PgDn more");
            }
        }
        draw_lines(canvas, fields, &lines, inner);
    }

    pub fn hints(&self) -> Vec<Hint> {
        if !self.has_fields() {
            let done = self.spec.previewed.then(|| (Key::Enter, "done".to_owned()));
            return done.into_iter().chain([(Key::Esc, "close".to_owned())]).collect();
        }
        let kind = self.field().map_or(&Kind::Flag, |field| &field.kind);
        let (sheet, rolls) = (self.spec.frame == Frame::Sheet, self.dice().is_some());
        let done = self.enter_hint();
        let has_letters = self.shown().any(|field| field.hotkey.is_some_and(char::is_alphabetic));
        let many = self.shown().any(|field| field.subject && matches!(field.kind, Kind::Many(_)));
        let all = [
            (true, Key::Enter, done.as_str()),
            (sheet, Key::Ctrl('s'), "save"),
            (self.can_overrule() && (self.refused || !is_written(kind)), Key::Char('!'), "overrule"),
            (
                self.preview.as_ref().is_some_and(|preview| !preview.advice.is_empty()),
                Key::Ctrl('t'),
                "take advice",
            ),
            (self.field().is_some_and(|field| !field.ideas.is_empty()), Key::Ctrl('n'), "idea"),
            (*kind == Kind::Flag, Key::Char(' '), "yes/no"),
            (*kind == Kind::Text, Key::NewLine, "new line"),
            (many && !is_written(kind) && !self.joining, Key::Char(','), "another"),
            (matches!(kind, Kind::Many(_)), Key::Char('*'), "all"),
            (matches!(kind, Kind::Amounts(_)), Key::Backspace, "clear"),
            (has_letters && !self.has_live_hotkeys() && !self.takes_letters(), PREFIX, "letter keys"),
            (!sheet && done.starts_with("next:") && self.missing().is_none(), Key::Ctrl('s'), "done"),
            (true, Key::Down, "field"),
            (rolls || sheet, Key::Ctrl('x'), "start over"),
            (true, Key::Function(1), "rules"),
            (true, Key::Esc, "close"),
        ];
        all.into_iter().filter(|hint| hint.0).map(|(_, key, word)| (key, word.to_owned())).collect()
    }
}

fn draw_lines(canvas: &mut Canvas, area: Rect, lines: &Lines, pane: Rect) {
    let (total, height) = (lines.strips.len(), usize::from(area.height));
    let from =
        lines.cursor.map_or(lines.focus.0, |(row, _)| lines.focus.0.max((row + 1).saturating_sub(height)));
    let top = canvas::window(from, lines.focus.1, total, height);
    canvas.strips(area, &lines.strips[top..]);
    for (row, start, width, target) in lines.targets.iter().filter(|target| target.0 >= top) {
        canvas.target(beside(beside(line(area, row - top), cells(*start)).1, cells(*width)).0, *target);
    }
    if let Some(row) = lines.focus.0.checked_sub(top).filter(|row| *row < height) {
        canvas.strip(Rect { x: area.x - 1, width: 1, ..line(area, row) }, &[Tone::Accent.span("›")]);
    }
    canvas.cursor =
        lines.cursor.map(|(row, column)| Position::new(area.x + cells(column), area.y + cells(row - top)));
    if total > top + height {
        canvas.footnote(pane, &format!("↓ {} more", total - top - height));
    }
}

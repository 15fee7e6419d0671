//! The `:` line, with completion and history.

use ratatui::layout::Rect;

use super::canvas::{self, Canvas, Hint, cells, split_foot};
use super::input::Key;
use super::menu::Reply;
use super::shortcuts::SHORTCUTS;
use super::typing::Typing;
use crate::engine::call::{Call, split_verb};
use crate::engine::command::Spec;
use crate::engine::field::{Field, Kind};
use crate::engine::history::Audience;
use crate::engine::lexer::{is_quote, quote};
use crate::engine::reading::Source;
use crate::engine::text::fold;
use crate::engine::view::{Align, Tone};
use crate::layout::{self, text_width};
use crate::session::Session;
use crate::store::library;

const LISTED: usize = 7;

/// The whole line as it would become, the word that is offered, and what that means.
type Completion = (String, String, String);

#[derive(Default)]
pub struct Prompt {
    typing: Typing,
    completions: Vec<Completion>,
    /// The completion that Tab last took.
    taken: Option<usize>,
    /// How far back in the history the line is from, and what had been typed before.
    recalled: (usize, String),
    usage: String,
    /// The verb of a secret command that is being typed while veiled. The rest is not shown.
    masked: Option<&'static str>,
}

fn starts(text: &str, typed: &str) -> bool {
    let (text, typed) = (fold(text), fold(typed.trim_start_matches(is_quote)));
    text.starts_with(&typed) || text.split(' ').any(|word| word.starts_with(&typed))
}

/// Where the last word begins. Spaces inside quotes do not end a word.
fn last_word(line: &str) -> usize {
    let mut quoted = false;
    let ends = line.char_indices().filter(|(_, c)| {
        quoted ^= is_quote(*c);
        *c == ' ' && !quoted
    });
    ends.last().map_or(0, |(at, _)| at + 1)
}

fn values(field: &Field, head: &str, typed: &str) -> Vec<Completion> {
    let listed = matches!(field.kind, Kind::Many(_) | Kind::Amounts(_)) && !typed.starts_with(is_quote);
    let (earlier, typed) = typed.split_at(typed.rfind(',').filter(|_| listed).map_or(0, |at| at + 1));
    let choices = field
        .kind
        .choices()
        .iter()
        .map(|choice| if choice.value.starts_with('#') { &choice.label } else { &choice.value });
    let offered = choices.chain(&field.ideas).filter(|value| starts(value, typed));
    offered
        .map(|value| {
            (format!("{head}{}", quote(&format!("{earlier}{value}"))), value.clone(), field.label.clone())
        })
        .collect()
}

fn words(line: &str, spec: &Spec, session: &Session, audience: Audience) -> (Vec<Completion>, String) {
    let (head, typed) = line.split_at(last_word(line));
    let call = session.parse(head, audience).ok().flatten().unwrap_or_else(|| Call::new(spec.name));
    let mut fields = session.campaign().read(&call, Source::Line, audience).fields;
    for field in &mut fields {
        if let Kind::Document(shelf) = field.kind {
            field.ideas = library::names(&session.saves, session.campaign().world(audience).about(), shelf);
        }
    }
    let mut open = fields.iter().filter(|field| field.repeats || call.get(field.key).is_none());
    let subject = open.clone().find(|field| field.subject);
    let found = match typed.split_once('=') {
        _ if fields.iter().any(|field| field.verbatim) => Vec::new(),
        Some((key, value)) => open
            .find(|field| field.key == key)
            .map_or_else(Vec::new, |field| values(field, &format!("{head}{key}="), value)),
        None => {
            let keys = open.filter(|field| !field.subject && field.key.starts_with(typed)).map(|field| {
                let word = format!("{}{}", field.key, if field.kind == Kind::Flag { "" } else { "=" });
                (format!("{head}{word}"), word, field.help.to_owned())
            });
            let keys = keys
                .filter(|_| !subject.is_some_and(|subject| subject.required && subject.default.is_empty()));
            subject
                .map_or_else(Vec::new, |subject| values(subject, head, typed))
                .into_iter()
                .chain(keys)
                .collect()
        }
    };
    (found, super::manual::usage(spec, &fields))
}

impl Prompt {
    pub fn new(session: &Session, audience: Audience) -> Self {
        let mut prompt = Self::default();
        prompt.complete(session, audience);
        prompt
    }

    pub fn is_masked(&self) -> bool {
        self.masked.is_some()
    }

    fn complete(&mut self, session: &Session, audience: Audience) {
        let (line, specs) = (self.typing.text(), session.campaign().specs());
        let line = line.trim_start();
        let spec = split_verb(line, &specs)
            .ok()
            .map(|(spec, _)| spec)
            .filter(|spec| line.chars().count() > spec.name.len());
        let verbs = specs
            .iter()
            .map(|spec| (spec.name, spec.help))
            .chain(SHORTCUTS.iter().map(|one| (one.name, one.help)));
        let verbs = verbs.filter(|(name, _)| name.starts_with(&line.to_lowercase()));
        self.completions =
            verbs.map(|(name, help)| (format!("{name} "), name.to_owned(), help.to_owned())).collect();
        self.masked = spec.filter(|spec| spec.is_kept_from(audience)).map(|spec| spec.name);
        (self.taken, self.usage) = (None, String::new());
        if let Some(spec) = spec.filter(|_| self.masked.is_none()) {
            let (found, usage) = words(line, spec, session, audience);
            self.completions.extend(found);
            self.usage = usage;
        }
    }

    pub fn paste(&mut self, text: &str, session: &Session, audience: Audience) {
        self.typing.paste_line(text);
        self.complete(session, audience);
    }

    fn take(&mut self, by: isize) {
        let place =
            self.taken.map_or(by.min(0), |at| at as isize + by).rem_euclid(self.completions.len() as isize)
                as usize;
        (self.typing, self.taken) = (Typing::of(&self.completions[place].0), Some(place));
    }

    fn recall(&mut self, by: isize, history: &[String]) {
        if self.recalled.0 == 0 {
            self.recalled.1 = self.typing.text();
        }
        self.recalled.0 = self.recalled.0.saturating_add_signed(by).min(history.len());
        self.typing = Typing::of(history.get(history.len() - self.recalled.0).unwrap_or(&self.recalled.1));
    }

    pub fn press(
        &mut self,
        key: Key,
        history: &[String],
        session: &Session,
        audience: Audience,
    ) -> Reply<String> {
        match key {
            Key::Esc => return Reply::Close,
            Key::Backspace if self.typing.is_empty() => return Reply::Close,
            Key::Enter => return Reply::Pick(self.typing.text()),
            Key::Tab | Key::BackTab if !self.completions.is_empty() => {
                self.take(if key == Key::Tab { 1 } else { -1 });
                if self.completions.len() > 1 {
                    return Reply::Stay;
                }
            }
            Key::Up => self.recall(1, history),
            Key::Down => self.recall(-1, history),
            _ => _ = self.typing.press(key),
        }
        self.complete(session, audience);
        Reply::Stay
    }

    pub fn hints() -> Vec<Hint> {
        canvas::hints([
            (Key::Enter, "run"),
            (Key::Tab, "complete"),
            (Key::Up, "history"),
            (Key::Esc, "cancel"),
        ])
    }

    /// Draws the line in `own`, and the completions at the foot of `above`.
    pub fn draw(&self, canvas: &mut Canvas, above: Rect, own: Rect) {
        let room = canvas::room(above);
        let top =
            canvas::window(self.taken.unwrap_or(0), self.taken.unwrap_or(0), self.completions.len(), LISTED);
        let listed = &self.completions[top..self.completions.len().min(top + LISTED)];
        let widest = listed.iter().map(|(_, word, _)| text_width(word) + 2).max().unwrap_or(0).min(room);
        if !listed.is_empty() || !self.usage.is_empty() {
            let area = split_foot(above, cells(listed.len() + 2)).1;
            canvas.clear(area);
            let inner = canvas.pane(area, &self.usage, false);
            for (row, (place, (_, word, meaning))) in inner.rows().zip((top..).zip(listed)) {
                let word = layout::pad(&[Tone::Strong.span(word)], widest, Align::Left);
                canvas.strip(row, &layout::fit(&[word, vec![Tone::Dim.span(meaning)]].concat(), room));
                if self.taken == Some(place) {
                    canvas.select(row);
                }
            }
            if self.completions.len() > top + LISTED {
                canvas.footnote(inner, &format!("↓ {} more", self.completions.len() - top - LISTED));
            }
        }
        match self.masked {
            Some(verb) => Typing::of(&format!("{verb} (hidden while veiled) ")).draw(canvas, own, " :"),
            None => self.typing.draw(canvas, own, " :"),
        }
    }
}

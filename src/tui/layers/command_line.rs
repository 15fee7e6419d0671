//! The `:` line, with completion and history.

use super::{Areas, Context, Layer, Outcome, Request};
use crate::engine::audience::Audience;
use crate::engine::call::{Call, split_verb};
use crate::engine::field::{Field, Kind};
use crate::engine::lexer::{is_quote, quote};
use crate::engine::reading::Source;
use crate::engine::spec::Spec;
use crate::engine::text::fold;
use crate::engine::view::{Align, Tone};
use crate::host::Host;
use crate::layout::{self, text_width};
use crate::tui::canvas::{self, Canvas, Hint, cells, split_foot};
use crate::tui::cursors::Cursors;
use crate::tui::input::Key;
use crate::tui::manual;
use crate::tui::shortcuts::SHORTCUTS;
use crate::tui::typing::Typing;

const LISTED: usize = 7;

struct Completion {
    /// The whole line as it would become.
    line: String,
    word: String,
    meaning: String,
}

#[derive(Default)]
pub struct CommandLine {
    typing: Typing,
    completions: Vec<Completion>,
    /// The completion that Tab last took.
    taken: Option<usize>,
    /// Earlier lines, the newest last.
    history: Vec<String>,
    /// How far back in the history the line is from.
    recalled: usize,
    /// What had been typed before a line was recalled.
    unsent: String,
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
    let choices = field.kind.choices().iter().map(|choice| choice.value.as_word().unwrap_or(&choice.label));
    let offered = choices.chain(field.ideas.iter().map(String::as_str)).filter(|value| starts(value, typed));
    offered
        .map(|value| Completion {
            line: format!("{head}{}", quote(&format!("{earlier}{value}"))),
            word: value.to_owned(),
            meaning: field.label.to_string(),
        })
        .collect()
}

fn words(line: &str, spec: &Spec, host: &Host, audience: Audience) -> (Vec<Completion>, String) {
    let (head, typed) = line.split_at(last_word(line));
    let call = host.parse(head, audience).ok().flatten().unwrap_or_else(|| Call::named(spec.name));
    let mut fields = host.campaign().read(&call, Source::Line, audience).fields;
    host.suggest_documents(&mut fields, audience);
    host.suggest_notes(&call, audience, &mut fields);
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
                Completion { line: format!("{head}{word}"), word, meaning: field.help.to_owned() }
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
    (found, manual::usage(spec, &fields))
}

impl CommandLine {
    pub fn new(history: Vec<String>, context: Context) -> Self {
        let mut line = Self { history, ..Self::default() };
        line.complete(context);
        line
    }

    fn complete(&mut self, Context { host, audience, .. }: Context) {
        let (line, specs) = (self.typing.text(), host.campaign().specs());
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
        self.completions = verbs
            .map(|(name, help)| Completion {
                line: format!("{name} "),
                word: name.to_owned(),
                meaning: help.to_owned(),
            })
            .collect();
        self.masked = spec.filter(|spec| spec.is_kept_from(audience)).map(|spec| spec.name);
        (self.taken, self.usage) = (None, String::new());
        if let Some(spec) = spec.filter(|_| self.masked.is_none()) {
            let (found, usage) = words(line, spec, host, audience);
            self.completions.extend(found);
            self.usage = usage;
        }
    }

    fn take(&mut self, by: isize) {
        let place =
            self.taken.map_or(by.min(0), |at| at as isize + by).rem_euclid(self.completions.len() as isize)
                as usize;
        (self.typing, self.taken) = (Typing::of(&self.completions[place].line), Some(place));
    }

    fn recall(&mut self, by: isize) {
        let history = &self.history;
        if self.recalled == 0 {
            self.unsent = self.typing.text();
        }
        self.recalled = self.recalled.saturating_add_signed(by).min(history.len());
        self.typing = Typing::of(history.get(history.len() - self.recalled).unwrap_or(&self.unsent));
    }
}

impl Layer for CommandLine {
    fn press(&mut self, key: Key, context: Context, _: &mut Cursors) -> Outcome {
        match key {
            Key::Esc => return Outcome::Close,
            Key::Backspace if self.typing.is_empty() => return Outcome::Close,
            Key::Enter => {
                return Outcome::Finish(Request::RunLine {
                    line: self.typing.text(),
                    masked: self.masked.is_some(),
                });
            }
            Key::Tab | Key::BackTab if !self.completions.is_empty() => {
                self.take(if key == Key::Tab { 1 } else { -1 });
                if self.completions.len() > 1 {
                    return Outcome::Stay;
                }
            }
            Key::Up => self.recall(1),
            Key::Down => self.recall(-1),
            _ => _ = self.typing.press(key),
        }
        self.complete(context);
        Outcome::Stay
    }

    fn paste(&mut self, text: &str, context: Context, _: &mut Cursors) -> Outcome {
        self.typing.paste_line(text);
        self.complete(context);
        Outcome::Stay
    }

    fn takes_foot(&self) -> bool {
        true
    }

    fn hints(&self) -> Vec<Hint> {
        canvas::hints([
            (Key::Enter, "run"),
            (Key::Tab, "complete"),
            (Key::Up, "history"),
            (Key::Esc, "cancel"),
        ])
    }

    /// The completions stand just above the line.
    fn draw(
        &mut self,
        canvas: &mut Canvas,
        Areas { body: above, foot: own }: Areas,
        _: Context,
        _: &mut Cursors,
    ) {
        let room = canvas::room(above);
        let top =
            canvas::window(self.taken.unwrap_or(0), self.taken.unwrap_or(0), self.completions.len(), LISTED);
        let listed = &self.completions[top..self.completions.len().min(top + LISTED)];
        let widest = listed.iter().map(|one| text_width(&one.word) + 2).max().unwrap_or(0).min(room);
        if !listed.is_empty() || !self.usage.is_empty() {
            let area = split_foot(above, cells(listed.len() + 2)).1;
            canvas.clear(area);
            let inner = canvas.pane(area, &self.usage, false);
            for (row, (place, Completion { word, meaning, .. })) in inner.rows().zip((top..).zip(listed)) {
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

//! The form of any command, built from its fields. It holds words, as a command line does, and reads them
//! again after every key.

mod choosing;
mod enter;
mod figures;
mod keys;
mod prompt;
mod rows;
mod view;
mod writing;

use super::typing::Typing;
use crate::engine::audience::Audience;
use crate::engine::blanks;
use crate::engine::call::Call;
use crate::engine::field::{Field, Kind};
use crate::engine::id::Id;
use crate::engine::reading::{Reading, Source};
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::engine::spec::{Frame, Spec};
use crate::engine::view::{Preview, Row, Tone};
use crate::host::Host;

/// A field's key, and which of its values.
type Place = (&'static str, usize);

pub enum Reply {
    Stay,
    Close,
    Submit(Call),
    /// The key means nothing here.
    Pass,
}

#[derive(Clone)]
pub struct Form {
    pub spec: Spec,
    pub preview: Option<Preview>,
    /// The command's, in the table's words.
    title: String,
    audience: Audience,
    call: Call,
    /// The words that it was opened with.
    given: Call,
    reading: Reading,
    refusal: Option<Refusal>,
    /// The refusal answers an Enter, and is not only foreseen.
    refused: bool,
    focus: Place,
    /// Where a hotkey jumped from.
    home: Option<Place>,
    /// The focused word, or the start of a choice's name.
    typing: Typing,
    /// Nothing has been typed since the focus came, so a digit replaces the number.
    fresh: bool,
    /// The GM took the focus there, so letters spell one of its choices.
    visited: bool,
    /// The words as they were before a choice's name was begun.
    unspelt: Option<Call>,
    /// The next letter is a hotkey, whatever else it might be.
    prefixed: bool,
    /// The field that was filled by `*`.
    all: Option<&'static str>,
    /// The next choice is added to those already made.
    joining: bool,
    /// Some text was typed, which Esc must not throw away.
    written: bool,
    /// It is a draft taken up again, and not yet changed.
    resumed: bool,
    /// A choice has just been made.
    picked: bool,
    /// Lines of the preview scrolled past.
    top: usize,
}

fn is_written(kind: &Kind) -> bool {
    kind.is_text() || *kind == Kind::Rated
}

fn is_dice(kind: &Kind) -> bool {
    matches!(kind, Kind::Dice(_) | Kind::FreeDice)
}

/// Whether its one word is several people's dice, which have a row each.
fn is_pooled(field: &Field) -> bool {
    field.pools.len() > 1
}

fn has_rows(field: &Field) -> bool {
    field.repeats && !matches!(field.kind, Kind::Amounts(_))
}

impl Form {
    pub fn new(spec: Spec, call: Call, host: &Host, audience: Audience) -> Self {
        let mut form = Self {
            spec,
            preview: None,
            title: host.campaign().world(audience).worded(spec.title),
            audience,
            given: call.clone(),
            call,
            reading: Reading::default(),
            refusal: None,
            refused: false,
            focus: ("", 0),
            home: None,
            typing: Typing::default(),
            fresh: true,
            visited: false,
            unspelt: None,
            prefixed: false,
            all: None,
            joining: false,
            written: false,
            resumed: false,
            picked: false,
            top: 0,
        };
        form.read(host);
        for field in form.reading.fields.iter().filter(|field| !field.kind.choices().is_empty()) {
            if form.call.get(field.key).is_some() && form.reading.call.get(field.key).is_some() {
                form.call.set(field.key, form.reading.call.all(field.key));
            }
        }
        let unsaid = |field: &&Field| form.call.get(field.key).is_none() && !field.extra;
        let is_foregone = |field: &Field| field.kind.choices().len() == 1 && !field.default.is_empty();
        let unsaid = |field: &&Field| unsaid(field) && !is_foregone(field);
        let subject = form.shown().filter(unsaid).find(|field| field.subject).map(|field| field.key);
        let first = form.shown().find(unsaid).or(form.shown().next()).map(|field| field.key);
        form.go((subject.or(form.missing()).or(form.dice()).or(first).unwrap_or(""), 0));
        form
    }

    /// The same form for another audience, or after the campaign has changed under it.
    pub fn reopen(&mut self, host: &Host, audience: Audience) {
        (self.audience, self.refused) =
            (if self.spec.is_private() { self.audience } else { audience }, false);
        self.read(host);
    }

    /// Comes back to a draft at its first subject, so that the keys for a new one mean what they always do.
    pub fn resume(&mut self, host: &Host, audience: Audience) {
        self.reopen(host, audience);
        let first = self
            .shown()
            .find(|field| field.subject && !field.kind.choices().is_empty())
            .map(|field| (field.key, 0));
        let first = first.filter(|_| self.spec.frame != Frame::Sheet);
        self.resumed = first.is_some();
        self.go(first.unwrap_or(self.focus));
    }

    /// The character or thing that the form is about, once it is chosen.
    pub fn subject(&self) -> Option<Id> {
        self.subjects().last().copied()
    }

    /// All of them, where it may be about several.
    pub fn subjects(&self) -> Vec<Id> {
        let field = self.shown().find(|field| field.subject);
        field.map(|field| self.reading.args.ids(field.key)).unwrap_or_default()
    }

    /// The words as they have been typed.
    pub fn call(&self) -> &Call {
        &self.call
    }

    /// Takes its words for typed ones, which Esc must not throw away.
    pub fn mark_written(&mut self) {
        self.written = true;
    }

    /// Reads its words again, now that more is known about them.
    pub fn reread(&mut self, host: &Host) {
        let before = self.word(self.focus);
        self.read(host);
        if self.word(self.focus) != before {
            self.go(self.focus);
        }
    }

    /// Shows the part of a slow preview that is quickly had.
    pub fn await_preview(&mut self, host: &Host) {
        self.preview = Some(match host.campaign().dry_run(&self.reading, self.audience).0 {
            Some(mut preview) => {
                preview.rows.extend([Row::Gap, Tone::Dim.row("Working out what changes…")]);
                preview
            }
            None => Preview { ask: "Working out the chances…".to_owned(), ..Preview::default() },
        });
    }

    /// Whether it is a form at all: a command without fields acts at once.
    pub fn has_fields(&self) -> bool {
        self.shown().next().is_some()
    }

    pub fn is_blank(&self) -> bool {
        self.call.words.is_empty()
    }

    pub fn is_worth_keeping(&self) -> bool {
        self.written || (self.spec.frame == Frame::Sheet && !self.is_blank())
    }

    /// Whether every word of `call` is in this form already.
    pub fn answers(&self, call: &Call) -> bool {
        call.words.iter().all(|word| self.call.words.contains(word))
    }

    /// Whether it was opened with `call`, and nothing has been typed into it.
    pub fn is_untouched(&self, call: &Call) -> bool {
        let is_given = |(key, _): &(String, String)| {
            self.given.get(key).is_some() || Some(key.as_str()) == self.spec.brisk
        };
        let is_same = |(key, word): &(String, String)| self.given.get(key) == Some(word);
        self.given.verb == call.verb
            && !self.written
            && call.words.iter().all(is_same)
            && self.call.words.iter().all(is_given)
    }

    /// Puts in the words that a player has offered. The cursor stays where it is.
    pub fn add(&mut self, words: &Call, host: &Host) {
        self.call = blanks::merged(&self.call, words, &self.reading.fields);
        self.read(host);
        if words.get(self.focus.0).is_some() {
            self.go(self.focus);
        }
    }

    /// Submits it as it stands, or else goes to what is wrong.
    pub fn complete(&mut self, host: &Host) -> Reply {
        self.missing().into_iter().for_each(|key| self.go((key, 0)));
        self.take_noted(host);
        self.submit(false)
    }

    /// Says whether nothing is left to do but throw the dice. If something is, it goes there.
    pub fn finish(&mut self, host: &Host) -> bool {
        let is_whole = matches!(self.complete(host), Reply::Submit(_));
        self.refused |= is_whole && self.refusal.is_some();
        is_whole && self.refusal.is_none()
    }

    /// The key of the focused field.
    pub fn focused(&self) -> &'static str {
        self.focus.0
    }

    pub fn topic(&self) -> &'static str {
        self.field().and_then(|field| field.topic).unwrap_or(self.spec.topic)
    }

    /// Shows why the submitted call was refused, at the field to correct.
    pub fn refuse(&mut self, refusal: Refusal, host: &Host) {
        if let Some(flag) = refusal.announces {
            self.call.set(flag, vec!["yes".to_owned()]);
            self.read(host);
        }
        if let Some(key) = refusal.field.filter(|key| *key != self.focus.0 && self.find(key).is_some()) {
            self.go((key, 0));
        }
        (self.refusal, self.refused) = (Some(refusal), true);
    }

    fn read(&mut self, host: &Host) {
        let campaign = host.campaign();
        let documented = host
            .with_foe(&self.call, self.audience)
            .and_then(|call| host.with_documents(&call, self.audience));
        self.reading = campaign.read(documented.as_ref().unwrap_or(&self.call), Source::Form, self.audience);
        host.suggest_documents(&mut self.reading.fields, self.audience);
        host.suggest_notes(&self.call, self.audience, &mut self.reading.fields);
        let (preview, refusal) = campaign.dry_run(&self.reading, self.audience);
        self.refusal = documented.err().or(refusal);
        if !self.spec.slow {
            self.preview = preview;
        }
        if self.field().is_none() {
            self.go(self.places().first().copied().unwrap_or(("", 0)));
        }
    }

    fn shown(&self) -> impl Iterator<Item = &Field> {
        // The player of a private form was settled at the curtain.
        self.reading
            .fields
            .iter()
            .skip(usize::from(self.spec.is_private()))
            .filter(|field| field.shown && !field.carried)
    }

    fn find(&self, key: &str) -> Option<&Field> {
        self.shown().find(|field| field.key == key)
    }

    fn field(&self) -> Option<&Field> {
        self.find(self.focus.0)
    }

    fn missing(&self) -> Option<&'static str> {
        self.shown()
            .find(|field| field.required && self.words(field).iter().all(String::is_empty))
            .map(|field| field.key)
    }

    fn dice(&self) -> Option<&'static str> {
        self.shown().find(|field| is_dice(&field.kind)).map(|field| field.key)
    }

    fn can_overrule(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.kind == RefusalKind::Rule)
    }

    fn write(&mut self, (key, nth): Place, word: String, host: &Host) {
        let Some(field) = self.find(key) else { return };
        let mut words = self.words(field);
        // A draft given to somebody else is a new roll, to which only its texts and the obstacle carry over.
        let first = self.shown().find(|field| field.subject).is_some_and(|field| field.key == key);
        let handed_over = self.resumed && first && !self.word((key, nth)).starts_with(&word);
        words.resize(words.len().max(nth + 1), String::new());
        words[nth] = word;
        if is_pooled(field) {
            words.resize(field.pools.len(), String::new());
            words = vec![if words.concat().is_empty() { String::new() } else { words.join("/") }];
        }
        let rivals = self.shown().filter(|other| other.rival == Some(key) || field.rival == Some(other.key));
        for rival in rivals.map(|rival| rival.key).collect::<Vec<_>>() {
            self.call.remove(rival);
        }
        if handed_over {
            let fields = &self.reading.fields;
            let is_text = |key: &str| fields.iter().any(|field| field.key == key && is_written(&field.kind));
            self.call.words.retain(|word| is_text(&word.0) || self.given.words.contains(word));
        }
        self.call.set(key, words);
        self.all.take_if(|all| *all == key);
        (self.refused, self.resumed) = (false, false);
        self.read(host);
    }

    /// The call to carry out. It leaves out the defaults, which the campaign fills in from the whole state: while
    /// veiled, the form's own may lack what a secret would give.
    pub fn submission(&self, force: bool) -> Call {
        let mut call = Call { force: force || self.call.force, ..self.reading.call.clone() };
        let is_default = |field: &&Field| self.call.get(field.key).is_none() && field.suggested.is_none();
        // A document that the host has put in stays, since the host may have changed other words to suit it.
        let is_own = |field: &&Field| !(field.carried && matches!(field.kind, Kind::Document(_)));
        self.reading.fields.iter().filter(is_default).filter(is_own).for_each(|field| call.remove(field.key));
        call
    }

    /// Fills the empty fields that a secret has words for, such as a hidden foe's numbers, and says whether it did.
    /// The table is about to roll with them.
    fn take_noted(&mut self, host: &Host) -> bool {
        let mut taken = false;
        while let Some(key) = self.missing().filter(|key| *key == self.focus.0 || taken) {
            let noted = host.noted(&self.call, key);
            if noted.is_empty() || self.call.all(key) == noted {
                break;
            }
            self.call.set(key, noted);
            self.read(host);
            taken = true;
        }
        taken
    }
}

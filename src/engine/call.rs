//! A command with its words, as typed into a line or a form and as kept in the journal.

use serde::{Deserialize, Serialize};

use super::arg::{Arg, Word};
use super::field::{Field, Kind};
use super::lexer::{self, Token};
use super::refusal::{Refusal, Ruled};
use super::spec::Spec;
use super::text::{clean, clip, did_you_mean, fold, listed};
use super::{limits, notation};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Call {
    pub verb: String,
    /// Field keys with their text. A repeatable field's key appears once for each value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
}

impl Call {
    pub fn to(spec: Spec) -> Self {
        Self::named(spec.name)
    }

    pub fn is_to(&self, spec: Spec) -> bool {
        self.verb == spec.name
    }

    pub fn with<T>(self, arg: Arg<T>, value: impl Word<T>) -> Self {
        self.with_word(arg.key(), value.word())
    }

    /// The call with a value for `arg`, if there is one.
    pub fn with_any<T>(self, arg: Arg<T>, value: Option<impl Word<T>>) -> Self {
        value.into_iter().fold(self, |call, value| call.with(arg, value))
    }

    /// The argument's word, as it was typed or recorded.
    pub fn word<T>(&self, arg: Arg<T>) -> Option<&str> {
        self.get(arg.key())
    }

    /// A call to a command that is known only at run time. This and the methods that take a key are for the
    /// parser and the forms, which serve every command.
    pub fn named(verb: &str) -> Self {
        Self { verb: verb.to_owned(), ..Self::default() }
    }

    pub fn with_word(mut self, key: &str, word: impl ToString) -> Self {
        self.set(key, vec![word.to_string()]);
        self
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.words.iter().find(|(k, _)| k == key).map(|(_, word)| word.as_str())
    }

    pub fn all(&self, key: &str) -> Vec<String> {
        self.words.iter().filter(|(k, _)| k == key).map(|(_, word)| word.clone()).collect()
    }

    pub fn set(&mut self, key: &str, words: Vec<String>) {
        self.remove(key);
        self.words.extend(words.into_iter().map(|word| (key.to_owned(), word)));
    }

    pub fn remove(&mut self, key: &str) {
        self.words.retain(|(k, _)| k != key);
    }

    /// Reads a line of the command language. Blank lines and comments give `None`.
    pub fn parse(line: &str, specs: &[Spec], fields: &dyn Fn(&Call) -> Vec<Field>) -> Ruled<Option<Self>> {
        let line = clean(line);
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(None);
        }
        let (spec, rest) = split_verb(line, specs)?;
        let mut call = Self::to(*spec);
        let mut known = fields(&call);
        if let Some(place) = known.iter().position(|field| field.verbatim) {
            let mut rest = rest;
            for field in &known[..place] {
                call = call.with_word(field.key, lexer::token(&mut rest)?.value);
                rest = rest.trim_start();
            }
            return Ok(Some(call.with_word(known[place].key, rest)));
        }
        for token in lexer::tokens(rest)? {
            // The fields of `amend` are those of the entry that its subject names.
            if call.bind(token, &known)? {
                known = fields(&call);
            }
        }
        Ok(Some(call))
    }

    /// Files one word under its field, and says whether it was a subject.
    fn bind(&mut self, mut token: Token, fields: &[Field]) -> Ruled<bool> {
        let is_path = |key: &str| fields.iter().any(|f| f.key == key && matches!(f.kind, Kind::Document(_)));
        if let Some((_, path)) = self.words.last_mut().filter(|(key, path)| is_path(key) && goes_on(path)) {
            path.extend([" ", &token.key.map(|key| key + "=").unwrap_or_default(), &token.value]);
            return Ok(false);
        }
        let free_dice = fields.iter().find(|field| field.kind == Kind::FreeDice);
        // The = in a roll such as `7d10>=5` is part of the roll.
        if let Some(start) = token.key.take_if(|key| free_dice.is_some() && notation::is_part(key)) {
            token.value = format!("{start}={}", token.value);
        }
        if let Some(key) = &token.key {
            let folded = fold(key);
            let field = fields.iter().find(|f| f.key == folded).ok_or_else(|| self.unknown(key, fields))?;
            self.add(field, token.value)?;
            return Ok(field.subject);
        }
        let open = fields.iter().find(|field| field.subject && self.get(field.key).is_none());
        if !token.quoted && !open.is_some_and(|field| field.required && field.default.is_empty()) {
            let word = fold(&token.value);
            if word == "force" {
                self.force = true;
                return Ok(false);
            }
            if let Some(flag) = fields.iter().find(|f| f.key == word && matches!(f.kind, Kind::Flag)) {
                return self.add(flag, "yes".to_owned()).map(|()| false);
            }
        }
        if let Some(field) = open {
            return self.add(field, token.value).map(|()| true);
        }
        // The last subject may be several words without quotes: `scene The ford at dusk`.
        let wordy = |key: &str| fields.iter().any(|f| f.key == key && f.subject && f.kind.is_text());
        // So may the faces of a free roll: `dice=3 5 2`.
        let more_faces =
            |key: &str| free_dice.is_some_and(|f| f.key == key) && notation::is_faces(&token.value);
        match self.words.last_mut().filter(|(key, _)| wordy(key) || more_faces(key)) {
            Some((_, text)) => text.extend([" ", &token.value]),
            None => return Err(self.unknown(&token.value, fields)),
        }
        Ok(false)
    }

    fn add(&mut self, field: &Field, word: String) -> Ruled {
        if !field.repeats && self.get(field.key).is_some() {
            return Err(Refusal::input(format!("{} is given twice.", field.key)));
        }
        if self.words.iter().filter(|(key, _)| key == field.key).count() >= limits::LIST {
            return Err(Refusal::input(format!("{}: at most {} can be given.", field.label, limits::LIST)));
        }
        self.words.push((field.key.to_owned(), word));
        Ok(())
    }

    fn unknown(&self, word: &str, fields: &[Field]) -> Refusal {
        let keys = || fields.iter().map(|field| field.key);
        let mut hint = did_you_mean(word, keys().chain(["force"]));
        if keys().any(|key| key == fold(word)) {
            hint = format!(" Give it a value: {word}=…");
        } else if hint.is_empty() && !fields.is_empty() {
            hint = format!(" It takes {}. Text with spaces needs double quotes.", listed(keys(), "and"));
        }
        Refusal::input(format!("{} does not take \"{}\".{hint}", self.verb, clip(word, 40)))
    }
}

/// Whether a path has been cut at a space, which a terminal writes as in `My\ Games` or `'My Games'`.
fn goes_on(path: &str) -> bool {
    path.ends_with('\\') || path.strip_prefix('\'').is_some_and(|rest| !rest.ends_with('\''))
}

/// The command that `line` starts with, and the rest of the line. A verb has one or two words.
pub fn split_verb<'a, 'l>(line: &'l str, specs: &'a [Spec]) -> Ruled<(&'a Spec, &'l str)> {
    let next = |text: &'l str| {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (fold(word), rest.trim_start())
    };
    let (first, after_first) = next(line.trim_start());
    let (second, after_second) = next(after_first);
    let both = format!("{first} {second}");
    let named = |name: &str| specs.iter().find(|spec| spec.name == name);
    if let Some(found) = named(&both).map(|s| (s, after_second)).or(named(&first).map(|s| (s, after_first))) {
        return Ok(found);
    }
    let names = || specs.iter().map(|spec| spec.name);
    let family: Vec<&str> = names().filter(|name| name.starts_with(&format!("{first} "))).collect();
    Err(Refusal::input(if family.is_empty() {
        let heads = names().filter_map(|name| name.split(' ').next());
        format!("There is no command \"{}\".{}", clip(&first, 40), did_you_mean(&first, heads))
    } else {
        format!("There is no command \"{}\". Use {}.", clip(both.trim(), 40), listed(family, "or"))
    }))
}

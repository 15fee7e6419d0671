//! The fields that an offer leaves to a player: as a page is given them, and as its answers become a call's words.
//!
//! Ids count secret actions, so none leaves here and none is taken. A choice travels as its label.

use serde_json::Value;

use super::arg::joined;
use super::call::Call;
use super::choice::{Choice, Pick};
use super::field::{Field, Kind};
use super::reading::Reading;
use super::refusal::{Refusal, Ruled};
use super::seat::Blank;

/// What a form posts: a field's key with one value, for each value. An amount's key is `KEY:CHOICE`.
pub type Answers = [(String, String)];

/// The choices that are open to the player, each with the word that stands for it on a page.
fn choices<'a>(field: &'a Field, blank: &Blank) -> Vec<(String, &'a Choice<Pick>)> {
    let is_open = |choice: &&Choice<Pick>| {
        !choice.hidden && blank.among.as_ref().is_none_or(|among| among.contains(&choice.value))
    };
    let mut named: Vec<(String, &Choice<Pick>)> = Vec::new();
    for choice in field.kind.choices().iter().filter(is_open) {
        let mut word = choice.value.as_word().unwrap_or(&choice.label).to_owned();
        while named.iter().any(|(taken, _)| *taken == word) {
            word.push('*');
        }
        named.push((word, choice));
    }
    named
}

/// Whether a page may have this field. A document would be read from the GM's disk.
pub fn is_fillable(field: &Field) -> bool {
    field.shown && !field.carried && !matches!(field.kind, Kind::Document(_))
}

/// The field as a page gets it. Its choices are words, and its `default` holds its present values: one for each
/// choice that is made, and `CHOICE:N` for each amount.
pub fn for_page(field: &Field, blank: &Blank, call: &Call, reading: &Reading) -> Field {
    let open = choices(field, blank);
    let word = |value: &Value| {
        let pick: Pick = serde::Deserialize::deserialize(value).ok()?;
        open.iter().find(|(_, choice)| choice.value == pick).map(|(word, _)| word.clone())
    };
    let values = match reading.args.value(field.key) {
        Some(Value::Array(values)) => values.iter().collect(),
        value => Vec::from_iter(value),
    };
    let listed = open
        .iter()
        .map(|(word, choice)| Choice { value: Pick::word(word), number: None, ..(*choice).clone() })
        .collect();
    let (kind, default) = match &field.kind {
        Kind::One(_) => (Kind::One(listed), values.into_iter().filter_map(word).collect()),
        Kind::Many(_) => (Kind::Many(listed), values.into_iter().filter_map(word).collect()),
        Kind::Amounts(_) => {
            let amount = |pair: &Value| Some(format!("{}:{}", word(&pair[0])?, pair[1]));
            (Kind::Amounts(listed), values.into_iter().filter_map(amount).collect())
        }
        kind => {
            let words = [call.all(field.key), Vec::from_iter(field.suggested.clone()), field.default.clone()];
            (kind.clone(), words.into_iter().find(|words| !words.is_empty()).unwrap_or_default())
        }
    };
    let required = field.required || blank.is_needed;
    let field = Field {
        kind,
        default,
        required,
        suggested: None,
        unfit: Vec::new(),
        barred: Vec::new(),
        ..field.clone()
    };
    let Some(pool) = blank.die else { return field };
    let own = field.default.concat().split('/').nth(pool).map(str::to_owned);
    let help = "The face of your own die, or nothing for the program to roll it.";
    Field { label: "Your die".into(), help, ..field }.enough(1).defaults(own)
}

/// The words that `answers` give the field. A field that was left empty gets the word that clears it.
pub fn words(field: &Field, blank: &Blank, answers: &Answers) -> Ruled<Vec<String>> {
    let refusal = |problem: &str| Refusal::input(format!("{}: {problem}", field.label)).at_key(field.key);
    let open = choices(field, blank);
    let pick = |word: &str| {
        let found = open.iter().find(|(own, _)| own == word);
        found.map(|(_, choice)| choice.value.to_string()).ok_or_else(|| refusal("that cannot be chosen now."))
    };
    let filled = || answers.iter().filter(|(_, value)| !value.trim().is_empty());
    let given = filled().filter(|(key, _)| key == field.key).map(|(_, value)| value.as_str());
    let words: Vec<String> = match field.kind {
        Kind::One(_) => given.map(pick).collect::<Ruled<_>>()?,
        Kind::Many(_) => {
            let picks = given.map(pick).collect::<Ruled<Vec<_>>>()?;
            Vec::from_iter((!picks.is_empty()).then(|| joined(picks)))
        }
        Kind::Amounts(_) => {
            let mut amounts = Vec::new();
            for (key, value) in filled() {
                let Some((_, choice)) = key.split_once(':').filter(|(key, _)| *key == field.key) else {
                    continue;
                };
                match value.trim().parse::<u16>() {
                    Ok(0) => {}
                    Ok(amount) => amounts.push(format!("{}:{amount}", pick(choice)?)),
                    Err(_) => return Err(refusal("each amount is a whole number.")),
                }
            }
            Vec::from_iter((!amounts.is_empty()).then(|| joined(amounts)))
        }
        Kind::Dice(_) if blank.die.is_some() => {
            let before = "/".repeat(blank.die.unwrap_or_default());
            let face = |text: &str| text.trim().parse::<u8>().map(|face| format!("{before}{face}"));
            given
                .map(face)
                .collect::<Result<_, _>>()
                .map_err(|_| refusal("give one face, of your own die."))?
        }
        // Browsers send a line break as two characters.
        _ => given.map(|text| text.replace("\r\n", "\n")).collect(),
    };
    if words.len() > 1 && !field.repeats {
        return Err(refusal("give only one."));
    }
    if words.is_empty() && blank.is_needed {
        return Err(refusal("this cannot be left empty."));
    }
    let clears = words.is_empty() && !(field.default.is_empty() && field.suggested.is_none());
    Ok(if clears { vec![String::new()] } else { words })
}

/// `base` with the words of `more`. These join a list, and replace any other value.
pub fn merged(base: &Call, more: &Call, fields: &[Field]) -> Call {
    let mut call = base.clone();
    for field in fields.iter().filter(|field| more.get(field.key).is_some()) {
        let (old, new) = (base.all(field.key), more.all(field.key));
        let words = match field.kind {
            Kind::Many(_) => {
                let old = if old.is_empty() { &field.default } else { &old };
                let items = old.iter().chain(&new).flat_map(|word| word.split(','));
                let items = items.map(str::trim).filter(|item| !["", "none"].contains(item));
                vec![joined(distinct(items.map(str::to_owned)))]
            }
            // One side's die leaves the other's as it is.
            Kind::Dice(_) if old.iter().chain(&new).any(|word| word.starts_with('/')) => {
                vec![overlaid(&old.concat(), &new.concat())]
            }
            _ if field.repeats => distinct(old.into_iter().chain(new).filter(|word| !word.is_empty())),
            _ => new,
        };
        call.set(field.key, words);
        let is_rival = |other: &&Field| other.rival == Some(field.key) || field.rival == Some(other.key);
        for rival in fields.iter().filter(is_rival).filter(|rival| more.get(rival.key).is_none()) {
            call.remove(rival.key);
        }
    }
    call
}

/// The pools of `new`, with those of `old` wherever it has none.
fn overlaid(old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|word| word.split('/').collect::<Vec<_>>());
    let pool = |at: usize| *new.get(at).filter(|pool| !pool.is_empty()).or(old.get(at)).unwrap_or(&"");
    (0..old.len().max(new.len())).map(pool).collect::<Vec<_>>().join("/")
}

fn distinct(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::new();
    for word in words {
        if !kept.contains(&word) {
            kept.push(word);
        }
    }
    kept
}

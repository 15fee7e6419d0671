//! The fields that an offer leaves to a player: as a page is given them, and as its answers become a call's words.
//!
//! Ids count secret actions, so none leaves here and none is taken. A choice travels as its label.

use serde_json::Value;

use super::arg::joined;
use super::call::Call;
use super::choice::{Choice, Pick};
use super::field::{Field, Kind};
use super::reading::{Reading, faces};
use super::refusal::{Refusal, Ruled};
use super::seat::Blank;
use super::text::count;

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
    let shown = |(word, choice): &(String, &Choice<Pick>)| {
        let choice = blank.relabelled.iter().find(|own| own.value == choice.value).unwrap_or(choice);
        Choice { value: Pick::word(word), number: None, ..choice.clone() }
    };
    let listed = open.iter().map(shown).collect();
    let (kind, default): (Kind, Vec<String>) = match &field.kind {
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
    // Prose is what a player has to say, so it is never folded away.
    let extra =
        field.extra && !(field.required || blank.is_needed || blank.is_unfolded || kind == Kind::Text);
    // A fixed choice that has a default is never empty. A choice among a campaign's things may be taken back.
    let is_fixed = open.iter().all(|(_, choice)| choice.value.id().is_none());
    let is_settled =
        matches!(kind, Kind::One(_)) && is_fixed && !field.default.is_empty() && !default.is_empty();
    let required = field.required || blank.is_needed || is_settled;
    narrowed(
        Field {
            kind,
            default,
            extra,
            required,
            suggested: None,
            unfit: Vec::new(),
            barred: Vec::new(),
            ..field.clone()
        },
        blank,
    )
}

/// The field with no more than its blank leaves to the player.
fn narrowed(mut field: Field, blank: &Blank) -> Field {
    if let Some(part) = blank.part {
        let own = field.default.first().and_then(|word| parts(&field.kind, word).get(part.place).copied());
        field.default = own.filter(|own| !own.is_empty()).map(str::to_owned).into_iter().collect();
        field.pools.clear();
        field.gloss.clear();
        if let Kind::Numbers(least, most) = field.kind {
            field.kind = Kind::Number(least, most);
        }
    }
    if let (Kind::Number(_, most), Some(own)) = (&mut field.kind, blank.most) {
        *most = own.min(*most);
    }
    if let Some(faces) = blank.faces {
        field.enough = usize::try_from(faces).unwrap_or(0);
    }
    if !blank.headings.is_empty() {
        field.pools = blank.headings.iter().map(|heading| (*heading).to_owned()).collect();
    }
    let label = blank.label.map_or(field.label, Into::into);
    Field { label, help: blank.help.unwrap_or(field.help), ..field }
}

fn separator(kind: &Kind) -> &'static str {
    if matches!(kind, Kind::Dice(_)) { "/" } else { "," }
}

/// Each roller's number or pool. Only a pool may be empty.
fn parts<'w>(kind: &Kind, word: &'w str) -> Vec<&'w str> {
    match kind {
        Kind::Dice(_) => word.split('/').map(str::trim).collect(),
        _ => word.split([',', ' ', '/']).filter(|part| !part.is_empty()).collect(),
    }
}

/// A player's word, in its place among those of the others who roll. The error says how it goes beyond its blank.
fn own_word(kind: &Kind, blank: &Blank, text: &str) -> Result<String, String> {
    let text = text.trim();
    if blank.part.is_some() && parts(kind, text) != [text] {
        return Err("give only your own.".to_owned());
    }
    if let (Kind::Dice(sides), Some(needed)) = (kind, blank.faces)
        && faces(text, *sides)?.len() as i32 != needed
    {
        return Err(format!("give {}.", count(needed, "face", "faces")));
    }
    match blank.most.filter(|most| text.parse().is_ok_and(|number: i32| number > *most)) {
        Some(most) => Err(format!("give at most {most}.")),
        None => Ok(blank.part.map_or_else(|| text.to_owned(), |part| part.word(text, separator(kind)))),
    }
}

/// The word `new`, with what `old` has in each place that `new` leaves empty. It is `None` if there is no such place.
fn overlaid(kind: &Kind, old: &str, new: &str) -> Option<String> {
    let nothing = match kind {
        Kind::Dice(_) => "",
        Kind::Numbers(..) => "0",
        _ => return None,
    };
    let (old, new) = (parts(kind, old), new.split(separator(kind)).collect::<Vec<_>>());
    let at =
        |place: usize| *new.get(place).filter(|own| !own.is_empty()).or(old.get(place)).unwrap_or(&nothing);
    let all: Vec<&str> = (0..new.len().max(old.len())).map(at).collect();
    (new.len() > 1 && new.contains(&"")).then(|| all.join(separator(kind)))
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
        _ if blank.part.is_some() || blank.most.is_some() || blank.faces.is_some() => given
            .map(|text| own_word(&field.kind, blank, text).map_err(|problem| refusal(&problem)))
            .collect::<Ruled<_>>()?,
        // Browsers send a line break as two characters.
        _ => given.map(|text| text.replace("\r\n", "\n")).collect(),
    };
    if words.len() > 1 && !field.repeats {
        return Err(refusal("give only one."));
    }
    let clears = words.is_empty() && !(field.default.is_empty() && field.suggested.is_none());
    Ok(if clears { vec![String::new()] } else { words })
}

/// `base` with the words of `more`. These join a list, fill one roller's place, and replace any other value.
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
            _ if field.repeats => distinct(old.into_iter().chain(new).filter(|word| !word.is_empty())),
            _ => {
                let old = old.first().or(field.default.first()).map_or("", String::as_str);
                overlaid(&field.kind, old, &new[0]).map_or(new, |word| vec![word])
            }
        };
        call.set(field.key, words);
        let is_rival = |other: &&Field| other.rival == Some(field.key) || field.rival == Some(other.key);
        for rival in fields.iter().filter(is_rival).filter(|rival| more.get(rival.key).is_none()) {
            call.remove(rival.key);
        }
    }
    call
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

//! Checks a call's words against its fields and turns them into typed arguments.

use serde_json::{Value, json};

use super::arg::joined;
use super::args::Args;
use super::call::Call;
use super::choice::{Choice, Pick};
use super::field::{Field, Kind};
use super::refusal::{Refusal, RefusalKind, Ruled};
use super::text::{clean, clip, fold, same_name};
use super::{limits, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Line,
    /// A form also fills in suggestions, and forgets the words of fields that it no longer shows.
    Form,
}

/// Gives a command's fields, for the arguments that are known so far.
type Describe<'a> = &'a dyn Fn(&Args) -> Vec<Field>;

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub fields: Vec<Field>,
    pub args: Args,
    /// The call as it is recorded: names have become ids, and defaults are left out unless pinned.
    pub call: Call,
    /// The first fault. The other fields are still read, so that a form can preview them.
    pub fault: Option<Refusal>,
}

impl Reading {
    /// `describe` may tailor a field to the arguments before it, but always lists the same keys. Only what a form
    /// shows of a field may also depend on later ones.
    pub fn new(call: &Call, source: Source, describe: Describe) -> Self {
        let in_order = || Self::pass(call, source, describe(&Args::default()), Some(describe));
        match source {
            Source::Form => in_order(),
            Source::Line => {
                let reading = Self::settled(call, describe).unwrap_or_else(in_order);
                debug_assert_eq!(reading.args, in_order().args, "a field of {call:?} depends on a later one");
                reading
            }
        }
    }

    /// Reads all the fields at once until that changes nothing. Describing them is most of the cost of playing an
    /// action again, and this mostly does it twice, not once for each word.
    fn settled(call: &Call, describe: Describe) -> Option<Self> {
        const PASSES: usize = 4;
        let mut args = Args::default();
        for _ in 0..PASSES {
            let reading = Self::pass(call, Source::Line, describe(&args), None);
            if reading.args == args {
                return Some(reading).filter(|reading| reading.fault.is_none());
            }
            args = reading.args;
        }
        None
    }

    /// Reads each of `fields`, and after each value has the rest described `anew` if that is given.
    fn pass(call: &Call, source: Source, fields: Vec<Field>, anew: Option<Describe>) -> Self {
        let recorded = Call { verb: call.verb.clone(), words: Vec::new(), force: call.force };
        let mut reading = Self { fields, call: recorded, ..Self::default() };
        let mut place = 0;
        while let Some(field) = reading.fields.get(place) {
            place += 1;
            // A default is not recorded beside a word that replaces it, since the two may not be given together.
            let replaces = |other: &Field| other.rival == Some(field.key) && call.get(other.key).is_some();
            let pinned = field.pinned && !reading.fields.iter().any(replaces);
            match read_field(field, pinned, call, source, &mut reading.call) {
                Ok(None) => {}
                Ok(Some(value)) => {
                    reading.args.insert(field.key, value);
                    if let Some(describe) = anew {
                        reading.fields = describe(&reading.args);
                    }
                }
                Err(fault) => {
                    // One half-typed line of a list must not hide the others from the preview.
                    if field.repeats && field.kind == Kind::Rated {
                        let sound =
                            call.all(field.key).into_iter().filter_map(|word| value(&field.kind, &word).ok());
                        reading.args.insert(field.key, sound.map(|(value, _)| value).collect());
                    }
                    let is_worse =
                        |first: &Refusal| first.kind == RefusalKind::Missing && source == Source::Form;
                    if reading.fault.as_ref().is_none_or(|first| is_worse(first) && !is_worse(&fault)) {
                        reading.fault = Some(fault.at_key(field.key));
                    }
                }
            }
        }
        reading
    }

    pub fn complete(self) -> Ruled<Self> {
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok(self),
        }
    }
}

fn read_field(
    field: &Field,
    pinned: bool,
    call: &Call,
    source: Source,
    recorded: &mut Call,
) -> Ruled<Option<Value>> {
    if !field.required
        && field.default.is_empty()
        && field.suggested.is_none()
        && call.get(field.key).is_none()
    {
        return Ok(None);
    }
    let fault = |problem: String| Refusal::input(format!("{}: {problem}", field.label));
    let mut words = call.all(field.key);
    if let Some(why) = field.useless {
        let is_given = source == Source::Line && words.iter().any(|word| !word.trim().is_empty());
        return if is_given { Err(fault(why.to_owned())) } else { Ok(None) };
    }
    if source == Source::Form && !field.shown {
        words.clear();
    } else if source == Source::Form && words.is_empty() {
        words.extend(field.suggested.clone());
    }
    let given = !words.is_empty();
    if !given {
        words.clone_from(&field.default);
    }
    // An empty word clears a field that has a default.
    words.retain(|word| !word.trim().is_empty());
    if words.len() > limits::LIST {
        return Err(fault(format!("at most {} can be given.", limits::LIST)));
    }
    if let Some(rival) = field.rival.filter(|rival| call.get(rival).is_some_and(|word| !word.is_empty()))
        && given
        && !words.is_empty()
    {
        return Err(fault(format!("give {} or {rival}, not both.", field.key)));
    }
    let is_barred = |word: &&String| {
        field.barred.iter().any(|name| same_name(name, word))
            && !field.kind.choices().iter().any(|choice| same_name(&choice.label, word))
    };
    if let Some(word) = words.iter().find(is_barred) {
        return Err(fault(format!("{word} cannot be chosen here.")));
    }
    let read: Result<Vec<(Value, String)>, String> = words.iter().map(|w| value(&field.kind, w)).collect();
    let (mut values, texts): (Vec<Value>, Vec<String>) = read.map_err(fault)?.into_iter().unzip();
    if (given || pinned) && (!texts.is_empty() || !field.default.is_empty()) {
        recorded.set(field.key, if texts.is_empty() { vec![String::new()] } else { texts });
    }
    if values.is_empty() && field.required {
        let how = if source == Source::Line { format!(": give {}", field.usage()) } else { String::new() };
        return Err(Refusal::new(RefusalKind::Missing, format!("{} is missing{how}.", field.label)));
    }
    if !field.repeats || values.is_empty() {
        return Ok(values.pop());
    }
    if matches!(field.kind, Kind::Amounts(_)) {
        values = values.iter().filter_map(Value::as_array).flatten().cloned().collect();
    }
    Ok(Some(Value::Array(values)))
}

/// One word as a value, and as the text to record.
fn value(kind: &Kind, word: &str) -> Result<(Value, String), String> {
    if let Kind::Document(_) = kind {
        return Ok((json!(word), word.to_owned()));
    }
    let word = clean(word.trim());
    let length = word.chars().count();
    let most = if *kind == Kind::Name { limits::NAME } else { limits::TEXT };
    if length > most {
        return Err(format!("that is {length} characters; the limit is {most}."));
    }
    if word.trim().is_empty() {
        return Err("it holds nothing that can be shown.".to_owned());
    }
    let value = match kind {
        Kind::Flag => json!(flag(&word)?),
        Kind::Number(least, most) => json!(number(&word, *least, *most)?),
        Kind::Numbers(least, most) => json!(each(items(&word, ", /")?, |n| number(n, *least, *most))?),
        Kind::Written(numerals) => json!((numerals.read)(&word)?),
        Kind::Pair => match items(&word, "/ ,")?[..] {
            [a, b] => json!([number(a, 0, limits::RATING)?, number(b, 0, limits::RATING)?]),
            _ => return Err(format!("\"{}\" needs two numbers, as in 4/1.", clip(&word, 20))),
        },
        Kind::Name => json!(word.split_whitespace().collect::<Vec<_>>().join(" ")),
        Kind::Text | Kind::FreeDice | Kind::Document(_) => json!(word),
        Kind::Rated => match word.split_once(' ') {
            Some((level, text)) if level.starts_with(|c: char| c.is_ascii_digit()) => {
                json!([number(level.trim_end_matches([':', '.']), 1, limits::RATING)?, text.trim()])
            }
            _ => {
                return Err(format!(
                    "\"{}\" must start with a number, then a space and its text.",
                    clip(&word, 20)
                ));
            }
        },
        Kind::One(choices) => {
            let choice = names::find(&word, choices)?;
            return Ok((chosen(choice), choice.value.to_string()));
        }
        Kind::Many(choices) => {
            let found = many(&word, choices)?;
            let text =
                if found.is_empty() { "none".to_owned() } else { joined(found.iter().map(|c| &c.value)) };
            return Ok((found.into_iter().map(chosen).collect(), text));
        }
        Kind::Amounts(choices) => {
            let found = each(items(&word, ",")?, |item| amount(item, choices))?;
            let text = joined(found.iter().map(|(choice, n)| format!("{}:{n}", choice.value)));
            return Ok((found.into_iter().map(|(choice, n)| json!([chosen(choice), n])).collect(), text));
        }
        Kind::Dice(sides) => json!(each(word.split('/').collect(), |pool| faces(pool, *sides))?),
    };
    Ok((value, word))
}

fn each<T>(items: Vec<&str>, read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    items.into_iter().map(read).collect()
}

fn items<'a>(word: &'a str, separators: &str) -> Result<Vec<&'a str>, String> {
    let items: Vec<&str> =
        word.split(|c| separators.contains(c)).map(str::trim).filter(|item| !item.is_empty()).collect();
    match items.len() {
        0 => Err("the list is empty.".to_owned()),
        n if n > limits::PARTY => Err(format!("a list holds at most {} items.", limits::PARTY)),
        _ => Ok(items),
    }
}

fn chosen(choice: &Choice<Pick>) -> Value {
    json!(choice.value)
}

/// Whether `word` is one of the ways of setting a flag.
pub fn is_yes(word: &str) -> bool {
    flag(word) == Ok(true)
}

fn flag(word: &str) -> Result<bool, String> {
    match fold(word).as_str() {
        "yes" | "on" | "true" => Ok(true),
        "no" | "off" | "false" => Ok(false),
        _ => Err(format!("\"{}\" is neither yes nor no.", clip(word, 20))),
    }
}

fn number(word: &str, least: i32, most: i32) -> Result<i32, String> {
    let parsed = word.replace(['−', '–'], "-").parse::<i32>().ok().filter(|n| (least..=most).contains(n));
    parsed.ok_or_else(|| format!("\"{}\" is not a whole number from {least} to {most}.", clip(word, 20)))
}

fn many<'a>(word: &str, choices: &'a [Choice<Pick>]) -> Result<Vec<&'a Choice<Pick>>, String> {
    // A name may itself hold a comma, or be "None".
    let folded = fold(word);
    if let Some(whole) = names::called(word, choices, |choice| &choice.label) {
        return Ok(vec![whole]);
    }
    if ["none", "nobody"].contains(&folded.as_str()) {
        return Ok(Vec::new());
    }
    let found = each(items(word, ",")?, |name| names::find(name, choices))?;
    match found.iter().enumerate().find(|(place, choice)| found[..*place].contains(choice)) {
        Some((_, twice)) => Err(format!("{} is named twice.", twice.label)),
        None => Ok(found),
    }
}

fn amount<'a>(item: &str, choices: &'a [Choice<Pick>]) -> Result<(&'a Choice<Pick>, i32), String> {
    let Some((name, n)) = item.rsplit_once([':', ' ']) else {
        let example = choices.first().and_then(|choice| choice.value.as_word()).unwrap_or("name");
        return Err(format!("\"{}\" needs a number, as in {example}:2.", clip(item, 20)));
    };
    Ok((names::find(name.trim_end_matches([':', ' ']), choices)?, number(n, 1, limits::RATING)?))
}

pub(super) fn faces(pool: &str, sides: u8) -> Result<Vec<u8>, String> {
    let face = |word: &str| match word.parse::<u8>() {
        Ok(0) if sides == 10 => Ok(10),
        // The free roller reads any die, and knows which of them are d10s.
        Ok(0) if sides == 100 => Ok(0),
        Ok(face) if (1..=sides).contains(&face) => Ok(face),
        _ => Err(format!("a d{sides} has no face \"{}\".", clip(word, 20))),
    };
    // Faces of one digit may be run together, as in 369125.
    let pool = pool.trim();
    if sides <= 10 && pool != "10" && pool.bytes().all(|digit| digit.is_ascii_digit()) {
        return (0..pool.len()).map(|at| face(&pool[at..=at])).collect();
    }
    pool.split([',', ' ']).filter(|word| !word.is_empty()).map(face).collect()
}

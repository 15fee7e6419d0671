//! Finds the choice that a typed name means.

use super::choice::{Choice, Pick};
use super::id::Id;
use super::refusal::{Refusal, Ruled};
use super::text::{clip, did_you_mean, fold, indefinite, listed, same_name};

/// The number that picks the choice at `place`.
pub fn number<T>(choices: &[Choice<T>], place: usize) -> u32 {
    choices[place].number.unwrap_or(place as u32 + 1)
}

/// The number for a newcomer to the `cast`: the one `wanted` if it is free, and otherwise the lowest that is.
pub fn free_number(cast: &[Choice<Id>], wanted: Option<u32>) -> u32 {
    wanted
        .into_iter()
        .chain(1..)
        .find(|number| cast.iter().all(|other| other.number != Some(*number)))
        .unwrap_or(1)
}

/// Refuses a name that another of the `cast` has. `noun` is what the game calls them.
pub fn require_unused(cast: &[Choice<Id>], id: Id, name: &str, noun: &str) -> Ruled {
    match cast.iter().any(|other| other.value != id && same_name(&other.label, name)) {
        true => {
            Err(Refusal::input(format!("There is already {} called {name}.", indefinite(noun)))
                .at_key("name"))
        }
        false => Ok(()),
    }
}

/// The one of `things` that is called `typed`, where any other name would be taken as a stranger's. A name typed
/// without accents also finds the only thing that differs from it by them, since not every keyboard has them.
pub fn called<T>(typed: &str, things: impl IntoIterator<Item = T>, name: impl Fn(&T) -> &str) -> Option<T> {
    let (wanted, mut near) = (fold(typed), Vec::new());
    for thing in things {
        if same_name(name(&thing), typed) {
            return Some(thing);
        }
        if typed.is_ascii() && fold(name(&thing)) == wanted {
            near.push(thing);
        }
    }
    near.pop().filter(|_| near.is_empty())
}

/// Like [`called`], but `typed` may also be one word of a name, if no other name has that word.
pub fn called_in_part<'a, T>(
    typed: &str,
    things: impl IntoIterator<Item = &'a T>,
    name: fn(&T) -> &str,
) -> Option<&'a T> {
    let things: Vec<&T> = things.into_iter().collect();
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut found = things.iter().copied().filter(|thing| name(thing).split(' ').any(fits));
        found.next().filter(|_| found.next().is_none())
    };
    called(typed, things.iter().copied(), |thing| name(thing))
        .or_else(|| only(&|word| same_name(word, typed)))
        .or_else(|| only(&|word| typed.is_ascii() && fold(word) == fold(typed)))
}

/// Matches a whole name or a choice's number first, then one word of a name, then the start of either. Accents
/// may be left out, where that leaves no doubt, but one that is typed must be there.
pub fn find<'a>(typed: &str, choices: &'a [Choice<Pick>]) -> Result<&'a Choice<Pick>, String> {
    if let Some(recorded) = choices.iter().find(|choice| choice.value.is_written(typed)) {
        return Ok(recorded);
    }
    let wanted = fold(typed.trim());
    let labels: Vec<String> = choices.iter().map(|choice| fold(&choice.label)).collect();
    let is_bare = same_name(&wanted, typed.trim());
    let is_gap = |c: char| c.is_whitespace() || "-,:?()".contains(c);
    let words = |place: usize| labels[place].split(is_gap);
    let begins = |word: &str| same_name(&word.chars().take(typed.chars().count()).collect::<String>(), typed);
    let tests: [&dyn Fn(usize) -> bool; 8] = [
        &|place| choices[place].label == typed,
        &|place| {
            same_name(&choices[place].label, typed.trim()) || choices[place].value.as_word() == Some(&wanted)
        },
        &|place| wanted.parse() == Ok(number(choices, place)),
        &|place| choices[place].label.split(is_gap).any(|word| same_name(word, typed)),
        &|place| is_bare && labels[place] == wanted,
        &|place| is_bare && words(place).any(|word| word == wanted),
        &|place| {
            !typed.is_ascii()
                && choices[place].label.split(is_gap).chain([&*choices[place].label]).any(begins)
        },
        &|place| {
            let mut forms =
                words(place).chain([labels[place].as_str()]).chain(choices[place].value.as_word());
            is_bare && forms.any(|form| form.starts_with(&wanted))
        },
    ];
    const WHOLE_NAME: usize = 2;
    for (looseness, test) in tests.iter().enumerate().filter(|_| !wanted.is_empty()) {
        let fits = |at: &usize| test(*at) && (looseness < WHOLE_NAME || !choices[*at].hidden);
        let found: Vec<&Choice<Pick>> = (0..choices.len()).filter(fits).map(|at| &choices[at]).collect();
        match found[..] {
            [] => {}
            [one] => return Ok(one),
            _ => {
                return Err(format!(
                    "\"{typed}\" could be {}.",
                    listed(found.iter().map(|c| &c.label), "or")
                ));
            }
        }
    }
    let names = || choices.iter().map(|choice| choice.label.as_str());
    let hint = match did_you_mean(typed, names()) {
        _ if choices.is_empty() => " There is nothing to choose from yet.".to_owned(),
        near if near.is_empty() && choices.len() <= 12 => format!(" Choose {}.", listed(names(), "or")),
        near => near,
    };
    // An id says nothing to a reader, and counts secret revisions.
    Err(if Id::parse(typed).is_some() {
        "the one that it named is no longer there.".to_owned()
    } else {
        format!("there is no \"{}\" to choose here.{hint}", clip(typed, 40))
    })
}

//! Finds the choice that a typed name means.

use super::field::Choice;
use super::id::Id;
use super::refusal::{Refusal, Ruled};
use super::text::{clip, did_you_mean, fold, indefinite, listed};

/// The number that picks the choice at `place`.
pub fn number(choices: &[Choice], place: usize) -> u32 {
    choices[place].number.unwrap_or(place as u32 + 1)
}

/// The number for a newcomer to the `cast`: the one `wanted` if it is free, and otherwise the lowest that is.
pub fn free_number(cast: &[Choice], wanted: Option<u32>) -> u32 {
    wanted
        .into_iter()
        .chain(1..)
        .find(|number| cast.iter().all(|other| other.number != Some(*number)))
        .unwrap_or(1)
}

/// Refuses a name that another of the `cast` has. `noun` is what the game calls them.
pub fn require_unused(cast: &[Choice], id: Id, name: &str, noun: &str) -> Ruled {
    match cast.iter().any(|other| other.value != id.to_string() && fold(&other.label) == fold(name)) {
        true => {
            Err(Refusal::input(format!("There is already {} called {name}.", indefinite(noun))).at("name"))
        }
        false => Ok(()),
    }
}

/// Matches a whole name or a choice's number first, then one word of a name, then the start of either.
pub fn find<'a>(typed: &str, choices: &'a [Choice]) -> Result<&'a Choice, String> {
    if let Some(recorded) = choices.iter().find(|choice| choice.value == typed) {
        return Ok(recorded);
    }
    let wanted = fold(typed.trim());
    let labels: Vec<String> = choices.iter().map(|choice| fold(&choice.label)).collect();
    let words = |place: usize| labels[place].split(|c: char| c.is_whitespace() || "-,:?()".contains(c));
    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|place| labels[place] == wanted || choices[place].value == wanted,
        &|place| wanted.parse() == Ok(number(choices, place)),
        &|place| words(place).any(|word| word == wanted),
        &|place| {
            let fixed = Some(choices[place].value.as_str()).filter(|value| !value.starts_with('#'));
            let mut forms = words(place).chain([labels[place].as_str()]).chain(fixed);
            forms.any(|form| form.starts_with(&wanted))
        },
    ];
    for test in tests.iter().filter(|_| !wanted.is_empty()) {
        let found: Vec<&Choice> = (0..choices.len()).filter(|at| test(*at)).map(|at| &choices[at]).collect();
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
    Err(if typed.starts_with('#') {
        "the one that it named is no longer there.".to_owned()
    } else {
        format!("there is no \"{}\".{hint}", clip(typed, 40))
    })
}

//! What a form posts, and how its boxes become answers.
//!
//! A box is named after its field. A phone's numeric keyboard has no comma, slash or space, so a value of several numbers
//! has a box for each, whose name ends in a sign that says how to join them.

use serde::Deserialize;

const OFFER: &str = "_offer";
const CHECK: &str = "_check";
/// The boxes of one list.
pub const LISTED: char = ',';
/// The boxes of a pair of numbers, or of several pools of dice.
pub const PARTED: char = '/';
/// The level that goes before the text in the next box.
pub const LEVEL: char = '#';
/// The characters from which a text is worth giving back when its form has gone.
const PROSE: usize = 20;

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Posted(Vec<(String, String)>);

impl Posted {
    /// The values of the boxes of this name, in their order.
    pub fn all(&self, name: &str) -> Vec<&str> {
        self.0.iter().filter(|(own, _)| own == name).map(|(_, value)| value.as_str()).collect()
    }

    pub fn offer(&self) -> &str {
        self.all(OFFER).first().copied().unwrap_or_default()
    }

    /// Whether the form is only to be checked.
    pub fn is_draft(&self) -> bool {
        !self.all(CHECK).is_empty()
    }

    fn boxes(&self) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().filter(|(name, _)| name != OFFER && name != CHECK)
    }

    pub fn prose(&self) -> Vec<&str> {
        self.boxes().map(|(_, value)| value.as_str()).filter(|value| value.chars().count() >= PROSE).collect()
    }

    pub fn answers(&self) -> Vec<(String, String)> {
        let mut answers: Vec<(String, String)> = Vec::new();
        let (mut previous, mut level) = ("", "");
        for (name, value) in self.boxes() {
            // An amount's name ends in its choice, which may end in anything.
            let sign = name
                .chars()
                .last()
                .filter(|sign| [LISTED, PARTED, LEVEL].contains(sign) && !name.contains(':'));
            match (sign, answers.last_mut().filter(|_| previous == name)) {
                (Some(LEVEL), _) => level = value,
                (Some(LISTED), Some(_)) if value.trim().is_empty() => {}
                (Some(LISTED), Some((_, joined))) if joined.is_empty() => joined.push_str(value.trim()),
                (Some(sign), Some((_, joined))) => *joined += &format!("{sign}{}", value.trim()),
                (Some(sign), None) => {
                    answers.push((name.trim_end_matches(sign).to_owned(), value.trim().to_owned()))
                }
                (None, _) if level.is_empty() => answers.push((name.clone(), value.clone())),
                (None, _) => answers.push((name.clone(), format!("{} {value}", std::mem::take(&mut level)))),
            }
            previous = name;
        }
        for (key, value) in &mut answers {
            if value.chars().all(|sign| sign == PARTED)
                && self.0.iter().any(|(name, _)| name.strip_suffix(PARTED) == Some(key))
            {
                value.clear();
            }
        }
        answers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(boxes: &[(&str, &str)]) -> Vec<String> {
        let posted =
            Posted(boxes.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect());
        posted.answers().into_iter().map(|(key, value)| format!("{key}={value}")).collect()
    }

    #[test]
    fn the_boxes_of_one_value_are_joined_as_a_command_line_would_have_them() {
        assert_eq!(answers(&[(OFFER, "a"), ("wits/", "4"), ("wits/", " 1")]), ["wits=4/1"]);
        assert_eq!(answers(&[("dice,", ""), ("dice,", "12"), ("dice,", "7"), ("dice,", "")]), ["dice=12,7"]);
        assert_eq!(answers(&[("dice/", ""), ("dice/", "")]), ["dice="]);
        assert_eq!(answers(&[("dice/", ""), ("dice/", "369")]), ["dice=/369"]);
        assert_eq!(
            answers(&[("why#", "6"), ("why", "Who?"), ("why#", ""), ("why", "")]),
            ["why=6 Who?", "why="]
        );
        assert_eq!(answers(&[("gain:C#", "2"), ("text", "/")]), ["gain:C#=2", "text=/"]);
    }
}

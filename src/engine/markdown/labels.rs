//! The words by which a GM says whom a part of a note is for. Those for secrets are read loosely, and those for the
//! players strictly, because hiding too much is the lesser fault.

use super::{Inline, Standing, plain};

const FOR_PLAYERS: [&str; 3] = ["for the players", "read aloud", "handout"];
const FOR_THE_GM: [&str; 10] =
    ["secret", "secrets", "gm", "gms", "for the gm", "dm", "dms", "for the dm", "spoiler", "spoilers"];
const REMARKS: [&str; 6] = ["note", "notes", "remark", "remarks", "comment", "comments"];

/// The words of a label, without case, punctuation or emoji.
fn words(text: &str) -> String {
    let lower = text.to_lowercase().replace(['\'', '’', '.'], "");
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A secret's label may go on, as in "GM notes" or "Secret: the well". One for the players must be whole, or end at a colon.
pub fn of_heading(text: &str) -> Standing {
    let all = words(text);
    let begins =
        |label: &&str| all.strip_prefix(*label).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '));
    if FOR_THE_GM.iter().any(begins) {
        Standing::Secret
    } else if FOR_PLAYERS.contains(&words(text.split(':').next().unwrap_or_default()).as_str()) {
        Standing::Marked
    } else {
        Standing::Unmarked
    }
}

/// The two ways to read a line as a label: without its tags, and with them, since a tag such as `#secret` may be the label.
pub fn readings(line: &[Inline]) -> [String; 2] {
    let tagged = line.iter().filter(|inline| !inline.hidden || inline.tag);
    [plain(line), tagged.map(|inline| inline.text.as_str()).collect()]
}

/// The standing that a heading or a callout's title gives.
pub fn of_title(line: &[Inline]) -> Standing {
    readings(line).iter().map(|text| of_heading(text)).fold(Standing::Unmarked, Standing::max)
}

/// Whether a table's column is for the GM alone, be the table shown or rolled on. Its heading may begin with dice.
pub fn is_secret_column(heading: &str) -> bool {
    let all = words(heading);
    let is_roll = |word: &&str| word.chars().all(|c| c == 'd' || c.is_ascii_digit());
    let after_roll: Vec<&str> = all.split(' ').skip_while(is_roll).collect();
    REMARKS.contains(&all.as_str()) || of_heading(&after_roll.join(" ")) == Standing::Secret
}

/// "Players" marks only a callout. Under such a heading, GMs keep notes about their players.
pub fn of_callout(kind: &str) -> Standing {
    if words(kind) == "players" { Standing::Marked } else { of_heading(kind) }
}

/// Whether a paragraph or an item begins with a label such as "GM:" or "DM note:".
pub fn begins_secret(line: &[Inline]) -> bool {
    readings(line).iter().filter_map(|text| text.split_once(':')).any(|(label, _)| {
        let label = words(label);
        let bare = [" note", " notes", " only"].iter().find_map(|end| label.strip_suffix(end));
        FOR_THE_GM.contains(&bare.unwrap_or(&label))
    })
}

/// Makes a heading of each line that was meant for one, but has a no-break space after its hashes, or for a secret none.
pub fn mend_headings(text: &str) -> String {
    let mended = |line: &str| {
        let title = line.trim_start_matches('#');
        let level = line.len() - title.len();
        match level {
            0 | 7.. => line.to_owned(),
            _ if title.starts_with(char::is_whitespace) => {
                format!("{} {}", &line[..level], title.trim_start())
            }
            _ if of_heading(title) != Standing::Secret => line.to_owned(),
            // It may be a tag, so it hides what follows only as far as the next heading.
            1 => format!("###### {title}"),
            _ => format!("{} {title}", &line[..level]),
        }
    };
    text.split('\n').map(mended).collect::<Vec<_>>().join("\n")
}

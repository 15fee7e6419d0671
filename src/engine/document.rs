//! Reading and writing the RON that people see and edit.

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::text::did_you_mean;

/// Deeper than any of our formats, and shallow enough for any stack.
const NESTING: usize = 64;

#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub problem: String,
}

fn options() -> ron::Options {
    ron::Options::default().with_recursion_limit(NESTING).with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    options().from_str(text).map_err(|error| {
        let problem = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                match did_you_mean(found, expected.iter().copied()) {
                    near if near.is_empty() => error.code.to_string(),
                    near => format!("\"{found}\" is not known here.{near}"),
                }
            }
            ron::Error::ExceededRecursionLimit => format!("it nests deeper than the limit of {NESTING}"),
            other => other.to_string(),
        };
        Fault { line: error.span.start.line, column: error.span.start.col, problem }
    })
}

/// Indented RON. Our types hold nothing that RON cannot write.
///
/// The value's type is erased so that RON's writer is compiled once, and not again for every type in every game.
pub fn pretty(value: &dyn erased_serde::Serialize) -> String {
    let config = PrettyConfig::new().indentor("  ").new_line("\n");
    ron::ser::to_string_pretty(&value, config).expect("our types serialise") + "\n"
}

/// RON on one line.
pub fn compact(value: &impl Serialize) -> String {
    ron::to_string(value).expect("our types serialise")
}

/// Marks the text of a file that the store has put in place of its name.
const INLINE: &str = "inline:";

pub fn inline(name: &str, text: &str) -> String {
    format!("{INLINE}{}\n{text}", name.replace('\n', " "))
}

pub fn is_inline(word: &str) -> bool {
    word.starts_with(INLINE) && word.contains('\n')
}

/// Parses the word of a `Kind::Document` field. A fault names the file that the text came from.
pub fn parse_inline<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    let parts = word.strip_prefix(INLINE).and_then(|rest| rest.split_once('\n'));
    let (name, text) = parts.ok_or_else(|| format!("{word} has not been read."))?;
    parse(&super::text::clean(text)).map_err(|fault| format!("{name}, {fault}"))
}

//! Users' text: making it safe to print, comparing it loosely, and fitting it into sentences.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// Whether a terminal would obey `c` instead of showing it.
pub fn is_unsafe(c: char) -> bool {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
    (c.is_control() && c != '\n') || reorders
}

/// Text as it is taken in: [`printable`], and with its accents composed.
pub fn clean(text: &str) -> String {
    if text.bytes().all(|b| matches!(b, b' '..=b'~' | b'\n')) {
        return text.to_owned();
    }
    printable(text).nfc().collect()
}

/// Gives every line break and tab one form, and drops what a terminal would obey. Finished HTML, Markdown or
/// JSON gets this and no more, since composing would join a user's accent to the markup before it.
pub fn printable(text: &str) -> String {
    let plain = |c: char| match c {
        '\r' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => ' ',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(plain).filter(|c| !is_unsafe(*c)).collect()
}

/// Whether two names are one name. Case and the shape of quotes do not count, but accents do: Rose is not Rosé.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.nfc().flat_map(char::to_lowercase).map(|c| match c {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            'ς' => 'σ',
            _ => c,
        })
    }
    if one.is_ascii() && other.is_ascii() {
        one.eq_ignore_ascii_case(other)
    } else {
        letters(one).eq(letters(other))
    }
}

/// The form in which searches are compared: without case, accents or curly quotes.
pub fn fold(text: &str) -> String {
    let (mut folded, mut rest) = (String::with_capacity(text.len()), text);
    // Every entry is folded on loading, and nearly all of its text is ASCII.
    while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let mut others = rest[at..].chars();
        folded.push_str(&rest[..at]);
        others.next().into_iter().for_each(|other| push_folded(&mut folded, other));
        rest = others.as_str();
    }
    folded.push_str(rest);
    folded.make_ascii_lowercase();
    folded
}

fn push_folded(folded: &mut String, letter: char) {
    for c in std::iter::once(letter).nfkd().filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase) {
        // These letters carry their mark in themselves, so decomposing leaves them alone.
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            '‘' | '’' => folded.push('\''),
            '“' | '”' => folded.push('"'),
            _ => folded.push(c),
        }
    }
}

/// A sentence naming the known word that `word` is nearest to, or nothing when none is near.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = fold(&clip(word, 40));
    let scored = known.into_iter().map(|k| (strsim::normalized_damerau_levenshtein(&word, &fold(k)), k));
    // Among equals, one that starts alike is likelier.
    let start = |known: &str| strsim::jaro_winkler(&word, &fold(known));
    match scored
        .filter(|(score, _)| *score >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(start(a.1).total_cmp(&start(b.1))))
    {
        Some((_, near)) => format!(" Did you mean {near}?"),
        None => String::new(),
    }
}

/// The first line of `text`, cut to `most` characters with an ellipsis.
pub fn clip(text: &str, most: usize) -> String {
    let line = text.lines().next().unwrap_or_default();
    let kept: String = line.graphemes(true).take(most).collect();
    if kept.len() < text.trim_end().len() { format!("{}…", kept.trim_end()) } else { kept }
}

pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// `text` with each term replaced where it stands as whole words. A term is written as in the middle of a sentence,
/// and also matches with a capital, which carries over. An "a" or "an" before it is made to fit.
///
/// The keys of commands are left alone: `need-wisdom`, `virtue=2`, and `relics:` at the head of a line.
pub fn reworded(text: &str, terms: &[(&str, String)]) -> String {
    let (mut done, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let Some((old, new)) = terms.iter().find(|(old, _)| starts_with_term(&done, rest, old)) else {
            done.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let mut new = if first.is_uppercase() { capital(new) } else { new.clone() };
        let ends_with_word =
            |word: &&str| done.strip_suffix(word).is_some_and(|head| !head.ends_with(joins_words));
        if let Some(article) = ["a ", "an ", "A ", "An "].into_iter().find(ends_with_word) {
            done.truncate(done.len() - article.len());
            new = if article.starts_with('A') { capital(&indefinite(&new)) } else { indefinite(&new) };
        }
        done.push_str(&new);
        rest = &rest[old.len()..];
    }
    done
}

fn joins_words(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '=')
}

/// Whether `rest`, which follows `before`, starts with `term` as a word of prose.
fn starts_with_term(before: &str, rest: &str, term: &str) -> bool {
    if before.ends_with(joins_words) {
        return false;
    }
    let after = rest.strip_prefix(term).or_else(|| rest.strip_prefix(&capital(term)));
    let may_be_key = (before.is_empty() || before.ends_with('\n')) && rest.starts_with(char::is_lowercase);
    after.is_some_and(|after| !(after.starts_with(joins_words) || (may_be_key && after.starts_with(':'))))
}

/// The regular plural of a noun: "relics", "witnesses", "deputies".
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'i', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// `text` with a full stop, unless it already ends a sentence.
pub fn sentence(text: &str) -> String {
    let ended = text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', '…', '。']);
    if ended { text.to_owned() } else { format!("{text}.") }
}

/// "a relic", "an officer", "an heirloom".
pub fn indefinite(noun: &str) -> String {
    let starts = |heads: &[&str]| heads.iter().any(|head| fold(noun).starts_with(head));
    let vowel = starts(&["a", "e", "i", "o", "u", "heir", "hono", "hour"]) && !starts(&["eu", "uni", "use"]);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// "1 die", "3 dice".
pub fn count(n: impl TryInto<i64>, one: &str, many: &str) -> String {
    let n = n.try_into().unwrap_or(i64::MAX);
    format!("{n} {}", if n == 1 { one } else { many })
}

/// "A", "A and B", "A, B and C".
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, last_word: &str) -> String {
    let items: Vec<S> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} {last_word} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// Makes one sentence of those that say the same of several of the `names`, in the place of the first: "Kay and Bors
/// are crippled."
pub fn folded(sentences: &[String], names: &[String]) -> Vec<String> {
    const VERBS: [(&str, &str); 7] = [
        ("is", "are"),
        ("can", "can"),
        ("suffers", "each suffer"),
        ("loses", "each lose"),
        ("gains", "each gain"),
        ("draws", "each draw"),
        ("joins", "each join"),
    ];
    let parse = |sentence: &str, name: &String| {
        let (verb, rest) = sentence.strip_prefix(name.as_str())?.strip_prefix(' ')?.split_once(' ')?;
        let (_, plural) = VERBS.iter().find(|(own, _)| *own == verb)?;
        let is_of_one = rest.split(' ').any(|word| ["a", "an"].contains(&word) && verb == "is")
            || rest.split(' ').any(|word| ["his", "her"].contains(&word));
        (!is_of_one).then(|| format!("{plural} {rest}"))
    };
    let mut groups: Vec<(&String, Vec<&String>, String)> = Vec::new();
    for sentence in sentences {
        let Some((name, said)) = names.iter().find_map(|name| Some((name, parse(sentence, name)?))) else {
            groups.push((sentence, Vec::new(), String::new()));
            continue;
        };
        match groups.iter_mut().find(|(_, who, own)| *own == said && !who.contains(&name)) {
            Some((_, who, _)) => who.push(name),
            None => groups.push((sentence, vec![name], said)),
        }
    }
    let whole = |(first, who, said): (&String, Vec<&String>, String)| match who.len() {
        0 | 1 => first.clone(),
        _ => format!("{} {said}", listed(who, "and")),
    };
    groups.into_iter().map(whole).collect()
}

/// A change, always with its sign.
pub fn signed(n: i32) -> String {
    if n < 0 { format!("−{}", n.unsigned_abs()) } else { format!("+{n}") }
}

/// "1h 20m".
pub fn duration(seconds: i64) -> String {
    match (seconds / 3600, seconds % 3600 / 60) {
        (0, minutes) => format!("{minutes}m"),
        (hours, minutes) => format!("{hours}h {minutes:02}m"),
    }
}

/// A chance as a whole percentage, which is 0% or 100% only when the outcome is certain.
pub fn percent(chance: f64) -> String {
    precise_percent(chance, 0)
}

pub fn precise_percent(chance: f64, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    match chance * 100.0 {
        _ if chance <= 0.0 => "0%".to_owned(),
        _ if chance >= 1.0 => "100%".to_owned(),
        p if p < step => format!("<{step:.decimals$}%"),
        p if p > 100.0 - step => format!(">{:.decimals$}%", 100.0 - step),
        p => format!("{p:.decimals$}%"),
    }
}

//! Reads the faces of real dice for a notation.
//!
//! A word is usually one face, but faces may be run together (`352`), and a d100 may take two words (`70,3`). How
//! many dice there are can itself depend on the faces. Every way of sharing the text out is therefore tried, and
//! it is accepted only if exactly one of them fits.

use super::parser::plain;
use super::{Cause, Die, Fault, Notation, Term, Thrown};
use crate::engine::refusal::{Refusal, Ruled};
use crate::engine::text::clip;

/// The most readings that are tried. A text that has more counts as doubtful.
const READINGS: usize = 500;
/// The most digits in a face.
const DIGITS: usize = 4;

fn is_separator(c: char) -> bool {
    c == ',' || c == '/' || c.is_whitespace()
}

/// Whether `text` holds nothing but what faces are written with.
pub fn is_faces(text: &str) -> bool {
    text.chars().map(plain).all(|c| c.is_ascii_digit() || c == '+' || c == '-' || is_separator(c))
}

/// One throw for each of the notation's terms.
pub fn read_faces(notation: &Notation, text: &str) -> Ruled<Vec<Thrown>> {
    let text: String = text.chars().map(plain).collect();
    let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    // With a word for each die, the words are the faces: `2d100` with `70,3` is a 70 and a 3.
    let mut miscounted = None;
    if words.len() == notation.least() && !notation.terms.iter().any(Term::may_grow) {
        match Reader::new(&words, None).throw(notation) {
            Ok(thrown) => return Ok(thrown),
            Err(refusal) => miscounted = Some(refusal),
        }
    }
    let doubt = || Fault::Doubt.refusal(&notation.formula, 0, 0);
    let (mut found, mut refusal): (Option<Vec<Thrown>>, Option<Refusal>) = (None, miscounted);
    let mut waiting = vec![Vec::new()];
    for _ in 0..READINGS {
        let Some(choices) = waiting.pop() else { return found.ok_or_else(|| refusal.unwrap_or_else(doubt)) };
        let mut reader = Reader::new(&words, Some(choices));
        match reader.throw(notation) {
            Ok(thrown) if found.as_ref().is_some_and(|other| *other != thrown) => break,
            Ok(thrown) => found = Some(thrown),
            Err(fault) => refusal = refusal.or(Some(fault)),
        }
        waiting.append(&mut reader.untried);
    }
    Err(doubt())
}

/// The face of `die` that `word` is as a whole.
fn face(die: Die, word: &str) -> Option<u16> {
    if die == Die::Fate {
        return ["-", "0", "+"].into_iter().zip(1..).find_map(|(sign, face)| (sign == word).then_some(face));
    }
    match (word.parse().ok().filter(|_| !word.starts_with('+'))?, die.sides()) {
        (0, 10) => Some(10),
        (0, 100) if word == "00" => Some(100),
        (face, sides) => (1..=sides).contains(&face).then_some(face),
    }
}

/// What a tens die and a units die come to. Two zeros are 100.
fn percentile(tens: &str, units: &str) -> Option<u16> {
    match (tens.as_bytes(), units.as_bytes()) {
        (b"00", b"0") => Some(100),
        ([tens @ b'0'..=b'9', b'0'], [units @ b'0'..=b'9']) => {
            Some(u16::from((tens - b'0') * 10 + (units - b'0')))
        }
        _ => None,
    }
}

/// A place in the typed text.
#[derive(Clone, Copy, Default)]
struct Place {
    word: usize,
    byte: usize,
}

/// One reading of the typed text.
struct Reader<'a> {
    words: &'a [&'a str],
    place: Place,
    /// The way to take at each fork, beyond which it takes the first. Without any, each word is one face.
    choices: Option<Vec<usize>>,
    forks: usize,
    /// The choices that lead to the readings which this one passed by.
    untried: Vec<Vec<usize>>,
}

impl<'a> Reader<'a> {
    fn new(words: &'a [&'a str], choices: Option<Vec<usize>>) -> Self {
        Self { words, place: Place::default(), choices, forks: 0, untried: Vec::new() }
    }

    fn throw(&mut self, notation: &Notation) -> Ruled<Vec<Thrown>> {
        let mut used = 0;
        let throw = |term: &Term| term.throw(&mut used, |cause| self.next(term.die, cause));
        let thrown: Result<Vec<Thrown>, Fault> = notation.terms.iter().map(throw).collect();
        let Place { word, byte } = self.place;
        // Each character that is left of a word of faces run together stands for a face.
        let begun = if byte > 0 { self.words[word][byte..].chars().count() - 1 } else { 0 };
        let thrown = thrown.and_then(|thrown| match self.words.len() - word + begun {
            0 => Ok(thrown),
            spare => Err(Fault::TooMany(spare)),
        });
        thrown.map_err(|fault| fault.refusal(&notation.formula, notation.least(), used))
    }

    fn next(&mut self, die: Die, cause: Cause) -> Result<u16, Fault> {
        let word = self.words.get(self.place.word).ok_or(Fault::TooFew(die, cause))?;
        let ways = self.ways(die);
        let mut way = 0;
        if let Some(choices) = self.choices.as_mut().filter(|_| ways.len() > 1) {
            if self.forks == choices.len() {
                self.untried.extend((1..ways.len()).map(|other| [&choices[..], &[other]].concat()));
                choices.push(0);
            }
            way = choices[self.forks];
            self.forks += 1;
        }
        let Some(&(face, place)) = ways.get(way) else {
            let is_run = self.place.byte > 0 && die.sides() <= 10;
            let shown = word[self.place.byte..].chars().take(if is_run { 1 } else { usize::MAX });
            return Err(Fault::NoFace(die, clip(&shown.collect::<String>(), 20)));
        };
        self.place = place;
        Ok(face)
    }

    /// Each face of `die` that could come next, the likeliest first, with the place after it.
    fn ways(&self, die: Die) -> Vec<(u16, Place)> {
        let Place { word, byte } = self.place;
        let (rest, after) = (&self.words[word][byte..], |words: usize| Place { word: word + words, byte: 0 });
        if self.choices.is_none() {
            return Vec::from_iter(face(die, rest).map(|face| (face, after(1))));
        }
        // Percentile dice show a zero before a single digit. On other dice, a zero in front is a face or a slip.
        let is_percentile = die == Die::Sided(100);
        let unpadded = |part: &str| {
            let is_padded = part.starts_with('0') && part.len() > if is_percentile { 2 } else { 1 };
            face(die, part).filter(|_| !is_padded)
        };
        let mut ways = Vec::from_iter(unpadded(rest).map(|face| (face, after(1))));
        // A word that is a face by itself is never taken apart, so `2d20` with `15` lacks a die.
        if ways.is_empty() || byte > 0 {
            let part =
                |length: usize| Some((unpadded(rest.get(..length)?)?, Place { word, byte: byte + length }));
            ways.extend((1..rest.len().min(DIGITS + 1)).rev().filter_map(part));
        }
        if let Some(units) = self.words.get(word + 1).filter(|_| is_percentile && byte == 0) {
            ways.extend(percentile(rest, units).map(|face| (face, after(2))));
        }
        ways
    }
}

//! Reads a notation. Whatever it does not understand is refused, since a guess would put a wrong total in the log.
//!
//! ```text
//! notation = sum [words]
//! sum      = product {("+" | "-") product}
//! product  = factor {("*" | "x") factor}
//! factor   = ["+" | "-"] (number | pool | "(" sum ")")
//! pool     = [number] "d" (number | "%" | "F") {rule}
//! ```

use super::{Condition, Die, Expression, Notation, Reroll, Selection, Term};
use crate::engine::limits;
use crate::engine::text::{clip, count};

type Parsed<T> = Result<T, String>;

/// The letters for a die in English, German and Russian.
const DIE: [char; 3] = ['d', 'w', 'к'];

/// Each way of writing a selection, with whether it keeps and whether it takes the highest.
const SELECTIONS: [(&str, bool, bool); 5] =
    [("kh", true, true), ("kl", true, false), ("k", true, true), ("dh", false, true), ("dl", false, false)];

/// The one form in which a character is compared.
pub(super) fn plain(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '×' => '*',
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8).to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Whether the text before an `=` belongs to a notation, as in `7d10>=5`, and so is not the name of a field.
pub fn is_part(text: &str) -> bool {
    let text: Vec<char> = text.chars().map(plain).collect();
    !text.first().is_some_and(|first| first.is_alphabetic()) || starts_die(&text)
}

fn starts_die(text: &[char]) -> bool {
    match text {
        [letter, 'f', rest @ ..] => DIE.contains(letter) && !rest.first().is_some_and(|c| c.is_alphabetic()),
        [letter, sides, ..] => DIE.contains(letter) && (sides.is_ascii_digit() || *sides == '%'),
        _ => false,
    }
}

pub fn parse(text: &str) -> Parsed<Notation> {
    let written: Vec<char> = text.trim().chars().collect();
    let text: Vec<char> = written.iter().copied().map(plain).collect();
    // People write 6x4d6 for six rolls as often as for one roll times six.
    let mut after_count = text.iter().skip_while(|c| c.is_ascii_digit() || **c == ' ');
    if text.first().is_some_and(char::is_ascii_digit) && after_count.next() == Some(&'x') {
        return Err(
            "That could be several rolls, or one that is multiplied. Roll them one by one, or write 6*4d6."
                .to_owned(),
        );
    }
    let mut parser = Parser { written, text, at: 0, terms: Vec::new() };
    while parser.take("+") {}
    let expression = parser.sum(0)?;
    let formula = parser.written[..parser.at].iter().collect();
    let words = parser.words()?;
    let notation = Notation { formula, words, terms: parser.terms, expression };
    match notation.least() {
        0 => Err("There are no dice in that. Try 3d6+1, d20 or 2d10-d4.".to_owned()),
        dice if dice > limits::POOL as usize => {
            Err(format!("That is {dice} dice; the limit is {}.", limits::POOL))
        }
        _ if notation.expression.bound(&notation.terms) > limits::TOTAL.into() => {
            Err(format!("That could come to more than {}, which is the limit for a total.", limits::TOTAL))
        }
        _ => Ok(notation),
    }
}

struct Parser {
    written: Vec<char>,
    /// The plain form of each written character.
    text: Vec<char>,
    at: usize,
    terms: Vec<Term>,
}

impl Parser {
    fn rest(&self) -> &[char] {
        &self.text[self.at..]
    }

    fn spaces(&self) -> usize {
        self.rest().iter().take_while(|c| c.is_whitespace()).count()
    }

    fn take(&mut self, word: &str) -> bool {
        let length = word.chars().count();
        let found = self.rest().iter().copied().take(length).eq(word.chars());
        self.at += if found { length } else { 0 };
        found
    }

    /// Like [`Self::take`], but spaces may come first.
    fn take_spaced(&mut self, word: &str) -> bool {
        let start = self.at;
        self.at += self.spaces();
        let found = self.take(word);
        if !found {
            self.at = start;
        }
        found
    }

    /// What has yet to be read, as a refusal quotes it.
    fn quoted_rest(&self) -> String {
        format!("\"{}\"", clip(self.written[self.at..].iter().collect::<String>().trim(), 30))
    }

    fn number(&mut self) -> Parsed<Option<i32>> {
        let digits: String = self.rest().iter().take_while(|c| c.is_ascii_digit()).collect();
        self.at += digits.len();
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(number) if number <= limits::POINTS => Ok(Some(number)),
            _ => Err(format!("{} is too large; the limit is {}.", clip(&digits, 20), limits::POINTS)),
        }
    }

    fn sum(&mut self, depth: usize) -> Parsed<Expression> {
        let mut parts = vec![self.product(depth)?];
        loop {
            if self.take_spaced("+") {
                parts.push(self.product(depth)?);
            } else if self.take_spaced("-") {
                parts.push(Expression::Negated(Box::new(self.product(depth)?)));
            } else {
                return Ok(Expression::Sum(parts));
            }
        }
    }

    fn product(&mut self, depth: usize) -> Parsed<Expression> {
        let mut parts = vec![self.factor(depth)?];
        while self.take_spaced("*") || (!self.is_at_word() && self.take_spaced("x")) {
            parts.push(self.factor(depth)?);
        }
        Ok(Expression::Product(parts))
    }

    /// Whether a word comes next, so that the x of `2d6 xp` is no sign.
    fn is_at_word(&self) -> bool {
        let after = self.rest().get(self.spaces() + 1..).unwrap_or_default();
        after.first().is_some_and(|c| c.is_alphabetic()) && !starts_die(after)
    }

    fn factor(&mut self, depth: usize) -> Parsed<Expression> {
        let negative = !self.take_spaced("+") && self.take_spaced("-");
        let factor = if self.take_spaced("(") { self.bracketed(depth + 1)? } else { self.number_or_pool()? };
        Ok(if negative { Expression::Negated(Box::new(factor)) } else { factor })
    }

    fn bracketed(&mut self, depth: usize) -> Parsed<Expression> {
        if depth > limits::BRACKETS {
            return Err(format!("Brackets go at most {} deep.", limits::BRACKETS));
        }
        let inner = self.sum(depth)?;
        match self.take_spaced(")") {
            true => Ok(inner),
            false if self.rest().is_empty() => Err("A bracket is never closed.".to_owned()),
            false => Err(self.not_understood()),
        }
    }

    fn number_or_pool(&mut self) -> Parsed<Expression> {
        self.at += self.spaces();
        let number = self.number()?;
        match (number, self.rest()) {
            (_, [letter, after @ ..])
                if DIE.contains(letter) && after.first().is_none_or(|c| *c == 'f' || !c.is_alphabetic()) =>
            {
                self.at += 1;
                let term = self.pool(number.unwrap_or(1) as usize)?;
                self.terms.push(term);
                Ok(Expression::Pool(self.terms.len() - 1))
            }
            (Some(number), _) => Ok(Expression::Number(number)),
            (None, []) => Err("The roll ends too soon: a number or a die must come next.".to_owned()),
            (None, _) => {
                Err(format!("{} is not dice notation. Try 3d6+1, d20 or 2d10-d4.", self.quoted_rest()))
            }
        }
    }

    fn pool(&mut self, count: usize) -> Parsed<Term> {
        let die = match self.number()? {
            Some(66) => Die::D66,
            Some(sides) if (2..=limits::SIDES).contains(&sides) => Die::Sided(sides as u16),
            Some(_) => return Err(format!("A die has from 2 to {} sides.", limits::SIDES)),
            None if self.take("%") => Die::Sided(100),
            None if self.take("f") => Die::Fate,
            None => return Err("A die needs its number of sides, as in d6.".to_owned()),
        };
        let mut term = Term { count, die, reroll: None, explodes: false, selection: None, success: None };
        loop {
            let (repeated, rule) = if self.take("!") {
                (std::mem::replace(&mut term.explodes, true), "one !")
            } else if self.take("r") {
                (term.reroll.replace(self.reroll()?).is_some(), "one reroll, such as r1 or r<3")
            } else if let Some(selection) = self.selection()? {
                (term.selection.replace(selection).is_some(), "one rule to keep or drop")
            } else if let Some(success) = self.comparison()? {
                (term.success.replace(success).is_some(), "one comparison")
            } else {
                return check(&term).map(|()| term);
            };
            if repeated {
                return Err(format!("A pool takes only {rule}."));
            }
        }
    }

    fn reroll(&mut self) -> Parsed<Reroll> {
        let once = self.take("o");
        let when = match self.number()? {
            Some(face) => Condition::Exactly(face),
            None => self.comparison()?.ok_or("Say which faces are rerolled, as in r1 or r<3.")?,
        };
        Ok(Reroll { when, once })
    }

    fn selection(&mut self) -> Parsed<Option<Selection>> {
        let Some((_, keep, highest)) = SELECTIONS.into_iter().find(|(word, ..)| self.take(word)) else {
            return Ok(None);
        };
        Ok(Some(Selection { keep, highest, dice: self.number()?.unwrap_or(1) as usize }))
    }

    fn comparison(&mut self) -> Parsed<Option<Condition>> {
        let signs = [">=", "≥", "<=", "≤", ">", "<", "="];
        let Some(sign) = signs.into_iter().find(|sign| self.take_spaced(sign)) else { return Ok(None) };
        self.at += self.spaces();
        let number =
            self.number()?.ok_or_else(|| format!("A number must follow {sign}, as in 7d10{sign}5."))?;
        Ok(Some(match sign {
            ">=" | "≥" => Condition::AtLeast(number),
            "<=" | "≤" => Condition::AtMost(number),
            ">" => Condition::AtLeast(number + 1),
            "<" => Condition::AtMost(number - 1),
            _ => Condition::Exactly(number),
        }))
    }

    fn not_understood(&self) -> String {
        let advice = match self.rest()[self.spaces()..] {
            ['%', ..] => "A percentage cannot be worked out here; d% is a hundred-sided die.",
            ['/' | '÷', ..] => "A roll can be multiplied, but not divided.",
            [')', ..] => "That bracket was never opened.",
            ['<' | '>' | '=' | '≤' | '≥', ..] => {
                "A comparison counts successes, and goes straight after its dice."
            }
            ['0'..='9' | '(', ..] => "Put +, - or * before it.",
            _ => {
                "Dice take !, r, ro, kh, kl, dh, dl or a comparison straight after them, and words follow a space."
            }
        };
        format!("{} is not understood. {advice}", self.quoted_rest())
    }

    /// The words after the roll. They begin with a letter, and must not look as if they were meant to count.
    fn words(&mut self) -> Parsed<String> {
        if self.rest().is_empty() {
            return Ok(String::new());
        }
        if let [',' | ':', ' ', ..] = self.rest() {
            self.at += 1;
        }
        let text: String = self.rest().iter().collect();
        let bare = text.trim_start().trim_start_matches(['(', '#', '"', '“', '„', '«', '\'', '‘']);
        if self.spaces() == 0 || !bare.starts_with(char::is_alphabetic) {
            return Err(self.not_understood());
        }
        let selects = self.terms.iter().any(|term| term.selection.is_some());
        if holds_dice_or_sums(self.rest()) || starts_with_rule(bare, selects) {
            return Err(format!(
                "{} looks like part of the roll, but words do not count. Write the whole roll first, as in 2d20kh1+5 to hit.",
                self.quoted_rest()
            ));
        }
        Ok(self.written[self.at..].iter().collect::<String>().trim().to_owned())
    }
}

/// Whether words hold a die or a signed number, as `fire and 1d6 cold` and `to hit +5` do.
fn holds_dice_or_sums(words: &[char]) -> bool {
    (1..words.len()).any(|at| {
        let (before, rest) = words.split_at(at);
        let in_word = |c: &char| c.is_alphanumeric();
        let is_signed = match rest {
            ['+' | '*', after @ ..] => starts_number(after),
            // A hyphen joins words, as in `level-3`.
            ['-', after @ ..] => !before.last().is_some_and(in_word) && starts_number(after),
            _ => false,
        };
        let dice = &rest[rest.iter().take_while(|c| c.is_ascii_digit()).count()..];
        is_signed || (!before.last().is_some_and(in_word) && starts_die(dice))
    })
}

fn starts_number(text: &[char]) -> bool {
    text.iter().find(|c| !c.is_whitespace()).is_some_and(char::is_ascii_digit)
}

/// Whether words begin with a rule that has come loose from its dice, as `kh3` has, or with one that is spelt out.
fn starts_with_rule(words: &str, selects: bool) -> bool {
    let words = words.strip_prefix("with ").unwrap_or(words);
    let (first, rest) = words.split_at(words.find(|c: char| !c.is_alphabetic()).unwrap_or(words.len()));
    let rest = rest.trim_start();
    let has_number = rest.starts_with(|c: char| c.is_ascii_digit());
    let has_end =
        ["high", "low", "best", "worst"].iter().any(|end| rest.trim_start_matches("the ").starts_with(end));
    match first {
        "d" | "k" | "kh" | "kl" | "dh" | "dl" | "r" | "ro" => true,
        "w" | "к" | "plus" | "minus" | "times" | "dice" | "reroll" => has_number,
        "keep" | "drop" => !selects && (has_number || has_end),
        "advantage" | "disadvantage" | "adv" => !selects,
        _ => false,
    }
}

/// Refuses a pool whose rules could never end, or ask for dice that it does not have.
fn check(term: &Term) -> Parsed<()> {
    let die = term.die;
    if let Some(Reroll { when, once }) = term.reroll {
        let standing: Vec<u16> = die.faces().filter(|face| !when.holds(die.worth(*face))).collect();
        if standing.len() == die.faces().count() {
            return Err(format!("A {die} has no face of {when} to reroll."));
        }
        if !once && standing.is_empty() {
            return Err(format!("That rerolls every face of a {die}, so it would go on for ever."));
        }
        if !once && term.explodes && standing == [die.highest()] {
            return Err(format!(
                "Every face of that {die} is rerolled or explodes, so it would go on for ever."
            ));
        }
    }
    let pool = count(term.count, "die", "dice");
    match term.selection {
        Some(Selection { dice: 0, .. }) => Err("Keep or drop at least one die.".to_owned()),
        Some(Selection { keep: true, dice, .. }) if dice > term.count => {
            Err(format!("A pool of {pool} cannot keep {dice}."))
        }
        Some(Selection { keep: false, dice, .. }) if dice >= term.count => {
            Err(format!("Dropping {dice} from a pool of {pool} leaves none."))
        }
        _ => Ok(()),
    }
}

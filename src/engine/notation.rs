//! Ordinary dice notation, such as `3d6+1`.

use super::limits;
use super::text::{clip, fold};

#[derive(Debug, PartialEq, Eq)]
pub struct Term {
    pub sign: i32,
    pub count: i32,
    /// `None` for a plain number.
    pub sides: Option<u8>,
}

pub fn parse(notation: &str) -> Result<Vec<Term>, String> {
    let fault = || format!("\"{}\" is not dice notation. Try 3d6+1, d20 or 2d10-d4.", clip(notation, 30));
    let spaced = fold(notation).replace('%', "100").replace(['−', '–'], "-").replace('-', "+-");
    let mut terms = Vec::new();
    for part in spaced.trim_start_matches('+').split('+').map(str::trim) {
        let (sign, part) = part.strip_prefix('-').map_or((1, part), |rest| (-1, rest.trim()));
        let number = |text: &str| text.parse::<u16>().map(i32::from).map_err(|_| fault());
        terms.push(match part.split_once('d') {
            None => Term { sign, count: number(part)?, sides: None },
            Some((count, sides)) => {
                let count = if count.is_empty() { 1 } else { number(count)? };
                let sides = u8::try_from(number(sides)?).ok().filter(|sides| (2..=100).contains(sides));
                Term { sign, count, sides: Some(sides.ok_or("A die has from 2 to 100 sides.")?) }
            }
        });
    }
    match terms.iter().filter(|term| term.sides.is_some()).map(|term| term.count).sum::<i32>() {
        0 => Err(fault()),
        dice if dice > limits::POOL => Err(format!("That is {dice} dice; the limit is {}.", limits::POOL)),
        _ => Ok(terms),
    }
}

//! A length of time as people write it: `45`, `-45`, `3h30`, `3:30`, `2h` or `90 min`.

use crate::engine::field::Numerals;
use crate::engine::text::clip;

const DAY: i32 = 24 * 60;

pub const NUMERALS: Numerals = Numerals {
    usage: "MINUTES",
    letters: "hHmin: ",
    least: -DAY,
    most: DAY,
    read: |word| {
        read(word).filter(|minutes| minutes.abs() <= DAY).ok_or_else(|| {
            format!("\"{}\" is not a time of up to 24 hours, such as 45 or 3h30.", clip(word, 20))
        })
    },
    write: |minutes| minutes.to_string(),
};

fn read(word: &str) -> Option<i32> {
    let word = word.to_lowercase();
    let (sign, word) = match word.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest),
        None => (1, word.strip_prefix('+').unwrap_or(&word)),
    };
    let word = word.strip_suffix("min").or(word.strip_suffix('m')).unwrap_or(word);
    let number = |digits: &str| digits.trim().parse::<u16>().ok().map(i32::from);
    let minutes = match word.split_once(['h', ':']) {
        Some((hours, "")) => number(hours)? * 60,
        Some((hours, minutes)) => number(hours)? * 60 + number(minutes).filter(|minutes| *minutes < 60)?,
        None => number(word)?,
    };
    Some(sign * minutes)
}

#[cfg(test)]
mod tests {
    use super::NUMERALS;

    #[test]
    fn hours_and_minutes_are_read_as_minutes() {
        let times = [
            ("+30", 30),
            ("-45", -45),
            ("3h30", 210),
            ("3:30", 210),
            ("2H", 120),
            ("-1h 5min", -65),
            ("90m", 90),
        ];
        for (word, minutes) in times {
            assert_eq!((NUMERALS.read)(word), Ok(minutes), "{word}");
        }
        for word in ["1.5h", "3h75", "25h", "h", "3 30"] {
            assert!((NUMERALS.read)(word).unwrap_err().contains(word), "{word}");
        }
    }
}

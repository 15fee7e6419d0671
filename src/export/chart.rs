//! One number of each character, such as wisdom, over the length of the log.

use super::Chapter;
use crate::engine::view::Board;

pub struct Series {
    pub name: String,
    /// The count of public entries at which the value changed, and the new value.
    pub points: Vec<(usize, i32)>,
}

impl Series {
    pub fn at(&self, place: usize) -> i32 {
        self.points.iter().rfind(|(at, _)| *at <= place).map_or(0, |(_, value)| *value)
    }
}

pub struct Chart {
    pub title: String,
    pub series: Vec<Series>,
    /// Each chapter's number, and the count of public entries at its end.
    pub ends: Vec<(usize, usize)>,
}

impl Chart {
    pub fn of(board: &Board, chapters: &[Chapter]) -> Option<Self> {
        let blank = |name: &str| Series { name: name.to_owned(), points: Vec::new() };
        let mut series: Vec<Series> = board.members.iter().map(|member| blank(&member.name)).collect();
        let (mut place, mut ends) = (0, Vec::new());
        for chapter in chapters {
            for entry in chapter.opening.iter().chain(&chapter.entries).filter(|entry| !entry.secret) {
                place += 1;
                for (id, value) in &entry.charted {
                    if let Some(member) = board.members.iter().position(|member| member.id == *id) {
                        series[member].points.push((place, *value));
                    }
                }
            }
            ends.push((chapter.number, place));
        }
        series.retain(|series| !series.points.is_empty());
        (!series.is_empty()).then(|| Self { title: format!("{} over time", board.charted), series, ends })
    }

    /// The lowest value and the highest, which take in 0 and 1.
    pub fn span(&self) -> (i32, i32) {
        let values = self.series.iter().flat_map(|series| &series.points).map(|(_, value)| *value);
        values.fold((0, 1), |(low, high), value| (low.min(value), high.max(value)))
    }
}

//! The board's distances and shortest ways, worked out once for a search.

use crate::games::jagd::components::Components;
use crate::games::jagd::indices::{BoardField, FIELDS};

pub struct Chart {
    steps: [[i32; FIELDS]; FIELDS],
    /// The first and the last neighbour that lie on a shortest way from one field to another.
    ways: [[[BoardField; 2]; FIELDS]; FIELDS],
    pub neighbours: [Vec<BoardField>; FIELDS],
}

impl Chart {
    pub fn new(components: &Components) -> Self {
        let steps = components.distances().map(|row| row.map(|steps| steps.unwrap_or(FIELDS as i32)));
        let neighbours: [_; FIELDS] = std::array::from_fn(|field| components.neighbours(BoardField(field)));
        let ways = std::array::from_fn(|from| {
            std::array::from_fn(|to| {
                let mut nearer =
                    neighbours[from].iter().copied().filter(|next| steps[to][*next] < steps[to][from]);
                let first = nearer.next().unwrap_or(BoardField(from));
                [first, nearer.next_back().unwrap_or(first)]
            })
        });
        Self { steps, ways, neighbours }
    }

    pub fn steps(&self, from: BoardField, to: BoardField) -> i32 {
        self.steps[from.0][to.0]
    }

    /// Two first steps towards a field, which may be the same. From the field itself, both stay there.
    pub fn ways(&self, from: BoardField, to: BoardField) -> [BoardField; 2] {
        self.ways[from.0][to.0]
    }
}

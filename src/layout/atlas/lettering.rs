//! Finding room for names and markers in a view. Nothing that has been written is ever moved.

use super::ground::Window;
use crate::engine::view::{Geography, Place, Terrain, Tone};
use crate::layout::text_width;

/// How a label or a line stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Water,
    /// Somewhere that he can get to this turn.
    InReach,
    /// Where he is, or one move from there.
    Near,
    Route(Tone),
    Marker(Tone),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub column: usize,
    pub row: usize,
    /// Each character is one cell wide.
    pub text: String,
    pub ink: Ink,
    /// What a click on it means, as `Atlas::word` counts.
    pub spot: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Free,
    /// It is beside a word, so a marker may stand here and another word may not.
    Margin,
    Sign,
    Name,
    Marker,
}

#[derive(Clone)]
pub struct Lettering {
    window: Window,
    cells: Vec<Vec<Use>>,
    /// The places whose names have been written.
    named: Vec<usize>,
    /// The topmost last.
    pub labels: Vec<Label>,
}

fn ink_of(place: &Place) -> Ink {
    if matches!(place.terrain, Terrain::Sea | Terrain::River) { Ink::Water } else { Ink::Plain }
}

fn length(text: &str) -> i32 {
    text.chars().count() as i32
}

impl Lettering {
    pub fn blank(window: Window) -> Self {
        let cells = vec![vec![Use::Free; window.width]; window.height];
        Self { window, cells, named: Vec::new(), labels: Vec::new() }
    }

    /// The names of the kingdoms, each over its own land.
    pub fn of_kingdoms(geography: &Geography, window: Window) -> Self {
        let mut lettering = Self::blank(window);
        for kingdom in &geography.kingdoms {
            let (x, y) = window.cell(kingdom.point);
            let left =
                (x - length(&kingdom.name) / 2).min(window.width as i32 - length(&kingdom.name)).max(0);
            let starts = [(left, y), (left, y - 1), (left, y + 1)];
            lettering.write(starts, &kingdom.name, Use::Name, Ink::Plain, None);
        }
        lettering
    }

    /// The sign of every place in sight, and the names of as many as fit. A small view names only the countryside
    /// and the seas, which leaves room for [`Self::insist_on`].
    pub fn of_places(geography: &Geography, window: Window, is_small: bool) -> Self {
        let mut lettering = Self::blank(window);
        let in_sight = |(_, place): &(usize, &Place)| {
            place.terrain != Terrain::Beyond && window.holds(window.cell(place.point))
        };
        let mut places: Vec<(usize, &Place)> = geography.places.iter().enumerate().filter(in_sight).collect();
        places.sort_by_key(|(_, place)| place.terrain);
        let (wide, rest) =
            places.split_at(places.partition_point(|(_, place)| place.terrain <= Terrain::Sea));
        // In a small view the lesser signs must not crowd out the names of the countryside.
        let signed_first = if is_small { wide } else { &places };
        signed_first.iter().for_each(|(index, place)| lettering.sign(*index, place));
        wide.iter().for_each(|(index, place)| lettering.name(*index, place));
        for (index, place) in rest {
            if is_small { lettering.sign(*index, place) } else { lettering.name(*index, place) }
        }
        lettering
    }

    fn sign(&mut self, index: usize, place: &Place) {
        self.write([self.window.cell(place.point)], place.sign, Use::Sign, ink_of(place), Some(index));
    }

    /// Where a name may start. A marker on the place takes the cell on either side of its sign.
    fn starts(&self, place: &Place, text: &str) -> Vec<(i32, i32)> {
        let ((x, y), length) = (self.window.nearest_cell(place.point), length(text));
        let beside = [(x + 2, y), (x - 1 - length, y)];
        let lefts = [x - length / 2, x - 1, x + 2 - length, x, x + 1 - length];
        let lefts = lefts.map(|left| left.min(self.window.width as i32 - length).max(0));
        let stacked = lefts.into_iter().flat_map(|left| [(left, y - 1), (left, y + 1)]);
        beside.into_iter().chain(stacked).collect()
    }

    fn name(&mut self, index: usize, place: &Place) {
        if self.write(self.starts(place, &place.name), &place.name, Use::Name, ink_of(place), Some(index)) {
            self.named.push(index);
        }
    }

    /// Names a place that matters now and has no name yet, in room that is still free. The name carries the place's
    /// sign, since it may stand a little way off, and an arrow if the place is out of sight.
    pub fn insist_on(&mut self, index: usize, place: &Place) {
        if self.named.contains(&index) {
            return;
        }
        let text = format!("{}{}{}", place.sign, place.name, self.window.arrow(place.point));
        let (x, y) = self.window.nearest_cell(place.point);
        let starts = self.starts(place, &text).into_iter().chain(around((x - length(&text) / 2, y), 3, 10));
        if self.write(starts, &text, Use::Name, ink_of(place), Some(index)) {
            self.named.push(index);
        }
    }

    /// Puts a marker on a cell or as near as it can. It covers a name only when nothing else is left.
    pub fn mark(&mut self, (x, y): (i32, i32), text: &str, tone: Tone, spot: usize) {
        let start = (x - (length(text) - 1) / 2, y);
        let exact = self.is_clear(start, text, Use::Sign).then_some(start);
        let near = || around(start, 2, 5).find(|at| self.is_clear(*at, text, Use::Margin));
        let anywhere = || around(start, 6, 12).find(|at| self.is_clear(*at, text, Use::Name));
        if let Some(start) = exact.or_else(near).or_else(anywhere) {
            self.put(start, text, Use::Marker, Ink::Marker(tone), Some(spot));
        }
    }

    /// Puts a marker near a cell, if it can do so without covering anything.
    pub fn mark_if_room(&mut self, (x, y): (i32, i32), text: &str, tone: Tone, spot: usize) {
        self.write(around((x - length(text) / 2, y), 2, 8), text, Use::Marker, Ink::Marker(tone), Some(spot));
    }

    /// Keeps later names off the cells on which a marker at this cell would stand.
    pub fn reserve(&mut self, (x, y): (i32, i32)) {
        for column in [x - 1, x, x + 1] {
            self.raise((column, y), Use::Margin);
        }
    }

    /// Whether the text would lie inside the window, and cover nothing that matters more than `most`.
    fn is_clear(&self, (left, row): (i32, i32), text: &str, most: Use) -> bool {
        (left..left + length(text))
            .all(|x| self.window.holds((x, row)) && self.cells[row as usize][x as usize] <= most)
    }

    /// Writes at the first of the `starts` that has room, and says whether one had.
    fn write(
        &mut self,
        starts: impl IntoIterator<Item = (i32, i32)>,
        text: &str,
        purpose: Use,
        ink: Ink,
        spot: Option<usize>,
    ) -> bool {
        let most = if purpose == Use::Sign { Use::Margin } else { Use::Free };
        let start = starts.into_iter().find(|start| self.is_clear(*start, text, most));
        start.inspect(|start| self.put(*start, text, purpose, ink, spot)).is_some()
    }

    fn put(&mut self, (left, row): (i32, i32), text: &str, purpose: Use, ink: Ink, spot: Option<usize>) {
        let end = left + length(text);
        (left..end).for_each(|column| self.raise((column, row), purpose));
        self.raise((left - 1, row), Use::Margin);
        self.raise((end, row), Use::Margin);
        let narrow = |c: char| if !c.is_control() && text_width(&c.to_string()) == 1 { c } else { '?' };
        let text = text.chars().map(narrow).collect();
        self.labels.push(Label { column: left as usize, row: row as usize, text, ink, spot });
    }

    fn raise(&mut self, (x, y): (i32, i32), purpose: Use) {
        if self.window.holds((x, y)) {
            let cell = &mut self.cells[y as usize][x as usize];
            *cell = purpose.max(*cell);
        }
    }
}

/// The cells within so many rows and columns of one, the nearest first.
fn around((x, y): (i32, i32), rows: i32, columns: i32) -> impl Iterator<Item = (i32, i32)> {
    let mut shifts: Vec<(i32, i32)> =
        (-rows..=rows).flat_map(|down| (-columns..=columns).map(move |right| (right, down))).collect();
    shifts.sort_by_key(|(right, down)| right * right + 6 * down * down);
    shifts.into_iter().map(move |(right, down)| (x + right, y + down))
}

//! Tables with columns, from CSV or Markdown.

use super::numbering::{self, Key, Row};
use super::scanning::{split_roll, whole_range};
use super::{Fault, Found, Table, Take};
use crate::engine::markdown::is_secret_column;
use crate::engine::text::{clean, clip, fold};

/// A row's line in its file, and its cells.
pub type Cells = (usize, Vec<String>);

/// What a column holds, by its heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Roll,
    Weight,
    Low,
    High,
    /// The entry itself.
    Result,
    /// It is for the GM alone.
    Secret,
    Other,
}

fn column(heading: &str) -> Column {
    let (roll, rest) = split_roll(heading);
    let words = fold(&rest).replace(['\'', '.'], "");
    let words: Vec<&str> =
        words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        _ if is_secret_column(heading) => Column::Secret,
        _ if roll.is_some() => Column::Roll,
        ["roll" | "die" | "dice"] | ["die" | "dice", "roll"] => Column::Roll,
        ["weight" | "weights" | "chance" | "odds" | "probability" | "frequency"] => Column::Weight,
        ["min" | "low" | "from"] => Column::Low,
        ["max" | "high" | "to"] => Column::High,
        ["result" | "results" | "entry" | "entries" | "text" | "name" | "outcome" | "description"] => {
            Column::Result
        }
        _ => Column::Other,
    }
}

/// Whether a line could be the headings of a random table.
pub fn may_be_headings(line: &str) -> bool {
    line.split('|').any(|cell| matches!(column(cell), Column::Roll | Column::Weight))
}

fn cell(cells: &[String], place: usize) -> &str {
    cells.get(place).map_or("", |cell| cell.trim())
}

fn weight(cell: &str) -> Option<f64> {
    let number = cell.trim_matches(['%', 'x', '×', ' ', '\'']);
    // A comma before three digits may part thousands, so it is not guessed at.
    let is_doubtful = number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    number
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|weight: &f64| *weight >= 0.0 && weight.is_finite() && !is_doubtful)
}

pub struct Grid {
    /// It is empty if the table has none.
    headings: Vec<String>,
    rows: Vec<Cells>,
    columns: Vec<Column>,
}

impl Grid {
    pub fn new(headings: Vec<String>, mut rows: Vec<Cells>) -> Self {
        rows.retain(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()) && *cells != headings);
        let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0).max(headings.len());
        let mut columns: Vec<Column> = (0..width).map(|place| column(cell(&headings, place))).collect();
        let mostly = |place: usize, fits: &dyn Fn(&str) -> bool| {
            let filled = || rows.iter().map(|(_, cells)| cell(cells, place)).filter(|cell| !cell.is_empty());
            filled().count() > 0 && filled().filter(|cell| fits(cell)).count() * 2 >= filled().count()
        };
        let has_ranges = |place: usize| width > 1 && mostly(place, &|cell| whole_range(cell).is_some());
        for (place, column) in columns.iter_mut().enumerate() {
            let fits = match column {
                Column::Roll | Column::Low | Column::High => has_ranges(place),
                Column::Weight => mostly(place, &|cell| weight(cell).is_some()),
                _ => true,
            };
            *column = if fits { *column } else { Column::Other };
        }
        let has = |column: Column| columns.contains(&column);
        let is_keyed = has(Column::Roll) || has(Column::Weight) || (has(Column::Low) && has(Column::High));
        let first = (0..width).find(|place| mostly(*place, &|_| true));
        if let Some(first) = first.filter(|first| !is_keyed && has_ranges(*first)) {
            columns[first] = Column::Roll;
        }
        Self { headings, rows, columns }
    }

    fn place(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().position(|column| *column == wanted)
    }

    /// Whether its headings say that it is rolled on. Weights must come first, since a list of wares has them too.
    pub fn is_evident(&self) -> bool {
        let named = |place: usize| column(cell(&self.headings, place));
        self.place(Column::Roll).is_some_and(|place| named(place) == Column::Roll)
            || self.place(Column::Weight) == Some(0)
    }

    pub fn is_numbered(&self) -> bool {
        self.place(Column::Roll).is_some()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The heading of its entries, if that says what they are.
    pub fn title(&self) -> &str {
        let first = self.columns.iter().position(|column| matches!(column, Column::Other | Column::Result));
        first
            .filter(|place| self.columns[*place] == Column::Other)
            .map_or("", |place| cell(&self.headings, place))
    }

    /// The cells at `places` as one text, in which each after the first has its heading.
    fn joined(&self, cells: &[String], places: impl Iterator<Item = usize>, is_first_bare: bool) -> String {
        let mut text = String::new();
        for place in places.filter(|place| !cell(cells, *place).is_empty()) {
            let heading = cell(&self.headings, place);
            if !text.is_empty() {
                text += if heading.is_empty() { ", " } else { "; " };
            }
            if !(heading.is_empty() || (text.is_empty() && is_first_bare)) {
                text += &format!("{heading}: ");
            }
            text += cell(cells, place);
        }
        text
    }

    fn key(&self, (line, cells): &Cells, roll: Option<usize>) -> Result<Key, Fault> {
        let fault =
            |place, what| Fault::new(*line, format!("\"{}\" is not {what}", clip(cell(cells, place), 30)));
        let range =
            |place| whole_range(cell(cells, place)).ok_or_else(|| fault(place, "a number or a range"));
        match (roll, self.place(Column::Low).zip(self.place(Column::High)), self.place(Column::Weight)) {
            (Some(place), ..) => range(place).map(|(low, high)| Key::Range(low, high)),
            (_, Some((low, high)), _) => Ok(Key::Range(range(low)?.0, range(high)?.1)),
            (.., Some(place)) => {
                weight(cell(cells, place)).map(Key::Weight).ok_or_else(|| fault(place, "a weight"))
            }
            _ => Ok(Key::Weight(1.0)),
        }
    }

    /// A table that is printed in halves, side by side, repeats the heading of its roll.
    pub fn table(&self, roll: Option<&str>) -> Result<Table, Fault> {
        let (first, width) = (self.place(Column::Roll), self.columns.len());
        let own = first.and_then(|place| split_roll(cell(&self.headings, place)).0);
        let repeats = |place: &usize| {
            self.columns[*place] == Column::Roll
                && first.is_some_and(|first| {
                    first < *place && self.headings.get(first) == self.headings.get(*place)
                })
        };
        let edges: Vec<usize> = [0].into_iter().chain((0..width).filter(repeats)).chain([width]).collect();
        let mut rows = Vec::new();
        for [start, end] in edges.array_windows().copied() {
            let of =
                |kinds: &'static [Column]| (start..end).filter(|place| kinds.contains(&self.columns[*place]));
            let is_filled = |(_, cells): &&Cells| (start..end).any(|place| !cell(cells, place).is_empty());
            for row in self.rows.iter().filter(is_filled) {
                rows.push(Row {
                    line: row.0,
                    key: self.key(row, of(&[Column::Roll]).next())?,
                    text: self.joined(&row.1, of(&[Column::Result, Column::Other]), true),
                    aside: self.joined(&row.1, of(&[Column::Secret]), false),
                });
            }
        }
        numbering::table(own.as_deref().or(roll), rows)
    }
}

/// The separator is the one that most lines have, unless the first line names it.
fn records(text: &str) -> Result<Vec<Cells>, Fault> {
    let named = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let lines_with = |sign: &u8| text.lines().filter(|line| line.as_bytes().contains(sign)).count();
    let is_usual =
        |sign: &u8| lines_with(sign) * 2 >= text.lines().filter(|line| !line.trim().is_empty()).count();
    let separator =
        named.or(b",|;\t".iter().copied().filter(is_usual).max_by_key(lines_with)).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut rows, mut runs_on) = (Vec::new(), false);
    for record in reader.into_records().flatten().skip(usize::from(named.is_some())) {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let blanks = text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        runs_on = record.iter().any(|cell| cell.contains('\n'));
        let cells: Vec<String> = record.iter().map(|cell| clean(cell).trim().to_owned()).collect();
        let is_remark = cell(&cells, 0).starts_with("# ");
        rows.extend(
            (cells.iter().any(|cell| !cell.is_empty()) && !is_remark).then_some((line + blanks, cells)),
        );
    }
    match rows.last().filter(|_| runs_on && text.matches('"').count() % 2 == 1) {
        Some((line, _)) => Err(Fault::new(*line, "a quotation mark is never closed")),
        None => Ok(rows),
    }
}

pub fn csv(text: &str, take: Take) -> Option<Found> {
    let mut rows = match records(text) {
        Ok(rows) => rows,
        Err(fault) => return (take == Take::Any).then(|| Found::whole("", Err(fault))),
    };
    let filled = |(_, cells): &Cells| cells.iter().filter(|cell| !cell.is_empty()).count();
    let has_range = |(_, cells): &Cells| cells.iter().any(|cell| whole_range(cell).is_some());
    // "d6" is a heading, but "1d4 herons" and "Secret door" are entries.
    let is_heading = |cell: &String| !cell.contains(' ') && column(cell) != Column::Other;
    let is_named = |(_, cells): &Cells| cells.iter().any(is_heading);
    let heads = |place: usize| {
        let next_has_range = rows.get(place + 1).is_some_and(|next| filled(next) > 1 && has_range(next));
        !has_range(&rows[place]) && (is_named(&rows[place]) || (filled(&rows[place]) > 1 && next_has_range))
    };
    // A spreadsheet may have a title above its headings.
    let top = rows.iter().position(|row| filled(row) > 1).unwrap_or(0);
    let titles = if top < rows.len() && (heads(top) || has_range(&rows[top])) { top } else { 0 };
    let has_headings = titles < rows.len() && heads(titles);
    let roll = rows.drain(..titles).filter_map(|(_, cells)| split_roll(&cells.concat()).0).next_back();
    let headings = if has_headings { rows.remove(0).1 } else { Vec::new() };
    let grid = Grid::new(headings, rows);
    let is_plain = grid.columns.len() == 1 || (grid.is_numbered() && grid.columns.len() == 2);
    let table = grid.table(roll.as_deref());
    (take == Take::Any
        || grid.is_evident()
        || (table.is_ok() && (is_plain || grid.place(Column::Weight).is_some())))
    .then(|| Found::whole("", table))
}

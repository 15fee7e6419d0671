//! A roll drawn as dice, as large as the room allows. A success has a double border, a die that does not
//! count has a broken one, and one that exploded has a ! in it.

use crate::engine::entry::{Pool, Roll, ShownDie};
use crate::engine::view::{Align, Span, Tone};
use crate::layout::pictures::{doubled, large};
use crate::layout::{self, Strip};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Text,
    Boxed,
    /// Large digits in a border that hugs them.
    Narrow,
    Large,
    Huge,
}

/// Large digits at twice the size, without the blank line under them.
fn huge(number: &str) -> Vec<String> {
    doubled(&large(number)).into_iter().take(5).collect()
}

fn die(die: &ShownDie, pool: &Pool, size: Size) -> Vec<Span> {
    let counted = pool.passing != 0 || !pool.marks.successes.is_empty();
    let tone = match (die.passes, counted || die.discarded.is_some()) {
        (true, _) => Tone::Good,
        (false, true) => Tone::Dim,
        (false, false) => Tone::Strong,
    };
    let (inside, least) = match size {
        Size::Text => return vec![tone.span(die)],
        Size::Boxed => (vec![die.face.clone()], 3),
        Size::Narrow => (large(&die.face), 3),
        Size::Large => (large(&die.face), 7),
        Size::Huge => (huge(&die.face), 14),
    };
    let width = inside[0].chars().count().max(least);
    let [a, b, c, d, across, side] = if die.passes {
        ["╔", "╗", "╚", "╝", "═", "║"]
    } else if die.discarded.is_some() {
        ["╭", "╮", "╰", "╯", "╌", "╎"]
    } else {
        ["╭", "╮", "╰", "╯", "─", "│"]
    };
    let edge = |left: &str, right: &str| format!("{left}{}{right}", across.repeat(width));
    let middle = inside.iter().map(|row| format!("{side}{row:^width$}{side}"));
    let top = if die.exploded { format!("{a}{}!{b}", across.repeat(width - 1)) } else { edge(a, b) };
    [top].into_iter().chain(middle).chain([edge(c, d)]).map(|row| tone.span(row)).collect()
}

/// Names the dice that have broken borders: "rerolled: 1, dropped: 2 3".
fn discards(pool: &Pool) -> String {
    let named = |why: &str| {
        let faces: Vec<String> =
            pool.dice().filter(|die| die.discarded == Some(why)).map(|die| die.face).collect();
        (!faces.is_empty()).then(|| format!("{why}: {}", faces.join(" ")))
    };
    ["rerolled", "dropped"].into_iter().filter_map(named).collect::<Vec<_>>().join(", ")
}

fn pool(pool: &Pool, size: Size, room: usize) -> Vec<Strip> {
    let discards = if size == Size::Text { String::new() } else { discards(pool) };
    let mut caption: Strip = [&pool.label, &pool.tally, &discards]
        .into_iter()
        .filter(|words| !words.is_empty())
        .map(|words| Tone::Strong.span(format!("{words} ")))
        .collect();
    let dice: Vec<Vec<Span>> = pool.dice().map(|one| die(&one, pool, size)).collect();
    if size == Size::Text {
        let faces = dice.into_iter().flatten().flat_map(|face| [face, layout::blank(1)]);
        let at = usize::from(!pool.label.is_empty());
        caption.splice(
            ..at,
            (at > 0).then(|| Tone::Strong.span(format!("{}: ", pool.label))).into_iter().chain(faces),
        );
        return layout::wrap(&caption, room);
    }
    let mut strips: Vec<Strip> =
        (!caption.is_empty()).then(|| layout::fit(&caption, room)).into_iter().collect();
    let widths = || dice.iter().map(|die| layout::text_width(&die[0].text) + 1);
    let abreast = if widths().sum::<usize>() <= room + 1 {
        dice.len()
    } else {
        (room + 1) / widths().max().unwrap_or(1)
    };
    // The shelves are equally full, so that no die is left on one by itself.
    let shelves = dice.len().div_ceil(abreast.max(1));
    for shelf in dice.chunks(dice.len().div_ceil(shelves.max(1)).max(1)) {
        let row = |row: usize| {
            shelf.iter().map(|die| vec![die[row].clone()]).collect::<Vec<_>>().join(&layout::blank(1))
        };
        strips.extend((0..shelf[0].len()).map(row));
    }
    strips
}

/// Pools of one die each, side by side, if they fit.
fn abreast(roll: &Roll, size: Size, room: usize) -> Option<Vec<Strip>> {
    /// Dice that face each other stay close, however wide the room is.
    const COLUMN: usize = 22;
    let captions = roll.pools.iter().flat_map(|pool| [&pool.label, &pool.tally]);
    let needed = captions.map(|words| layout::text_width(words) + 2).fold(COLUMN, usize::max);
    let width = needed.min(room / roll.pools.len().max(1));
    let column = |pool: &Pool| {
        let die = die(&pool.dice().next().filter(|_| pool.faces.len() == 1)?, pool, size);
        if layout::text_width(&die[0].text) >= width {
            return None;
        }
        let lines = [Tone::Strong.span(layout::short_name(&pool.label, width - 1))]
            .into_iter()
            .chain(die)
            .chain([Tone::Plain.span(&pool.tally)]);
        Some(
            lines
                .map(|span| layout::pad(&layout::fit(&[span], width - 1), width, Align::Left))
                .collect::<Vec<Strip>>(),
        )
    };
    let columns: Vec<Vec<Strip>> = roll
        .pools
        .iter()
        .take_while(|_| width > 10 && size != Size::Text)
        .map(column)
        .collect::<Option<_>>()?;
    (columns.len() > 1).then(|| {
        (0..columns[0].len())
            .map(|row| columns.iter().flat_map(|column| column[row].clone()).collect())
            .collect()
    })
}

/// The dice at the greatest size, up to `largest`, that fits the `room` and takes no more than `height` lines.
pub fn strips(roll: &Roll, largest: Size, room: usize, height: usize) -> Vec<Strip> {
    let at = |size: Size| {
        abreast(roll, size, room)
            .unwrap_or_else(|| roll.pools.iter().flat_map(|one| pool(one, size, room)).collect())
    };
    let fits = |size: Size| {
        let is_narrow =
            |pool: &Pool| pool.dice().all(|one| layout::text_width(&die(&one, pool, size)[0].text) <= room);
        roll.pools.iter().all(is_narrow)
    };
    let mut drawn = [Size::Huge, Size::Large, Size::Narrow, Size::Boxed]
        .into_iter()
        .filter(|size| *size <= largest && fits(*size))
        .map(at);
    drawn.find(|strips| strips.len() <= height).unwrap_or_else(|| at(Size::Text))
}

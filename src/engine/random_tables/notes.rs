//! The tables in a Markdown file. They are read from its blocks, so no comment or front matter is ever in an entry.
//!
//! Most lists and tables in a folder of notes are not for rolling on. One is evident if it names its dice, or if it is
//! a list that has its note to itself.

use super::grids::{self, Grid};
use super::lists::{self, Line};
use super::scanning::{range, rolls, split_roll, without};
use super::{Found, Take, numbering};
use crate::engine::markdown::{Block, Body, Document, Inline, Standing, plain};

/// Whether a note is worth parsing. It takes a small part of the time that parsing does.
fn may_hold_tables(text: &str) -> bool {
    let text = without(&without(text, "%%", "%%"), "<!--", "-->");
    let front = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let body = front.map_or(text.as_str(), |(_, body)| body);
    let lines = body.split(if body.contains('\n') { '\n' } else { '\r' });
    let mut lines = lines.filter(|line| !line.trim_ascii().is_empty()).peekable();
    let (mut items, mut others) = (0, 0);
    while let Some(indented) = lines.next() {
        let (line, next) = (unquoted(indented), unquoted(lines.peek().unwrap_or(&"")));
        let is_heading = line.starts_with('#');
        let is_listed = is_item(line) || indented.starts_with([' ', '\t']);
        let introduces = is_heading || (!is_listed && (is_item(next) || next.starts_with(['|', '=', '-'])));
        let heads_a_table = next.contains('|') && next.chars().all(|c| "|-: \t".contains(c));
        if (introduces && rolls(line).next().is_some())
            || (heads_a_table && grids::may_be_headings(line))
            || (is_listed && range(line).is_some_and(|(low, high, _)| low < high))
        {
            return true;
        }
        items += usize::from(is_listed);
        others += usize::from(!is_listed && !is_heading && !line.starts_with(['^', '=', '-', '!']));
    }
    // A long entry may run over several lines.
    items > 1 && others * 4 <= items
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '>']).trim_ascii_end()
}

fn is_item(line: &str) -> bool {
    matches!(line.as_bytes(), [b'-' | b'*' | b'+', b' ' | b'\t', ..] | [b'0'..=b'9', ..])
}

/// A line's words as an entry has them. The rolls of Obsidian's dice plugin are dice and links like any other.
fn written(line: &[Inline]) -> String {
    let one =
        |inline: &Inline| match (&inline.link, inline.text.strip_prefix("dice:").filter(|_| inline.code)) {
            (_, Some(roll)) => {
                roll.split('|').next().filter(|_| !roll.contains("[[")).unwrap_or(roll).trim().to_owned()
            }
            _ if inline.hidden => String::new(),
            (Some(link), _) if !link.target.contains(':') => {
                let heading = link.heading.as_ref().map(|heading| format!("#{heading}")).unwrap_or_default();
                format!("[[{}{heading}|{}]]", link.target, inline.text)
            }
            _ => inline.text.clone(),
        };
    let text: String = line.iter().map(one).collect();
    // Obsidian ends a block with a name for it, such as ^a1b2c3. Up to three digits are a weight.
    let is_name = |name: &str| {
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
            && (name.len() > 3 || name.parse::<u16>().is_err())
    };
    let is_apart = |before: &str| before.is_empty() || before.ends_with([' ', '\n']);
    let unnamed = text.trim_end().rsplit_once('^').filter(|(before, name)| is_apart(before) && is_name(name));
    unnamed.map_or(text.as_str(), |(before, _)| before).trim().to_owned()
}

/// Finds where blocks stand in the source, which they do not record, by looking for their words in order.
struct Lines<'a> {
    lines: Vec<&'a str>,
    next: usize,
}

impl Lines<'_> {
    /// How far ahead a row is looked for, once the first row of its table has been found.
    const REACH: usize = 200;

    fn find(&mut self, text: &str, is_first: bool) -> usize {
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(4).collect();
        let mut ahead =
            self.lines.iter().skip(self.next).take(if is_first { usize::MAX } else { Self::REACH });
        if let Some(place) =
            ahead.position(|line| !line.is_empty() && words.iter().all(|word| line.contains(word)))
        {
            self.next += place + 1;
        }
        self.next.max(1)
    }
}

/// The entries of the list that `blocks` begins with, and how many blocks it has. Inner items go on with their entry.
fn list(blocks: &[Block], source: &mut Lines) -> (Vec<Line>, usize) {
    let (mut lines, mut length): (Vec<Line>, usize) = (Vec::new(), 0);
    let (mut is_numbered, standing) = (None, blocks[0].standing);
    for block in blocks {
        match &block.body {
            Body::Item { depth: 0, marker, line } if !marker.is_empty() && block.standing == standing => {
                if *is_numbered.get_or_insert(marker != "-") != (marker != "-") {
                    break;
                }
                // Markdown takes a line such as "3-4. Owl" for more of the item above it.
                let text = written(line);
                let is_ranged =
                    |line: &&str| marker != "-" && range(line).is_some_and(|(low, high, _)| low < high);
                let (ranged, own): (Vec<&str>, Vec<&str>) =
                    text.lines().partition(|line| !text.starts_with(line) && is_ranged(line));
                let text = own.join(" ");
                let number = source.find(&text, lines.is_empty());
                match marker.as_str() {
                    "-" => lines.extend((!text.is_empty()).then_some((number, text))),
                    // The numbers go on from the entry above, which may have had a range.
                    _ => match lines.last().and_then(|(_, above)| range(above)) {
                        Some((_, high, _)) => lines.push((number, format!("{}. {text}", high + 1))),
                        None => lines.push((number, format!("{marker} {text}"))),
                    },
                }
                lines.extend(ranged.into_iter().map(|line| (source.find(line, false), line.to_owned())));
            }
            Body::Item { .. } | Body::Callout { .. } if block.standing > standing => {}
            Body::Item { line, .. } if block.standing == standing => {
                lines.last_mut().into_iter().for_each(|(_, text)| *text += &format!(" {}", written(line)))
            }
            Body::Embed(_) | Body::Picture(_) => {}
            _ => break,
        }
        length += 1;
    }
    (lines, length)
}

/// The lines of the paragraphs that `blocks` begins with, and how many paragraphs there are.
fn paragraphs(blocks: &[Block], source: &mut Lines) -> (Vec<Line>, usize) {
    let text = |block: &Block| match &block.body {
        Body::Paragraph(line) if block.standing == blocks[0].standing => Some(written(line)),
        _ => None,
    };
    let texts: Vec<String> = blocks.iter().map_while(text).collect();
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim).filter(|line| !line.is_empty());
    let lines = lines.enumerate().map(|(place, line)| (source.find(line, place == 0), line.to_owned()));
    (lines.collect(), texts.len())
}

/// What has been read just before a list or table.
#[derive(Default)]
struct Above {
    /// The last heading that is no label, without its dice.
    title: String,
    /// Whether that heading is the first thing in the note, or there is none.
    is_top: bool,
    in_heading: Option<String>,
    in_paragraph: Option<String>,
}

impl Above {
    /// The dice for a list of this length. Dice in a sentence, and a room's key such as D4, may be for something else,
    /// so they count only if they fit.
    fn roll(&self, length: usize, is_numbered: bool) -> Option<&str> {
        let fits = |roll: &&String| numbering::totals(roll).len() == length;
        let is_meant = |roll: &&String| is_numbered && !roll.starts_with(char::is_uppercase);
        let fitting = self.in_paragraph.iter().chain(&self.in_heading).find(fits);
        fitting.or(self.in_heading.as_ref().filter(is_meant)).map(String::as_str)
    }
}

pub fn read(text: &str, take: Take) -> Vec<Found> {
    if take == Take::Evident && !may_hold_tables(text) {
        return Vec::new();
    }
    let Document { front_matter, blocks } = Document::parse(text);
    let is_words = |block: &&Block| {
        block.inlines().iter().any(|inline| !inline.hidden && !inline.text.trim().is_empty())
    };
    let parts = || blocks.iter().filter(is_words).skip_while(|block| matches!(block.body, Body::Heading(..)));
    let is_task =
        |block: &Block| block.inlines().first().is_some_and(|first| first.text.starts_with(['□', '✓']));
    let is_bare_list = parts().all(|block| matches!(block.body, Body::Item { .. }) && !is_task(block));
    let is_bare_text = parts().all(|block| matches!(block.body, Body::Paragraph(_)));
    let says_table = front_matter.as_ref().is_none_or(|front| front.to_lowercase().contains("table"));

    let mut source = Lines { lines: text.lines().collect(), next: 0 };
    let (mut found, mut above, mut at) = (Vec::new(), Above { is_top: true, ..Above::default() }, 0);
    while let Some(block) = blocks.get(at) {
        let (mut length, mut lead, mut own_title) = (1, None, String::new());
        let table = match &block.body {
            Body::Heading(_, line) | Body::Callout { title: line, .. } => {
                let (roll, title) = split_roll(&plain(line));
                if !block.is_label && !title.is_empty() {
                    above = Above { title, is_top: at == 0, ..Above::default() };
                }
                above.in_heading = roll;
                None
            }
            Body::Table(rows) => {
                let mut rows = rows.iter().enumerate().map(|(place, row)| {
                    let cells: Vec<String> = row.iter().map(|cell| written(cell)).collect();
                    (source.find(&cells.join(" "), place == 0), cells)
                });
                let grid = Grid::new(rows.next().map(|(_, cells)| cells).unwrap_or_default(), rows.collect());
                let roll = above.roll(grid.len(), grid.is_numbered());
                own_title = grid.title().to_owned();
                (take == Take::Any || grid.is_evident() || roll.is_some()).then(|| grid.table(roll))
            }
            Body::Item { .. } => {
                let lines;
                (lines, length) = list(&blocks[at..], &mut source);
                let is_numbered = lists::is_numbered(&lines);
                let roll = above.roll(lines.len(), is_numbered);
                let is_alone = is_bare_list && lines.len() > 1 && (says_table || is_numbered);
                (take == Take::Any || is_alone || roll.is_some()).then(|| lists::table(roll, &lines))
            }
            Body::Paragraph(_) => {
                let lines;
                (lines, length) = paragraphs(&blocks[at..], &mut source);
                lead = lines.last().and_then(|(_, line)| split_roll(line).0);
                let (heads, lines) = lines.split_at(lists::heading_lines(&lines));
                above.in_paragraph = heads.last().and_then(|(_, line)| split_roll(line).0);
                let is_numbered = lines.len() > 1 && lists::is_numbered(lines);
                let roll = above.roll(lines.len(), is_numbered);
                let table = || lists::table(roll, lines);
                match take {
                    Take::Any => (is_numbered || is_bare_text).then(table),
                    Take::Evident if is_numbered => {
                        Some(table()).filter(|table| roll.is_some() || table.is_ok())
                    }
                    Take::Evident => None,
                }
            }
            _ => None,
        };
        above.in_paragraph = lead.filter(|_| table.is_none());
        if let Some(table) = table {
            let title = Some(std::mem::take(&mut above.title)).filter(|title| !title.is_empty());
            let is_secret = block.standing == Standing::Secret;
            found.push(Found { title: title.unwrap_or(own_title), is_secret, is_whole: above.is_top, table });
            above = Above::default();
        }
        at += length.max(1);
    }
    if let ([only], Take::Any) = (&mut found[..], take) {
        only.is_whole = true;
    }
    found
}

//! From pulldown-cmark's events to blocks.

use std::collections::VecDeque;
use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::comments::{self, MARK};
use super::labels;
use super::{Block, Body, Document, Inline, Line, Link, Standing, tags};
use crate::engine::text::clean;

const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "svg", "bmp"];

/// Stands on both sides of a tag in a text that is to be written. It is for private use, and is first removed from the source.
const TAG: char = '\u{f8f1}';

/// The front matter and the rest. Front matter that is never closed ends at the first blank line.
fn split_front_matter(text: &str) -> (Option<&str>, &str) {
    let opened = text.trim_start().split_once('\n').filter(|(first, _)| first.trim_end() == "---");
    let Some((_, rest)) = opened else { return (None, text) };
    let mut at = 0;
    for line in rest.split_inclusive('\n') {
        if ["---", "..."].contains(&line.trim_end()) {
            return (Some(&rest[..at]), &rest[at + line.len()..]);
        }
        at += line.len();
    }
    let (front, body) = rest.split_once("\n\n").unwrap_or((rest, ""));
    (Some(front), body)
}

/// The text between the dashes at the top, for whoever needs no more of the document.
pub fn front_matter(text: &str) -> Option<String> {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let text = start.starts_with("---").then(|| start.replace("\r\n", "\n").replace('\r', "\n"))?;
    split_front_matter(&text).0.map(|front| clean(&front.replace('\t', "    ")))
}

fn link(address: &str, kind: LinkType) -> Link {
    let decoded = match kind {
        LinkType::WikiLink { .. } => address.into(),
        _ => percent_decode_str(address).decode_utf8_lossy(),
    };
    // In a table, the bar of a wikilink is written after a backslash.
    let address = decoded.trim_end_matches('\\');
    let (target, heading) =
        address.split_once('#').map_or((address, None), |(target, heading)| (target, Some(heading)));
    Link { target: target.trim().to_owned(), heading: heading.map(|heading| heading.trim().to_owned()) }
}

/// The `text` that stands at `place` in the source, with a [`TAG`] on both sides of whatever it has of the `tags`.
fn tagged(text: &str, place: &Range<usize>, tags: &[Range<usize>]) -> String {
    let later = &tags[tags.partition_point(|tag| tag.end <= place.start)..];
    let (mut written, mut done) = (String::new(), 0);
    for tag in later.iter().take_while(|tag| tag.start < place.end) {
        let (start, end) = (tag.start.max(place.start) - place.start, tag.end.min(place.end) - place.start);
        written += &format!("{}{TAG}{}{TAG}", &text[done..start], &text[start..end]);
        done = end;
    }
    written + &text[done..]
}

/// How many `>` the least quoted of the lines that begin within `place` has, if any line begins there.
fn least_quoted(source: &str, place: &Range<usize>) -> Option<usize> {
    let depth = |line: &str| line.chars().take_while(|c| " >".contains(*c)).filter(|c| *c == '>').count();
    source[place.clone()].match_indices('\n').map(|(at, _)| depth(&source[place.start + at + 1..])).min()
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    comments: VecDeque<String>,
    line: Line,
    /// The style of the text that comes next.
    style: Inline,
    /// The link that is open has no words of its own, so it reads as the name of its note.
    bare_link: bool,
    /// The embeds and pictures of the line, which follow it as blocks.
    embeds: Vec<Body>,
    /// How many embeds are open. Their words are no part of the line.
    embedding: usize,
    /// Each open section's level and standing, and each open quotation's standing, from the outermost.
    sections: Vec<(usize, Standing)>,
    quotations: Vec<Standing>,
    /// The next number of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    marker: String,
    table: Option<Vec<Vec<Line>>>,
    code: Option<(String, String)>,
    /// The text in hand is HTML, or a footnote.
    aside: usize,
    /// The tag that ends an element of HTML that a browser would not show.
    concealing: Option<String>,
}

pub fn read(text: &str) -> Document {
    let text = clean(&text.trim_start_matches('\u{feff}').replace('\t', "    ").replace(TAG, ""));
    let (front_matter, body) = split_front_matter(&text);
    let (body, comments) = comments::extract(body);
    let body = labels::mend_headings(&comments::clear_line_starts(&body));
    let mut reader = Reader { comments: comments.into(), ..Reader::default() };
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    let tags = tags(&body);
    for (event, place) in Parser::new_ext(&body, options).into_offset_iter() {
        if matches!(event, Event::SoftBreak | Event::HardBreak | Event::Code(_) | Event::InlineHtml(_))
            && let Some(depth) = least_quoted(&body, &place)
        {
            reader.end_marks_beyond(depth);
        }
        reader.take(match event {
            Event::Text(text) if reader.code.is_none() && *text == body[place.clone()] => {
                Event::Text(tagged(&text, &place, &tags).into())
            }
            other => other,
        });
    }
    Document { front_matter: front_matter.map(str::to_owned), blocks: reader.blocks }
}

impl Reader {
    fn standing(&self) -> Standing {
        let sections = self.sections.iter().map(|(_, standing)| standing);
        let aside = if self.aside > 0 { Standing::Secret } else { Standing::Unmarked };
        sections.chain(&self.quotations).copied().fold(aside, Standing::max)
    }

    fn push(&mut self, body: Body, is_label: bool) {
        self.blocks.push(Block {
            body,
            standing: self.standing(),
            is_label,
            quoted: !self.quotations.is_empty(),
        });
    }

    fn push_embeds(&mut self) {
        std::mem::take(&mut self.embeds).into_iter().for_each(|body| self.push(body, false));
    }

    fn add(&mut self, inline: Inline) {
        let is_alike = |last: &&mut Inline| {
            let style = |one: &Inline| (one.strong, one.emphasis, one.code, one.hidden, one.tag);
            style(last) == style(&inline) && last.link == inline.link
        };
        match self.line.last_mut().filter(is_alike) {
            Some(last) => last.text += &inline.text,
            None => self.line.push(inline),
        }
    }

    fn write(&mut self, text: &str, style: &Inline) {
        for (place, part) in text.split(MARK).enumerate() {
            if place > 0 {
                let comment = self.comments.pop_front().unwrap_or_default();
                self.add(Inline { text: format!("%% {comment} %%"), hidden: true, ..Inline::default() });
            }
            for (piece, is_tag) in part.split(TAG).zip([false, true].into_iter().cycle()) {
                if !piece.is_empty() && self.embedding == 0 {
                    let hidden = style.hidden || self.concealing.is_some();
                    let (hidden, tag) = (hidden || is_tag, is_tag && !hidden);
                    self.add(Inline { text: piece.to_owned(), hidden, tag, ..style.clone() });
                }
            }
        }
    }

    /// Obsidian's `==highlight==` is read as strong text.
    fn write_highlighted(&mut self, mut text: &str) {
        let style = self.style.clone();
        while let Some((before, rest)) = text.split_once("==")
            && let Some((inside, after)) = rest.split_once("==")
            && !inside.is_empty()
            && inside.trim() == inside
        {
            self.write(before, &style);
            self.write(inside, &Inline { strong: true, ..style.clone() });
            text = after;
        }
        self.write(text, &style);
    }

    fn follow_tag(&mut self, tag: &str) {
        let conceals =
            ["display:none", "hidden", "secret"].iter().any(|word| tag.replace(' ', "").contains(word));
        match (&self.concealing, tag.strip_prefix('<').and_then(|rest| rest.split_once(' '))) {
            (Some(end), _) if tag == end => self.concealing = None,
            (None, Some((name, _))) if conceals && (tag.contains('=') || tag.ends_with(" hidden>")) => {
                self.concealing = Some(format!("</{name}>"))
            }
            _ => {}
        }
    }

    /// Takes a callout's first line off the text in hand, and gives the quotation its standing.
    fn begin_callout(&mut self) {
        let first =
            self.line.first().filter(|_| !self.quotations.is_empty()).map(|inline| inline.text.trim_start());
        let Some((kind, rest)) = first.and_then(|text| text.strip_prefix("[!")?.split_once(']')) else {
            return;
        };
        let (kind, rest) = (
            kind.split('|').next().unwrap_or_default().to_owned(),
            rest.trim_start_matches(['+', '-', ' ']).to_owned(),
        );
        self.line[0].text = rest;
        let title = std::mem::take(&mut self.line);
        let by_title = Some(labels::of_title(&title)).filter(|standing| *standing == Standing::Secret);
        let standing = by_title.unwrap_or(labels::of_callout(&kind));
        self.quotations.last_mut().into_iter().for_each(|own| *own = standing.max(*own));
        self.push(Body::Callout { kind: kind.to_lowercase(), title }, standing != Standing::Unmarked);
    }

    /// A paragraph may end in a name such as `^toll`, by which links lead to it.
    fn hide_block_id(&mut self) {
        let Some(last) = self.line.last_mut().filter(|last| !last.code && !last.hidden) else { return };
        let id = last.text.rsplit([' ', '\n']).next().unwrap_or_default();
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if id.strip_prefix('^').is_some_and(is_name) {
            let text = last.text.split_off(last.text.len() - id.len());
            self.line.push(Inline { text, hidden: true, ..Inline::default() });
        }
    }

    /// Ends the paragraph or item in hand, if there is one.
    fn end_line(&mut self) {
        self.begin_callout();
        self.line
            .last_mut()
            .into_iter()
            .for_each(|last| last.text.truncate(last.text.trim_end_matches('\n').len()));
        self.hide_block_id();
        let line = std::mem::take(&mut self.line);
        if line.iter().any(|inline| !inline.text.trim().is_empty()) {
            let aside = usize::from(labels::begins_secret(&line));
            let body = match self.lists.len() {
                0 => Body::Paragraph(line),
                depth => Body::Item { depth: depth - 1, marker: std::mem::take(&mut self.marker), line },
            };
            self.aside += aside;
            self.push(body, false);
            self.aside -= aside;
        }
        self.concealing = None;
        self.push_embeds();
    }

    /// A line's end is kept, as Obsidian keeps it. A callout may begin on any line of a quotation.
    fn break_line(&mut self) {
        let was_empty = self.line.is_empty();
        self.begin_callout();
        if !self.line.is_empty() || was_empty && !self.embeds.is_empty() {
            self.add(Inline { text: "\n".to_owned(), ..Inline::default() });
        }
    }

    /// Markdown lets a quotation run on into a line that has only `depth` signs of one. What is for the players ends at
    /// such a line, since the GM's own words often follow with no gap. What is secret runs on.
    fn end_marks_beyond(&mut self, depth: usize) {
        if depth >= self.quotations.len() {
            return;
        }
        self.begin_callout();
        if self.quotations[depth..].contains(&Standing::Marked) {
            let is_in_secret = labels::begins_secret(&self.line) || self.concealing.is_some();
            self.end_line();
            for own in self.quotations[depth..].iter_mut().filter(|own| **own == Standing::Marked) {
                *own = if is_in_secret { Standing::Secret } else { Standing::Unmarked };
            }
        }
    }

    fn end_heading(&mut self, level: usize) {
        let line = std::mem::take(&mut self.line);
        let standing = labels::of_title(&line);
        // A heading in a quotation cannot end a section outside it, and governs only the rest of the quotation.
        match self.quotations.last_mut() {
            Some(own) => *own = standing.max(*own),
            None => {
                self.sections.retain(|(outer, _)| *outer < level);
                self.sections.push((level, standing));
            }
        }
        self.push(Body::Heading(level, line), standing != Standing::Unmarked);
        self.push_embeds();
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) => match &mut self.code {
                Some((_, code)) => *code += &text,
                None if self.bare_link => {
                    self.write(&text.matches(MARK).collect::<String>(), &Inline::default())
                }
                None => {
                    if text.starts_with('[')
                        && !self.quotations.is_empty()
                        && self.line.last().is_some_and(|last| last.text.ends_with('\n'))
                    {
                        self.end_line();
                    }
                    self.write_highlighted(&text);
                }
            },
            // Code that begins like this is a query of the Dataview plugin, or a roll of the dice plugin.
            Event::Code(text) => {
                let hidden = ["=", "$=", "dice:"].iter().any(|sign| text.starts_with(sign));
                self.write(&text, &Inline { code: true, hidden, ..self.style.clone() });
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.break_line(),
            Event::Html(text) | Event::InlineHtml(text) => {
                self.follow_tag(&text.to_lowercase());
                self.write(&text, &Inline { hidden: true, ..Inline::default() })
            }
            Event::SoftBreak | Event::HardBreak => self.break_line(),
            Event::Rule => {
                self.end_line();
                self.push(Body::Rule, false);
            }
            Event::TaskListMarker(done) => self.write(if done { "✓ " } else { "□ " }, &Inline::default()),
            Event::FootnoteReference(name) => {
                self.write(&format!("[^{name}]"), &Inline { hidden: true, ..Inline::default() })
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        if matches!(
            tag,
            Tag::Paragraph
                | Tag::Heading { .. }
                | Tag::BlockQuote(_)
                | Tag::CodeBlock(_)
                | Tag::List(_)
                | Tag::Table(_)
                | Tag::HtmlBlock
                | Tag::FootnoteDefinition(_)
        ) {
            self.end_line();
        }
        match tag {
            Tag::BlockQuote(_) => self.quotations.push(Standing::Unmarked),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                self.code = Some((info.trim().to_lowercase(), String::new()))
            }
            Tag::CodeBlock(CodeBlockKind::Indented) => self.code = Some(Default::default()),
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}.", std::mem::replace(next, *next + 1)),
                    _ => "-".to_owned(),
                }
            }
            Tag::Table(_) => self.table = Some(Vec::new()),
            Tag::TableHead | Tag::TableRow => self.table.iter_mut().for_each(|rows| rows.push(Vec::new())),
            Tag::HtmlBlock | Tag::FootnoteDefinition(_) => self.aside += 1,
            Tag::Strong => self.style.strong = true,
            Tag::Emphasis => self.style.emphasis = true,
            // What the GM has struck out is no longer true.
            Tag::Strikethrough => self.style.hidden = true,
            Tag::Link { link_type, dest_url, .. } => {
                let link = link(&dest_url.replace(MARK, ""), link_type);
                self.style.link = Some(link.clone());
                if link_type == (LinkType::WikiLink { has_pothole: false }) {
                    let name = link.target.rsplit('/').next().unwrap_or_default().trim_end_matches(".md");
                    let name =
                        if name.is_empty() { link.heading.as_deref().unwrap_or_default() } else { name };
                    self.write(name, &self.style.clone());
                    self.bare_link = true;
                }
            }
            Tag::Image { link_type, dest_url, .. } => {
                let link = link(&dest_url.replace(MARK, ""), link_type);
                let is_picture = link
                    .target
                    .rsplit_once('.')
                    .is_some_and(|(_, end)| PICTURES.contains(&end.to_lowercase().as_str()));
                self.embeds.push(if is_picture { Body::Picture(link) } else { Body::Embed(link) });
                self.embedding += 1;
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Item => self.end_line(),
            TagEnd::Heading(level) => self.end_heading(level as usize),
            TagEnd::BlockQuote(_) => _ = self.quotations.pop(),
            TagEnd::CodeBlock => {
                let (language, text) = self.code.take().unwrap_or_default();
                self.write(
                    &format!("{language}{text}").matches(MARK).collect::<String>(),
                    &Inline::default(),
                );
                self.push(
                    Body::Code { language: language.replace(MARK, ""), text: text.replace(MARK, "") },
                    false,
                );
                self.end_line();
            }
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.line);
                self.table
                    .iter_mut()
                    .filter_map(|rows| rows.last_mut())
                    .for_each(|row| row.push(cell.clone()));
            }
            TagEnd::Table => {
                let rows = self.table.take().unwrap_or_default();
                self.push(Body::Table(rows), false);
                self.push_embeds();
            }
            TagEnd::HtmlBlock | TagEnd::FootnoteDefinition => {
                self.end_line();
                self.aside -= 1;
            }
            TagEnd::Strong => self.style.strong = false,
            TagEnd::Emphasis => self.style.emphasis = false,
            TagEnd::Strikethrough => self.style.hidden = false,
            TagEnd::Link => {
                self.style.link = None;
                self.bare_link = false;
            }
            TagEnd::Image => self.embedding -= 1,
            _ => {}
        }
    }
}

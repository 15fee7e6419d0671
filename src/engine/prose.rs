//! The text of a page or of a scene's opening, which is plain prose unless it holds Markdown.
//!
//! Plain prose is shown as it was typed. Markdown is drawn, and players get only what [`for_players`] writes of it.

use super::entry::Entry;
use super::markdown::{self, Block, Body, Document, Inline, Standing};
use super::view::{Row, Tone};

/// A word or two in angle brackets, as a letter has "<smudged>", which is no HTML.
fn is_bracketed_words(inline: &Inline) -> bool {
    let inside = inline.text.trim().strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
    inside.is_some_and(|words| words.chars().all(|c| c.is_alphabetic() || c == ' '))
}

fn has_markup(block: &Block) -> bool {
    let inlines = block.inlines();
    let is_marked_up = |(place, inline): (usize, &&Inline)| {
        // Stars within words, as in "d*mn and bl*st" or "2*3*4", are no emphasis.
        let begins_word = place == 0 || !inlines[place - 1].text.ends_with(char::is_alphanumeric);
        (inline.hidden && !inline.tag && !is_bracketed_words(inline))
            || inline.link.is_some()
            || inline.code
            || ((inline.strong || inline.emphasis) && begins_word)
    };
    // Indented lines are verse, and a line that begins with a dash may be a signature.
    let could_be_prose = matches!(block.body, Body::Paragraph(_) | Body::Item { .. } | Body::Code { .. });
    !could_be_prose || block.quoted || inlines.iter().enumerate().any(is_marked_up)
}

/// The text as a document, unless it is plain prose.
fn read(text: &str) -> Option<Document> {
    let may_be_item =
        |line: &str| line.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-+".contains(c));
    if !text.contains(|c| "%<>[#~`*_\\|=".contains(c)) && !text.lines().any(may_be_item) {
        return None;
    }
    let document = Document::parse(text);
    let is_item = |block: &Block| matches!(block.body, Body::Item { .. });
    let has_escape =
        text.split('\\').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_punctuation()));
    let is_markdown = document.front_matter.is_some()
        || has_escape
        || ["```", "~~~", "]:", "%%", "<!--"].iter().any(|sign| text.contains(sign))
        || document.blocks.windows(2).any(|pair| pair.iter().all(is_item))
        || document.blocks.iter().any(has_markup);
    is_markdown.then_some(document)
}

/// Whether only its marked parts are for the players.
fn is_partly_marked(document: &Document) -> bool {
    let says_public = |line: &str| line.replace(' ', "").eq_ignore_ascii_case("public:true");
    document.has_marks() && !document.front_matter.iter().flat_map(|front| front.lines()).any(says_public)
}

/// What the players may read of a text: the parts that are marked for them, or with none marked, all that is no secret.
pub fn for_players(text: &str) -> String {
    let Some(document) = read(text) else { return text.to_owned() };
    let is_partial = is_partly_marked(&document);
    document.shown(|_, block| !is_partial || block.standing == Standing::Marked)
}

/// The whole text, for any screen.
pub fn row(text: &str) -> Option<Row> {
    let row = || if read(text).is_some() { Row::Markdown(text.to_owned()) } else { Tone::Plain.row(text) };
    (!text.is_empty()).then(row)
}

/// The blocks of a [`Row::Markdown`]. Each that the players will not get stands as a secret.
pub fn blocks(text: &str) -> Vec<Block> {
    let document = Document::parse(text);
    let is_partial = is_partly_marked(&document);
    let front = document.front_matter.map(|text| Block {
        body: Body::Paragraph(vec![Inline {
            text: text.trim().to_owned(),
            hidden: true,
            ..Inline::default()
        }]),
        standing: Standing::Secret,
        is_label: false,
        quoted: false,
    });
    let judged = |block: Block| match block.standing {
        Standing::Unmarked if is_partial => Block { standing: Standing::Secret, ..block },
        _ => block,
    };
    front.into_iter().chain(document.blocks.into_iter().map(judged)).collect()
}

/// The document's words without their markup, a line for each block.
fn words(document: &Document) -> String {
    let cells = |row: &Vec<markdown::Line>| row.iter().map(|cell| markdown::plain(cell)).collect::<Vec<_>>();
    let lines = document.blocks.iter().flat_map(|block| match &block.body {
        Body::Heading(_, line) | Body::Paragraph(line) => vec![markdown::plain(line)],
        Body::Item { marker, line, .. } => vec![format!("{marker} {}", markdown::plain(line))],
        Body::Table(rows) => rows.iter().map(|row| cells(row).join(" · ")).collect(),
        Body::Code { text, .. } => vec![text.trim_end().to_owned()],
        Body::Callout { .. } | Body::Embed(_) | Body::Picture(_) | Body::Rule => Vec::new(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// What the players may read of `text`, without its markup.
pub fn words_for_players(text: &str) -> String {
    let shown = for_players(text);
    read(&shown).map_or(shown, |document| words(&document))
}

/// Makes what the players may read of `text` the entry's first note, in quotation marks if it is `quoted`.
pub fn read_out(entry: &mut Entry, text: &str, quoted: bool) {
    let shown = for_players(text);
    let document = read(&shown);
    let words = document.as_ref().map_or_else(|| shown.clone(), words);
    if !words.is_empty() {
        entry.notes.insert(0, if quoted { format!("“{words}”") } else { words });
        entry.markdown = document.map(|_| shown).unwrap_or_default();
    }
}

/// Seneschal 0.1.0 wrote a page's text into its entry as it was pasted. This leaves what would be written today.
pub fn read_out_again(entry: &mut Entry) {
    let Some(note) = entry.notes.first().filter(|_| entry.markdown.is_empty() && !entry.secret) else {
        return;
    };
    let quotation = note.strip_prefix('“').and_then(|rest| rest.strip_suffix('”'));
    let (text, quoted) = (quotation.unwrap_or(note), quotation.is_some());
    if read(text).is_some() {
        let text = text.to_owned();
        entry.notes.remove(0);
        read_out(entry, &text, quoted);
    }
}

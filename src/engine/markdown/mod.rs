//! Markdown as GMs write it, and the part of it that players may be shown.
//!
//! A text is read into a flat list of [`Block`]s, each of which knows its [`Standing`]. What the players get is written
//! afresh from the blocks that are chosen, and is never a piece of the source. So front matter, comments, tags, secret
//! callouts and sections, embedded notes and the targets of links cannot go along, since nothing writes them.

mod comments;
mod labels;
mod reading;
mod rows;
mod tags;
mod writing;

pub use self::labels::is_secret_column;
pub use self::reading::front_matter;
pub use self::rows::rows;
pub use self::tags::tags;
pub use self::writing::escaped;

/// Whom a block is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// The GM may pick it to be shown.
    #[default]
    Unmarked,
    /// It is in a section or a callout for the players.
    Marked,
    /// It is never shown, even inside a marked part.
    Secret,
}

/// Where a link or an embed leads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    /// A note's name or path, a picture's, or a web address. It is empty in a link to a heading of the same note.
    pub target: String,
    pub heading: Option<String>,
}

/// A run of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inline {
    pub text: String,
    pub strong: bool,
    pub emphasis: bool,
    pub code: bool,
    pub link: Option<Link>,
    /// It is a comment, or something else that stands for no words of the players', and only the GM reads it.
    pub hidden: bool,
    /// It is hidden because it is a tag.
    pub tag: bool,
}

pub type Line = Vec<Inline>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    /// Its level is from 1 to 6.
    Heading(usize, Line),
    Paragraph(Line),
    /// An item of a list, or a later paragraph of one, which has no `marker`. The outermost list has a `depth` of 0.
    Item {
        depth: usize,
        marker: String,
        line: Line,
    },
    /// The first row holds the headings.
    Table(Vec<Vec<Line>>),
    Code {
        language: String,
        text: String,
    },
    /// The first line of a callout: its kind, such as "secret", and its title.
    Callout {
        kind: String,
        title: Line,
    },
    /// Another note, or a part of one, that is to be read here.
    Embed(Link),
    Picture(Link),
    Rule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub body: Body,
    pub standing: Standing,
    /// It is a heading or a callout's first line that only says whom the next blocks are for.
    pub is_label: bool,
    /// Whether it stands in a quotation or a callout.
    pub quoted: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The text between the dashes, which is not read here.
    pub front_matter: Option<String>,
    pub blocks: Vec<Block>,
}

impl Block {
    /// Every run of text in it.
    pub fn inlines(&self) -> Vec<&Inline> {
        match &self.body {
            Body::Heading(_, line)
            | Body::Paragraph(line)
            | Body::Item { line, .. }
            | Body::Callout { title: line, .. } => line.iter().collect(),
            Body::Table(rows) => rows.iter().flatten().flatten().collect(),
            Body::Code { .. } | Body::Embed(_) | Body::Picture(_) | Body::Rule => Vec::new(),
        }
    }

    /// Its links, or the note that it embeds.
    pub fn links(&self) -> Vec<&Link> {
        match &self.body {
            Body::Embed(link) => vec![link],
            _ => self.inlines().into_iter().filter_map(|inline| inline.link.as_ref()).collect(),
        }
    }

    pub fn is_secret(&self) -> bool {
        self.standing == Standing::Secret
    }

    /// Whether the GM could show its words to the players. Code with a language is a plugin's, or commands.
    pub fn is_showable(&self) -> bool {
        let has_words = match &self.body {
            Body::Code { language, .. } => language.is_empty(),
            Body::Rule => true,
            _ => self.inlines().iter().any(|inline| !inline.hidden && !inline.text.trim().is_empty()),
        };
        has_words && !self.is_label && self.standing != Standing::Secret
    }
}

impl Document {
    /// Any text is a document.
    pub fn parse(text: &str) -> Self {
        reading::read(text)
    }

    pub fn has_marks(&self) -> bool {
        self.blocks.iter().any(|block| block.standing == Standing::Marked)
    }

    /// Plain Markdown of the showable blocks that are `picked`, by their places and themselves.
    pub fn shown(&self, picked: impl Fn(usize, &Block) -> bool) -> String {
        let blocks = self
            .blocks
            .iter()
            .enumerate()
            .filter(|(place, block)| block.is_showable() && picked(*place, block));
        writing::write(blocks.map(|(_, block)| block))
    }
}

/// The words of a line that are no comment.
pub fn plain(line: &[Inline]) -> String {
    line.iter().filter(|inline| !inline.hidden).map(|inline| inline.text.as_str()).collect()
}

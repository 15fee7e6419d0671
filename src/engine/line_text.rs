//! The text of a journal line in memory. Lines that were loaded are seldom read again, and are most of a long
//! campaign's bulk, so they are kept compressed, a few dozen together.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum LineText {
    Plain(Box<str>),
    /// Its bytes among those of the bundle.
    Bundled(Arc<[u8]>, Range<u32>),
}

impl LineText {
    /// Lines that are valid UTF-8 come back as they were.
    pub fn bundle(lines: &[&[u8]]) -> impl Iterator<Item = Self> {
        let bundle: Arc<[u8]> = lz4_flex::compress_prepend_size(&lines.concat()).into();
        lines.iter().scan(0, move |end, line| {
            let start = std::mem::replace(end, *end + line.len() as u32);
            Some(Self::Bundled(Arc::clone(&bundle), start..*end))
        })
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Plain(text) => Cow::Borrowed(text),
            Self::Bundled(bundle, own) => {
                let all = lz4_flex::decompress_size_prepended(bundle).expect("we compressed it");
                Cow::Owned(String::from_utf8_lossy(&all[own.start as usize..own.end as usize]).into_owned())
            }
        }
    }

    /// Its bytes in the file, with its line break.
    pub fn size(&self) -> u64 {
        1 + match self {
            Self::Plain(text) => text.len() as u64,
            Self::Bundled(_, own) => own.len() as u64,
        }
    }
}

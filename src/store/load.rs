//! Reading a slot's two files into a campaign. Nothing here writes, so it needs no lock.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use serde::Deserialize;

use super::{CAMPAIGN, JOURNAL, StoreError, Stored, files};
use crate::engine::campaign::Campaign;
use crate::engine::document::{self, Fault};
use crate::engine::history::{History, Line};
use crate::engine::line_text::LineText;
use crate::engine::patch;
use crate::engine::world::{FORMAT, Shared};
use crate::games;

/// Bytes of the journal that a thread parses at a time.
const BLOCK: u64 = 16 << 10;
/// Lines that are compressed together.
const BUNDLE: usize = 48;
/// More would cost memory, and gain little.
const THREADS: usize = 4;

/// A state as `campaign.ron` or a checkpoint holds it.
pub struct Snapshot {
    pub world: Shared,
    pub revision: u64,
}

impl Snapshot {
    pub fn read(path: &Path) -> Stored<Self> {
        Self::parse(&files::read_text(path, files::STATE)?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Stored<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
            #[serde(default)]
            game: String,
            #[serde(default)]
            revision: u64,
        }
        let at = |fault: Fault| StoreError::at(path, fault);
        let Head { format, game, revision } = document::parse(text).map_err(at)?;
        if format > FORMAT {
            return Err(StoreError::Newer { path: path.to_owned(), found: format });
        }

        let unknown = || StoreError::damaged(path, format!("this Seneschal has no game \"{game}\""));
        let world = games::find(&game).ok_or_else(unknown)?.load(text).map_err(at)?;
        world.check().map_err(|problem| StoreError::damaged(path, problem))?;
        Ok(Self { world, revision })
    }
}

/// Each line of a journal that is not blank, parsed or not. A fault has its line in the file.
pub fn parse_journal(bytes: &[u8]) -> Vec<Result<Line, Fault>> {
    let numbered = memchr::memchr_iter(b'\n', bytes)
        .chain([bytes.len()])
        .scan(0, |start, end| Some(bytes[std::mem::replace(start, end + 1)..end].trim_ascii()))
        .zip(1..);
    let (texts, numbers): (Vec<&[u8]>, Vec<usize>) = numbered.filter(|(line, _)| !line.is_empty()).unzip();
    let one = |((bytes, kept), line): ((&&[u8], LineText), usize)| {
        files::utf8(bytes)
            .and_then(|text| Line::parse_kept(text, kept))
            .map_err(|fault| Fault { line, ..fault })
    };
    texts.iter().zip(texts.chunks(BUNDLE).flat_map(LineText::bundle)).zip(numbers).map(one).collect()
}

pub struct Loaded {
    pub campaign: Campaign,
    /// How many of the campaign's lines came from the journal.
    pub journalled: usize,
    /// Whether `campaign.ron` names the campaign's last revision.
    pub current: bool,
    /// What the GM should be told about the files.
    pub notice: Option<String>,
}

pub fn load(folder: &Path) -> Stored<Loaded> {
    let present = |name: &str| {
        let path = folder.join(name);
        if path.exists() { Ok(path) } else { Err(StoreError::damaged(&path, "the file is missing")) }
    };
    // In this order, a writer at work can only leave the journal ahead, as a crash would.
    let state = present(CAMPAIGN)?;
    let text = files::read_text(&state, files::STATE)?;
    let (snapshot, lines) = thread::scope(|scope| {
        let snapshot = scope.spawn(|| Snapshot::parse(&text, &state));
        let lines = present(JOURNAL).and_then(|path| read_journal(&path));
        (snapshot.join().expect("parsing does not panic"), lines)
    });
    join(snapshot?, lines?, &folder.join(JOURNAL))
}

/// Threads take small blocks as they come free, since one may start late or be held up. The file is never
/// in memory twice over.
fn read_journal(path: &Path) -> Stored<impl Iterator<Item = Result<Line, Fault>> + use<>> {
    let source = Mutex::new((BufReader::new(files::open(path, files::HISTORY)?), 0));
    let work = || -> io::Result<Vec<_>> {
        let (mut parsed, mut block) = (Vec::new(), Vec::new());
        loop {
            block.clear();
            let passed = {
                let (reader, lines) = &mut *source.lock().expect("reading does not panic");
                reader.by_ref().take(BLOCK).read_to_end(&mut block)?;
                reader.read_until(b'\n', &mut block)?;
                std::mem::replace(lines, *lines + memchr::memchr_iter(b'\n', &block).count())
            };
            let placed = |line: Result<Line, Fault>| {
                line.map_err(|fault| Fault { line: passed + fault.line, ..fault })
            };
            if block.is_empty() {
                return Ok(parsed);
            }
            parsed.push((passed, parse_journal(&block).into_iter().map(placed).collect::<Box<[_]>>()));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(THREADS);
    let shares = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let own = work();
        let others = helpers.into_iter().map(|helper| helper.join().expect("parsing does not panic"));
        others.chain([own]).collect::<io::Result<Vec<_>>>()
    });
    let mut blocks: Vec<_> = shares.map_err(StoreError::io("read", path))?.into_iter().flatten().collect();
    blocks.sort_by_key(|(passed, _)| *passed);
    Ok(blocks.into_iter().flat_map(|(_, lines)| lines.into_vec()))
}

/// Makes one campaign of a state and the journal at `path`.
pub fn join(
    snapshot: Snapshot,
    lines: impl IntoIterator<Item = Result<Line, Fault>>,
    path: &Path,
) -> Stored<Loaded> {
    let (mut history, mut notice, mut lines) = (History::default(), None, lines.into_iter().peekable());
    while let Some(line) = lines.next() {
        let expected = history.next_revision();
        match line {
            Ok(line) if line.revision == expected => history.push(line),
            Ok(line) => {
                let problem = format!("revision {} stands where {expected} should", line.revision);
                return Err(StoreError::at(path, Fault { line: expected as usize + 1, column: 1, problem }));
            }
            Err(_) if lines.peek().is_none() && expected > snapshot.revision => {
                notice = Some("The last action was cut off while saving, and was left out.".to_owned());
            }
            Err(fault) => return Err(StoreError::at(path, fault)),
        }
    }
    let journalled = history.lines().len();
    if snapshot.revision >= history.next_revision() {
        let problem = format!("it ends here, but {CAMPAIGN} is at revision {}", snapshot.revision);
        return Err(StoreError::at(path, Fault { line: journalled + 1, column: 1, problem }));
    }
    let (tree, last) = (snapshot.world.tree(), history.next_revision() - 1);
    let current = snapshot.revision == last;
    if current && patch::checksum(&tree) == history.checksum() {
        return Ok(Loaded {
            campaign: Campaign::resume(snapshot.world, history),
            journalled,
            current,
            notice,
        });
    }
    let rebuilt = |revision: u64| {
        let world = history.tree_at(revision).and_then(|tree| snapshot.world.with_tree(&tree));
        world.map_err(|problem| StoreError::damaged(path, problem))
    };
    let edited = rebuilt(snapshot.revision)?.tree() != tree;
    let mut campaign = Campaign::resume(rebuilt(last)?, history);
    if edited {
        let note = format!("{CAMPAIGN} was edited outside Seneschal.");
        campaign.adopt(snapshot.world, "the hand edit", &note, super::now());
        notice = Some(format!("{note} The edit is kept."));
    }
    Ok(Loaded { campaign, journalled, current: current && !edited, notice })
}

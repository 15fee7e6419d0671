//! Reading a slot's two files into a campaign. Nothing here writes, so it needs no lock.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use serde::Deserialize;

use super::{CAMPAIGN, JOURNAL, StoreError, Stored, files};
use crate::engine::campaign::Campaign;
use crate::engine::document::{self, Fault};
use crate::engine::history::{History, Line};
use crate::engine::patch;
use crate::engine::world::{FORMAT, Shared};
use crate::games;

/// Bytes of the journal that are parsed together.
const BLOCK: u64 = 512 << 10;
/// Lines that a thread parses at a time.
const SHARE: usize = 32;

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
    let lines: Vec<(&[u8], usize)> = numbered.filter(|(line, _)| !line.is_empty()).collect();
    let parse = |lines: &[(&[u8], usize)]| -> Vec<Result<Line, Fault>> {
        let one = |(bytes, line): &(&[u8], usize)| {
            files::utf8(bytes).and_then(Line::parse).map_err(|fault| Fault { line: *line, ..fault })
        };
        lines.iter().map(one).collect()
    };
    // The threads take small shares as they come free, since one may start late or be held up.
    let shares = Mutex::new(lines.chunks(SHARE).enumerate());
    let next = || shares.lock().ok()?.next();
    let work = || std::iter::from_fn(next).map(|(place, share)| (place, parse(share))).collect::<Vec<_>>();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(lines.len() / SHARE + 1);
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut done = work();
        done.extend(helpers.into_iter().flat_map(|helper| helper.join().expect("parsing does not panic")));
        done
    });
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().flat_map(|(_, share)| share).collect()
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

/// Parses a block at a time, so that the file is never in memory twice over.
fn read_journal(path: &Path) -> Stored<Vec<Result<Line, Fault>>> {
    let mut source = BufReader::new(files::open(path, files::HISTORY)?);
    let (mut lines, mut block, mut passed) = (Vec::new(), Vec::new(), 0);
    loop {
        block.clear();
        let read = source
            .by_ref()
            .take(BLOCK)
            .read_to_end(&mut block)
            .and_then(|_| source.read_until(b'\n', &mut block));
        read.map_err(StoreError::io("read", path))?;
        let placed =
            |line: Result<Line, Fault>| line.map_err(|fault| Fault { line: passed + fault.line, ..fault });
        lines.extend(parse_journal(&block).into_iter().map(placed));
        if !block.ends_with(b"\n") {
            return Ok(lines);
        }
        passed += memchr::memchr_iter(b'\n', &block).count();
    }
}

/// Makes one campaign of a state and the journal at `path`.
pub fn join(snapshot: Snapshot, lines: Vec<Result<Line, Fault>>, path: &Path) -> Stored<Loaded> {
    let (mut history, mut notice, count) = (History::default(), None, lines.len() as u64);
    for line in lines {
        let expected = history.next_revision();
        match line {
            Ok(line) if line.revision == expected => history.push(line),
            Ok(line) => {
                let problem = format!("revision {} stands where {expected} should", line.revision);
                return Err(StoreError::at(path, Fault { line: expected as usize + 1, column: 1, problem }));
            }
            Err(_) if expected + 1 == count && expected > snapshot.revision => {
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

//! Reading and writing a journal that is in order. `branch` reads one that is not.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use super::{StoreError, Stored, files};
use crate::engine::document::Fault;
use crate::engine::history::{History, Prepared};
use crate::engine::line::Line;

/// Bytes of the journal that a thread parses at a time.
const BLOCK: u64 = 16 << 10;
/// More would cost memory, and gain little.
const THREADS: usize = 4;

/// The lines from `revision` on, as the file holds them.
pub fn text(history: &History, revision: u64) -> String {
    history.lines_from(revision).flat_map(|line| [line, "\n"]).collect()
}

/// Each line that is not blank, with its number in the file.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let ends = memchr::memchr_iter(b'\n', bytes).chain([bytes.len()]);
    let lines = ends.scan(0, |start, end| Some(bytes[std::mem::replace(start, end + 1)..end].trim_ascii()));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

pub fn parse_line((number, bytes): (usize, &[u8])) -> Result<Line, Fault> {
    files::utf8(bytes).and_then(Line::parse).map_err(|fault| Fault { line: number, ..fault })
}

/// The history that the file holds, if every line can be read and follows the one before it.
///
/// Threads take small blocks as they come free, since one may start late or be held up. The file is never
/// in memory twice over.
pub fn read(path: &Path) -> Stored<Option<History>> {
    let source = Mutex::new((BufReader::new(files::open(path, files::HISTORY)?), 0_usize));
    let work = || -> io::Result<Vec<_>> {
        let (mut parsed, mut block) = (Vec::new(), Vec::new());
        loop {
            block.clear();
            let place = {
                let (reader, blocks) = &mut *source.lock().expect("reading does not panic");
                reader.by_ref().take(BLOCK).read_to_end(&mut block)?;
                reader.read_until(b'\n', &mut block)?;
                std::mem::replace(blocks, *blocks + 1)
            };
            if block.is_empty() {
                return Ok(parsed);
            }
            let prepared = lines(&block).map(|line| parse_line(line).ok().map(Prepared::from));
            parsed.push((place, prepared.collect::<Option<Box<[Prepared]>>>()));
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
    blocks.sort_by_key(|(place, _)| *place);
    let mut history = History::default();
    for (_, block) in blocks {
        let Some(block) = block else { return Ok(None) };
        for line in block {
            if !history.continues_with(&line) {
                return Ok(None);
            }
            history.push(line);
        }
    }
    Ok(Some(history))
}

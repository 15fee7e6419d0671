//! `run`: commands from a file or a pipe. What is printed is already on disk, and a line that fails has done
//! nothing, so a script can safely be run again from that line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use super::{Done, Failure, print, report, warn};
use crate::engine::history::Audience;
use crate::engine::refusal::{Ground, Refusal};
use crate::session::Session;
use crate::store::{StoreError, files};

pub fn run(mut session: Session, file: Option<PathBuf>) -> Done {
    let done = run_lines(&mut session, file);
    // An action whose save has failed must not be saved after all.
    if !matches!(done, Err(Failure::Store(_)))
        && let Err(fault) = session.save_thoroughly()
    {
        warn(&fault.to_string());
    }
    pass_on_notices(&mut session);
    done
}

fn pass_on_notices(session: &mut Session) {
    session.slot.notices.drain(..).for_each(|notice| warn(&notice.text));
}

fn run_lines(session: &mut Session, file: Option<PathBuf>) -> Done {
    let unreadable = |cause: io::Error| StoreError::Io {
        verb: "read",
        path: file.clone().unwrap_or_else(|| "standard input".into()),
        cause,
    };
    let source: Box<dyn Read> = match &file {
        Some(path) => Box::new(File::open(path).map_err(unreadable)?),
        None => Box::new(io::stdin()),
    };
    let mut source = BufReader::new(files::decoded(source));
    session.save()?;
    let mut number = 0;
    loop {
        pass_on_notices(session);
        let mut bytes = Vec::new();
        if source.by_ref().take(files::DOCUMENT).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            return Ok(());
        }
        if bytes.len() as u64 >= files::DOCUMENT {
            return Err(
                Refusal::input(format!("line {}: It is longer than the limit of 1 MB.", number + 1)).into()
            );
        }
        // A carriage return ends a line by itself too.
        for line in bytes.trim_ascii_end().split(|byte| *byte == b'\r') {
            number += 1;
            apply(session, line).map_err(|failure| {
                let at_line = |advice: &str| format!("line {number}: {failure}{advice}");
                match &failure {
                    Failure::Store(_) => {
                        Failure::Store(StoreError::Refused(at_line(" That line was not carried out.")))
                    }
                    Failure::Refused(refusal) if refusal.ground == Ground::Rule => {
                        Refusal::input(at_line(" Add force to overrule this.")).into()
                    }
                    _ => Refusal::input(at_line("")).into(),
                }
            })?;
        }
    }
}

fn apply(session: &mut Session, bytes: &[u8]) -> Done {
    let line = files::utf8(bytes)
        .map_err(|fault| Refusal::input(format!("At column {}, {}.", fault.column, fault.problem)))?;
    let Some(call) = session.parse(line, Audience::Gm)? else {
        return Ok(());
    };
    let report = session.apply(&call, Audience::Gm, 0)?;
    session.save()?;
    let lines = report.entries.iter().map(report::entry).chain([report.message]).chain(report.aside);
    if let Err(fault) = lines.filter(|line| !line.is_empty()).try_for_each(|line| print(&line)) {
        warn(&format!("The action is saved, but could not be printed: {fault}."));
    }
    Ok(())
}

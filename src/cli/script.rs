//! `run`: commands from a file or a pipe. What is printed is already on disk, and a line that fails has done
//! nothing, so a script can safely be run again from that line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use super::{Done, Failure, print, report, warn};
use crate::engine::audience::Audience;
use crate::engine::refusal::{Refusal, RefusalKind};
use crate::host::{Actor, Host};
use crate::store::{StoreError, files};

pub fn run(mut host: Host, file: Option<PathBuf>) -> Done {
    let done = run_lines(&mut host, file);
    // An action whose save has failed must not be saved after all.
    if host.unsaved().is_none() {
        host.check_files();
        host.unsaved().into_iter().for_each(|fault| warn(&fault.to_string()));
    }
    pass_on_notices(&mut host);
    done
}

fn pass_on_notices(host: &mut Host) {
    host.take_notices(|_| true).into_iter().for_each(|notice| warn(&notice.text));
}

fn require_saved(host: &Host) -> Done {
    host.unsaved().map_or(Ok(()), |fault| Err(StoreError::Refused(fault.to_string()).into()))
}

fn run_lines(host: &mut Host, file: Option<PathBuf>) -> Done {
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
    host.save();
    require_saved(host)?;
    let mut number = 0;
    loop {
        pass_on_notices(host);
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
            apply(host, line).map_err(|failure| {
                let at_line = |advice: &str| format!("line {number}: {failure}{advice}");
                match &failure {
                    Failure::Store(_) => {
                        Failure::Store(StoreError::Refused(at_line(" That line was not carried out.")))
                    }
                    Failure::Refused(refusal) if refusal.kind == RefusalKind::Rule => {
                        Refusal::input(at_line(" Add force to overrule this.")).into()
                    }
                    _ => Refusal::input(at_line("")).into(),
                }
            })?;
        }
    }
}

fn apply(host: &mut Host, bytes: &[u8]) -> Done {
    let line = files::utf8(bytes)
        .map_err(|fault| Refusal::input(format!("At column {}, {}.", fault.column, fault.problem)))?;
    let Some(call) = host.parse(line, Audience::Gm)? else {
        return Ok(());
    };
    let report = host.submit(Actor::Script, &call)?;
    require_saved(host)?;
    let lines = report.entries.iter().map(report::entry).chain([report.message]).chain(report.aside);
    if let Err(fault) = lines.filter(|line| !line.is_empty()).try_for_each(|line| print(&line)) {
        warn(&format!("The action is saved, but could not be printed: {fault}."));
    }
    Ok(())
}

//! The manual page. It is one page, so each subcommand's help stands in it whole.

use std::io::{self, Write};

use clap::Command;

/// A block that roff neither fills nor obeys.
fn verbatim(page: &mut Vec<u8>, text: &str) -> io::Result<()> {
    writeln!(page, ".nf")?;
    text.lines().try_for_each(|line| writeln!(page, "\\&{}", line.replace('\\', "\\e")))?;
    writeln!(page, ".fi")
}

fn describe(page: &mut Vec<u8>, command: &Command, path: &str) -> io::Result<()> {
    for sub in command.get_subcommands() {
        let name = format!("{path} {}", sub.get_name());
        if sub.has_subcommands() {
            describe(page, sub, &name)?;
            continue;
        }
        writeln!(page, ".SS {name}")?;
        verbatim(
            page,
            &sub.clone().bin_name(name).disable_help_flag(true).term_width(72).render_help().to_string(),
        )?;
    }
    Ok(())
}

pub fn page(command: &Command, examples: &str) -> io::Result<Vec<u8>> {
    let (man, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH SUBCOMMANDS")?;
    describe(&mut page, command, command.get_name())?;
    writeln!(page, ".SH EXAMPLES")?;
    verbatim(&mut page, examples.trim_start_matches("Examples:\n"))?;
    writeln!(
        page,
        ".SH KEYS\nIn the dashboard, ? lists every key. seneschal commands GAME prints them all."
    )?;
    Ok(page)
}

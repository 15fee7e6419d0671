//! The baselines: the least that any program would do for the same work.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crossterm::event::{self, Event, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::widgets::{Block, Paragraph, Wrap};

/// Four bordered panes of wrapped text. A key changes the text of one of them, as a questor's number does.
pub fn dashboard() -> io::Result<()> {
    crossterm::terminal::enable_raw_mode()?;
    let mut terminal = ratatui::Terminal::new(ratatui::backend::CrosstermBackend::new(
        BufWriter::with_capacity(1 << 16, io::stdout()),
    ))?;
    let texts = [
        "The road bends, and there is one lamp burning. ",
        "Snow lies on the ford, and nobody has crossed. ",
    ]
    .map(|text| text.repeat(24));
    let mut shown = 0;
    loop {
        terminal.draw(|frame| {
            let [top, log] =
                Layout::vertical([Constraint::Length(21), Constraint::Fill(1)]).areas(frame.area());
            let [party, sheet, builder] = Layout::horizontal([Constraint::Fill(1); 3]).areas(top);
            for (area, text) in [(party, 0), (sheet, shown), (builder, 0), (log, 0)] {
                frame.render_widget(
                    Paragraph::new(texts[text].as_str())
                        .wrap(Wrap { trim: true })
                        .block(Block::bordered().title("Pane")),
                    area,
                );
            }
        })?;
        if let Event::Key(key) = event::read()? {
            shown = usize::from(key.code == KeyCode::Char('2'));
        }
    }
}

/// A synced append, then an atomic replacement that is synced with its folder.
pub fn save(folder: &Path, line: &[u8], state: &[u8]) -> io::Result<()> {
    let mut journal = File::options().create(true).append(true).open(folder.join("journal"))?;
    journal.write_all(line)?;
    journal.sync_data()?;
    let mut fresh = File::create(folder.join("fresh"))?;
    fresh.write_all(state)?;
    fresh.sync_all()?;
    fs::rename(folder.join("fresh"), folder.join("state"))?;
    File::open(folder)?.sync_all()
}

/// Reads a slot's two files into untyped RON values.
pub fn parse(slot: &Path) -> io::Result<usize> {
    let (state, journal) =
        (fs::read_to_string(slot.join("campaign.ron"))?, fs::read_to_string(slot.join("journal.ron"))?);
    let values = journal.lines().chain([state.as_str()]).map(ron::from_str::<ron::Value>);
    Ok(values.filter(Result::is_ok).count())
}

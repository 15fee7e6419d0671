//! The pictures in the manual, drawn from the real screens as SVG.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::{frame, sample};
use crate::tests::documents::is_current;

const CELL: (usize, usize) = (9, 18);

fn hex(colour: Color) -> String {
    let [red, green, blue] = crate::tui::colours::channels(colour).unwrap();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn svg(buffer: &Buffer) -> String {
    let (width, height, ground) =
        (usize::from(buffer.area.width), usize::from(buffer.area.height), buffer.content[0].bg);
    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"><rect width="{0}" height="{1}" fill="{2}"/>"#,
        width * CELL.0,
        height * CELL.1,
        hex(ground)
    )];
    for (row, cells) in buffer.content.chunks(width).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|a, b| a.style() == b.style() && (a.symbol() == " ") == (b.symbol() == " "))
        {
            let (x, y, length, text) = (
                column * CELL.0,
                row * CELL.1,
                run.len() * CELL.0,
                run.iter().map(Cell::symbol).collect::<String>(),
            );
            column += run.len();
            if run[0].bg != ground {
                lines.push(format!(
                    r#"<rect x="{x}" y="{y}" width="{length}" height="{}" fill="{}"/>"#,
                    CELL.1,
                    hex(run[0].bg)
                ));
            }
            if !text.starts_with(' ') {
                let bold =
                    if run[0].modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                lines.push(format!(
                    r#"<text x="{x}" y="{}" textLength="{length}" fill="{}"{bold}>{text}</text>"#,
                    y + 14,
                    hex(run[0].fg)
                ));
            }
        }
    }
    lines.join("\n") + "\n</svg>\n"
}

#[test]
fn the_pictures_are_current() {
    let (mut trials, mut camelot) = (sample("trials"), sample("camelot"));
    (trials.size, camelot.size) = ((112, 26), (120, 36));
    let dashboard = trials.press("t13").frame();
    trials.size = (170, 42);
    let wide = trials.frame();
    let roll = frame(&mut trials.press("8 3 9 5 7<Enter>").watcher(), (132, 34));
    let occasion = frame(&mut trials.press(":reveal Elowen mystery=2<Enter>").watcher(), (132, 34));
    for (name, buffer) in [
        ("dashboard", dashboard),
        ("wide", wide),
        ("players", roll),
        ("occasion", occasion),
        ("camelot", camelot.frame()),
    ] {
        is_current(&format!("docs/pictures/{name}.svg"), &svg(&buffer));
    }
}

//! What a terminal is sent, read back by an emulator.

use ratatui::backend::Backend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::{laptop, sample};
use crate::engine::view::Tone;
use crate::tui::colours::{self, Depth};
use crate::tui::output::Output;
use crate::tui::theme::Theme;
use crate::tui::{canvas, qr};

fn sent(old: &Buffer, new: &Buffer, depth: Depth) -> String {
    let mut bytes = Vec::new();
    Output::new(&mut bytes, depth).draw(old.diff(new).into_iter()).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn shown(text: &str) -> vt100::Screen {
    let mut parser = vt100::Parser::default();
    parser.process(text.as_bytes());
    parser.screen().clone()
}

fn in_sixteen(frame: &Buffer) -> vt100::Screen {
    let text = sent(&Buffer::empty(frame.area), frame, Depth::Sixteen);
    assert!(!text.contains("[38;") && !text.contains("[48;") && !text.contains(";48;"));
    shown(&text)
}

#[test]
fn an_emoji_of_either_width_leaves_its_row_in_place() {
    let row = |text: &str| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 8, 1));
        buffer.set_string(0, 0, text, Style::new());
        buffer
    };
    let (before, after) = (row("abcdefgh"), row("a⚔️⚔️xy│"));
    let text = sent(&row(""), &before, Depth::Full) + &sent(&before, &after, Depth::Full);
    // One of these takes one cell and the other two, as the emoji does in different terminals.
    for drawn in ["+", "雪"] {
        let screen = shown(&text.replace("⚔️", drawn));
        let cells: Vec<&str> = (0..9).map(|x| screen.cell(0, x).unwrap().contents().trim()).collect();
        assert_eq!(cells, ["a", drawn, "", drawn, "", "x", "y", "│", ""]);
    }
}

#[test]
fn a_terminal_of_sixteen_colours_is_sent_no_others_and_can_read_every_word() {
    for mut table in [laptop("say Snow."), sample("camelot")] {
        for _ in [Theme::Dark, Theme::Light] {
            let frame = table.frame();
            let screen = in_sixteen(&frame);
            for at in
                frame.area.positions().filter(|at| frame[*at].symbol().starts_with(char::is_alphanumeric))
            {
                let cell = screen.cell(at.y, at.x).unwrap();
                assert_eq!(cell.contents(), frame[at].symbol());
                assert!(
                    matches!(cell.fgcolor(), vt100::Color::Idx(..16)) && cell.fgcolor() != cell.bgcolor()
                );
            }
            table.press(":theme<Enter>");
        }
    }
}

#[test]
fn good_news_stays_green_and_bad_news_red() {
    for (theme, codes) in [(Theme::Dark, [(92, 40), (91, 40)]), (Theme::Light, [(32, 107), (31, 107)])] {
        let code = |tone| colours::sixteen(Cell::new("a").set_style(theme.ground().patch(theme.tone(tone))));
        assert_eq!([Tone::Good, Tone::Bad].map(code), codes);
    }
}

#[test]
fn a_qr_code_stays_black_on_white() {
    let area = Rect::new(0, 0, 80, 24);
    let code = qr::Code::of("http://192.168.1.20:7373/").unwrap();
    let screen = in_sixteen(&canvas::apart(area, Theme::Dark, |canvas| assert!(code.draw(canvas, area))));
    let middle = screen.cell(12, 40).unwrap();
    assert_eq!((middle.fgcolor(), middle.bgcolor()), (vt100::Color::Idx(0), vt100::Color::Idx(15)));
}

#[test]
fn a_picture_gets_the_nearest_of_256_colours() {
    let colours = [Color::Rgb(250, 5, 0), Color::Rgb(119, 118, 117), Color::Indexed(7)].map(colours::indexed);
    assert_eq!(colours, [196, 243, 7].map(Color::Indexed));
}

#[cfg(unix)]
#[test]
fn the_environment_tells_how_many_colours_there_are() {
    for (variables, depth) in [
        ("TERM=linux", Depth::Sixteen),
        ("TERM=xterm-16color", Depth::Sixteen),
        ("TERM=xterm COLORTERM=truecolor", Depth::Full),
        ("TERM=xterm-256color TERM_PROGRAM=Apple_Terminal", Depth::Indexed),
        ("TERM=xterm-kitty", Depth::Full),
    ] {
        let value =
            |name: &str| variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        assert_eq!(Depth::of(|name| value(name).unwrap_or_default().to_owned()), depth, "{variables}");
    }
}

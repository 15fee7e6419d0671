//! The large dice of a free roll.

use crate::engine::audience::Audience;
use crate::engine::view::plain;
use crate::tests::play::empty;
use crate::tui::dice::{Size, strips};

fn drawn(roll: &str, size: Size, room: usize) -> Vec<String> {
    let mut play = empty();
    let entry = play.run(roll).campaign.history().last_roll(Audience::Players).unwrap();
    let strips = strips(entry.roll.as_ref().unwrap(), size, room, 20);
    strips.iter().map(|strip| plain(strip).trim_end().to_owned()).collect()
}

#[test]
fn a_thousand_is_drawn_whole_at_the_largest_size_that_is_narrow_enough() {
    let thousand = |room| drawn("roll d1000 dice=1000", Size::Huge, room);
    assert_eq!(thousand(32)[0].chars().count(), 32);
    assert_eq!(thousand(31)[1..4], ["│▄█  █▀█ █▀█ █▀█│", "│ █  █ █ █ █ █ █│", "│▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀│"]);
    assert_eq!(thousand(16), ["╭────╮", "│1000│", "╰────╯"]);
}

#[test]
fn fate_dice_show_their_signs() {
    let fate = |size| drawn("roll 3dF dice=+0-", size, 80);
    assert_eq!(fate(Size::Boxed)[1], "│ + │ │ 0 │ │ − │");
    assert_eq!(fate(Size::Narrow)[1..4], ["│ ▄ │ │█▀█│ │   │", "│▀█▀│ │█ █│ │▀▀▀│", "│   │ │▀▀▀│ │   │"]);
    assert_eq!(fate(Size::Huge)[3], "│    ██████    │ │    ██  ██    │ │    ██████    │");
}

#[test]
fn what_became_of_each_die_is_shown_without_colour() {
    let roll = "roll 2d6r1!kh2>5 dice=1,6,3,2";
    let boxed = drawn(roll, Size::Boxed, 80);
    assert_eq!(boxed[..2], ["rerolled: 1, dropped: 2", "╭╌╌╌╮ ╔══!╗ ╭───╮ ╭╌╌╌╮"]);
    assert_eq!(drawn(roll, Size::Text, 80), ["(1 rerolled) [6!] 3 (2 dropped)"]);
}

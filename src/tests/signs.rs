//! Every sign that the program draws in a terminal is one that Cascadia, the font of Windows Terminal, has.

use std::ops::RangeInclusive;
use std::path::Path;

use walkdir::WalkDir;

/// Latin letters, Russian letters, boxes, blocks, geometric shapes and Braille dots.
const BLOCKS: [RangeInclusive<char>; 4] =
    ['\0'..='\u{17f}', '\u{400}'..='\u{45f}', '\u{2500}'..='\u{25ff}', '\u{2800}'..='\u{28ff}'];
/// From the list of glyphs in the font's sources. Look a sign up there before adding it.
const OTHERS: &str = "σς‐‑–—―‘’‚“”„†‡•…′″‹›‼⅛⅜⅝⅞←↑→↓↔↕−√∞≈≠≡≤≥☺☻☼♀♂♠♣♥♦♪♫✓";
/// The program looks for these in users' text, and never writes them.
const ONLY_READ: &str = "‒。！～";
/// What these make is shown by a browser or an editor, which finds a font for any sign.
const NOT_FOR_TERMINALS: [&str; 4] = ["src/export", "src/web", "assets/templates", "assets/web"];

#[test]
fn cascadia_has_every_sign_in_the_source_the_assets_and_the_samples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_drawn = |path: &Path| {
        let is_test = path.file_stem().is_some_and(|stem| stem == "tests");
        !is_test && !NOT_FOR_TERMINALS.iter().any(|other| path.ends_with(other))
    };
    let walk =
        |folder| WalkDir::new(root.join(folder)).into_iter().filter_entry(|item| is_drawn(item.path()));
    let has = |c: char| {
        BLOCKS.iter().any(|block| block.contains(&c)) || OTHERS.contains(c) || ONLY_READ.contains(c)
    };
    let (mut read, mut lacking) = (0, Vec::new());
    for item in ["src", "assets", "saves"].into_iter().flat_map(walk).map(Result::unwrap) {
        // Folders and pictures are not text.
        let Ok(text) = std::fs::read_to_string(item.path()) else { continue };
        lacking
            .extend(text.chars().filter(|c| !has(*c)).map(|c| format!("{c} in {}", item.path().display())));
        read += 1;
    }
    lacking.dedup();
    assert!(read > 100 && lacking.is_empty(), "{lacking:#?}");
}

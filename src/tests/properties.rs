//! Properties of patching and of wrapping, on which undo and every screen rest.

use proptest::prelude::*;
use serde_json::Value;

use super::player::seeded;
use crate::engine::patch;
use crate::engine::view::{Align, Row, Span, Tone, plain};
use crate::layout;

/// Trees with few keys and values, so that two of them have much in common, and with texts that hold the separators.
fn tree() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        (0..3).prop_map(Value::from),
        "[a|;\"\\\\é]{0,3}".prop_map(Value::from)
    ];
    let branch = leaf.prop_recursive(3, 30, 5, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::btree_map("[ab~/]{1,2}", inner, 0..4).prop_map(|map| map.into_iter().collect()),
        ]
    });
    branch.prop_map(|game| serde_json::json!({ "game": game }))
}

fn spans() -> impl Strategy<Value = Vec<Span>> {
    let words = ["a", "ford", "Chre\u{301}tien", "龍", "🐉", "👩‍👩‍👧", " ", " ", "  ", "\n", "-"];
    let text =
        prop::collection::vec(prop::sample::select(words.to_vec()), 0..12).prop_map(|words| words.concat());
    prop::collection::vec((text, prop::sample::select(vec![Tone::Plain, Tone::Bad])), 0..4)
        .prop_map(|spans| spans.into_iter().map(|(text, tone)| tone.span(text)).collect())
}

/// Each character that is not a space, with its tone.
fn ink(spans: &[Span]) -> Vec<(char, Tone)> {
    spans
        .iter()
        .flat_map(|span| span.text.chars().filter(|c| !c.is_whitespace()).map(|c| (c, span.tone)))
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_patch_leads_from_one_tree_to_the_other_and_back(before in tree(), after in tree()) {
        let (changes, mut tree) = (patch::diff(&before, &after), before.clone());
        prop_assert_eq!(changes.is_empty(), before == after);
        patch::apply(&mut tree, &changes).unwrap();
        prop_assert_eq!(&tree, &after);
        patch::apply(&mut tree, &patch::reversed(&changes)).unwrap();
        prop_assert_eq!(tree, before);
    }

    #[test]
    fn a_patch_survives_the_journal_and_never_panics_on_another_tree(before in tree(), after in tree(), mut other in tree()) {
        let changes = patch::diff(&before, &after);
        let read: patch::Patch = crate::engine::document::parse(&crate::engine::document::compact(&changes)).unwrap();
        prop_assert_eq!(&read, &changes);
        if let Err(problem) = patch::apply(&mut other, &read) {
            prop_assert!(problem.ends_with("has changed"));
        }
    }

    #[test]
    fn wrapping_keeps_every_character_in_its_tone_and_within_the_room(spans in spans(), room in 2..30usize) {
        let lines = layout::wrap(&spans, room);
        prop_assert!(lines.iter().all(|line| layout::width(line) <= room));
        prop_assert_eq!(ink(&lines.concat()), ink(&spans));
    }

    #[test]
    fn a_word_that_fits_a_line_is_never_broken(spans in spans(), room in 2..30usize) {
        let text = plain(&spans);
        let lines: Vec<String> = layout::wrap(&spans, room).iter().map(|line| plain(line)).collect();
        for word in text.split_whitespace().filter(|word| layout::text_width(word) <= room) {
            prop_assert!(lines.iter().any(|line| line.contains(word)), "{word:?} in {lines:?}");
        }
    }

    #[test]
    fn no_row_is_wider_than_its_room(spans in spans(), label in spans(), room in 12..60usize) {
        let label = plain(&label).replace('\n', " ");
        let rows = [
            Row::Item(label.clone(), spans.clone()),
            Row::Centred(spans.clone()),
            Row::List(spans.clone()),
            Row::Meter { label: label.clone(), share: 0.5, figures: spans.clone() },
            Row::Table(vec![(label, Align::Left); spans.len()], vec![spans]),
        ];
        prop_assert!(layout::lay(&rows, room).iter().all(|line| layout::width(line) <= room));
    }
}

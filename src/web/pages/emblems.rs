//! The line drawing that stands for each kind of occasion. Each is drawn in a square of 100, in the text's colour.

use crate::engine::entry::OccasionKind;

/// Its outlines, and the parts that are filled.
fn paths(kind: OccasionKind) -> (&'static str, &'static str) {
    match kind {
        // An open eye under rays.
        OccasionKind::Revelation => (
            "M6 60Q50 14 94 60Q50 104 6 60zM33 60a17 17 0 1 0 34 0a17 17 0 1 0-34 0M50 8v18M28 14l7 15M72 14l-7 15M9 28l11 11M91 28L80 39",
            "M42 60a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
        ),
        // A cut stone.
        OccasionKind::Relic => (
            "M28 26h44l20 22L50 94L8 48zM8 48h84M28 26l7 22l15-22l15 22l7-22M35 48l15 46l15-46M50 5v11M29 9l4 8M71 9l-4 8",
            "M35 48l15-22l15 22z",
        ),
        // A headstone.
        OccasionKind::Death => {
            ("M24 86V36a26 26 0 0 1 52 0v50M16 94v-8h68v8M4 94h92", "M47 26h6v13h11v6H53v27h-6V45H36v-6h11z")
        }
        // An hourglass that has run out.
        OccasionKind::Clock => (
            "M20 7h60M20 93h60M28 7c0 28 18 32 18 43S28 65 28 93M72 7c0 28-18 32-18 43s18 15 18 43",
            "M33 89q2-13 17-22q15 9 17 22z",
        ),
        // A shining cup.
        OccasionKind::Grail => (
            "M27 30h46c0 20-9 30-19 33v7q5 3 0 7c0 10 8 12 15 17H31c7-5 15-7 15-17q-5-4 0-7v-7C36 60 27 50 27 30zM50 4v18M33 9l5 13M67 9l-5 13M16 16l9 9M84 16l-9 9M7 34l12 2M93 34l-12 2",
            "M48 36h4v6h6v4h-6v10h-4V46h-6v-4h6z",
        ),
        // A crown.
        OccasionKind::Victory => (
            "M19 74L9 32l23 20l18-32l18 32l23-20L81 74zM19 74v12h62V74",
            "M45 13a5 5 0 1 0 10 0a5 5 0 1 0-10 0M3 26a4 4 0 1 0 8 0a4 4 0 1 0-8 0M89 26a4 4 0 1 0 8 0a4 4 0 1 0-8 0M50 48l6 9l-6 9l-6-9z",
        ),
    }
}

pub fn of(kind: OccasionKind) -> String {
    let (lines, solid) = paths(kind);
    format!(
        r#"<svg class="emblem" viewBox="0 0 100 100" aria-hidden="true"><path d="{lines}"/><path class="solid" d="{solid}"/></svg>"#
    )
}

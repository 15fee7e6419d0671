//! What the rules tell the table. The machine acts on the kind of each item, and never on its words.

use crate::engine::entry::OccasionKind;
use crate::engine::highlights::Weight;
use crate::engine::id::Id;
use crate::engine::text::{capital, listed, sentence};
use crate::games::camelot::machine::Run;

#[derive(Clone, Debug)]
pub enum Told {
    /// What follows, up to the next of these, happens in this knight's turn of this round.
    Turn {
        knight: Id,
        round: i32,
    },
    Journey(Journey),
    /// Anything else, as a finished sentence. A turn that is told in brief keeps its upshots, which say how something
    /// ended, and never its asides.
    Event(String),
    Upshot(String),
    Aside(String),
    /// An upshot that the evening's recap keeps. With a kind and a title, it is an occasion as well.
    Memorable {
        text: String,
        weight: Weight,
        occasion: Option<(OccasionKind, String)>,
    },
}

/// One move over land.
#[derive(Clone, Debug)]
pub struct Journey {
    /// The names of the players' knights who make it.
    pub travellers: Vec<String>,
    pub mounted: bool,
    pub to: String,
}

impl Journey {
    /// Each `variant` words it differently, until the wordings come round again.
    pub fn sentence(&self, variant: usize) -> String {
        let verbs = match self.mounted {
            true => ["rides to", "takes the road to", "spurs on to", "comes riding to", "canters to"],
            false => ["goes to", "plods on to", "travels to", "comes slowly to", "makes the long trek to"],
        };
        let verb = verbs[variant % verbs.len()];
        sentence(&capital(&format!("{} {verb} {}", party_name(&self.travellers), self.to)))
    }
}

impl Told {
    /// Whether it is more than a journey, which the map shows anyway.
    pub fn is_eventful(&self) -> bool {
        !matches!(self, Self::Journey(_) | Self::Turn { .. })
    }

    pub fn is_upshot(&self) -> bool {
        matches!(self, Self::Upshot(_) | Self::Memorable { .. })
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Journey(journey) => journey.sentence(0),
            Self::Event(text) | Self::Upshot(text) | Self::Aside(text) | Self::Memorable { text, .. } => {
                text.clone()
            }
            Self::Turn { .. } => String::new(),
        }
    }
}

impl Run<'_> {
    /// Keeps the sentence that was just added for the evening's recap.
    pub fn remember(&mut self, weight: Weight) {
        self.rank(|text| Told::Memorable { text, weight, occasion: None });
    }

    /// Makes an occasion of the sentence that was just added, and keeps it for the recap.
    pub fn occasion(&mut self, kind: OccasionKind, title: String, weight: Weight) {
        self.rank(|text| Told::Memorable { text, weight, occasion: Some((kind, title)) });
    }
}

/// The subject of a sentence about these knights: one's own name, or "The party of Alfred and Conan".
pub fn party_name(travellers: &[String]) -> String {
    match travellers {
        [only] => only.clone(),
        _ => format!("The party of {}", listed(travellers, "and")),
    }
}

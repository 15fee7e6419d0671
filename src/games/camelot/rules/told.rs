//! What the rules tell the table. The machine acts on the kind of each item, and never on its words.

use crate::engine::id::Id;
use crate::engine::text::{capital, listed, sentence};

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

    pub fn sentence(&self) -> String {
        match self {
            Self::Journey(journey) => journey.sentence(0),
            Self::Event(text) | Self::Upshot(text) | Self::Aside(text) => text.clone(),
            Self::Turn { .. } => String::new(),
        }
    }
}

/// The subject of a sentence about these knights: one's own name, or "The party of Alfred and Conan".
pub fn party_name(travellers: &[String]) -> String {
    match travellers {
        [only] => only.clone(),
        _ => format!("The party of {}", listed(travellers, "and")),
    }
}

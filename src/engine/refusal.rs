//! Why an action changed nothing.

use super::arg::Arg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The game's rules say no. The GM may overrule them.
    Rule,
    /// The command cannot be understood or carried out.
    Input,
    /// A required field has no value yet.
    Missing,
    /// The dice given are not the dice that the roll needs.
    Dice,
    /// A player's claim is not borne out by their own secrets. The log says so for good, and no open form foresees it.
    Claim,
    /// A seat has answered a question that is no longer being asked.
    Lapsed,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub kind: RefusalKind,
    pub reason: String,
    /// The field to correct.
    pub field: Option<&'static str>,
    /// A flag that was the GM's secret until the players committed to the roll. The refusal announces
    /// it, so its reason may be shown while veiled, and a form sets the flag.
    pub announces: Option<&'static str>,
}

pub type Ruled<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn new(kind: RefusalKind, reason: impl Into<String>) -> Self {
        Self { kind, reason: reason.into(), field: None, announces: None }
    }

    pub fn input(reason: impl Into<String>) -> Self {
        Self::new(RefusalKind::Input, reason)
    }

    /// Stands in for any reason that only the GM may read.
    pub fn veiled() -> Self {
        Self::input("That needs the veil lifted (Ctrl+G).")
    }

    /// Names the argument to correct.
    pub fn at<T>(self, arg: Arg<T>) -> Self {
        self.at_key(arg.key())
    }

    /// For code that serves every command, and so knows the field only by its key.
    pub fn at_key(self, key: &'static str) -> Self {
        Self { field: Some(key), ..self }
    }

    pub fn announcing(self, flag: Arg<bool>) -> Self {
        Self { announces: Some(flag.key()), ..self }
    }
}

//! The one description of a command: what it is called, what it takes, when it is offered, what it
//! would do and what it does.

use super::args::Args;
use super::field::Field;
use super::refusal::Ruled;
use super::spec::Spec;
use super::state::{Facts, State};
use super::turn::Turn;
use super::view::Preview;

pub struct Command<G: Facts> {
    pub spec: Spec,
    /// It may tailor a field to the arguments before it, but always lists the same keys.
    pub fields: fn(&State<G>, &Args) -> Vec<Field>,
    pub rule: fn(&mut Turn<G>, &Args) -> Ruled,
    pub preview: fn(&State<G>, &Args) -> Option<Preview>,
    /// Whether it makes sense now. This guides the interface; only the rule refuses.
    pub offered: fn(&State<G>) -> bool,
}

impl<G: Facts> Command<G> {
    pub fn new(
        spec: Spec,
        fields: fn(&State<G>, &Args) -> Vec<Field>,
        rule: fn(&mut Turn<G>, &Args) -> Ruled,
    ) -> Self {
        Self { spec, fields, rule, preview: |_, _| None, offered: |_| true }
    }

    pub fn preview(self, preview: fn(&State<G>, &Args) -> Option<Preview>) -> Self {
        Self { preview, ..self }
    }

    pub fn offered(self, offered: fn(&State<G>) -> bool) -> Self {
        Self { offered, ..self }
    }
}

/// The commands that stand under one heading of the help.
pub struct Group<G: Facts>(pub Vec<Command<G>>);

impl<G: Facts> Group<G> {
    /// `modules` holds the commands of each module.
    pub fn new(heading: &'static str, modules: impl IntoIterator<Item = Vec<Command<G>>>) -> Self {
        let filed = |command: Command<G>| Command { spec: command.spec.group(heading), ..command };
        Self(modules.into_iter().flatten().map(filed).collect())
    }
}

pub fn no_fields<G: Facts>(_: &State<G>, _: &Args) -> Vec<Field> {
    Vec::new()
}

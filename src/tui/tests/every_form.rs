//! What must hold for the form of every command of every game.

use std::collections::BTreeSet;

use crate::engine::audience::Audience::Gm;
use crate::engine::call::Call;
use crate::engine::field::{Field, Kind};
use crate::engine::reading::{Reading, Source};
use crate::engine::spec::{Frame, Spec};
use crate::host::Host;
use crate::tests::conformance::starts;
use crate::tests::store::Folder;
use crate::tui::form::{Form, Reply};
use crate::tui::input::Key;

struct Open<'a> {
    form: Form,
    host: &'a Host,
}

impl Open<'_> {
    fn press(&mut self, text: &str) {
        for key in super::keys(text) {
            let reply = self.form.press(key, self.host);
            assert!(matches!(reply, Reply::Stay), "{key:?} of {text:?} left {}", self.form.spec.name);
        }
    }

    fn reading(&self) -> Reading {
        self.host.campaign().read(self.form.call(), Source::Form, Gm)
    }

    fn field(&self) -> Option<Field> {
        self.reading().fields.into_iter().find(|field| field.key == self.form.focused())
    }

    /// Takes the last choice of each subject, and says whether there was one to take.
    fn choose_subjects(&mut self) -> bool {
        for _ in 0..4 {
            let Some(field) = self.field().filter(|field| field.subject && field.key != "text") else {
                break;
            };
            match field.kind.choices() {
                _ if self.form.call().get(field.key).is_some() => break,
                _ if field.kind.is_text() => self.press("Subject<Tab>"),
                [] if matches!(field.kind, Kind::One(_) | Kind::Many(_)) => return !field.required,
                [] => self.press("1<Tab>"),
                choices => self.press(&crate::engine::names::number(choices, choices.len() - 1).to_string()),
            }
        }
        true
    }
}

fn each_form(mut check: impl FnMut(&str, Open)) {
    for (campaign, _) in starts() {
        let folder = Folder::new();
        let host = Host::open(&folder.saves, &folder.saves.store("a", &campaign).unwrap()).unwrap();
        let has_form = |spec: &Spec| spec.frame != Frame::Editor && !spec.is_prompt && !spec.is_private();
        for spec in campaign.specs().into_iter().filter(has_form) {
            let mut open = Open { form: Form::new(spec, Call::to(spec), &host, Gm), host: &host };
            if open.form.has_fields() && open.choose_subjects() {
                check(&format!("{} {}", campaign.world(Gm).about().id, spec.name), open);
            }
        }
    }
}

#[test]
fn a_sentence_arrives_whole_and_changes_nothing_else() {
    let mut tried = BTreeSet::new();
    let sentences = [
        "He loses his shield to the river: 2 men, a dog?",
        "the bowl stands",
        "“Go!” she says",
        "Élaine dit",
    ];
    each_form(|name, mut open| {
        let invites = open.reading().fields.iter().any(|field| field.key == "text" && field.shown);
        // In another text, such as a name, the sentence is that text.
        if !invites || open.field().is_some_and(|field| field.kind.is_text() && field.key != "text") {
            return;
        }
        let chosen = open.form.clone();
        for sentence in sentences {
            open.form = chosen.clone();
            open.press(sentence);
            let mut call = open.form.call().clone();
            assert!(call.get("text").is_some_and(|text| text.ends_with(sentence)), "{name}: {call:?}");
            call.remove("text");
            assert_eq!(&call, chosen.call(), "{name}");
        }
        tried.insert(name.to_owned());
    });
    for name in ["trials retire", "trials handoff", "trials grail begin", "heroquest place", "destiny place"]
    {
        assert!(tried.contains(name), "{name} is not among {tried:?}");
    }
}

#[test]
fn enter_does_what_the_key_line_says() {
    each_form(|name, mut open| {
        for _ in 0..40 {
            let (hint, before) = (open.form.hints()[0].1.clone(), open.form.focused());
            let fault = open.reading().fault;
            let acted = matches!(open.form.press(Key::Enter, open.host), Reply::Submit(_));
            let acts = ["done", "roll"].contains(&hint.as_str());
            assert_eq!(acted, acts && fault.is_none(), "{name}: {hint} at {before}");
            if let Some(label) = hint.strip_prefix("next: ").filter(|_| open.form.focused() != before) {
                assert_eq!(open.field().unwrap().label, label, "{name}");
            }
            if acts {
                break;
            }
        }
    });
}

/// The examples that a hint shows: after "as in" or "such as", or figures after a colon.
fn examples(help: &str) -> Vec<&str> {
    let after = |lead: &str| help.split_once(lead).map(|(_, rest)| rest);
    let figures = after(": ").filter(|rest| rest.starts_with(['+', '-']));
    let Some(rest) = after("as in ").or(after("uch as ")).or(figures) else { return Vec::new() };
    let list = rest.split(". ").next().unwrap().trim_end_matches('.');
    list.split(", ").flat_map(|part| part.split(" or ")).collect()
}

#[test]
fn every_example_in_a_hint_can_be_typed() {
    let mut tried = BTreeSet::new();
    each_form(|name, mut open| {
        let chosen = open.form.clone();
        for field in open
            .reading()
            .fields
            .iter()
            .filter(|field| field.shown && !field.carried && field.kind != Kind::Flag)
        {
            for example in examples(field.help) {
                open.form = chosen.clone();
                open.press(&"<Tab>".repeat(80));
                while open.form.focused() != field.key {
                    open.form.press(Key::BackTab, open.host);
                }
                open.press(if field.kind.is_text() { "<^u>" } else { "" });
                open.press(example);
                let mut written = chosen.call().clone();
                written.set(field.key, vec![example.to_owned()]);
                let (typed, meant) = (open.reading(), open.host.campaign().read(&written, Source::Form, Gm));
                assert_ne!(meant.fault.and_then(|fault| fault.field), Some(field.key), "{name}: {example}");
                assert_eq!(format!("{:?}", typed.args), format!("{:?}", meant.args), "{name}: {example}");
                tried.insert(example.to_owned());
            }
        }
    });
    for example in ["wits:2", "3h30", "4/1", "manner:3", "-45"] {
        assert!(tried.contains(example), "{example} is not among {tried:?}");
    }
}

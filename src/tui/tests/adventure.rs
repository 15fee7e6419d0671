//! The adventure that comes with the program, by keystroke.

use std::fs;
use std::path::Path;

use super::{Folder, Input, Key, Laptop, Start, Theme, Watcher, frame, text};
use crate::engine::audience::Audience::{Gm, Players};
use crate::engine::markdown::{Body, Document};
use crate::export::{Format, render};
use crate::host::Host;
use crate::store::adventure::{FILES, NAME};
use crate::tests::play::Play;

fn document(bytes: &[u8]) -> Document {
    Document::parse(str::from_utf8(bytes).unwrap())
}

fn notes() -> impl Iterator<Item = (&'static str, Document)> {
    let name = |path: &'static str| path.rsplit('/').next()?.strip_suffix(".md");
    FILES.iter().filter_map(move |(path, bytes)| Some((name(path)?, document(bytes))))
}

fn commands(note: &Document) -> Vec<&str> {
    let code = note.blocks.iter().filter_map(|block| match &block.body {
        Body::Code { text, .. } => Some(text.lines()),
        _ => None,
    });
    code.flatten().collect()
}

struct Evening(Laptop);

impl Evening {
    fn saved(&self) -> Play {
        Play { campaign: self.0.folder.saves.read(NAME).unwrap().1 }
    }

    fn television(&self) -> String {
        text(&frame(&mut Watcher::start(&self.0.folder.saves, NAME, Theme::Dark).unwrap(), self.0.size))
    }

    /// Opens the scene's note, or before the first scene "Start here". It takes the command there that holds `words`,
    /// and presses `keys` in what that opens.
    #[track_caller]
    fn take(&mut self, words: &str, keys: &str) -> Play {
        let before = self.saved();
        let scene = before.campaign.world(Players).table().scene.clone();
        self.0.input(Input::Key(Key::Function(4)));
        let (_, note) = notes().find(|(name, _)| *name == scene.as_deref().unwrap_or("Start here")).unwrap();
        let place = commands(&note).iter().position(|line| line.contains(words)).unwrap();
        self.0.press(&format!("{}<Enter>", "<Tab>".repeat(place)));
        assert_eq!(self.saved().campaign.revision(), before.campaign.revision(), "{words} ran by itself");
        let screen = self.0.press(keys).screen();
        assert_eq!(self.saved().campaign.revision(), before.campaign.revision() + 1, "{words}\n{screen}");
        self.saved()
    }
}

#[test]
fn the_adventure_runs_from_the_picker_to_the_evenings_close() {
    let mut evening = Evening(Laptop::new(Folder::new(), Start::Picker));
    evening.0.shows("a adventure").press("a").shows("Start here").shows("Perrin").press("<^g>");
    evening.take("evening open", "<^s>").has("table.evening_open=true Tamsin.wisdom=10");
    evening.take("disclose", "<Enter>");
    assert!(evening.television().contains("three draughts"));

    evening.take("load", "<Enter>").has("table.scene=The~Last~Well");
    assert!(evening.television().contains("Hollin has the last sweet well"));
    evening.take("Maddoc", "3=3=1<Enter>").has("last_trial.margin=2").told("against Reeve Maddoc");
    evening.take("deed", "1=2<Enter>").has("Tamsin.virtue=4");
    evening.take("The map", "<Enter>");
    assert!(evening.television().contains('▀') && evening.television().contains("fisherman's chart"));

    evening.take("load", "<Enter>");
    evening.take("order\"", "<Enter>").told("Do not send to ask me again.");
    evening.take("Aumery\" goal", "2=4=2<Enter>").has("last_trial.won=true");
    evening.take("reveal Tamsin", "<^s>").has("Tamsin.wisdom=15").told("cannot face her");
    evening.take("reveal Oswy", "<^s>").has("Tamsin.wisdom=16");

    evening.take("load", "<Enter>");
    assert!(evening.television().contains('▀'));
    evening.take("Cross the sands", "*=9<Enter>").has("last_trial.margin=2");
    evening.take("table", "<^s>").told("From the GM's notes");
    evening.take("wells", "<^s>").has("Tamsin.wisdom=20");

    evening.take("load", "<Enter>");
    for mystery in ["knocking", "plague", "sleep"] {
        evening.take(mystery, "<^s>");
    }
    evening.take("table", "<^s>").told("From the GM's notes");
    evening.take("judgment", "=12<Enter>").has("last_trial.won=true");
    evening.take("cradle", "<^s>").has("Tamsin.wisdom=29");
    evening.take("give", "<^s>").told("Sele's ladle");

    evening.take("load", "<Enter>");
    evening.take("mistress", "<^s>");
    evening.take("rod", "<^s>").has("Tamsin.wisdom=31");

    evening.take("load", "<Enter>");
    evening.take("grail begin", "<^s>").has("grail.master=19");
    evening.0.press("<Esc>g0<^s>g1<^t>=20<Enter>");
    for turn in 1..=10 {
        evening.0.press(&format!("<Esc>gEnding {turn}.<Enter>"));
    }
    evening.saved().has("grail.stage=won");
    let closed = evening.take("evening close", "<^s>").told("the gate stands open").campaign.clone();

    let slot = evening.0.folder.saves.find(NAME).unwrap().1;
    let chronicle = render(NAME, &slot, &closed, Players, None, Format::Html).unwrap();
    assert!(chronicle.contains("data:image/png") && chronicle.contains("<strong>three draughts</strong>"));
    for secret in ["blotted", "own ration", "Aumery|", "thirty heard", "Nobody has spoken", "Chart.png"] {
        assert!(!chronicle.contains(secret), "{secret}");
    }
}

#[test]
fn starting_again_makes_a_new_campaign_and_keeps_what_the_gm_changed() {
    let mut laptop = Laptop::new(Folder::new(), Start::Picker);
    let folder = laptop.press("aQ").folder.saves.root().join("_adventures").join(NAME);
    let mine = "```seneschal\nquestor Mine role=lead\n```";
    fs::write(folder.join("The questors.md"), mine).unwrap();
    fs::remove_file(folder.join("Start here.md")).unwrap();
    laptop.click("starts an adventure").shows("Low Water 2").shows("Tamsin");
    assert_eq!(fs::read_to_string(folder.join("The questors.md")).unwrap(), mine);
    assert!(folder.join("Start here.md").exists());
}

#[test]
fn every_file_is_shipped_every_link_leads_somewhere_and_every_command_is_read() {
    let on_disk = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/adventure"));
    assert_eq!(on_disk.into_iter().flatten().filter(|item| item.path().is_file()).count(), FILES.len());
    let folder = Folder::new();
    let host = Host::begin_adventure(&folder.saves, &crate::games::find("trials").unwrap()).unwrap();
    for (name, note) in notes() {
        assert!(note.front_matter.as_ref().is_some_and(|front| front.contains("invented")), "{name}");
        for link in note.blocks.iter().flat_map(|block| block.links()) {
            assert!(notes().any(|(other, _)| other == link.target), "{name}: {link:?}");
        }
        for line in commands(&note) {
            match line.strip_prefix("table ") {
                Some(table) => assert!(notes().any(|(other, _)| other == table.trim_matches('"')), "{line}"),
                None => assert!(host.parse(line, Gm).is_ok(), "{line}"),
            }
        }
    }
}

#[test]
fn a_note_that_was_shown_is_still_found_before_its_copy() {
    let mut laptop = Laptop::new(Folder::new(), Start::Picker);
    laptop.press("a<^g>Bsir aumery<Enter>d<Enter><Esc><Esc>Bsir aumery").shows("excerpt").shows("talent");
}

//! Random tables: each way of writing one, drawing from it, and what must stay secret.

use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

use super::store::{Folder, run};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::random_tables::{Catalog, Origin, SourceFile};
use crate::engine::shell::tables::{EXCERPT, NAME};
use crate::host::{Actor, Host};
use crate::store::library;

pub fn shelve(folder: &Folder, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = library::shelf_folder(&folder.saves, "tables").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

struct Desk {
    folder: Folder,
    host: Host,
    notes: Vec<(String, Arc<str>)>,
}

impl Desk {
    fn new(shelved: &[(&str, &str)], notes: &[(&str, &str)]) -> Self {
        let folder = Folder::new();
        shelve(&folder, shelved);
        let notes = notes.iter().map(|(path, text)| (path.to_string(), Arc::from(*text))).collect();
        Self { host: folder.play("a", ""), folder, notes }
    }

    fn tables(&self) -> Arc<Catalog> {
        self.host.tables_among(self.notes.clone())
    }

    /// The text of the entry that a draw leaves, or its refusal.
    fn draw_as(&mut self, line: &str, audience: Audience) -> String {
        let call = self.host.parse(line, audience).unwrap().unwrap();
        let name = call.word(NAME).unwrap();
        let call = self.host.drawing_from(&self.tables(), &call, name, call.verb != "table", audience);
        match call.and_then(|call| self.host.submit(Actor::Gm(audience), &call)) {
            Ok(report) => report.entries[0].text.clone(),
            Err(refusal) => refusal.reason,
        }
    }

    fn draw(&mut self, line: &str) -> String {
        self.draw_as(line, Gm)
    }

    fn last(&self) -> String {
        self.host.campaign().history().entries(Gm).last().unwrap().to_string()
    }
}

/// Each table of a file on one line, or its fault.
fn read(origin: Origin, path: &str, text: &str) -> String {
    let catalog = Catalog::new(vec![Arc::new(SourceFile::read(origin, path, text.into()))]);
    let tables = catalog.shown_to(Gm).map(|one| match &one.table {
        Ok(table) => {
            let entries = table.entries.iter().map(|entry| format!("{}={}", entry.totals(), entry.text));
            format!("{} {}: {}", one.title, table.dice(), entries.collect::<Vec<_>>().join(" / "))
        }
        Err(fault) => fault.clone(),
    });
    tables.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn each_reads(origin: Origin, cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for (path, text, right) in cases {
        for text in [text.to_string(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let found = read(origin, path, &text);
            wrong.extend((found != *right).then(|| format!("{text:?}\n  gave {found}\n   not {right}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn lists_are_read_however_they_are_numbered() {
    each_reads(
        Origin::Shelf,
        &[
            ("a.txt", "Rook\n\nWren\n", "a 1d2: 1=Rook / 2=Wren"),
            ("a.txt", "# Birds\n// mine\n- Rook\n- Wren", "Birds 1d2: 1=Rook / 2=Wren"),
            (
                "a.txt",
                "1. Rook\n2) 3 wrens\n   in a row\n3: Owl",
                "a 1d3: 1=Rook / 2=3 wrens in a row / 3=Owl",
            ),
            ("a.txt", "01–30\tRook\n31 — 95 Wren\n96-00 Owl", "a 1d100: 1–30=Rook / 31–95=Wren / 96–100=Owl"),
            ("a.txt", "00-49 Rook\n50-99 Wren", "a 1d100: 1–49=Rook / 50–99=Wren / 100=Rook"),
            ("a.txt", "1-8 Rook\n9-0 Wren", "a 1d10: 1–8=Rook / 9–10=Wren"),
            ("a.txt", "2-7 Rook\n8-12 Wren", "a 2d6: 2–7=Rook / 8–12=Wren"),
            ("a.txt", "11-36 Rook\n41-66 Wren", "a d66: 11–36=Rook / 41–66=Wren"),
            (
                "a.txt",
                "Birds (2d6)\n6 or less Rook\n7-9 Wren\n10+ Owl",
                "Birds 2d6: ≤6=Rook / 7–9=Wren / 10+=Owl",
            ),
            ("a.txt", "1 - Rook\n2 - 10 wrens", "a 1d2: 1=Rook / 2=10 wrens"),
            ("a.txt", "3 rooks\n12 wrens\n2 owls", "a 1d3: 1=3 rooks / 2=12 wrens / 3=2 owls"),
            ("a.txt", "1d2 rooks\nWren\nOwl", "a 1d3: 1=1d2 rooks / 2=Wren / 3=Owl"),
            ("a.txt", "Rook ^3\nWren", "a 1d4: 1–3=Rook / 4=Wren"),
            ("a.txt", "3x Rook\n1x Wren", "a 1d4: 1–3=Rook / 4=Wren"),
            ("a.md", "Rook\nWren\n", "a 1d2: 1=Rook / 2=Wren"),
            ("a.md", "# Birds\n\n1-3 Rook\n4 Wren\n", "Birds 1d4: 1–3=Rook / 4=Wren"),
            ("a.md", "1. Rook\n2-3. Wren\n4. Owl\n", "a 1d4: 1=Rook / 2–3=Wren / 4=Owl"),
            ("a.md", "1-2. Rook\n3. Wren\n4. Owl\n", "a 1d4: 1–2=Rook / 3=Wren / 4=Owl"),
            (
                "a.md",
                "## Day\n1. Rook\n1. Wren\n## Night\n* Owl\n",
                "Day 1d2: 1=Rook / 2=Wren\nNight 1d1: 1=Owl",
            ),
            (
                "a.ron",
                "(title: \"Birds\",\n entries: [\"Rook\", \"2. Wren\"])",
                "Birds 1d2: 1=Rook / 2=2. Wren",
            ),
        ],
    );
}

#[test]
fn columns_are_read_by_their_headings() {
    let weighted = "a 1d4: 1–3=Rook / 4=Wren, wet";
    each_reads(
        Origin::Shelf,
        &[
            ("a.csv", "Weight,Result\n3,Rook\n0,Dodo\n1,\"Wren, wet\"\n", weighted),
            ("a.csv", "sep=;\nBirds;\n;\nresult;weight\nRook;3,0\nWren, wet;1\n", weighted),
            ("a.csv", "weight,result,Remarks\n3,Rook,checked\n1,\"Wren, wet\",", weighted),
            ("a.tsv", "1-3\tRook\n4\tWren, wet", weighted),
            ("a.csv", "min,max,text\n1,3,Rook\n4,4,Wren, wet", weighted),
            ("a.csv", "Rook\nWren, wet\nOwl", "a 1d3: 1=Rook / 2=Wren, wet / 3=Owl"),
            ("a.csv", "weight,name\n0.5,Rook\n1,Wren", "a 1d15: 1–5=Rook / 6–15=Wren"),
            (
                "a.md",
                "| d4 | Bird | Mood |\n|-|-|-|\n| 1–3 | **Rook** | Sly |\n| 4 | Wren | |",
                "Bird d4: 1–3=Rook; Mood: Sly / 4=Wren",
            ),
            (
                "a.md",
                "|d4|Result|d4|Result|\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|\n^birds",
                "a d4: 1=A / 2=B / 3=C / 4=D",
            ),
            (
                "a.md",
                "| `dice: 1d2` | Result |\n|-|-|\n| 1 | `dice: 1d4` rooks |\n| 2 | Wren |",
                "a 1d2: 1=1d4 rooks / 2=Wren",
            ),
        ],
    );
}

#[test]
fn foundrys_tables_are_read_in_old_and_new_versions() {
    let old = r#"{"name": "Birds", "formula": "1d3", "results": [
        {"type": 0, "text": "<p>[[/r 1d4 # count]]{some} rooks &amp; @UUID[Actor.x1]{Tam}</p>", "range": [1, 2]},
        {"type": 1, "text": "Owls", "documentCollection": "RollTable", "range": [3, 3]}]}"#;
    let new = r#"{"name": "Birds", "formula": "1d20", "results": [
        {"name": "Rook", "description": "Sly<section class=\"secret\"><p>A spy</p></section>", "range": [1, 2]},
        {"name": "Owls", "description": "", "documentUuid": "RollTable.x2", "range": [3.0, 3.0]}]}"#;
    each_reads(
        Origin::Notes,
        &[
            ("a.json", old, "Birds 1d3: 1–2=1d4 rooks & Tam / 3=[[Owls]]"),
            ("a.json", new, "Birds 1d3: 1–2=Rook: Sly / 3=[[Owls]]"),
        ],
    );
    let both = r#"{"formula": "1d2", "results": [{"text": "Coins", "range": [1, 2]}, {"text": "a key", "range": [2, 2]}]}"#;
    assert_eq!(Desk::new(&[("loot.json", both)], &[]).draw("table loot dice=2"), "loot: Coins; a key.");
}

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    for (path, text, right) in [
        ("a.txt", "1-3 Rook\n\n5-6 Wren", "a.txt, line 3: 1d6 can roll 4"),
        ("a.txt", "1-3 Rook\n3-6 Wren", "a.txt, line 2: 3–6 overlaps 1–3"),
        ("a.txt", "1 Rook\n2 Owl\nWren\n4 Tern", "a.txt, line 3: \"Wren\" has no number"),
        ("a.txt", "1-2 Rook\n6-3 Wren", "a.txt, line 2: the range 6–3 runs backwards"),
        ("a.csv", "weight,result\n3,\n1,", "a.csv, line 2: the table has numbers but no entries"),
        ("a.txt", "", "a.txt, line 1: the table has no entries"),
        ("a.csv", "weight,result\n3,Rook\n\nmany,Wren", "a.csv, line 4: \"many\" is not a weight"),
        ("a.csv", "weight,result\n3,\"Rook\n1,Wren", "a.csv, line 2: a quotation mark is never closed"),
        ("a.csv", "weight,result\n70000,Rook", "a.csv, line 2: that takes a die of 70000 sides"),
        (
            "a.md",
            "---\nx: 1\n---\n\n|d6|B|\n|-|-|\n|1-5|Rook|\n|six|Wren|",
            "a.md, line 8: \"six\" is not a number",
        ),
        ("a.json", "{\n\"results\": [\n,]}", "a.json, line 3: it is no RollTable"),
        (
            "a.ron",
            "(title: \"Inns\",\nentrys: [])",
            "a.ron, line 2: \"entrys\" is not known here. Did you mean entries?",
        ),
    ] {
        let found = read(Origin::Shelf, path, text);
        assert!(found.contains(right), "{text:?} gave {found}");
    }
    let mut desk =
        Desk::new(&[("birds.xlsx", ""), ("owls.txt", "1 A\n1 B\n2 C"), ("wood.txt", "[[Owls]]")], &[]);
    assert!(desk.draw("table birds.xlsx").contains("birds.xlsx is not read"));
    assert!(desk.draw("table wood").contains("owls.txt, line 2"));
}

#[test]
fn among_the_notes_only_what_looks_like_a_table_is_listed() {
    each_reads(
        Origin::Notes,
        &[
            ("a.md", "# Tam\nA ferryman.\n\n- Tall\n- Owes money\n\n1. Greet\n2. Haggle", ""),
            ("a.md", "---\ntags: npc\n---\n- Tall\n- Owes money", ""),
            ("a.md", "- [ ] Buy dice\n- [x] Draw the map", ""),
            ("a.md", "Wares.\n\n| Ware | Weight |\n|-|-|\n| Rope | 3 |", ""),
            ("a.md", "Prose.\n## D4. Crypt\nThe trap does 2d6:\n- Bones\n- Dust", ""),
            ("a.json", "{\"theme\": ", ""),
            ("Tables/About.md", "# About\n\n```\ncode\n```", ""),
            ("a.md", "# Birds\n- Rook\n- Wren", "Birds 1d2: 1=Rook / 2=Wren"),
            (
                "a.md",
                "Prose.\n## Rumours (d2)\nAt the inn.\n- Ice\n- Fire\n## Exits\n- North",
                "Rumours d2: 1=Ice / 2=Fire",
            ),
            ("a.md", "Prose.\n## Rumours\nRoll 1d2:\n1. Ice\n2. Fire", "Rumours 1d2: 1=Ice / 2=Fire"),
            ("a.md", "Prose.\n\n| Roll | Weather |\n|-|-|\n| 1-2 | Ice |", "Weather 1d2: 1–2=Ice"),
            ("Random tables/a.md", "Prose.\n\n- Ice\n- Fire", "a 1d2: 1=Ice / 2=Fire"),
        ],
    );
    let mut desk = Desk::new(&[], &[("Inn.md", "Prose.\n## Guests\n- Tam\n- Una\n## Ales\n- Brown")]);
    assert_eq!(desk.draw("secret-table Inn#Guests dice=2"), "Guests: Una.");
}

#[test]
fn a_table_is_drawn_by_title_or_file_in_every_game() {
    for game in crate::games::all() {
        let folder = Folder::new();
        shelve(
            &folder,
            &[("wild/sea_birds.md", "# Gulls\n| d100 | |\n|-|-|\n| 01-99 | Tern |\n| 00 | Skua |")],
        );
        let script = "table gulls dice=00\ntable sea birds dice=7\nsecret-table wild/sea_birds.md dice=99";
        let host = folder.play_game(game.about().id, "a", script);
        let log = |audience| {
            host.campaign().history().entries(audience).map(ToString::to_string).collect::<Vec<_>>()
        };
        assert_eq!(log(Players), ["Gulls: Skua. 100 → total 100.", "Gulls: Tern. 7 → total 7."]);
        assert_eq!(log(Gm)[2], "Gulls: Tern. 99 → total 99.");
    }
}

#[test]
fn a_list_of_any_length_has_its_die_and_ron_adds_to_its_namesake() {
    let list = |length: usize| (1..=length).map(|n| format!("Bird number {n}\n")).collect::<String>();
    let more = "(title: \"omen\", entries: [\"A white crow\"])";
    let mut desk = Desk::new(&[("some.txt", &list(66)), ("many.txt", &list(5000)), ("more.ron", more)], &[]);
    assert_eq!(desk.draw("table some dice=7"), "some: Bird number 7.");
    assert_eq!(desk.draw("table many dice=4321"), "many: Bird number 4321.");
    assert_eq!(desk.draw("table Omen dice=61"), "Omen: A white crow.");
    assert_eq!(desk.draw("table some dice=67"), "A d66 has no face 67.");
    for line in ["table many", "secret-table many"] {
        let text = desk.draw(line);
        let number = text.trim_matches(|c: char| !c.is_ascii_digit());
        assert!(desk.last().ends_with(&format!("total {number}.")), "{}", desk.last());
    }
    let call = desk.host.with_documents(&desk.host.parse("table many", Gm).unwrap().unwrap(), Gm).unwrap();
    assert!(call.word(EXCERPT).unwrap().len() < 200);
}

#[test]
fn dice_and_links_in_an_entry_are_rolled_to_a_bounded_depth() {
    let files = [
        ("flock.txt", "1d2+10 rooks, [[2d2]] [[owls]] and 1d2 x 10gp in D4 (\\1d6)"),
        ("owls.txt", "owls"),
        ("echo.txt", "o[[Echo]]"),
        ("swarm.txt", "[[swarm]][[swarm]][[swarm]][[swarm]]"),
    ];
    let mut desk = Desk::new(&files, &[]);
    let mut right = BTreeSet::new();
    for (rooks, owls, gold) in
        [11, 12].into_iter().flat_map(|r| (2..=4).flat_map(move |o| [(r, o, 10), (r, o, 20)]))
    {
        right.insert(format!("flock: {rooks} rooks, {owls} owls and {gold}gp in D4 (1d6)."));
    }
    assert_eq!((0..100).map(|_| desk.draw("table flock")).collect::<BTreeSet<_>>(), right);
    assert_eq!(desk.draw("table echo"), "echo: ooooooooo…");
    assert!(desk.draw("table swarm").chars().count() < 150 && desk.last().contains("past their limit"));
}

#[test]
fn a_draw_outlasts_its_file_and_can_be_undone_and_amended() {
    let mut desk =
        Desk::new(&[("birds.txt", "1 Rook\n2 Wren\n3 1d6 owls"), ("fish.txt", "Eel\nPike\nDace")], &[]);
    run(&mut desk.host, "roll d6\ntable birds dice=1\ntable birds dice=3");
    let owls = desk.last();
    shelve(&desk.folder, &[("birds.txt", "A changed table")]);
    run(&mut desk.host, "undo\nredo\nstrike 1\namend 2 dice=2");
    let entry = |host: &Host, tag| host.campaign().history().find(Gm, tag).unwrap().1.to_string();
    assert_eq!(
        (entry(&desk.host, "2"), entry(&desk.host, "3")),
        ("birds: Wren. 2 → total 2. (amended)".to_owned(), owls)
    );
    run(&mut desk.host, "amend 2 name=fish");
    assert!(entry(&desk.host, "2").starts_with("fish: Pike."));
    assert_eq!(desk.draw("table birds"), "birds: A changed table.");
}

#[test]
fn a_public_draw_takes_nothing_secret_from_its_note() {
    let note = "---\nkey: HIDDEN\n---\n# HIDDEN road\n\n| d2 | Result | GM |\n|-|-|-|\n\
        | 1 | A rider %% HIDDEN %% from [[HIDDEN keep\\|the keep]]<!-- HIDDEN --> | HIDDEN spy |\n\
        | 2 | A [cart](HIDDEN%20cart.md) [[#HIDDEN cargo]] | |\n\n## Secret\n### HIDDEN cargo (d2)\n- HIDDEN gold\n- HIDDEN gold";
    let keep = "# Keep\nOld.\n## Rumours (d2)\n- HIDDEN\n- HIDDEN";
    let mut desk =
        Desk::new(&[], &[("HIDDEN.md", note), ("HIDDEN keep.md", keep), ("HIDDEN bad.txt", "1 A\n1 B\n2 C")]);
    assert_eq!(desk.draw("table HIDDEN road dice=1"), "From the GM's notes: A rider from the keep.");
    assert_eq!(desk.draw_as("table HIDDEN road dice=2", Players), "From the GM's notes: A cart.");
    assert!(desk.draw("table HIDDEN cargo").contains("secret-table"));
    for near in ["table HIDDEM road", "table HIDDEN cargo", "table hidden bad", "secret-table HIDDEM road"] {
        assert!(!desk.draw_as(near, Players).contains("HIDDEN"), "{near}");
    }
    assert_eq!(desk.tables().shown_to(Players).count(), 5);
    assert!(!fs::read_to_string(desk.host.folder().join("journal.ron")).unwrap().contains("HIDDEN"));
    assert_eq!(
        desk.draw("secret-table HIDDEN road dice=1"),
        "HIDDEN road: A rider from the keep; GM: HIDDEN spy."
    );
    assert_eq!(desk.draw("secret-table HIDDEN road dice=2"), "HIDDEN road: A cart HIDDEN gold.");
}

#[test]
fn only_a_changed_file_is_read_again() {
    let mut desk = Desk::new(&[], &[("a.md", "- Rook\n- Wren"), ("b.md", "- Eel\n- Pike")]);
    let before = desk.tables();
    assert!(Arc::ptr_eq(&before, &desk.tables()));
    desk.notes[1].1 = "- Dace\n- Pike".into();
    assert!(Arc::ptr_eq(&before.find("a", Gm).unwrap(), &desk.tables().find("a", Gm).unwrap()));
    assert_eq!(desk.draw("secret-table b dice=1"), "b: Dace.");
}

proptest::proptest! {
    #[test]
    fn no_text_makes_a_reader_panic(text in r#"([-–0-9dDF%|,;"\n #^\[\]x*é+.>`]|\|-\|\n|weight|d6){0,40}"#) {
        for path in ["a.txt", "a.csv", "a.md"] {
            let catalog = Catalog::new(vec![Arc::new(SourceFile::read(Origin::Shelf, path, text.as_str().into()))]);
            for one in catalog.shown_to(Gm).filter(|one| one.table.is_ok()) {
                let drawn = catalog.suggest(one, 1, Gm, &mut Default::default());
                proptest::prop_assert!(drawn.map_or(true, |drawn| !drawn.text.is_empty()));
            }
        }
    }
}

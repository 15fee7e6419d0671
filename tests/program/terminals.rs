use crate::rig::Rig;

#[test]
fn create_roll_kill_and_resume() {
    let rig = Rig::new();
    let mut first = rig.terminal(&[], &[]);
    first.shows("no campaigns yet").press("n\rWinter\r").shows("Make the lead");
    first.press("cArain\r\rRob\r4/1\r3/1\r6/2\r3/0\x13t12605\r").shows("NARROW VICTORY").signal("KILL");
    assert!(!first.ends_restored());
    rig.terminal(&[], &[]).shows("Arain").press("\r").shows("[6] [10] 5").press("u").shows("Undid entry");
}

#[test]
fn the_terminal_is_restored_on_quit_and_signals_and_the_draft_is_kept() {
    let rig = Rig::started();
    for ending in ["q", "TERM", "HUP"] {
        let mut terminal = rig.terminal(&["play", "a"], &[]);
        terminal
            .shows("Arain")
            .press(if ending == "q" { "n" } else { "" })
            .press(ending)
            .shows("Narrate")
            .shows(ending);
        _ = if ending == "q" { terminal.press("\x03") } else { terminal.signal(ending) };
        assert!(terminal.ends_restored(), "{ending}");
    }
    rig.terminal(&["play", "a"], &[]).shows("qTERMHUP");
}

#[test]
fn a_paste_is_text_and_a_resize_redraws() {
    let rig = Rig::started();
    let mut terminal = rig.terminal(&["play", "a"], &[]);
    terminal.shows("Arain").press("\x1b[200~quiet\ru\x1b]0;title\x07\rt12\x1b[201~\r").shows("2 quiet");
    terminal.resize(40, 10).shows("too small").resize(120, 36).shows("2 quiet");
    assert_eq!(rig.ok(&["log", "a"]).lines().count(), 4);
    assert!(!rig.ok(&["log", "a"]).contains(['\x1b', '\x07']));
}

#[test]
fn no_color_is_honoured() {
    let rig = Rig::started();
    for (environment, plain) in [(&[("NO_COLOR", "1")][..], true), (&[], false)] {
        let mut terminal = rig.terminal(&["play", "a"], environment);
        let screen = terminal.shows("? help").parser.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        assert_eq!(cells.all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]), plain);
    }
}

#[test]
fn a_terminal_is_sent_only_the_colours_that_it_has() {
    let rig = Rig::started();
    for (name, white) in [("linux", 15), ("xterm-256color", 231)] {
        let mut terminal = rig.terminal(&["play", "a", "--theme", "Light"], &[("TERM", name)]);
        let screen = terminal.shows("? help").parser.screen();
        assert_eq!(screen.cell(5, 0).unwrap().bgcolor(), vt100::Color::Idx(white));
    }
}

#[test]
fn the_players_screen_follows_the_dashboard_across_a_restart_and_keeps_its_secrets() {
    let rig = Rig::started();
    let (mut television, mut laptop) =
        (rig.terminal(&["watch", "a"], &[]), rig.terminal(&["play", "a"], &[]));
    television.shows("Arain");
    laptop.shows("Arain").press("\x07NThe butler did it.\r\x07t12");
    television.shows("ROLL 3 DICE");
    laptop.press("678\r").shows("NARROW VICTORY BY 1");
    television.shows("NARROW VICTORY BY 1");
    let refused = rig.run("a", b"say Hello.");
    assert!(String::from_utf8_lossy(&refused.stderr).contains("open in another"));
    laptop.signal("KILL").ends_restored();
    rig.terminal(&["play", "a"], &[]).shows("Arain").press("nSnow falls.\r").shows("3 Snow falls.");
    assert!(!television.shows("Snow falls.").parser.screen().contents().contains("butler"));
    assert!(television.press("q").ends_restored());
}

#[test]
fn a_note_is_linked_listed_and_edited_in_the_users_editor() {
    let rig = Rig::started();
    std::fs::create_dir(rig.path("vault")).unwrap();
    std::fs::write(rig.path("vault/The Weir.md"), "Brown water.\n").unwrap();
    assert!(rig.ok(&["notes", "a", "--folder", "vault"]).contains("It has 1 note."));
    let editor = r#"sh -c 'echo Editing; read -r line; echo "$line" >> "$0"'"#;
    let mut terminal = rig.terminal(&["play", "a"], &[("EDITOR", editor)]);
    terminal.shows("Arain").press("\x07B").shows("Brown water.").press("\r").shows("e edit");
    terminal.press("e").shows("Editing").press("Otters.\r").shows("│ Otters.");
    assert!(terminal.press("\x03").ends_restored());
    let found = rig.ok(&["notes", "a", "--search", "otters", "--json"]);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&found).unwrap()[0]["path"], "The Weir.md");
}

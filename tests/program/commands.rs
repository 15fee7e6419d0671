use std::fs;

use serde_json::{Value, json};

use crate::rig::Rig;

/// The text as different editors save it.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let wide = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let plain = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\n  {}", text.replace('\n', "\n\n\t")),
        text.trim_end().to_owned(),
        text.replace('é', "e\u{301}"),
    ];
    plain
        .map(String::into_bytes)
        .into_iter()
        .chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)])
        .collect()
}

/// What `script` makes, with `file` beside it.
fn outcome(script: &[u8], file: &[u8]) -> (Value, String) {
    let rig = Rig::new();
    fs::write(rig.path("own.ron"), file).unwrap();
    rig.ok(&["new", "a", "--seed", "3"]);
    let output = rig.run("a", script);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (rig.json("a"), rig.ok(&["log", "a"]))
}

#[test]
fn scripts_settings_and_characters_read_alike_however_they_were_saved() {
    let script = "questor Chrétien role=lead wits=3/1\ntrial Chrétien wits\nsay Café.\n";
    variants(script)
        .iter()
        .for_each(|variant| assert_eq!(outcome(variant, b""), outcome(script.as_bytes(), b"")));
    let rig = Rig::new();
    rig.ok(&["new", "a"]);
    rig.run("a", script.as_bytes());
    let setting =
        include_str!("../../assets/trials/settings/dust.ron").replacen("name: \"", "name: \"Café ", 1);
    for (line, file) in
        [("import own.ron", rig.ok(&["character", "a", "chretien"])), ("setting own.ron", setting)]
    {
        let clean = outcome(line.as_bytes(), file.as_bytes());
        assert!(clean.1.contains('é'));
        variants(&file).iter().for_each(|variant| assert_eq!(outcome(line.as_bytes(), variant), clean));
    }
}

#[test]
fn run_stops_at_the_first_refusal_and_keeps_what_came_before() {
    let rig = Rig::started();
    let output = rig.run("a", b"say One.\n\ntrain Arain wits\nsay Two.\n");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("line 3: "));
    assert!(rig.ok(&["log", "a"]).trim_end().ends_with("One."));
    assert_eq!(rig.command(&["run"]).output().unwrap().status.code(), Some(2));
}

#[cfg(unix)]
#[test]
fn a_full_disk_fails_the_run_and_keeps_the_previous_save() {
    let rig = Rig::started();
    fs::write(rig.path("script"), format!("say Short.\nsay {}\n", "long ".repeat(3900))).unwrap();
    let limited = ["-c", "ulimit -f 24; exec \"$0\" --saves . run a script", crate::rig::PROGRAM];
    let output = std::process::Command::new("sh").args(limited).current_dir(rig.0.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Cannot write"));
    assert!(rig.ok(&["log", "a"]).trim_end().ends_with("Short."));
}

#[test]
fn secrets_need_the_gm_flag() {
    let rig = Rig::started();
    rig.run("a", b"secret The butler.\nplace Pantry text=butler\n");
    for words in [
        &["log", "a"][..],
        &["show", "a", "--json"],
        &["export", "a", "--format", "md"],
        &["export", "a", "--format", "html"],
    ] {
        assert!(
            !rig.ok(words).contains("butler") && rig.ok(&[words, &["--gm"]].concat()).contains("butler"),
            "{words:?}"
        );
    }
}

#[test]
fn a_packed_slot_unpacks_elsewhere() {
    let (here, there) = (Rig::started(), Rig::new());
    let file = there.path("pack.seneschal");
    here.ok(&["pack", "a", "-o", file.to_str().unwrap()]);
    there.ok(&["unpack", "pack.seneschal"]);
    assert_eq!(there.json("a"), here.json("a"));
    assert!(there.ok(&["slots"]).contains("Arain"));
}

#[test]
fn odds_are_exact() {
    let odds = |line: &str| {
        serde_json::from_str::<Value>(&Rig::new().ok(&line.split(' ').collect::<Vec<_>>())).unwrap()
    };
    // Three dice at a half each: at least two come up in four cases of eight.
    assert_eq!(
        odds("odds trial --pool 3/1 --complexity 6 --difficulty 2 --json"),
        json!({"win": 0.5, "tie": 0.0, "injury": 0.0})
    );
    let best = odds(
        "odds grail --master 25 --support-wisdom 35 --lead-wisdom 25 --aptitudes 4/1,3/1,6/2,3/0 --complexity 6 --json",
    );
    assert_eq!(best["difficulties"], json!([1, 1, 1, 2, 2, 18]));
}

#[test]
fn a_configuration_sets_the_saves_folder_and_its_faults_are_named() {
    let rig = Rig::new();
    let with = |text: &str, words: &[&str]| {
        std::fs::write(rig.path("my.ron"), text).unwrap();
        let output = rig
            .command(&[&["--config", "my.ron"], words].concat())
            .env_remove("SENESCHAL_SAVES")
            .output()
            .unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/configuration.md")).unwrap();
    let example = manual.split("```ron\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(with(&example.replace("~/Documents/Campaigns", "mine"), &["new", "a"]), "");
    assert!(rig.path("mine/a/campaign.ron").exists());
    for nothing in
        ["", "\u{feff}\r\n// saves: \"D:\\trials\"\n", r#"(saves: r"mine\too")"#, r#"(saves: "mine\\too")"#]
    {
        assert_eq!(
            with(nothing, &["odds", "trial", "--pool", "3/1", "--complexity", "6", "--difficulty", "2"]),
            ""
        );
    }
    let faults = [
        (
            r#"(keys: {"say": 'k', "trial": 'k'})"#,
            "'k' is the key of both say and trial, in Trials of the Grail",
        ),
        (r#"(keys: {"trial": 'q'})"#, "both trial and quit"),
        (r#"(keys: {"serch": 'F'})"#, "Did you mean search?"),
        (r#"(keys: {"say": '3'})"#, "needs for itself"),
        (r#"(theme: light, keys: {"narrate": "V"})"#, "is called say"),
        (r#"(saves: "D:\trials")"#, r#"Write saves: "D:/trials""#),
        (r#"(saves: "\\nas\Games")"#, r#"Write saves: "//nas/Games""#),
        (r#"(saves: "My\ Games")"#, r#"Write saves: "My Games""#),
        ("(them: Dark)", "Did you mean theme?"),
    ];
    for (text, fault) in faults {
        let said = with(text, &["slots"]);
        assert!(said.contains("my.ron") && said.contains(fault), "{said}");
    }
}

#[test]
fn an_empty_variable_is_not_set() {
    let rig = Rig::started();
    fs::write(rig.path("here.ron"), r#"(saves: ".")"#).unwrap();
    let mut command = rig.command(&["--config", "here.ron", "slots"]);
    let output = command.env("SENESCHAL_SAVES", "").env("SENESCHAL_THEME", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Arain"), "{output:?}");
    let output = rig.command(&["slots", "--theme", "Light"]).env("SENESCHAL_CONFIG", "").output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn flags_and_variables_take_paths_as_people_give_them() {
    let rig = Rig::new();
    let ok = |words: &[&str]| {
        let mut command = rig.command(words);
        command.env("HOME", rig.0.path()).env("USERPROFILE", rig.0.path());
        let output = command.env("SENESCHAL_SAVES", "\"~/My Games\"").output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };
    let dragged = |file: &str| {
        if cfg!(windows) { format!("\"My Games\\{file}\"") } else { format!(r"My\ Games/{file} ") }
    };
    ok(&["new", "a"]);
    fs::write(rig.path("My Games/script"), "say Snow.").unwrap();
    ok(&["run", "a", &dragged("script")]);
    ok(&["pack", "a", "-o", &dragged("a.seneschal")]);
    ok(&["unpack", "~/My Games/a.seneschal", "--saves", &dragged("more")]);
    ok(&["notes", "a", "--folder", &dragged("more")]);
    assert!(fs::read_to_string(rig.path("My Games/more/a/journal.ron")).unwrap().contains("Snow."));
}

#[test]
fn it_describes_itself_to_people_and_shells() {
    let rig = Rig::new();
    assert_eq!(rig.ok(&["--version"]).trim(), concat!("seneschal ", env!("CARGO_PKG_VERSION")));
    assert!(
        rig.ok(&["--help"]).contains("seneschal demo camelot")
            && rig.ok(&["man"]).contains(".TH seneschal 1")
    );
    assert!(
        ["bash", "zsh", "fish", "powershell"]
            .iter()
            .all(|shell| rig.ok(&["completions", shell]).contains("checkpoints"))
    );
}

#[test]
fn a_run_fails_only_if_its_action_is_not_logged() {
    let rig = Rig::started();
    fs::create_dir(rig.path("a/.campaign.ron.coming")).unwrap();
    let output = rig.run("a", b"say One.");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Nothing is lost"));
    fs::write(rig.path("script"), "say Two.").unwrap();
    let read_only = fs::File::open(rig.path("script")).unwrap();
    assert!(rig.command(&["run", "a", "script"]).stdout(read_only).output().unwrap().status.success());
    assert!(rig.ok(&["log", "a"]).ends_with("  2 One.\n  3 Two.\n"));
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_a_link_or_into_a_pipe() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let rig = Rig::started();
    let export = |to: &str| rig.command(&["export", "a", "--format", "md", "-o", to]).output().unwrap();
    fs::write(rig.path("real.md"), "old").unwrap();
    fs::set_permissions(rig.path("real.md"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("real.md", rig.path("link.md"))
        .and_then(|()| symlink("a/journal.ron", rig.path("trap")))
        .unwrap();
    assert!(export("link.md").status.success() && rig.path("link.md").is_symlink());
    assert_eq!(fs::metadata(rig.path("real.md")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(export("/dev/stdout").stdout, fs::read(rig.path("real.md")).unwrap());
    assert!(String::from_utf8_lossy(&export("trap").stderr).contains("one of a slot's own files"));
}

#[test]
fn an_output_never_goes_over_a_slots_file() {
    let rig = Rig::started();
    let export = |to: &str| rig.command(&["export", "a", "--format", "md", "-o", to]).output().unwrap();
    let before = rig.json("a");
    for own in ["a/journal.ron", "a/../a/campaign.ron", "a/checkpoints/000000.ron", "a/journal 2.ron"] {
        assert!(String::from_utf8_lossy(&export(own).stderr).contains("one of a slot's own files"), "{own}");
    }
    assert!(export("a/chronicle.md").status.success() && rig.json("a") == before);
}

#[test]
fn printing_does_not_join_an_accent_to_the_markup_before_it() {
    let rig = Rig::started();
    rig.run("a", "say \u{338} onclick=x()".as_bytes());
    assert!(rig.ok(&["export", "a", "--format", "html"]).contains("\">\u{338} onclick"));
}

#[test]
fn a_characters_file_comes_with_the_same_reminder_whether_or_not_it_lacks_secrets() {
    let rig = Rig::new();
    rig.ok(&["new", "a", "--game", "trials"]);
    assert!(rig.run("a", b"questor Arain role=lead manner=4/1 survival=3/1 warfare=6/2 wits=3/0 mystery=\"3 Whence the scar?\" force\n").status.success());
    let told = |words: &[&str]| String::from_utf8(rig.command(words).output().unwrap().stderr).unwrap();
    let reminder = told(&["character", "a", "Arain"]);
    assert!(reminder.contains("Add --gm"), "{reminder}");
    assert!(rig.run("a", b"answer Arain mystery=scar text=Boar\n").status.success());
    assert_eq!(told(&["character", "a", "Arain"]), reminder);
    assert_eq!(told(&["character", "a", "Arain", "--gm"]), "");
}

//! Measures each target of `docs/performance.md` beside its baseline, and prints that page's table.

mod bare;
mod driving;
#[path = "../../src/games/trials/odds.rs"]
#[allow(dead_code, reason = "only the working is timed")]
mod odds;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use driving::{PROGRAM, Screen, Script, compare, timed};
use odds::{Against, Handful};

const SIZES: [&str; 3] = ["500", "5000", "50000"];
const TRIAL: &str = "trial Elowen warfare goal=\"Hold the bridge\"";
/// Four entries of ordinary play.
const ROUND: [&str; 4] = [
    TRIAL,
    "say The river runs black between shelves of ice, and Chrétien's horse will not take the ford at any price.",
    "trial Cadoc,Isaut wits",
    "award Cadoc text=\"A fine description.\"",
];

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn median(times: &[Duration]) -> f64 {
    ms(times[times.len() / 2])
}

fn row(what: &str, figure: f64, unit: &str, most: f64) {
    println!(
        "| {what} | {figure:.2}{unit} | {most}{unit} | {} |",
        if figure <= most { "met" } else { "MISSED" }
    );
}

fn ratio(what: &str, own: &[Duration], base: &[Duration], most: f64) {
    row(
        &format!("{what} ({:.2} ms against {:.2})", median(own), median(base)),
        median(own) / median(base),
        "×",
        most,
    );
}

/// Slots that go on from the sample to each size. They are written in memory where that is possible.
fn make_slots(saves: &Path) {
    let scratch = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let (slot, sample) =
        (scratch.path().join("a"), Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/trials"));
    let copy = |from: &Path, to: &Path| {
        fs::create_dir_all(to).unwrap();
        ["campaign.ron", "journal.ron"]
            .iter()
            .for_each(|file| _ = fs::copy(from.join(file), to.join(file)).unwrap());
    };
    copy(&sample, &slot);
    let (mut script, mut entries) = (Script::open(scratch.path(), "a"), 52);
    for size in SIZES {
        let size_wanted: usize = size.parse().unwrap();
        ROUND.iter().cycle().take(size_wanted - entries).for_each(|line| _ = script.send(line));
        entries = size_wanted;
        copy(&slot, &saves.join(size));
    }
}

fn play(saves: &Path, size: &str) -> Screen {
    Screen::open(Path::new(PROGRAM), &["play", size], saves)
}

fn frames(saves: &Path) {
    let mut screens = [
        Screen::open(&std::env::current_exe().unwrap(), &["bare"], saves),
        play(saves, "500"),
        play(saves, "50000"),
    ];
    let [bare, short, long] = compare(1000, |which, round| screens[which].press(["2", "1"][round % 2]));
    ratio("Key to frame, against bare ratatui", &short, &bare, 2.0);
    row(
        &format!("Key to frame, 99th percentile (bare: {:.2} ms)", ms(bare[989])),
        ms(short[989]),
        " ms",
        4.0,
    );
    ratio("Key to frame, 50,000 entries against 500", &long, &short, 1.5);
    screens[1].press("t13");
    let [building] = compare(1000, |_, round| screens[1].press(["d", "D"][round % 2]));
    row("Key to frame in the builder, with its odds, 99th percentile", ms(building[989]), " ms", 4.0);
    screens[2].press("/");
    let typed: Vec<String> = "chretien ford\u{15}zq\u{15}bridge\u{15}".chars().map(String::from).collect();
    let searching: [Vec<Duration>; 24] = compare(9, |key, _| screens[2].press(&typed[key]));
    row(
        "Search of 50,000 entries, slowest keystroke",
        searching.iter().map(|key| median(key)).fold(0.0, f64::max),
        " ms",
        16.0,
    );
}

fn resuming(saves: &Path) {
    let [usual, long, bare] = compare(15, |which, _| {
        let mut kept = None;
        timed(|| match which {
            2 => assert!(bare::parse(&saves.join("50000")).unwrap() > 50_000),
            _ => kept = Some(play(saves, SIZES[which + 1])),
        })
    });
    row("Resume to first frame, 5,000 entries", median(&usual), " ms", 50.0);
    ratio("Resume at 50,000, against bare RON parsing", &long, &bare, 1.5);
    for (size, most) in [("5000", 20.0), ("50000", 100.0)] {
        let screen = play(saves, size);
        row(
            &format!("Peak memory, {size} entries"),
            screen.status("VmHWM:", false).map_or(f64::NAN, |kb| kb as f64 * 1024.0 / 1e6),
            " MB",
            most,
        );
    }
    let screens = [play(saves, "500"), Screen::open(Path::new(PROGRAM), &["watch", "500"], saves)];
    let wakes = |after: u64| {
        std::thread::sleep(Duration::from_secs(after));
        screens
            .iter()
            .map(|screen| screen.status("voluntary_ctxt_switches:", true).map_or(f64::NAN, |n| n as f64))
            .sum::<f64>()
    };
    let before = wakes(1);
    row("Wake-ups of both screens in 3 idle seconds", wakes(3) - before, "", 3.0);
}

fn saving(saves: &Path) {
    let mut scripts = [Script::open(saves, "500"), Script::open(saves, "50000")];
    scripts.iter_mut().for_each(|script| _ = script.send(TRIAL));
    let (state, journal) = (
        fs::read(saves.join("500/campaign.ron")).unwrap(),
        fs::read_to_string(saves.join("500/journal.ron")).unwrap(),
    );
    let line = journal.lines().next_back().unwrap().as_bytes();
    let [short, long, bare, undo_short, undo_long] = compare(300, |which, _| match which {
        0 | 1 => scripts[which].send(TRIAL),
        2 => timed(|| bare::save(saves, line, &state).unwrap()),
        _ => scripts[which - 3].send("undo"),
    });
    ratio("Action to durable save, against the bare writes", &short, &bare, 2.0);
    ratio("Action to durable save, 50,000 entries against 500", &long, &short, 1.5);
    ratio("Undo, 50,000 entries against 500", &undo_long, &undo_short, 1.5);
}

fn following(saves: &Path) {
    let (mut script, mut screen) =
        (Script::open(saves, "5000"), Screen::open(Path::new(PROGRAM), &["watch", "5000"], saves));
    let [times] = compare(100, |_, round| {
        let word = ["a", "b", "c"][round % 3].repeat(30 + round % 7);
        std::thread::sleep(Duration::from_millis(20));
        timed(|| {
            script.send(&format!("say {word}"));
            while !screen.frame().windows(25).any(|drawn| drawn == &word.as_bytes()[..25]) {}
        })
    });
    row("Action to the players' screen, slowest of 100", ms(times[99]), " ms", 100.0);
}

/// With only computers seated, each `go` is one whole turn with its auctions, saved.
fn computing(saves: &Path) {
    let made = Command::new(PROGRAM)
        .args("new hunt --game jagd --seed 1".split(' '))
        .env("SENESCHAL_SAVES", saves)
        .output();
    assert!(made.unwrap().status.success());
    let mut script = Script::open(saves, "hunt");
    (1..=8).for_each(|seat| _ = script.send(&format!("seat P{seat} computer")));
    let hunt = |_| {
        script.send("start");
        // No hunt can end within the opening and seven steps.
        let slowest = (0..14).map(|_| script.send("go")).max();
        script.send("stalemate");
        slowest
    };
    let slowest = (0..20).filter_map(hunt).max().unwrap_or_default();
    row("A turn of Die Jagd nach dem Gral among eight computers, slowest of 280", ms(slowest), " ms", 100.0);
}

/// With only computers seated, each `choose` is one whole round, saved.
fn questing(saves: &Path) {
    let made = Command::new(PROGRAM)
        .args("new quest --game camelot --seed 1".split(' '))
        .env("SENESCHAL_SAVES", saves)
        .output();
    assert!(made.unwrap().status.success());
    let mut script = Script::open(saves, "quest");
    (1..=6).for_each(|seat| _ = script.send(&format!("seat K{seat} computer")));
    drop(script);
    let mut screen = play(saves, "quest");
    [":start campaign", "\r"]
        .iter()
        .flat_map(|keys| keys.chars())
        .for_each(|key| _ = screen.press(&key.to_string()));
    let [rounds] = compare(40, |_, _| screen.press("\r"));
    row(
        "A round of Knights of Camelot among six computers, saved and drawn, slowest of 40",
        ms(rounds[39]),
        " ms",
        100.0,
    );
}

fn chances() {
    let (group, thirty) =
        ([3, 4, 5, 6, 7].map(|target| Handful { dice: 6, target }), Handful { dice: 30, target: 5 });
    let [pooled, opposed] = compare(10_000, |which, _| match which {
        0 => timed(|| odds::odds(black_box(&group), Against::Difficulty(12))),
        _ => timed(|| odds::odds(black_box(&[thirty]), Against::Foe(thirty))),
    });
    row("Odds of five pooled questors", median(&pooled) * 1e3, " µs", 50.0);
    row("Odds of 30 dice against 30", median(&opposed) * 1e3, " µs", 50.0);
    for (master, support, lead, most) in [(25, 35, 25, 100.0), (40, 70, 40, 2000.0)] {
        let line = format!(
            "odds grail --master {master} --support-wisdom {support} --lead-wisdom {lead} --aptitudes 4/1,3/1,6/2,3/0 --complexity 6"
        );
        let [times] = compare(9, |_, _| {
            timed(|| assert!(Command::new(PROGRAM).args(line.split(' ')).output().unwrap().status.success()))
        });
        row(
            &format!("Grail planner, master {master} with {support} and {lead} wisdom"),
            median(&times),
            " ms",
            most,
        );
    }
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("bare") => return bare::dashboard().unwrap(),
        Some("--bench") => {}
        _ => return,
    }
    let saves = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    make_slots(saves.path());
    println!("| What | Measured | At most | |\n|---|---|---|---|");
    frames(saves.path());
    resuming(saves.path());
    saving(saves.path());
    following(saves.path());
    computing(saves.path());
    questing(saves.path());
    chances();
}

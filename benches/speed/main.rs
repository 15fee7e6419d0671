//! Measures each target of `docs/performance.md` beside its baseline, and prints them as a table.

mod bare;
mod driving;
mod notes;
#[path = "../../src/games/trials/odds.rs"]
#[allow(dead_code, reason = "only the working is timed")]
mod odds;
mod sharing;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use driving::{PROGRAM, Screen, Script, compare, timed};
use odds::{Against, Handful};

const SIZES: [&str; 3] = ["500", "5000", "50000"];
const TRIAL: &str = "trial Elowen warfare goal=\"Hold the bridge\"";
/// Its entry gives a running total.
const ADJUST: &str = "adjust Cadoc virtue=+1";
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
    copy_slot(&sample, &slot);
    let (mut script, mut entries) = (Script::open(scratch.path(), "a"), 53);
    script.send(ADJUST);
    for size in ["500", "2500", "5000", "50000"] {
        let size_wanted: usize = size.parse().unwrap();
        ROUND.iter().cycle().take(size_wanted - entries).for_each(|line| _ = script.send(line));
        entries = size_wanted;
        drop(script);
        copy_slot(&slot, &saves.join(size));
        script = Script::open(scratch.path(), "a");
    }
    copy_slot(&sample, &scratch.path().join("b"));
    let mut script = Script::open(scratch.path(), "b");
    (52..5000).for_each(|_| _ = script.send(ADJUST));
    drop(script);
    copy_slot(&scratch.path().join("b"), &saves.join("totals"));
}

fn copy_slot(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    ["campaign.ron", "journal.ron"]
        .iter()
        .for_each(|file| _ = fs::copy(from.join(file), to.join(file)).unwrap());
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
    for (size, most) in [("5000", 30.0), ("50000", 150.0)] {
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
    let mut followed = Vec::new();
    let [short, long, bare, undo_short, undo_long] = compare(300, |which, _| {
        if which == 2 {
            return timed(|| bare::save(saves, line, &state).unwrap());
        }
        let (slot, command) = if which < 2 { (which, TRIAL) } else { (which - 3, "undo") };
        let file = saves.join(["500", "50000"][slot]).join("campaign.ron");
        let (before, mut shown) = (file_id::get_file_id(&file).unwrap(), Duration::ZERO);
        // Nothing else is timed until the state has followed.
        let whole = timed(|| {
            shown = scripts[slot].send(command);
            while file_id::get_file_id(&file).unwrap() == before {
                std::thread::yield_now();
            }
        });
        followed.extend((which == 0).then_some(whole));
        shown
    });
    followed.sort();
    ratio("Action to durable save, against the bare writes", &short, &bare, 1.5);
    println!("| Action until `campaign.ron` has followed | {:.2} ms | | |", median(&followed));
    ratio("Action to durable save, 50,000 entries against 500", &long, &short, 1.5);
    ratio("Undo, 50,000 entries against 500", &undo_long, &undo_short, 1.5);
}

/// Amends the first entry after the sample, in ordinary play and in a campaign whose every later entry it rewords.
fn amending(saves: &Path) {
    let [half, whole, reworded, again] = compare(7, |which, round| {
        let slot = format!("amended {which} {round}");
        copy_slot(&saves.join(["2500", "5000", "totals", "totals"][which]), &saves.join(&slot));
        let mut script = Script::open(saves, &slot);
        script.send(if which == 3 { "amend 53 virtue=+3" } else { "say The ford is passed." });
        script.send("amend 53 virtue=+2")
    });
    row("An amendment of an early entry, 5,000 entries", median(&whole), " ms", 300.0);
    row("One that rewords all 5,000", median(&reworded), " ms", 300.0);
    row("A second such amendment", median(&again), " ms", 300.0);
    ratio("An amendment, 5,000 entries against 2,500", &whole, &half, 2.4);
    let mut screen = play(saves, "5000");
    let mut slowest =
        ":amend 53\r".chars().map(|key| screen.press(&key.to_string())).max().unwrap_or_default();
    screen.frame();
    // To the field for virtue.
    screen.press("\t");
    for _ in 0..20 {
        // The second key comes while the first one's preview is being worked out. Each preview draws a frame.
        slowest = slowest.max(screen.press("+")).max(screen.press("+"));
        (0..2).for_each(|_| drop(screen.frame()));
    }
    row("Key to frame in the amendment's form, slowest of 50", ms(slowest), " ms", 16.0);
}

fn following(saves: &Path) {
    let (mut script, mut screen) =
        (Script::open(saves, "5000"), Screen::open(Path::new(PROGRAM), &["watch", "5000"], saves));
    let [times] = compare(100, |_, round| {
        let word = ["A", "B", "C"][round % 3].repeat(30 + round % 7);
        std::thread::sleep(Duration::from_millis(20));
        timed(|| {
            script.send(&format!("scene {word}"));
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
    amending(saves.path());
    following(saves.path());
    notes::measure(saves.path());
    sharing::measure(saves.path());
    computing(saves.path());
    questing(saves.path());
    chances();
}

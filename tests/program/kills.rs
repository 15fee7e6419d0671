//! `kill -9` at seeded moments. `run` prints an action once it is saved, so none that it printed may be lost.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::rig::Rig;

fn survive(kills: u32) {
    let mut chance = rand_pcg::Pcg32::seed_from_u64(9);
    let (mut rig, mut virtue) = (Rig::started(), 0);
    for kill in 1..=kills {
        let mut child =
            rig.command(&["run", "a"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut printed) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all("adjust Arain virtue=+1\n".repeat(500).as_bytes()).unwrap();
        let awaited = printed.by_ref().take(chance.random_range(0..4)).count();
        std::thread::sleep(Duration::from_micros(chance.random_range(0..20_000)));
        child.kill().and_then(|()| child.wait()).unwrap();
        let shown = virtue + (awaited + printed.count()) as u64;
        virtue = rig.json("a")["questors"][0]["virtue"].as_u64().unwrap();
        assert!((shown..=shown + 1).contains(&virtue), "kill {kill}: {shown} were shown, and {virtue} kept");
        assert_eq!(rig.ok(&["log", "a"]).lines().count() as u64, virtue + 1);
        if kill % 50 == 0 {
            (rig, virtue) = (Rig::started(), 0);
        }
    }
}

#[test]
fn three_dozen_kills_lose_nothing_shown() {
    survive(36);
}

#[test]
#[ignore = "the soak run"]
fn a_thousand_kills_lose_nothing_shown() {
    survive(1000);
}

//! A saves folder to run the program in.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_seneschal");
const LEAD: &str = "questor Arain role=lead manner=4/1 survival=3/1 warfare=6/2 wits=3/0\n";
/// Only a hung program takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// An empty configuration, which keeps out that of whoever runs the tests.
pub const CONFIG: &str = "_config.ron";

pub struct Rig(pub TempDir);

impl Rig {
    pub fn new() -> Self {
        let rig = Self(TempDir::new().unwrap());
        std::fs::write(rig.path(CONFIG), "").unwrap();
        rig
    }

    /// With a slot "a" that has a lead.
    pub fn started() -> Self {
        let rig = Self::new();
        rig.ok(&["new", "a", "--seed", "1"]);
        assert!(rig.run("a", LEAD.as_bytes()).status.success());
        rig
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(words)
            .env("SENESCHAL_SAVES", self.0.path())
            .env("SENESCHAL_CONFIG", self.path(CONFIG))
            .current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn ok(&self, words: &[&str]) -> String {
        let output = self.command(words).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn run(&self, slot: &str, script: &[u8]) -> Output {
        let mut child = self
            .command(&["run", slot])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(script);
        child.wait_with_output().unwrap()
    }

    #[track_caller]
    pub fn json(&self, slot: &str) -> Value {
        serde_json::from_str(&self.ok(&["show", slot, "--json", "--gm"])).unwrap()
    }
}

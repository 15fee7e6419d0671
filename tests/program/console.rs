//! The dashboard in a Windows console, which is given the key records that a keyboard and a paste would send.
//!
//! A process has one console, so the test runs its own binary again in a new one, and once more as the user's editor.

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use windows_sys::Win32::System::Console::{
    CTRL_C_EVENT, GenerateConsoleCtrlEvent, INPUT_RECORD, KEY_EVENT, LEFT_CTRL_PRESSED,
    SetConsoleCtrlHandler, WriteConsoleInputW,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use crate::rig::{PATIENCE, Rig};

const TEST: &str = "console::alt_codes_and_emoji_arrive_the_editor_gets_its_keys_and_a_signal_hangs_up";
/// The variable that tells this binary which part to play.
const PART: &str = "SENESCHAL_TEST_PART";
const ALT: u16 = 0x12;

fn console(name: &str) -> File {
    File::options().read(true).write(true).open(name).unwrap()
}

fn record(key: u16, unit: u16, is_down: bool) -> INPUT_RECORD {
    let mut record = INPUT_RECORD { EventType: KEY_EVENT as u16, ..INPUT_RECORD::default() };
    record.Event.KeyEvent.bKeyDown = is_down.into();
    record.Event.KeyEvent.wRepeatCount = 1;
    record.Event.KeyEvent.wVirtualKeyCode = key;
    record.Event.KeyEvent.uChar.UnicodeChar = unit;
    record
}

fn send(records: &[INPUT_RECORD]) {
    let (keyboard, mut count) = (console("CONIN$"), 0);
    // SAFETY: the handle is open, and the length is that of the records.
    unsafe {
        WriteConsoleInputW(keyboard.as_raw_handle(), records.as_ptr(), records.len() as u32, &mut count)
    };
    assert_eq!(count as usize, records.len());
}

/// Sends the text as Windows pastes it on an American keyboard.
fn paste(text: &str) {
    let records = |unit: u16| match unit {
        0x0d => [record(unit, unit, true), record(unit, unit, false)],
        ..0x80 | 0xd800..0xe000 => [record(0, unit, true), record(0, unit, false)],
        _ => [record(ALT, 0, true), record(ALT, unit, false)],
    };
    send(&text.encode_utf16().flat_map(records).collect::<Vec<_>>());
}

#[track_caller]
fn eventually(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        thread::sleep(Duration::from_millis(20));
    }
}

/// Says in the note that it is ready, and then adds the line that is typed.
fn edit() {
    let mut note = File::options().append(true).open(env::args().next_back().unwrap()).unwrap();
    writeln!(note, "Editing.").unwrap();
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    note.write_all(line.as_bytes()).unwrap();
}

/// Ends the dashboard even if the test fails.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

fn play() {
    let rig = Rig::started();
    let holds =
        |file: &str, words: &str| fs::read_to_string(rig.path(file)).is_ok_and(|text| text.contains(words));
    fs::create_dir(rig.path("vault")).unwrap();
    fs::write(rig.path("vault/Weir.md"), "Brown water.\n").unwrap();
    rig.ok(&["notes", "a", "--folder", "vault"]);
    let mut command = rig.command(&["play", "a"]);
    command.stdin(console("CONIN$")).stdout(console("CONOUT$"));
    command
        .env(PART, "editor")
        .env("EDITOR", format!("\"{}\" {TEST}", env::current_exe().unwrap().display()));
    let mut dashboard = Running(command.spawn().unwrap());
    eventually(|| rig.path("a/cue.ron").exists());

    paste("ncafé it’s — “the” end 🐉");
    // Shift was let go first, so this key's release has another character than its press.
    send(&[record(0x31, '!' as u16, true), record(0x31, '1' as u16, false)]);
    paste("\r");
    eventually(|| rig.ok(&["log", "a"]).ends_with(" café it’s — “the” end 🐉!\n"));

    let mut veil = record(0x47, 'g' as u16, true);
    veil.Event.KeyEvent.dwControlKeyState = LEFT_CTRL_PRESSED;
    send(&[veil]);
    paste("B\re");
    eventually(|| holds("vault/Weir.md", "Editing."));
    paste("Otters.\r");
    eventually(|| holds("vault/Weir.md", "\nOtters."));

    // SAFETY: neither call takes a pointer. The console holds only this process, which ignores the signal, and its own.
    assert_ne!(unsafe { SetConsoleCtrlHandler(None, 1) & GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) }, 0);
    assert!(dashboard.0.wait().unwrap().success() && holds("a/cue.ron", "open:false"));
}

#[test]
fn alt_codes_and_emoji_arrive_the_editor_gets_its_keys_and_a_signal_hangs_up() {
    match env::var(PART).as_deref() {
        Ok("editor") => edit(),
        Ok(_) => play(),
        Err(_) => {
            let mut again = Command::new(env::current_exe().unwrap());
            let output =
                again.arg(TEST).env(PART, "player").creation_flags(CREATE_NO_WINDOW).output().unwrap();
            let printed = String::from_utf8_lossy(&output.stdout);
            assert!(printed.contains(" 1 passed"), "{printed}");
        }
    }
}

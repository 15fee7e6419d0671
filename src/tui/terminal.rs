//! The event loop, and taking and giving back the terminal.

use std::io::{self, BufWriter, IsTerminal};
use std::process::Command;
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::{Frame, Terminal};

use super::colours::Depth;
use super::console::{self, Events};
use super::input::{self, Input};
use super::output::Output;

/// Inputs taken before a frame is drawn, so that a long run of keys still shows progress.
const BATCH: usize = 256;

/// A key that follows another this closely was not typed. Every key waits this long before it is drawn.
const TOGETHER: Duration = Duration::from_micros(if cfg!(windows) { 1000 } else { 100 });
/// The longest pause within a paste, which a terminal may send in pieces.
const PIECES: Duration = Duration::from_millis(20);
/// From this many keys together, more pieces are waited for.
const PASTED: usize = 3;

pub trait Screen {
    /// The terminal has been taken, and its input is not being read yet.
    fn begin(&mut self) {}
    /// Says whether to go on.
    fn handle(&mut self, input: Input) -> bool;
    fn draw(&mut self, frame: &mut Frame);
    /// Work that need not delay the frame. Gives the time until the screen must be refreshed unasked.
    fn settle(&mut self) -> Option<Duration>;
    /// That time has passed without input. Says whether there is anything new to draw.
    fn tick(&mut self) -> bool;
    /// A program that is to have the terminal until it ends, such as the user's editor.
    fn take_program(&mut self) -> Option<Command> {
        None
    }
    fn program_failed(&mut self, _fault: &str) {}
}

pub fn require() -> io::Result<()> {
    match io::stdout().is_terminal() {
        true => Ok(()),
        false => Err(io::Error::other("This needs a terminal. For scripts, see: seneschal run --help")),
    }
}

/// The terminal in raw mode, until this is dropped.
struct Taken;

impl Taken {
    fn new() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A panic on another thread must not leave the dashboard drawing on a restored terminal.
            std::process::exit(101);
        }));
        // The theme answers NO_COLOR. Left to crossterm, it would also cancel bold and reverse.
        style::force_color_output(true);
        let taken = Self;
        take().map(|()| taken)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The old Windows console has no bracketed paste.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Lets a program have the terminal until it ends, and gives what went wrong with it.
fn lend(mut program: Command) -> io::Result<Option<String>> {
    give_back();
    let (ended, name) = (program.status(), program.get_program().display());
    take()?;
    Ok(match ended {
        Ok(status) => (!status.success()).then(|| format!("{name} ended with {status}.")),
        Err(cause) => Some(format!("Cannot start {name}: {cause}.")),
    })
}

/// After a hang-up there is nothing to give back to, so failures are ignored.
fn give_back() {
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// Waits for input, and gives all that has come with it.
fn arrivals(events: &mut Events) -> io::Result<Vec<Input>> {
    let mut inputs = input::translate(events.wait()?);
    while matches!(inputs.last(), Some(Input::Key(_)))
        && let Some(event) = events.within(if inputs.len() < PASTED { TOGETHER } else { PIECES })?
    {
        inputs.extend(input::translate(event));
    }
    Ok(input::bundled(inputs))
}

fn listen(sender: &Sender<Input>) -> io::Result<()> {
    console::on_hangup(sender.clone())?;
    let (sender, mut events) = (sender.clone(), Events::open()?);
    thread::spawn(move || {
        while let Ok(inputs) = arrivals(&mut events) {
            inputs.into_iter().try_for_each(|input| sender.send(input))?;
        }
        sender.send(Input::Hangup)
    });
    Ok(())
}

/// Sleeps until there is input, or until the screen has found something new by itself.
fn wait(screen: &mut impl Screen, inputs: &Receiver<Input>) -> Option<Input> {
    loop {
        let Some(pause) = screen.settle() else { return Some(inputs.recv().unwrap_or(Input::Hangup)) };
        match inputs.recv_timeout(pause) {
            Ok(input) => return Some(input),
            Err(_) if screen.tick() => return None,
            Err(_) => {}
        }
    }
}

/// Sleeps until there is input, and draws only after it.
pub fn run(screen: &mut impl Screen, (sender, inputs): (Sender<Input>, Receiver<Input>)) -> io::Result<()> {
    require()?;
    let _taken = Taken::new()?;
    screen.begin();
    listen(&sender)?;
    let depth = Depth::of(|name| std::env::var(name).unwrap_or_default());
    let backend = Output::new(BufWriter::with_capacity(1 << 16, io::stdout()), depth);
    // Its own clean-up would print to a terminal that may have gone. `Taken` does that work.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
    loop {
        let drawn = terminal.draw(|frame| screen.draw(frame)).map(drop);
        let first = if drawn.is_ok() { wait(screen, &inputs) } else { Some(Input::Hangup) };
        let batch: Vec<Input> = first.into_iter().chain(inputs.try_iter().take(BATCH)).collect();
        if batch.iter().any(|input| matches!(input, Input::Redraw)) {
            // A failure shows in the next draw.
            let _ = execute!(io::stdout(), terminal::Clear(terminal::ClearType::All));
            terminal.swap_buffers();
        }
        if !batch.into_iter().all(|input| screen.handle(input)) {
            return drawn;
        }
        if let Some(program) = screen.take_program() {
            console::lend(|| lend(program))?.into_iter().for_each(|fault| screen.program_failed(&fault));
            let _ = sender.send(Input::Redraw);
        }
    }
}

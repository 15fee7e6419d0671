//! The command line.

mod config;
mod links;
mod man;
mod notes;
mod odds;
mod report;
mod script;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::config::Config;
use crate::engine::audience::Audience;
use crate::engine::campaign::Campaign;
use crate::engine::refusal::Refusal;
use crate::engine::text::printable;
use crate::engine::world::SharedWorld;
use crate::export::{self, Format};
use crate::games;
use crate::host::{Host, copies};
use crate::store::saves::Saves;
use crate::store::{StoreError, checkpoints, load, output, pack, paths, recovery, split, vault};
use crate::tui::{self, Share, Start, theme::Theme};

const EXAMPLES: &str = "\
Examples:
  seneschal                               Pick a campaign, or start one
  seneschal demo camelot                  Look round a game's sample
  seneschal new Winter --game heroquest   Make a slot
  seneschal play Winter                   Open its dashboard
  seneschal play Winter --share           The same, with the players on their phones
  seneschal watch Winter                  Show it to the players
  echo 'say Snow falls.' | seneschal run Winter
  seneschal export Winter --format html -o winter.html";

/// A terminal dashboard for game masters. With no subcommand, it opens the slot picker.
#[derive(Parser)]
#[command(name = "seneschal", version, after_help = EXAMPLES)]
struct Cli {
    /// The folder of save slots [default: your data folder]
    #[arg(long, global = true, help_heading = "Everywhere", env = "SENESCHAL_SAVES", value_name = "DIR")]
    #[arg(value_parser = path())]
    saves: Option<PathBuf>,
    /// Colours [default: the last one chosen in the dashboard; mono if NO_COLOR is set]
    #[arg(long, global = true, help_heading = "Everywhere", env = "SENESCHAL_THEME", ignore_case = true)]
    theme: Option<Theme>,
    /// A RON file that sets the theme, keys and saves folder [default: config.ron in your configuration folder]
    #[arg(long, global = true, help_heading = "Everywhere", env = "SENESCHAL_CONFIG", value_name = "FILE")]
    #[arg(value_parser = path())]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

/// A slot, and who is looking at it.
#[derive(Args)]
struct Viewed {
    slot: String,
    /// Include the GM's secrets
    #[arg(long)]
    gm: bool,
}

impl Viewed {
    fn audience(&self) -> Audience {
        if self.gm { Audience::Gm } else { Audience::Players }
    }

    fn read(&self, saves: &Saves) -> Result<(String, Campaign), Failure> {
        read(saves, &self.slot, self.audience())
    }
}

/// Reads a slot without changing it, and says if its files hold another history besides.
fn read(saves: &Saves, slot: &str, audience: Audience) -> Result<(String, Campaign), Failure> {
    let (name, folder) = saves.find(slot)?;
    let load::Loaded { campaign, others, .. } = load::load(&folder)?;
    for other in
        others.iter().filter(|other| audience == Audience::Gm || split::differ_in_public(&campaign, other))
    {
        warn(&format!(
            "The files of {name} also hold another history, which is left out here. It gets a slot of its own when \
             {name} is next played or recovered. {}",
            split::described("The other history", other, audience)
        ));
    }
    Ok((name, campaign))
}

fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(paths::given)
}

fn game_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(games::all().iter().map(|game| game.about().id))
}

fn game(id: &str) -> SharedWorld {
    games::find(id).expect("clap admits only the games' ids")
}

#[derive(Subcommand)]
enum Command {
    /// Open a copy of a game's sample campaign
    Demo {
        #[arg(default_value = "trials", value_parser = game_ids())]
        game: String,
        #[command(flatten)]
        sharing: Sharing,
    },
    /// Make a slot
    New {
        slot: String,
        #[arg(long, default_value = "trials", value_parser = game_ids())]
        game: String,
        /// Make the program's dice repeatable
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Open the dashboard
    Play {
        slot: String,
        #[command(flatten)]
        sharing: Sharing,
    },
    /// Print the links of a campaign that is being shared
    Links {
        slot: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Open the players' screen, which follows a slot and changes nothing
    Watch { slot: String },
    /// List the slots
    Slots {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Apply commands, one a line, from a file or standard input
    Run {
        slot: String,
        #[arg(value_parser = path())]
        file: Option<PathBuf>,
    },
    /// Print the state of a campaign
    Show {
        #[command(flatten)]
        viewed: Viewed,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the narrative log
    Log {
        #[command(flatten)]
        viewed: Viewed,
        /// Only entries with all these words, whatever their case and accents
        #[arg(long, value_name = "TEXT")]
        search: Option<String>,
    },
    /// Link a folder of Markdown notes to a campaign, or list its notes
    Notes(notes::Request),
    /// Write the chronicle, with the sheets
    Export {
        #[command(flatten)]
        viewed: Viewed,
        #[arg(long)]
        format: Format,
        #[command(flatten)]
        part: export::Part,
        #[command(flatten)]
        output: Output,
    },
    /// Write one character as a RON file, which the import command reads
    Character {
        #[command(flatten)]
        viewed: Viewed,
        name: String,
        #[command(flatten)]
        output: Output,
    },
    /// Write a slot, secrets included, as one file
    Pack {
        slot: String,
        #[command(flatten)]
        output: Output,
    },
    /// Make a new slot from a packed one
    Unpack {
        #[arg(value_parser = path())]
        file: PathBuf,
        slot: Option<String>,
    },
    /// List a slot's checkpoints
    Checkpoints { slot: String },
    /// Make a new slot from a checkpoint
    Restore { slot: String, checkpoint: u64 },
    /// Rebuild a damaged slot from its journal and checkpoints, keeping the damaged files
    Recover { slot: String },
    /// Print the commands and keys of a game, as Markdown
    Commands {
        #[arg(default_value = "trials", value_parser = game_ids())]
        game: String,
    },
    /// Work out exact chances
    #[command(subcommand)]
    Odds(odds::Question),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
}

#[derive(Args)]
struct Sharing {
    /// Share the table with phones and a television [default: every interface; port 0 takes a free one]
    #[arg(long, require_equals = true, value_name = "ADDRESS:PORT")]
    share: Option<Option<SocketAddr>>,
}

#[derive(Args)]
struct Output {
    /// Write here and not to standard output
    #[arg(long, short, value_name = "FILE", value_parser = path())]
    output: Option<PathBuf>,
}

impl Output {
    fn write(&self, text: &str) -> Done {
        match &self.output {
            Some(path) => Ok(output::write(path, text)?),
            None => print(text.trim_end()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Terminal(#[from] io::Error),
}

type Done = Result<(), Failure>;

/// Prints a line, less whatever a terminal would obey.
fn print(text: &str) -> Done {
    print_as_is(format!("{}\n", printable(text)).as_bytes())
}

/// A reader that has gone, as `head` does, is no failure.
fn print_as_is(bytes: &[u8]) -> Done {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// The command line, where a variable that is empty counts as not set.
fn arguments() -> Cli {
    let is_empty = |arg: &Arg| arg.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    let command = Cli::command().mut_args(|arg| if is_empty(&arg) { arg.env(None) } else { arg });
    Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|fault| fault.exit())
}

pub fn run() -> ExitCode {
    let Cli { saves, theme, config, command } = arguments();
    #[cfg(unix)]
    // Past a file size limit a write should fail, as on a full disk, and not end the program.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let config = match Config::read(config) {
        Ok(config) => config,
        Err(fault) => {
            warn(&fault.to_string());
            return ExitCode::FAILURE;
        }
    };
    let data = || config::folders().map(|folders| folders.data_dir().join("saves"));
    let Some(root) = saves.or_else(|| config.saves.clone()).or_else(data) else {
        warn("There is no home folder to keep saves in. Give one with --saves.");
        return ExitCode::FAILURE;
    };
    let slot = command.as_ref().and_then(Command::slot).map(str::to_owned);
    let Err(failure) = perform(command, &Saves::new(root), theme, &config) else {
        return ExitCode::SUCCESS;
    };
    warn(&failure.to_string());
    if let (Failure::Store(StoreError::Damaged { .. }), Some(slot)) = (failure, slot) {
        warn(&format!(
            "Nothing was changed. Mend the file, or rebuild the slot from its journal and checkpoints with: \
             seneschal recover {slot:?}"
        ));
    }
    ExitCode::FAILURE
}

impl Command {
    /// The slot whose files it reads.
    fn slot(&self) -> Option<&str> {
        match self {
            Self::Play { slot, .. }
            | Self::Watch { slot }
            | Self::Run { slot, .. }
            | Self::Pack { slot, .. } => Some(slot),
            Self::Show { viewed, .. }
            | Self::Log { viewed, .. }
            | Self::Export { viewed, .. }
            | Self::Character { viewed, .. } => Some(&viewed.slot),
            _ => None,
        }
    }
}

fn perform(command: Option<Command>, saves: &Saves, theme: Option<Theme>, config: &Config) -> Done {
    let theme = || theme.unwrap_or_else(|| Theme::preferred(saves, config.theme));
    let dashboard = |start: Start, share: Share| -> Done {
        tui::play(saves, start, share, theme(), config.keys.clone())?.map_or(Ok(()), |unsaved| {
            Err(StoreError::Refused(format!("The last actions were not saved, and are lost. {unsaved}"))
                .into())
        })
    };
    let play = |name: &str, Sharing { share }| {
        dashboard(Start::Playing(Box::new(Host::open(saves, name)?)), share.map_or(Share::No, Share::At))
    };
    let Some(command) = command else {
        return dashboard(Start::Picker, Share::No);
    };
    match command {
        Command::Demo { game: id, sharing } => {
            tui::require_terminal()?;
            play(&saves.sample(game(&id).about(), None)?, sharing)
        }
        Command::New { slot, game: id, seed } => {
            let game = game(&id);
            print(&format!(
                "Made {}, a campaign of {}.",
                saves.create(&slot, &game, seed)?,
                game.about().title
            ))
        }
        Command::Play { slot, sharing } => play(&slot, sharing),
        Command::Links { slot, json } => links::print(saves, &slot, json),
        Command::Watch { slot } => Ok(tui::watch(tui::Watcher::start(saves, &slot, theme())?)?),
        Command::Slots { json } => report::slots(saves, json),
        Command::Run { slot, file } => script::run(Host::open(saves, &slot)?, file),
        Command::Show { viewed, json } => report::show(saves, &viewed, json),
        Command::Log { viewed, search } => report::log(saves, &viewed, &search.unwrap_or_default()),
        Command::Notes(request) => notes::answer(saves, request),
        Command::Export { viewed, format: Format::Vault, part, output: Output { output: Some(folder) } }
            if part.sheet.is_none() =>
        {
            let (name, campaign) = viewed.read(saves)?;
            let notes = export::vault::notes(&name, &campaign, viewed.audience(), &part)?;
            print(&vault::write(&folder, &name, &notes)?.to_string())
        }
        Command::Export { viewed, format, part, output } => {
            let (name, campaign) = viewed.read(saves)?;
            output.write(&export::render(
                &name,
                &saves.find(&name)?.1,
                &campaign,
                viewed.audience(),
                part,
                format,
            )?)
        }
        Command::Character { viewed, name, output } => {
            output.write(&report::character(saves, &viewed, &name)?)?;
            // It is said whether or not there are any, since that is a secret too.
            if viewed.audience() == Audience::Players {
                warn(
                    "Any secrets, such as the answers to mysteries, are left out. Add --gm to include them.",
                );
            }
            Ok(())
        }
        Command::Pack { slot, output } => {
            copies::note_copy_of(saves, &slot)?;
            let (name, campaign) = read(saves, &slot, Audience::Gm)?;
            output.write(&pack::pack(&name, &saves.find(&name)?.1, &campaign)?)
        }
        Command::Unpack { file, slot } => {
            print(&format!("Made {}.", pack::unpack(saves, &file, slot.as_deref())?))
        }
        Command::Checkpoints { slot } => report::checkpoints(saves, &slot),
        Command::Restore { slot, checkpoint } => {
            copies::note_copy_of(saves, &slot)?;
            let restored = checkpoints::restore(saves, &slot, checkpoint)?;
            crate::notes::link::pass_on(saves, &slot, &restored.name);
            let made = format!("Made {}. {slot} is unchanged.", restored.name);
            print(&[vec![made], restored.losses].concat().join("\n"))
        }
        Command::Recover { slot } => print(&recovery::recover(saves, &slot)?),
        Command::Commands { game: id } => print(&tui::manual(&game(&id))),
        Command::Odds(question) => odds::answer(question),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "seneschal", &mut script);
            print_as_is(&script)
        }
        Command::Man => print_as_is(&man::page(&Cli::command(), EXAMPLES)?),
    }
}

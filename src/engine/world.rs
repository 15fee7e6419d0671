//! A state together with its game's rules: the one trait through which the shell knows any game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::call::Call;
use super::command::{Command, Spec, filed};
use super::document::{self, Fault};
use super::entry::Genre;
use super::field::{Choice, Field};
use super::game::{About, Game, State};
use super::id::Id;
use super::reading::{Args, Reading, Source};
use super::refusal::{Refusal, Ruled};
use super::shell::{self, notebook::Notebook, table::Table};
use super::text::{capital, reworded, sentence};
use super::turn::{Occasion, Outcome, Turn};
use super::view::{Board, Preview, Tone};

/// The version of `campaign.ron` and of the journal beside it.
pub const FORMAT: u32 = 2;

/// Worlds never change: reducing an action makes a new one.
pub type Shared = Arc<dyn World>;

pub trait World: Send + Sync {
    fn about(&self) -> &'static About;
    fn specs(&self) -> Vec<Spec>;
    fn offers(&self, verb: &str) -> bool;
    fn fields(&self, verb: &str, args: &Args) -> Vec<Field>;
    fn preview(&self, verb: &str, args: &Args) -> Option<Preview>;

    /// The reducer. A refusal leaves nothing behind, because the rule worked on a copy.
    fn reduce(&self, action: &Reading, occasion: Occasion) -> Ruled<(Shared, Outcome)>;

    /// The public facts alone.
    fn veiled(&self) -> Shared;
    fn table(&self) -> &Table;
    fn notebook(&self) -> &Notebook;
    fn board(&self) -> Board;
    fn json(&self) -> Value;
    fn cast(&self) -> Vec<Choice>;
    fn threads(&self) -> Vec<Choice>;
    fn figures(&self) -> Vec<(String, String)>;
    fn character(&self, id: Id) -> Option<String>;
    /// Part of a command's description, in the words that this table uses.
    fn worded(&self, text: &str) -> String;

    /// A new campaign of the same game.
    fn fresh(&self, seed: u64) -> Shared;
    /// The state in the form that patches address.
    fn tree(&self) -> Value;
    /// The same game in the state `tree`, if that is a sound one.
    fn with_tree(&self, tree: &Value) -> Result<Shared, String>;
    /// The text of `campaign.ron`. The `trail` says which history the state belongs to.
    fn save(&self, revision: u64, trail: &str) -> String;
    /// Reads the text of `campaign.ron`. The state has yet to be checked.
    fn load(&self, text: &str) -> Result<Shared, Fault>;
    fn check(&self) -> Result<(), String>;

    fn spec(&self, verb: &str) -> Option<Spec> {
        self.specs().into_iter().find(|spec| spec.name == verb)
    }

    fn read(&self, call: &Call, source: Source) -> Reading {
        Reading::new(call, source, &|args| self.fields(&call.verb, args))
    }
}

/// An empty campaign of `G`.
pub fn of<G: Game>() -> Shared {
    let commands = filed(G::commands().into_iter().chain(shell::commands()));
    Arc::new(Playing { commands: Arc::new(commands), state: State::<G>::default(), veiled: false })
}

struct Playing<G: Game> {
    commands: Arc<Vec<Command<G>>>,
    state: State<G>,
    /// It holds the public facts alone.
    veiled: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<S> {
    format: u32,
    game: String,
    revision: u64,
    state: S,
    #[serde(default)]
    trail: String,
}

impl<G: Game> Playing<G> {
    fn with(&self, state: State<G>) -> Shared {
        Arc::new(Self { commands: Arc::clone(&self.commands), state, veiled: self.veiled })
    }

    fn command(&self, verb: &str) -> Option<&Command<G>> {
        self.commands.iter().find(|command| command.spec.name == verb)
    }
}

impl<G: Game> World for Playing<G> {
    fn about(&self) -> &'static About {
        G::ABOUT
    }

    fn specs(&self) -> Vec<Spec> {
        self.commands.iter().map(|command| command.spec).collect()
    }

    fn offers(&self, verb: &str) -> bool {
        self.command(verb).is_none_or(|command| (command.offered)(&self.state))
    }

    fn fields(&self, verb: &str, args: &Args) -> Vec<Field> {
        let mut fields = self.command(verb).map(|c| (c.fields)(&self.state, args)).unwrap_or_default();
        if let Some(staged) = self.state.table.staged.as_ref().filter(|staged| staged.verb == verb) {
            for field in fields.iter_mut().filter(|field| staged.get(field.key).is_some()) {
                field.default = staged.all(field.key);
            }
        }
        fields
    }

    fn preview(&self, verb: &str, args: &Args) -> Option<Preview> {
        (self.command(verb)?.preview)(&self.state, args)
    }

    fn reduce(&self, action: &Reading, occasion: Occasion) -> Ruled<(Shared, Outcome)> {
        let verb = &action.call.verb;
        let command =
            self.command(verb).ok_or_else(|| Refusal::input(format!("There is no command {verb}.")))?;
        let played = occasion.played;
        let mut turn = Turn::new(self.state.clone(), occasion, action.call.force);
        turn.table.tick(played);
        turn.table.staged.take_if(|staged| staged.verb == *verb);
        (command.rule)(&mut turn, &action.args)?;
        G::settle(&mut turn);
        shell::settle(&mut turn);
        for reason in std::mem::take(&mut turn.overruled) {
            let secret = command.spec.gm_only && turn.outcome.public.is_none();
            turn.write(secret, Genre::Event, format!("The GM overrules: {reason}"));
        }
        let Turn { state, mut outcome, .. } = turn;
        if let Some(entry) = &mut outcome.public {
            let before = self.state.game.charted();
            entry.charted = state.game.charted().into_iter().filter(|now| !before.contains(now)).collect();
        }
        let next = self.with(state);
        next.check().map_err(|problem| Refusal::input(sentence(&capital(&problem))))?;
        Ok((next, outcome))
    }

    fn veiled(&self) -> Shared {
        Arc::new(Self { commands: Arc::clone(&self.commands), state: self.state.veiled(), veiled: true })
    }

    fn table(&self) -> &Table {
        &self.state.table
    }

    fn notebook(&self) -> &Notebook {
        &self.state.secrets.notebook
    }

    fn board(&self) -> Board {
        let mut board = G::board(&self.state);
        board.dues.extend(shell::dues(&self.state, board.stage.is_some()));
        board.dues.retain(|due| !(self.veiled && due.text.tone == Tone::Secret));
        board.dues.sort_by_key(|due| !due.pressing);
        board
    }

    fn json(&self) -> Value {
        let mut all = G::json(&self.state);
        all["game"] = json!(G::ABOUT.id);
        all["table"] = shell::json(&self.state);
        all
    }

    fn cast(&self) -> Vec<Choice> {
        self.state.game.cast()
    }

    fn threads(&self) -> Vec<Choice> {
        self.state.game.threads()
    }

    fn figures(&self) -> Vec<(String, String)> {
        self.state.game.figures()
    }

    fn character(&self, id: Id) -> Option<String> {
        G::character(&self.state, id)
    }

    fn worded(&self, text: &str) -> String {
        reworded(text, &self.state.game.renamed())
    }

    fn fresh(&self, seed: u64) -> Shared {
        self.with(State::new(seed))
    }

    fn tree(&self) -> Value {
        serde_json::to_value(&self.state).expect("a state's maps have plain keys")
    }

    fn with_tree(&self, tree: &Value) -> Result<Shared, String> {
        let world = self.with(State::deserialize(tree).map_err(|error| error.to_string())?);
        world.check().map(|()| world)
    }

    fn save(&self, revision: u64, trail: &str) -> String {
        document::pretty(&Saved {
            format: FORMAT,
            game: G::ABOUT.id.to_owned(),
            revision,
            state: &self.state,
            trail: trail.to_owned(),
        })
    }

    fn load(&self, text: &str) -> Result<Shared, Fault> {
        document::parse(text).map(|saved: Saved<State<G>>| self.with(saved.state))
    }

    fn check(&self) -> Result<(), String> {
        G::check(&self.state).and_then(|()| shell::check(&self.state))
    }
}

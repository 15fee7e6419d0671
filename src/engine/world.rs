//! A state together with its game's rules: the one trait through which the shell knows any game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::about::About;
use super::args::Args;
use super::call::Call;
use super::choice::Choice;
use super::command::Command;
use super::dice::Dice;
use super::document::{self, Fault};
use super::entry::Entry;
use super::field::Field;
use super::game::Game;
use super::id::Id;
use super::notebook::Notebook;
use super::reading::{Reading, Source};
use super::refusal::{Refusal, Ruled};
use super::seat::{Asker, Offer, Seat};
use super::spec::Spec;
use super::state::State;
use super::table::Table;
use super::text::reworded;
use super::turn::{Context, Outcome};
use super::view::{Board, Labelled, Note, Panel, Preview, Tone};
use super::{reducer, shell};

/// The version of `campaign.ron` and of the journal beside it.
pub const FORMAT: u32 = 2;

/// Worlds never change: reducing an action makes a new one.
pub type SharedWorld = Arc<dyn World>;

pub trait World: Send + Sync {
    fn about(&self) -> &'static About;
    fn specs(&self) -> Vec<Spec>;
    fn offers(&self, verb: &str) -> bool;
    fn fields(&self, verb: &str, args: &Args) -> Vec<Field>;
    fn preview(&self, verb: &str, args: &Args) -> Option<Preview>;

    /// Hands the state and the action's command to [`reducer::reduce`].
    fn reduce(&self, action: &Reading, context: Context) -> Ruled<(SharedWorld, Outcome)>;

    /// The public facts alone.
    fn veiled(&self) -> SharedWorld;
    /// The public facts, with what this one seat may know besides.
    fn seen_from(&self, seat: Id) -> SharedWorld;
    fn seats(&self) -> Vec<Seat>;
    fn in_hand(&self, seat: Id) -> Vec<Panel>;
    fn offers_to(&self, asker: &Asker) -> Vec<Offer>;
    fn table(&self) -> &Table;
    fn notebook(&self) -> &Notebook;
    fn board(&self) -> Board;
    fn notes(&self) -> Vec<Note>;
    fn json(&self) -> Value;
    fn cast(&self) -> Vec<Choice<Id>>;
    fn threads(&self) -> Vec<Choice<Id>>;
    fn figures(&self) -> Vec<Labelled>;
    fn disclosures(&self) -> Vec<String>;
    fn loose_ends(&self) -> Vec<Labelled>;
    fn retell(&self, story: &mut Vec<Entry>);
    fn character(&self, id: Id) -> Option<String>;
    /// Part of a command's description, in the words that this table uses.
    fn worded(&self, text: &str) -> String;

    /// A new campaign of the same game.
    fn fresh(&self, seed: u64) -> SharedWorld;
    /// The same campaign with the dice that a new one would have.
    fn reseeded(&self, seed: u64) -> SharedWorld;
    /// A copy of the open or the secret dice, which will fall as the next action's do.
    fn dice(&self, secret: bool) -> Dice;
    /// The state in the form that patches address.
    fn tree(&self) -> Value;
    /// The same game in the state `tree`, if that is a sound one.
    fn with_tree(&self, tree: &Value) -> Result<SharedWorld, String>;
    /// The text of `campaign.ron`. The `trail` says which history the state belongs to.
    fn save(&self, revision: u64, trail: &str) -> String;
    /// Reads the text of `campaign.ron`. The state has yet to be checked.
    fn load(&self, text: &str) -> Result<SharedWorld, Fault>;
    fn check(&self) -> Result<(), String>;

    fn spec(&self, verb: &str) -> Option<Spec> {
        self.specs().into_iter().find(|spec| spec.name == verb)
    }

    fn read(&self, call: &Call, source: Source) -> Reading {
        Reading::new(call, source, &|args| self.fields(&call.verb, args))
    }
}

/// An empty campaign of `G`.
pub fn of<G: Game>() -> SharedWorld {
    let commands = G::commands().into_iter().chain(shell::commands()).flat_map(|group| group.0).collect();
    Arc::new(GameWorld { commands: Arc::new(commands), state: State::<G>::default(), veiled: false })
}

struct GameWorld<G: Game> {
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

impl<G: Game> GameWorld<G> {
    fn with(&self, state: State<G>) -> SharedWorld {
        Arc::new(Self { commands: Arc::clone(&self.commands), state, veiled: self.veiled })
    }

    fn command(&self, verb: &str) -> Option<&Command<G>> {
        self.commands.iter().find(|command| command.spec.name == verb)
    }
}

impl<G: Game> World for GameWorld<G> {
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

    fn reduce(&self, action: &Reading, context: Context) -> Ruled<(SharedWorld, Outcome)> {
        let verb = &action.call.verb;
        let command =
            self.command(verb).ok_or_else(|| Refusal::input(format!("There is no command {verb}.")))?;
        reducer::reduce(&self.state, command, action, context)
            .map(|(state, outcome)| (self.with(state), outcome))
    }

    fn veiled(&self) -> SharedWorld {
        Arc::new(Self { commands: Arc::clone(&self.commands), state: self.state.veiled(), veiled: true })
    }

    fn seen_from(&self, seat: Id) -> SharedWorld {
        let mut state = self.state.veiled();
        state.secrets.game = G::own_secrets(&self.state, seat);
        Arc::new(Self { commands: Arc::clone(&self.commands), state, veiled: true })
    }

    fn seats(&self) -> Vec<Seat> {
        self.state.game.seats()
    }

    fn in_hand(&self, seat: Id) -> Vec<Panel> {
        G::in_hand(&self.state, seat)
    }

    fn offers_to(&self, asker: &Asker) -> Vec<Offer> {
        G::offers(&self.state, asker).into_iter().chain(asker.seat.map(shell::whispers::offer)).collect()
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

    fn notes(&self) -> Vec<Note> {
        G::notes(&self.state)
    }

    fn json(&self) -> Value {
        let mut all = G::json(&self.state);
        all["game"] = json!(G::ABOUT.id);
        all["table"] = shell::json(&self.state);
        all
    }

    fn cast(&self) -> Vec<Choice<Id>> {
        self.state.game.cast()
    }

    fn threads(&self) -> Vec<Choice<Id>> {
        self.state.game.threads()
    }

    fn figures(&self) -> Vec<Labelled> {
        self.state.game.figures()
    }

    fn disclosures(&self) -> Vec<String> {
        self.state.game.disclosures()
    }

    fn loose_ends(&self) -> Vec<Labelled> {
        G::loose_ends(&self.state.veiled())
    }

    fn retell(&self, story: &mut Vec<Entry>) {
        G::retell(story);
    }

    fn character(&self, id: Id) -> Option<String> {
        G::character(&self.state, id)
    }

    fn worded(&self, text: &str) -> String {
        reworded(text, &self.state.game.renamed())
    }

    fn fresh(&self, seed: u64) -> SharedWorld {
        self.with(State::new(seed))
    }

    fn dice(&self, secret: bool) -> Dice {
        if secret { &self.state.secrets.dice } else { &self.state.dice }.clone()
    }

    fn reseeded(&self, seed: u64) -> SharedWorld {
        let mut state = self.state.clone();
        (state.dice, state.secrets.dice) = (Dice::open(seed), Dice::hidden(seed));
        self.with(state)
    }

    fn tree(&self) -> Value {
        serde_json::to_value(&self.state).expect("a state's maps have plain keys")
    }

    fn with_tree(&self, tree: &Value) -> Result<SharedWorld, String> {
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

    fn load(&self, text: &str) -> Result<SharedWorld, Fault> {
        document::parse(text).map(|saved: Saved<State<G>>| self.with(saved.state))
    }

    fn check(&self) -> Result<(), String> {
        reducer::check(&self.state)
    }
}

//! What the table may see of a form that the GM is filling in. All of it is read against the veiled world.

use serde::{Deserialize, Serialize};

use super::audience::Audience;
use super::call::Call;
use super::campaign::Campaign;
use super::field::{Field, Kind};
use super::id::Id;
use super::reading::Source;
use super::shell::prepared::SECRET;
use super::spec::{Frame, Secrecy, Spec};
use super::text::same_name;
use super::view::{Preview, Row, Tone};

/// What stands for a foe whom the GM has named behind the veil, and whom the players do not know.
const UNNAMED: &str = "The opposition";

/// The command of `call`, if the whole table may see its words.
fn open_spec(campaign: &Campaign, call: &Call) -> Option<Spec> {
    let spec = campaign.world(Audience::Players).spec(&call.verb)?;
    match spec.secrecy {
        Secrecy::Open => Some(spec),
        Secrecy::Gm | Secrecy::Player => None,
    }
}

/// What the table may know of a call that is typed behind the veil, and whether that lacks its foe's numbers. Of those and
/// of its free text, the table gets only what it knows already, or what it has `seen` in the form before.
pub fn public_words(campaign: &Campaign, call: &Call, seen: Option<&Call>) -> Option<(Call, bool)> {
    let world = campaign.world(Audience::Players);
    open_spec(campaign, call).filter(|spec| world.offers(spec.name))?;
    let seen = seen.filter(|seen| seen.verb == call.verb);
    let fields = world.read(call, Source::Form).fields;
    let has_foe = fields.iter().any(|field| field.names_one && call.get(field.key).is_some());
    let is_foes = |key| world.about().foe_numbers.iter().any(|number| number.given_as.contains(&key));
    let (mut public, mut lacks_numbers) = (Call::named(&call.verb), false);
    for field in fields.iter().filter(|field| call.get(field.key).is_some()) {
        let words = call.all(field.key);
        let is_known =
            |word: &String| field.ideas.iter().chain(&field.default).any(|own| same_name(own, word));
        let is_free = field.kind.is_text() || field.kind == Kind::Rated;
        if seen.is_some_and(|seen| seen.all(field.key) == words) {
            public.set(field.key, words);
        } else if has_foe && is_foes(field.key) {
            lacks_numbers = true;
        } else if !is_free || words.iter().all(is_known) {
            public.set(field.key, words);
        } else if field.names_one {
            public.set(field.key, vec![UNNAMED.to_owned()]);
            lacks_numbers = true;
        }
    }
    Some((public, lacks_numbers))
}

/// A roll that the GM is setting up. It is not in the campaign until it is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingRoll {
    /// Who rolls, and for what.
    pub caption: String,
    pub preview: Preview,
    /// Whether the rows of the preview must all be in sight.
    #[serde(default)]
    pub has_stakes: bool,
    /// Those who are to roll.
    #[serde(default)]
    pub who: Vec<Id>,
}

impl PendingRoll {
    /// What the table may see of a form that holds `call`. A slow command's preview must be given as `worked_out`.
    pub fn of(campaign: &Campaign, call: &Call, worked_out: Option<&Preview>) -> Option<Self> {
        let (world, spec) = (campaign.world(Audience::Players), open_spec(campaign, call)?);
        let reading = world.read(call, Source::Form);
        let preview = if spec.slow { worked_out.cloned() } else { world.preview(spec.name, &reading.args) };
        let preview = preview.map(|preview| match world.table().screen.is_advising() {
            true => preview.advised(),
            false => Preview { counsel: Default::default(), advice: Vec::new(), ..preview },
        });
        let names = |field: &&Field| field.shown && (field.subject || field.kind == Kind::Name);
        let word = |field: &Field| {
            let word = reading.call.get(field.key).or(field.default.first().map(String::as_str))?;
            Some(field.display(word)).filter(|word| !word.is_empty())
        };
        let words = reading.fields.iter().filter(names).filter_map(word);
        let caption = std::iter::once(world.worded(spec.title)).chain(words).collect::<Vec<_>>().join(" · ");
        let subject = reading.fields.iter().find(|field| field.shown && field.subject);
        preview.filter(|preview| !preview.ask.is_empty()).map(|preview| Self {
            caption,
            preview,
            has_stakes: spec.has_stakes,
            who: subject.map(|field| reading.args.ids(field.key)).unwrap_or_default(),
        })
    }

    /// The same for a form behind the veil, whose words the table has `seen` as they were before the veil was lifted.
    pub fn behind_veil(campaign: &Campaign, call: &Call, seen: Option<&Call>) -> Option<Self> {
        let (public, lacks_numbers) = public_words(campaign, call, seen)?;
        let mut roll = Self::of(campaign, &public, None)?;
        if lacks_numbers {
            roll.hide_odds();
        }
        Some(roll)
    }

    pub fn hide_odds(&mut self) {
        self.preview.odds.clear();
        self.preview.tables.clear();
    }
}

/// A sheet that the table is making together. It is not in the campaign until its form is submitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingSheet {
    /// What is being made, such as "New hero".
    pub title: String,
    pub name: String,
    /// A row for each value, and one for each field that is still empty.
    pub rows: Vec<Row>,
    /// The last of the rows of the field that the GM is in.
    pub writing: usize,
    /// What the game makes of it so far, such as the points that are left.
    pub remarks: Vec<Row>,
}

impl PendingSheet {
    /// What the table may see of a form that holds `call`, with the cursor in the field `focused`.
    pub fn of(campaign: &Campaign, call: &Call, focused: &str) -> Option<Self> {
        let world = campaign.world(Audience::Players);
        let spec = open_spec(campaign, call).filter(|spec| spec.frame == Frame::Sheet && !spec.slow)?;
        let mut call = call.clone();
        call.remove(SECRET.key());
        let reading = world.read(&call, Source::Form);
        let is_shown = |field: &&Field| {
            field.shown && !field.carried && !field.is(SECRET) && !matches!(field.kind, Kind::Document(_))
        };
        let (mut name, mut rows, mut writing) = (None, Vec::new(), 0);
        for field in reading.fields.iter().filter(is_shown) {
            // A half-typed text is shown as it stands, but a choice only if the players have it too.
            let source = if field.kind.choices().is_empty() { &call } else { &reading.call };
            let given = Some(source.all(field.key)).filter(|words| !words.is_empty());
            let words = given.unwrap_or_else(|| field.default.clone());
            let words: Vec<String> =
                words.iter().map(|word| field.display(word)).filter(|word| !word.trim().is_empty()).collect();
            if field.kind == Kind::Name {
                name.get_or_insert_with(|| words.concat());
            }
            let tone = if field.key == focused { Tone::Accent } else { Tone::Strong };
            rows.extend(words.iter().map(|word| tone.item(field.label.clone(), word)));
            rows.extend(words.is_empty().then(|| tone.item(field.label.clone(), "·")));
            if field.key == focused {
                writing = rows.len() - 1;
            }
        }
        let remarks = world.preview(spec.name, &reading.args).map(|preview| preview.rows).unwrap_or_default();
        Some(Self { title: world.worded(spec.title), name: name.unwrap_or_default(), rows, writing, remarks })
    }
}

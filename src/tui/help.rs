//! The help page, the rules reference and the generated manual, all from the commands' descriptions.

use serde::Deserialize;

use super::keymap::Keymap;
use super::shortcuts::SHORTCUTS;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::command::Spec;
use crate::engine::document;
use crate::engine::field::Field;
use crate::engine::game::About;
use crate::engine::history::{Audience, History};
use crate::engine::reading::Source;
use crate::engine::view::{Panel, Row, Tone};
use crate::engine::world::Shared;

const MOVING: [(&str, &str); 5] = [
    ("1 to 9", "Shows that character's sheet. Again: the whole of it."),
    ("Tab ← →", "Goes to the next pane."),
    ("↑ ↓ PgUp PgDn", "Moves in the pane. The mouse clicks and scrolls too."),
    ("Enter", "Opens what is due, or amends the log entry under the cursor."),
    ("!", "Overrules the rule that has just refused a command."),
];

const FORMS: [(&str, &str); 12] = [
    ("↑ ↓ Tab", "Goes to the next field. Tab also unfolds those at the foot."),
    ("1 to 9", "Picks a choice, sets a number, or gives the face of a real die (0 is ten)."),
    ("a letter", "Steps or opens the field that shows it. With Shift, steps down."),
    ("← →", "Steps a number, cycles choices, or turns a flag, as Space does."),
    (", *", "Adds another character, or takes all who are present."),
    ("=", "Gives a count of successes and not the faces."),
    ("Enter", "Goes to what is missing, then acts. With no faces given, the program rolls."),
    ("Ctrl+S", "Acts at once, from any field."),
    ("Ctrl+N →", "Cycles through ideas, or completes the one begun."),
    ("Ctrl+T Ctrl+X", "Takes the planner's advice, or starts over."),
    ("Ctrl+Z", "Undoes the typing or, with none, the last action."),
    ("Esc", "Closes. The builder, a sheet and typed text are kept for next time."),
];

#[derive(Clone, Deserialize)]
pub struct Topic {
    pub id: String,
    pub title: String,
    /// A paragraph to a line.
    pub text: String,
}

pub fn topics(about: &About) -> Vec<Topic> {
    let read = |text: &str| document::parse::<Vec<Topic>>(text).expect("a test reads every reference");
    [read(about.reference), read(include_str!("../../assets/reference.ron"))].concat()
}

pub fn paragraphs(text: &str) -> Vec<Row> {
    text.lines().map(|line| vec![Tone::Plain.row(line)]).collect::<Vec<_>>().join(&Row::Gap)
}

fn groups(specs: &[Spec]) -> Vec<(&'static str, Vec<&Spec>)> {
    let mut groups: Vec<(&'static str, Vec<&Spec>)> = Vec::new();
    for spec in specs {
        match groups.iter_mut().find(|(group, _)| *group == spec.group) {
            Some((_, members)) => members.push(spec),
            None => groups.push((spec.group, vec![spec])),
        }
    }
    groups
}

pub fn fields(campaign: &Campaign, spec: &Spec, audience: Audience) -> Vec<Field> {
    campaign.read(&Call::new(spec.name), Source::Line, audience).fields
}

pub fn usage(spec: &Spec, fields: &[Field]) -> String {
    let word = |field: &Field| if field.required { field.usage() } else { format!("[{}]", field.usage()) };
    std::iter::once(spec.name.to_owned()).chain(fields.iter().map(word)).collect::<Vec<_>>().join(" ")
}

pub fn page(campaign: &Campaign, keymap: &Keymap) -> Panel {
    let entry = |keys: String, title: &str, help: &str| {
        Row::Item(keys, vec![Tone::Strong.span(format!("{title}. ")), Tone::Plain.span(help)])
    };
    let plain = |(keys, help): (&str, &str)| Tone::Plain.item(keys, help);
    let mut rows = vec![Tone::Dim.row("Space finds any of these by name. What starts with : is typed.")];
    for (group, specs) in groups(&campaign.specs()) {
        rows.push(Row::Heading(group.to_owned()));
        rows.extend(specs.iter().map(|spec| {
            entry(
                keymap.rebound(**spec).key.map_or_else(|| format!(":{}", spec.name), String::from),
                spec.title,
                spec.help,
            )
        }));
    }
    rows.push(Row::Heading("The dashboard".to_owned()));
    for shortcut in &SHORTCUTS {
        let keys = Some(keymap.key_names(shortcut))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| format!(":{}", shortcut.name));
        rows.push(entry(keys, shortcut.title, shortcut.help));
    }
    rows.extend(MOVING.map(plain));
    rows.push(Row::Heading("In a form".to_owned()));
    rows.extend(FORMS.map(plain));
    rows.extend([Row::Gap, Tone::Dim.row(campaign.world(Audience::Players).about().credit)]);
    Panel { title: "Keys".to_owned(), rows }
}

/// A game's commands and keys, as Markdown.
pub fn manual(game: &Shared) -> String {
    let (campaign, about) = (Campaign::begin(game.clone(), History::default(), 0), game.about());
    let cell = |text: &str| text.replace('|', "\\|");
    let mut lines = vec![
        format!("# Commands and keys: {}\n", about.title),
        format!("This page is the output of `seneschal commands {}`.\n", about.id),
        "Every command can be typed after `:`, run from a script, found in the palette or opened by its key."
            .to_owned(),
        "Names may be shortened, text with spaces goes in double quotes, and `force` overrules a rule.\n"
            .to_owned(),
        "## The dashboard\n\n| Keys | Typed | What it does |\n|---|---|---|".to_owned(),
    ];
    lines.extend(SHORTCUTS.iter().map(|one| {
        format!("| {} | `{}` | {}. {} |", Keymap::default().key_names(one), one.name, one.title, one.help)
    }));
    lines.extend(MOVING.map(|(keys, help)| format!("| {keys} | | {help} |")));
    lines.push("\n## In a form\n\n| Keys | What they do |\n|---|---|".to_owned());
    lines.extend(FORMS.map(|(keys, help)| format!("| {keys} | {help} |")));
    for (group, specs) in groups(&campaign.specs()) {
        lines.push(format!("\n## {group}"));
        for spec in specs {
            let fields = fields(&campaign, spec, Audience::Gm);
            let key = spec.key.map(|key| format!(" Key: `{key}`.")).unwrap_or_default();
            let veil = match (spec.gm_only, spec.private) {
                (true, _) => " Its form needs the veil lifted.",
                (_, true) => " Its form opens behind the curtain.",
                _ => "",
            };
            lines.push(format!("\n### {}\n\n{}{key}{veil}", spec.name, spec.help));
            lines
                .extend((!fields.is_empty()).then(|| "\n| Word | Key | Meaning |\n|---|---|---|".to_owned()));
            for field in &fields {
                let hotkey = field.hotkey.map(|key| format!("`{key}` ")).unwrap_or_default();
                let repeats = if field.repeats { " May be repeated." } else { "" };
                lines.push(format!(
                    "| `{}` | {hotkey}| {}{repeats} |",
                    cell(&field.usage()),
                    cell(field.help)
                ));
            }
        }
    }
    lines.join("\n")
}

//! How commands are typed: one's usage, and the generated page of them all.

use super::keymap::Keymap;
use super::layers::help::{FORMS, MOVING, groups};
use super::shortcuts::SHORTCUTS;
use crate::engine::audience::Audience;
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::field::Field;
use crate::engine::reading::Source;
use crate::engine::spec::{Secrecy, Spec};
use crate::engine::world::SharedWorld;

pub fn fields(campaign: &Campaign, spec: &Spec, audience: Audience) -> Vec<Field> {
    campaign.read(&Call::named(spec.name), Source::Line, audience).fields
}

pub fn usage(spec: &Spec, fields: &[Field]) -> String {
    let word = |field: &Field| if field.required { field.usage() } else { format!("[{}]", field.usage()) };
    std::iter::once(spec.name.to_owned()).chain(fields.iter().map(word)).collect::<Vec<_>>().join(" ")
}

/// A game's commands and keys, as Markdown.
pub fn manual(game: &SharedWorld) -> String {
    let (campaign, about) = (Campaign::begin(game.clone(), 0), game.about());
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
            let veil = match spec.secrecy {
                Secrecy::Gm => " Its form needs the veil lifted.",
                Secrecy::Player => " Its form opens behind the curtain.",
                Secrecy::Open => "",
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

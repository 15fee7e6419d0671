//! Markdown that is pasted into a page, and the copies of notes that are shown.

use super::play::{Play, party};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::engine::call::Call;
use crate::engine::campaign::Campaign;
use crate::engine::dispatch::Moment;
use crate::engine::history::History;
use crate::engine::line::Line;
use crate::engine::record::Event;
use crate::engine::shell::{narration, pages};
use crate::engine::table_view::{Content, Focus, TableView};
use crate::engine::view::plain;
use crate::export::{Format, render};
use crate::layout;

/// Every kind of secret says "hush".
const PASTED: &str = "---\nmotive: hush\n---\nKeeps the **weir** by [[hush|the abbey]]. %% hush %%\n\n\
    > [!secret]- Kin\n> hush\n\n<!-- hush -->\n\n![[hush]]\n\n- Eels\n- [Bells](hush.md)\n\n\
    | Ware | Price |\n|---|---|\n| Pie | 2d |\n\n## Secrets\n\nhush";

fn act(play: &mut Play, call: &Call) {
    play.campaign.apply(call, Gm, Moment::default()).unwrap();
}

fn written(line: &str, text: &str) -> Play {
    let mut play = party("evening open");
    let call = play.parse(line).unwrap().unwrap().with_word("text", text);
    act(&mut play, &call);
    play
}

fn chronicle(campaign: &Campaign, audience: Audience, format: Format) -> String {
    render("A", "".as_ref(), campaign, audience, None, format).unwrap()
}

fn everything(campaign: &Campaign, audience: Audience) -> String {
    let pages = [Format::Md, Format::Html].map(|format| chronicle(campaign, audience, format));
    let entries: Vec<_> = campaign.history().entries(audience).collect();
    let view = TableView::of(campaign, &Focus::default());
    format!("{pages:?} {entries:?} {view:?} {}", campaign.world(audience).json())
}

fn spotlight(play: &Play) -> Vec<String> {
    let Content::Spotlight(panel, _) = TableView::of(&play.campaign, &Focus::default()).content else {
        panic!()
    };
    layout::lay(&panel.rows, 60).iter().map(|strip| plain(strip).trim_end().to_owned()).collect()
}

#[test]
fn no_secret_of_a_pasted_page_reaches_the_players() {
    for (line, then) in [
        ("handout Weir", "disclose Weir"),
        ("clue Weir known", ""),
        ("place Weir known", "spotlight Weir"),
        ("character Weir known", ""),
        ("prepare scene Weir", "load Weir"),
        ("prepare trial Weir", "load Weir"),
        ("scene Weir", ""),
    ] {
        let mut play = written(line, PASTED);
        play.run(then).told("Keeps the weir by the abbey.\n- Eels\n- Bells\nWare · Price\nPie · 2d");
        assert!(!everything(&play.campaign, Players).contains("hush"), "{line}");
        assert_eq!(play.campaign.history().search(Players, "hush").count(), 0);
        assert_eq!(everything(&play.campaign, Gm).contains("motive: hush"), line != "scene Weir");
    }
}

#[test]
fn a_pasted_page_is_drawn_as_markdown() {
    let play = written("handout Weir known", PASTED);
    let drawn = ["Keeps the weir by the abbey.", "", "• Eels", "• Bells", "", "Ware  Price", "Pie   2d"];
    assert_eq!(spotlight(&play), drawn);
    let html = chronicle(&play.campaign, Players, Format::Html);
    for part in ["the <strong>weir</strong> by", "<ul><li>Eels</li><li>Bells</li></ul>", "<td>2d</td>"] {
        assert_eq!(html.matches(part).count(), 2, "{part}");
    }
    let page = "Keeps the **weir** by the abbey.\n\n- Eels\n- Bells\n\n| Ware | Price |\n| --- | --- |\n| Pie | 2d |";
    assert_eq!(chronicle(&play.campaign, Players, Format::Md).matches(page).count(), 2);
}

#[test]
fn markup_in_a_page_stays_text_in_a_chronicle() {
    let play = written("handout Weir known", "**A** \\<script>x()\\</script> <img src=x> \\[a\\](b)");
    for audience in [Gm, Players] {
        let html = chronicle(&play.campaign, audience, Format::Html);
        assert!(html.contains("x()") && !html.contains("<script") && !html.contains("<img"));
        assert!(!chronicle(&play.campaign, audience, Format::Md).contains(" [a](b)"));
    }
}

#[test]
fn of_a_page_with_marked_parts_the_players_get_only_those() {
    let text = "Suspects them.\n\n> [!read-aloud]\n> She nods.";
    assert_eq!(spotlight(&written("handout Weir known", text)), ["She nods."]);
    let public = written("handout Weir known", &format!("---\npublic: true\n---\n{text}"));
    assert_eq!(spotlight(&public), ["Suspects them.", "", "She nods."]);
}

#[test]
fn plain_prose_comes_out_as_typed() {
    for text in [
        "Come at dusk.\n- Wat",
        "Pay 5 * 3 marks,  or 50% [sic] to A & B #2",
        "D*mn and bl*st the snake_case_name",
        "Meet me at <smudged> tonight",
        "One line\n\n    and a verse\n\n\n1066. A year",
    ] {
        let mut play = written("handout Note known", text);
        play.told(&format!("“{text}”"));
        assert_eq!(play.campaign.world(Players).json()["table"]["notebook"][0]["text"], text);
        assert_eq!(spotlight(&play).join("\n"), text);
    }
}

#[test]
fn an_entry_that_an_earlier_version_wrote_keeps_its_secrets_too() {
    for (line, note) in [("handout Weir known", format!("“{PASTED}”")), ("scene Weir", PASTED.to_owned())]
    {
        let (today, mut history) = (written(line, PASTED).campaign, History::default());
        (0..today.revision()).for_each(|revision| history.push(today.history().line(revision)));
        let mut record = today.history().record(today.revision());
        let Event::Act(act) = &mut record.event else { panic!() };
        (act.entries[0].notes, act.entries[0].markdown) = (vec![note], String::new());
        history.push(Line::new(record));
        let old = Campaign::resume(today.world(Gm).clone(), history);
        assert_eq!(everything(&old, Players), everything(&today, Players));
        assert_eq!(old.history().search(Players, "hush").count(), 0);
    }
}

#[test]
fn each_showing_of_a_note_is_kept_and_touches_no_other_page() {
    let mut play = party("handout Weir text=hush secret=Mine");
    let mut without = party("");
    for text in ["First \\* part.", "Second.", "First \\* part."] {
        act(&mut play, &pages::showing("Weir", text, None));
        act(&mut without, &pages::showing("Weir", text, None));
        assert_eq!(spotlight(&play), [text.replace('\\', "")]);
    }
    assert_eq!(
        chronicle(&play.campaign, Players, Format::Md),
        chronicle(&without.campaign, Players, Format::Md)
    );
    play.has("table.notebook.0.name=Weir table.notebook.1.name=Weir~(2) table.notebook.1.text=Second.");
    play.has("table.notebook.2.text=hush table.notebook.2.secret=Mine table.notebook.2.known=false");
    assert_eq!(play.get("table.notebook").as_array().unwrap().len(), 3);

    let edit = pages::edit(&play.campaign.world(Gm).table().known[1].1).with_word("text", "Changed.");
    act(&mut play, &edit);
    play.run("handout Weir text=Rewritten")
        .has("table.notebook.1.text=Changed. table.notebook.2.text=Rewritten");
    assert_eq!(play.campaign.history().search(Players, "Second").count(), 1);
}

#[test]
fn a_note_with_a_long_name_can_be_shown_and_begin_a_scene() {
    let (mut play, name) = (party(""), "Long ".repeat(30));
    for call in [pages::showing(&name, "One.", None), narration::opening(&name, "*Two.*", None)] {
        act(&mut play, &call);
    }
    play.told("Long… Two.");
}

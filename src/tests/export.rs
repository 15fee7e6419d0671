use super::play::{Play, party};
use crate::engine::audience::Audience::{self, Gm, Players};
use crate::export::{Format, render};

fn page(play: &Play, audience: Audience, evening: Option<usize>, format: Format) -> String {
    render("Winter", "".as_ref(), &play.campaign, audience, evening, format).unwrap()
}

#[test]
fn a_recap_holds_its_own_evening_only() {
    let play = party(
        "evening open First\nscene Ford\nsay Wet boots.\nevening close\nevening open Second\nsay Dry socks.",
    );
    for format in [Format::Md, Format::Html] {
        let (whole, recap) = (page(&play, Players, None, format), page(&play, Players, Some(2), format));
        assert!(
            ["First", "Ford", "Wet boots.", "Dry socks.", "Who is my mother?"]
                .iter()
                .all(|words| whole.contains(words))
        );
        assert!(recap.contains("Dry socks.") && !recap.contains("Wet boots."));
        let refusal = render("Winter", "".as_ref(), &play.campaign, Players, Some(3), format).unwrap_err();
        assert!(refusal.reason.contains("no evening 3"));
    }
}

#[test]
fn users_text_stays_text() {
    let mut play =
        party("say <script>x()</script> **bold** [a](b) ![i](j) `c` | d\nsay # Title\nsay 1. one\nsay ---");
    play.run("questor \"<b>&amp;*Kay*\" role=support description=\"</style><img src=x>\"\nadjust 4 wisdom=+1\nscene <i>_x_");
    let (html, md) = (page(&play, Gm, None, Format::Html), page(&play, Gm, None, Format::Md));
    for markup in ["<script", "<img", "<b>&amp;*", "<i>_x_"] {
        assert!(!html.contains(markup), "{markup}");
    }
    for markup in
        [" **bold**", " [a](b)", "\n<script", "\n# Title", "\n1. one", "\n---\n\n>", ";*Kay*", " `c`"]
    {
        assert!(!md.contains(markup), "{markup}");
    }
}

#[test]
fn the_page_fetches_nothing_and_charts_each_questor() {
    let html = page(&party("reveal Arain mystery=1"), Players, None, Format::Html);
    assert!(!["src=", "url(", "<link", "@import"].iter().any(|fetch| html.contains(fetch)));
    let chart = &html[html.find("<svg").unwrap()..html.find("</svg>").unwrap()];
    assert!(["6 Arain", "1 Jervais", "1 Hrofnar"].iter().all(|label| chart.contains(label)), "{chart}");
}

#[test]
fn a_held_relics_secret_reaches_no_sheet_search_or_export() {
    let play = party(
        "relic Horn holder=Arain wisdom=77 secret=\"It is cursed.\"\nanswer Arain mystery=1 text=\"The cursed queen.\"",
    );
    let all = |audience| {
        let world = play.campaign.world(audience);
        let sheet = world.character(world.board().members[0].id).unwrap();
        let found = play.campaign.history().search(audience, "77").count();
        let pages = [Format::Md, Format::Html].map(|format| page(&play, audience, None, format));
        (format!("{:?} {} {sheet} {pages:?}", world.board(), world.json()), found)
    };
    assert!(all(Players).0.contains("Horn") && !all(Players).0.contains("cursed") && all(Players).1 == 0);
    assert!(all(Gm).0.contains("It is cursed.") && all(Gm).1 == 1);
}

#[test]
fn a_leading_accent_does_not_join_the_markup_before_it() {
    let play = party("say \u{338} onclick=x()\nscene \"\u{338}onclick=y()\"");
    let html = page(&play, Players, None, Format::Html);
    assert!(html.contains("<p class=\"Narration\">\u{338} onclick") && html.contains("<h3>\u{338}onclick"));
}

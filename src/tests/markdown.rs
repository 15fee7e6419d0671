//! What players get of a text in Markdown.

use crate::engine::markdown::{Body, Document, Standing};

fn marked(text: &str) -> String {
    Document::parse(text).shown(|_, block| block.standing == Standing::Marked)
}

fn all(text: &str) -> String {
    Document::parse(text).shown(|_, _| true)
}

#[test]
fn a_marked_section_or_callout_is_shown_without_its_label() {
    assert_eq!(
        marked("Mine.\n\n## READ ALOUD\n\nRain.\n\n### Later\n\nHail.\n\n## Other\n\nMine."),
        "Rain.\n\n### Later\n\nHail."
    );
    assert_eq!(marked("> [!Read-Aloud]\n> Rain.\n> Hail.\n\nMine."), "Rain.\nHail.");
    assert_eq!(marked("> [!players]+ Say this\n> - One\n> \t- Two\n\n> Mine."), "- One\n    - Two");
    assert_eq!(
        marked("# For the players\n| A | B |\n|-|-|\n| [[Pit\\|a well]] | **2d** |"),
        "| A | B |\n|---|---|\n| a well | **2d** |"
    );
}

#[test]
fn a_secret_column_stays_behind_and_a_heading_about_the_players_marks_nothing() {
    assert_eq!(
        all("| Ware | GM | Cost |\n|-|-|-|\n| Eel | Plot | 2 |"),
        "| Ware | Cost |\n|---|---|\n| Eel | 2 |"
    );
    assert_eq!(marked("## Players\n\nAnn dislikes spiders."), "");
}

#[test]
fn what_is_never_shown_leaves_no_trace() {
    for text in [
        "---\nmotive: Plot\n---\nRain falls.",
        "\u{feff}---\r\nmotive: [Plot\r\n---\r\nRain falls.",
        "---\nmotive: Plot\n\nRain falls.",
        "Rain %% Plot %% falls.",
        "Rain <!-- Plot --> falls.",
        "%%\nPlot\n\n# Plot\n\n- Plot\n%%\n\nRain falls.",
        "Rain falls. %% Plot\n\nPlot",
        "Rain falls.\n\n> [!secret]- Plot\n> Plot\n>\n> - Plot\n> > Plot\n\n> [!GM]\nPlot",
        "> Rain falls.\n> [!secret]\n> Plot",
        "Rain falls.\n\n> [!note] GM only\n> Plot",
        "Rain falls.\n\n## 🔒 **Secrets:**\n\nPlot\n\n### For the players\n\nPlot\n\n> # Plot\n\nPlot",
        "Rain falls.\n\n%% Plot %% ## GM notes\n\nPlot",
        "Rain falls.\n\nSecret\n------\nPlot",
        "[[Plot|Rain]] [falls](Plot.md \"Plot\").",
        "[[Plot/Rain#Plot]] falls.",
        "Rain ![[Plot]] falls. ![Plot](Plot.png)",
        "Rain falls.[^1]\n\n[^1]: Plot",
        "Rain falls.\n\n```dataview\nPlot\n```\n\n<div hidden>\nPlot\n</div>",
        "Rain `= this.Plot` falls. ~~Plot~~",
        "Rain falls.\n\n##\u{a0}Secrets\nPlot",
        "Rain falls.\n\n#Secret\nPlot",
        "Rain falls.\n\n### DM\nPlot",
        "Rain falls.\n\n**GM:** Plot\n\n- DM note: Plot",
        "Rain ^[Plot [[Plot]] Plot] falls. <% Plot %>",
        "Rain <span style=\"display: none\">Plot <b>Plot</b> Plot</span> falls.",
        "Rain [plot:: [[Plot]]] falls.\nplot:: Plot %% Plot\nPlot %%\n\n- plot:: Plot",
    ] {
        assert_eq!(all(text), "Rain falls.", "{text}");
    }
}

#[test]
fn what_is_shown_reads_as_itself_when_it_is_read_again() {
    for text in [
        "1\\. 5 \\* 3 \\<b> \\[\\[x\\]\\] 50%\\% \\| y",
        "\\# Not a heading\n\\- nor an item",
        "A **bold *and* plain** word",
    ] {
        let shown = all(text);
        assert_eq!(all(&shown), shown);
        let words = |text: &str| {
            crate::engine::markdown::plain(
                &Document::parse(text).blocks[0].inlines().into_iter().cloned().collect::<Vec<_>>(),
            )
        };
        assert_eq!(words(&shown), words(text));
    }
}

#[test]
fn the_gm_keeps_comments_links_embeds_and_commands() {
    let document = Document::parse(
        "See [[Abbey#Crypt|it]]. %% Soon %%\n![[Map.PNG|300]] ![[Monks]]\n\n```seneschal\nscene A\n```",
    );
    let inlines = document.blocks[0].inlines();
    assert!(inlines.iter().any(|inline| inline.hidden && inline.text.contains("Soon")));
    let link = inlines.iter().find_map(|inline| inline.link.as_ref()).unwrap();
    assert_eq!((link.target.as_str(), link.heading.as_deref()), ("Abbey", Some("Crypt")));
    assert!(matches!(&document.blocks[1].body, Body::Picture(link) if link.target == "Map.PNG"));
    assert!(matches!(&document.blocks[2].body, Body::Embed(link) if link.target == "Monks"));
    assert_eq!(
        document.blocks[3].body,
        Body::Code { language: "seneschal".to_owned(), text: "scene A\n".to_owned() }
    );
}

#[test]
fn a_highlight_is_strong_and_a_blocks_name_is_not_shown() {
    assert_eq!(all("A ==red door==, and 1 == 2 == 3. ^door-1"), "A **red door**, and 1 == 2 == 3.");
}

#[test]
fn a_callout_for_the_players_ends_at_a_line_without_its_sign() {
    for text in [
        "> [!read-aloud]\n> Rain.\nPlot",
        "> [!players]\n> Rain.  \nPlot\n> Plot\n>\n> Plot",
        "> [!players]\nPlot\n\n> [!players]\n> Rain.",
        "> > [!players]\n> > Rain.\n> Plot",
        "- > [!players]\n  > Rain.\n  Plot",
        "> [!players]\n> Rain. `a\nPlot`",
        "> # Read aloud\n> Rain.\nPlot",
    ] {
        assert_eq!(marked(text).trim_start_matches("- "), "Rain.", "{text}");
    }
    assert_eq!(marked("> [!players]\n> - Rain.\nPlot"), "- Rain.");
    assert_eq!(all("> [!players]\n> Rain.\nHail."), "Rain.\n\nHail.");
    for secret in ["> [!secret]\n> Plot", "> [!players]\n> > [!gm]\n> > Plot", "> [!players]\n> GM: Plot"] {
        assert_eq!(marked(&format!("# Read aloud\nRain.\n\n{secret}\nPlot")), "Rain.", "{secret}");
    }
}

#[test]
fn tags_stay_behind_and_other_hashes_go_along() {
    for text in [
        "Rain #traitor falls.",
        "#plot/twist_two Rain falls. #a#b #Verräter",
        "Rain **#traitor** ==#plot== falls.",
        "> [!players] #plot\n>#plot\n> Rain falls. #plot ^a1",
        "Rain falls.\n\n- #gm: Plot\n\n## #secret\n\nPlot",
        "Rain falls.\n\n#npc GM: Plot",
    ] {
        assert_eq!(all(text), "Rain falls.", "{text}");
    }
    assert_eq!(all("## Rain #plot\n| A |\n|-|\n|#plot B|"), "## Rain\n\n| A |\n|---|\n| B |");
    let kept = "Room #1 in C# at https://example.org/a#top";
    assert_eq!(all(kept), kept);
    // What is shown is read again, and must not then be taken for a tag.
    let shown = all("Type `#include` or \\#this.");
    assert_eq!(crate::engine::prose::words_for_players(&shown), "Type #include or #this.");
}

#[test]
fn a_column_that_a_draw_hides_is_hidden_when_its_table_is_shown() {
    for heading in ["Notes", "remark", "Comments", "DM", "Spoilers", "GM's notes", "d6 Secrets"] {
        let table = format!("| Ware | {heading} |\n|-|-|\n| Eel | Plot |");
        assert_eq!(all(&table), "| Ware |\n|---|\n| Eel |", "{heading}");
    }
    assert!(all("| Ware | Notes of the song |\n|-|-|\n| Eel | Low |").contains("Low"));
}

//! Nobody gets in, or sees more, than they should.

use super::Table;
use crate::store::links::Token;
use crate::store::pictures;
use crate::tests::pictures::red;

const PATHS: [&str; 9] = ["", "handouts", "rules", "story", "sheet", "now", "whispers", "offers", "live.js"];

#[test]
fn without_a_link_every_path_and_method_gets_the_same_refusal() {
    let mut table = Table::trials("");
    let (guess, rob) = (Token::fresh(), table.link("Rob").to_string());
    let refusal = table.get(&guess, "", "");
    assert!(refusal.status == 403 && !refusal.body.contains("Trials"));
    let guessed = PATHS.iter().chain(&["events", "picture/a.png"]).map(|path| format!("/{guess}/{path}"));
    let bare = ["/", "/live.js", "/events", "/favicon.ico"].map(str::to_owned);
    for path in
        guessed.chain(bare).chain([format!("/{}/", &rob[1..]), format!("/{rob}x/"), format!("/x/{rob}/")])
    {
        for method in ["GET", "POST", "PUT"] {
            assert_eq!(table.response(table.send(method, &path, "", "")), refusal, "{method} {path}");
        }
    }
}

#[test]
fn every_response_has_the_strict_headers_and_no_page_holds_a_link() {
    let mut table = Table::trials("");
    let links = table.links();
    let tokens = [table.link("Rob"), table.link("Sam"), links.table, links.join, Token::fresh()];
    for (link, path) in tokens.iter().flat_map(|link| PATHS.map(|path| (link, path))) {
        let response = table.get(link, path, "");
        let policy = response.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !response.head.contains("\r\ndate:"));
        let others =
            ["cache-control", "x-content-type-options", "referrer-policy"].map(|name| response.header(name));
        assert_eq!(others, ["no-store", "nosniff", "same-origin"]);
        assert!(tokens.iter().all(|token| !response.body.contains(&token.to_string())), "{path}");
        let outside = [" style=", "<style", "<script>", "=\"/", "=\"http"];
        assert!(outside.iter().all(|word| !response.body.contains(word)), "{path}");
    }
    assert_eq!([2, 3].map(|shared| table.get(&tokens[shared], "handouts", "").status), [404, 404]);
    let unslashed = table.response(table.send("GET", &format!("/{}", tokens[0]), "", ""));
    assert_eq!(unslashed.header("location"), format!("{}/", tokens[0]));
}

/// Plays the same public script at two tables, each with secrets of its own. The seat's and the television's streams
/// must carry the same bytes, with no event for a secret action, and so must every page.
fn compare(mut tables: [Table; 2], name: &str, steps: &[([&str; 2], &str)]) {
    let seen = [0, 1].map(|side| {
        let table = &mut tables[side];
        let links = [table.link(name), table.links().table];
        table.page(&links[0]);
        let (mut streams, mut seen): (Vec<_>, Vec<_>) =
            links.iter().map(|link| table.follow(link, "")).unzip();
        for (secrets, public) in steps {
            table.run(secrets[side]);
            table.run(public);
            seen.extend(streams.iter_mut().map(|stream| table.event(stream).unwrap()));
            for (link, path) in links.iter().flat_map(|link| PATHS.map(|path| (link, path))) {
                seen.push(format!("{:?}", table.get(link, path, "")));
            }
        }
        seen
    });
    seen[0].iter().zip(&seen[1]).for_each(|(one, other)| assert_eq!(one, other));
}

#[test]
fn campaigns_that_differ_only_in_secrets_send_identical_bytes_and_no_push() {
    let steps = [
        (["", "secret The abbot lies.\nhandout Letter text=Burn\nsecret-roll 2d6"], "say Snow falls."),
        (
            ["whisper Sam Run.", "whisper Emily Hide.\nwhispered Sam \"I will.\""],
            "handout Map text=North\ndisclose Map",
        ),
        (["", "clue Ash text=Warm"], "trial Arain warfare dice=9,9,9,9,9,9"),
    ];
    compare([Table::trials(""), Table::trials("secret Before all else.")], "Rob", &steps);
}

#[test]
fn a_hunters_phone_has_their_own_influence_and_nothing_of_anothers() {
    let hunt = |tom: &str| {
        Table::of("jagd", &format!("seat Priya\nseat Tom\nstart\nassign Priya t3=10\nassign Tom {tom}"))
    };
    let mut tables = [hunt("r5=20"), hunt("a1=5 t3=10")];
    let [one, other] = tables.each_mut().map(|table| table.page(&table.link("Tom")));
    assert_ne!(one, other);
    compare(tables, "Priya", &[(["", ""], "move Alberto Tortosa")]);
}

#[test]
fn a_whisper_reaches_its_own_seat_with_a_sign() {
    let mut table = Table::trials("whisper Rob The ring is warm.");
    let [rob, sam] = ["Rob", "Sam"].map(|name| table.link(name));
    let [own, other] = [&rob, &sam].map(|link| table.page(link));
    assert!(own.contains("The ring is warm.") && own.contains("id=\"unread\""));
    assert!(!other.contains("The ring is warm.") && !other.contains("id=\"unread\""));
    table.whisper(&rob, "", "I take it off.");
    assert!(!table.page(&rob).contains("id=\"unread\""));
}

#[test]
fn a_picture_is_served_only_by_its_name_and_only_once_it_is_shown() {
    let mut table = Table::trials("");
    table.run(&format!("handout Map picture={}", red(&table.folder, "map.png")));
    let (name, bytes) = pictures::all(table.host.folder()).unwrap().pop_first().unwrap();
    let (rob, links, address) = (table.link("Rob"), table.links(), format!("picture/{name}"));
    let missing = table.get(&rob, &format!("picture/{}.png", "0".repeat(40)), "");
    assert_eq!((missing.status, &table.get(&rob, &address, "")), (404, &missing));
    table.run("disclose Map");
    assert!(table.get(&rob, "handouts", "").body.contains(&format!("src=\"{address}\"")));
    for link in [&rob, &links.table] {
        let picture = table.get(link, &address, "");
        assert_eq!(
            (picture.header("content-type"), &*picture.body),
            ("image/png", &*String::from_utf8_lossy(&bytes))
        );
    }
    assert_eq!(table.get(&links.join, &address, ""), missing);
    for path in
        ["picture/map.png", "picture/../links.ron", "picture/..%2Flinks.ron", "links.ron", "../journal.ron"]
    {
        assert_eq!(table.get(&rob, path, ""), missing, "{path}");
    }
    table.run("undo");
    assert_eq!(table.get(&rob, &address, ""), missing);
}

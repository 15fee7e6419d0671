use crate::tests::play::party;

#[test]
fn the_absent_roll_act_and_speak_only_when_forced() {
    let before = "adjust Jervais virtue=+9 np=+9\ninfirmity Jervais wits\nevening open";
    let cases = [
        ("", "trial Arain,Jervais manner"),
        ("", "trial Arain manner foe=Jervais"),
        ("", "deed Jervais goodness=2 target=5"),
        ("trial Jervais manner deed=2 deed-target=5 successes=3", "deed Jervais"),
        ("", "train Jervais manner"),
        ("", "heal Jervais wits"),
        ("", "enlighten Jervais virtue=1"),
        ("", "spend Jervais"),
        ("", "weakness Jervais"),
        ("", "mystery Jervais Whence level=2"),
        ("", "reveal Jervais"),
        ("", "reveal Arain mystery=1 witnesses=Jervais"),
        ("trial Arain manner successes=3", "handoff Jervais"),
        ("trial Jervais manner successes=3", "handoff Arain"),
        ("trial Jervais manner successes=1", "buy Jervais"),
        ("adjust Arain wisdom=+25\ngrail begin", "grail fact Jervais"),
    ];
    for (first, line) in cases {
        let mut play = party(before);
        play.run(first).run("absent Jervais").forbids(line).refuses(line, "Jervais is away");
        play.run(&format!("{line} force"));
    }
}

#[test]
fn an_absent_lead_does_not_face_the_grail() {
    party("adjust Arain wisdom=+25 np=+1\nabsent Arain")
        .forbids("grail begin")
        .run("grail begin force\ngrail split 0")
        .forbids("grail donate 1")
        .forbids("grail trial wits");
}

#[test]
fn bookkeeping_is_not_questioned() {
    party("absent Jervais\nedit Jervais notes=Ill\nadjust Jervais virtue=+1\naward Jervais")
        .run("answer Jervais text=Nobody\ninfirmity Jervais wits\ndescribe Jervais text=Fever")
        .run("relic Horn\ngive Horn Jervais\nretire Jervais");
}

//! The chances of a pass and of a duel. They are exact for the arms in hand, and leave out combat events and
//! lances that have yet to break.

use std::collections::BTreeMap;

use super::arms::Arms;

fn totals(arms: &Arms) -> BTreeMap<i32, f64> {
    let add_die = |sums: Vec<f64>| {
        (0..sums.len() + 6)
            .map(|sum| (1..=6).filter_map(|face| sums.get(sum.checked_sub(face)?)).sum::<f64>() / 6.0)
            .collect()
    };
    let sums: Vec<f64> = (0..arms.dice).fold(vec![1.0], |sums, _| add_die(sums));
    let mut totals = BTreeMap::new();
    sums.into_iter()
        .zip(0..)
        .filter(|(chance, _)| *chance > 0.0)
        .for_each(|(chance, roll)| *totals.entry(arms.total(roll)).or_default() += chance);
    totals
}

/// The chance of each number of wounds in a pass. Wounds that `own` deals are positive, and those that it takes are
/// negative.
fn margins(own: &Arms, foe: &Arms) -> Vec<(i32, f64)> {
    let (mut margins, theirs) = (BTreeMap::new(), totals(foe));
    for (ours, a) in totals(own) {
        for (theirs, b) in &theirs {
            let lead = ours - theirs;
            let wounds = if lead > 0 { (lead - foe.absorbs).max(0) } else { (lead + own.absorbs).min(0) };
            *margins.entry(wounds).or_default() += a * b;
        }
    }
    margins.into_iter().collect()
}

/// The chance that `own` wounds `foe` in a pass, and the chance that it is wounded.
pub fn pass(own: &Arms, foe: &Arms) -> [f64; 2] {
    let margins = margins(own, foe);
    [1, -1].map(|sign| {
        margins.iter().filter(|(wounds, _)| wounds.signum() == sign).map(|(_, chance)| chance).sum()
    })
}

/// Like `margins`, but given that somebody is wounded.
fn telling(own: &Arms, foe: &Arms) -> Vec<(i32, f64)> {
    let mut margins = margins(own, foe);
    margins.retain(|(wounds, _)| *wounds != 0);
    let any: f64 = margins.iter().map(|(_, chance)| chance).sum();
    margins.into_iter().map(|(wounds, chance)| (wounds, chance / any)).collect()
}

/// The chance that `own` fells `foe`.
pub fn duel(own: &Arms, foe: &Arms) -> f64 {
    let (margins, [ours, theirs]) =
        (telling(own, foe), [own.left, foe.left].map(|left| left.clamp(1, 99) as usize));
    let mut wins = vec![vec![0.0; theirs + 1]; ours + 1];
    for a in 1..=ours {
        wins[a][0] = 1.0;
        for b in 1..=theirs {
            let after = |wounds: i32| {
                wins[a.saturating_sub(wounds.min(0).unsigned_abs() as usize)]
                    [b.saturating_sub(wounds.max(0) as usize)]
            };
            wins[a][b] = margins.iter().map(|(wounds, chance)| chance * after(*wounds)).sum();
        }
    }
    wins[ours][theirs]
}

/// The chance that `own` wins a challenge in which it is `lead` wounds ahead. The challenge ends after `passes` more
/// passes, or when either falls.
pub fn challenge(own: &Arms, foe: &Arms, lead: i32, passes: i32) -> f64 {
    fn from(margins: &[(i32, f64)], left: [i32; 2], lead: i32, passes: i32) -> f64 {
        let fallen = left[0] <= 0 || left[1] <= 0;
        match lead {
            0 if fallen => f64::from(u8::from(left[0] > 0)),
            0 if passes <= 0 => {
                margins.iter().filter(|(wounds, _)| *wounds > 0).map(|(_, chance)| chance).sum()
            }
            _ if fallen || passes <= 0 => f64::from(u8::from(lead > 0)),
            _ => margins
                .iter()
                .map(|(by, chance)| {
                    chance
                        * from(margins, [left[0] + by.min(&0), left[1] - by.max(&0)], lead + by, passes - 1)
                })
                .sum(),
        }
    }
    from(&telling(own, foe), [own.left, foe.left], lead, passes.min(3))
}

/// The chance that the first of two mounted knights with these wound levels wins a joust.
pub fn joust(own: i32, foe: i32) -> f64 {
    let arms = |left: i32| Arms { left, dice: 3, ..Arms::default() };
    duel(&arms(own), &arms(foe))
}

use super::*;

fn changer(stat: Stat, changes: &[i8]) -> Mon {
    changes.iter().fold(pip(), |pip, &by| {
        pip.knowing(own(
            &format!("By {by}").replace('-', "minus "),
            change(stat, by),
        ))
    })
}

#[test]
fn a_change_counts_in_every_roll_of_that_stat() {
    let mut s = duel(pip().learning("Growl"), rex().with(Strength, 3));
    s.round("Growl, Jab", "6  6 111")
        .assert_says("Rex gets Str −1.")
        .assert_says("Str 2 (3 − 1) + 1 = 3d6");
}

#[test]
fn the_rulebooks_example_of_changes_that_do_not_stack() {
    let mut s = duel(changer(Stat::Speed, &[1, 2, 3]), rex());
    s.round("By 2, Hold", "6")
        .round("By 1, Hold", "611")
        .assert_says("Nothing changes.");
    assert_eq!(s.notes("Pip"), ["Dex +2"]);
    assert_eq!(s.round("By 3, Hold", "611").notes("Pip"), ["Dex +3"]);
}

#[test]
fn a_raise_and_a_drop_are_kept_apart() {
    let mut s = duel(changer(Stat::Speed, &[2, -1]), rex());
    s.round("By 2, Hold", "6")
        .round("By minus 1, Hold", "611")
        .round("Jab, Hold", "11")
        .assert_says("Dex 2 (1 + 1)");
    assert_eq!(s.notes("Pip"), ["Dex +2 −1"]);
}

#[test]
fn a_stat_stays_within_one_to_ten() {
    let mut s = duel(changer(Stat::Attack, &[3]).with(Strength, 9), rex());
    s.round("By 3, Hold", "6")
        .round("Jab, Hold", "6 11111111111")
        .assert_says("Str 10 (9 + 3, at most 10)");
    let mut s = duel(changer(Stat::Attack, &[-3]).with(Strength, 2), rex());
    s.round("By minus 3, Hold", "6")
        .round("Jab, Hold", "6 11")
        .assert_says("Str 1 (2 − 3, at least 1)");
}

#[test]
fn defences_change_by_name_and_not_with_vitality() {
    let mut defender =
        changer(Stat::Vitality, &[2]).knowing(own("Harden", change(Stat::Defense, 1)));
    defender.0.written.defense = None;
    let mut s = duel(defender, rex());
    s.round("By 2, Jab", "6  6 66").assert_says("2 − DEF 1 = 1");
    s.round("Harden, Jab", "6  6 66")
        .assert_says("DEF 2 (1 + 1)");
}

#[test]
fn will_does_not_follow_a_change_to_insight() {
    let mut s = duel(
        changer(Stat::Insight, &[2]).knowing(from_dex("Protect")),
        rex(),
    );
    s.round("By 2, Hold", "6")
        .round("Protect, Hold", "111")
        .assert_says("Will 3 + Channel 0");
}

#[test]
fn swapping_out_clears_stat_changes() {
    let mut s = teams([changer(Stat::Attack, &[2]), mon("Sub")], [rex()]);
    s.press("By 2, Hold, Swap to Sub", "6")
        .press("Hold, Swap to Pip", "")
        .round("Hold", "");
    assert!(s.notes("Pip").is_empty());
}

#[test]
fn accuracy_changes_count_as_accuracy_and_evasion_changes_as_the_skill() {
    let mut s = duel(pip().learning("Sand Attack"), rex().learning("Double Team"));
    s.round("Hold, Double Team", "6")
        .press("Sand Attack, Jab, Evade", "6  11 1  6");
    s.assert_says("Dex 1 + Evasion 1 (0 + 1) = 2d6")
        .assert_says("1 success − 1 Accuracy change − 1 after");
}

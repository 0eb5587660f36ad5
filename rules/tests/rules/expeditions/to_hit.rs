use super::*;

fn aiming(accuracy: i8, dice: u8) -> Scenario {
    duel(
        pip()
            .with(Brawl, dice - 1)
            .only([Move { accuracy, ..jab() }]),
        rex(),
    )
}

#[test]
fn one_success_hits_and_none_misses() {
    let mut s = aiming(0, 3);
    s.round("Jab, Hold", "123")
        .assert_says("To-Hit · Dex 1 + Brawl 2 = 3d6 → 1 2 3 · 0 successes · miss");
    s.round("Jab, Hold", "124 61")
        .assert_says("1 success · hit");
    assert_eq!(s.hp("Rex"), 9);
}

#[test]
fn the_rulebooks_accuracy_example() {
    let mut s = aiming(-1, 4);
    s.round("Jab, Hold", "3316")
        .assert_says("1 success − 1 Accuracy = 0 · miss");
    s.round("Jab, Hold", "3416 11")
        .assert_says("2 successes − 1 Accuracy = 1 · hit");
}

#[test]
fn positive_accuracy_adds_successes() {
    aiming(1, 1)
        .round("Jab, Hold", "1 11")
        .assert_says("0 successes + 1 Accuracy = 1 · hit");
}

#[test]
fn a_slash_takes_the_higher_score() {
    let mut s = duel(
        pip()
            .with(Tough, 1)
            .with(Cute, 2)
            .with(Perform, 1)
            .only([from_dex("Growl")]),
        rex(),
    );
    s.round("Growl, Hold", "111")
        .assert_says("Cute 2 + Perform 1 = 3d6");
}

#[test]
fn an_empty_pool_has_no_successes_and_says_why() {
    let mut s = duel(
        pip().only([Move {
            to_hit: Pool::of(Cool, Perform),
            ..jab()
        }]),
        rex(),
    );
    s.round("Jab, Hold", "-")
        .assert_says("Cool 0 + Perform 0 = 0d6 → no dice to roll · 0 successes · miss");
}

#[test]
fn four_or_more_successes_after_accuracy_are_critical_for_two_more_dice() {
    let mut s = aiming(-1, 6);
    s.round("Jab, Hold", "666611 11").assert_says("= 3 · hit");
    s.round("Jab, Hold", "666661 1111")
        .assert_says("Str 1 + 1 + critical 2 = 4d6");
    s.round("Jab, Hold", "666666 1111")
        .assert_says("= 5 · critical hit");
}

#[test]
fn high_critical_needs_three() {
    let mut s = duel(
        pip().with(Brawl, 2).knowing(strike(Action::HighCritical)),
        rex(),
    );
    s.round("Strike, Hold", "661 11")
        .assert_says("2 successes · hit");
    s.round("Strike, Hold", "666 1111")
        .assert_says("critical hit");
}

#[test]
fn high_accuracy_rolls_nothing_and_is_never_critical() {
    let mut s = duel(
        pip().with(Brawl, 5).knowing(strike(Action::NeverMiss)),
        rex(),
    );
    s.round("Strike, Hold", "66");
    assert_eq!(s.hp("Rex"), 8);
}

#[test]
fn a_support_move_on_its_user_rolls_to_hit_too() {
    let mut s = duel(pip().knowing(own("Flex", change(Stat::Attack, 1))), rex());
    s.round("Flex, Hold", "3");
    assert!(s.notes("Pip").is_empty());
}

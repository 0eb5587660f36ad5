use super::*;

fn by_chance(action: Action, dice: u8) -> Move {
    strike(Effect::new(action).with_chance(Chance::Dice(dice)))
}

#[test]
fn all_chance_dice_are_rolled_and_one_success_is_enough() {
    let mut s = duel(
        pip().knowing(by_chance(Action::Inflict(Paralysis), 3)),
        rex(),
    );
    assert!(!s.round("Strike, Hold", "6 11 123").has("Rex", Paralysis));
    assert!(s.round("Strike, Hold", "6 11 411").has("Rex", Paralysis));
}

#[test]
fn chance_dice_are_not_rolled_when_they_could_change_nothing() {
    let attacker = || pip().knowing(by_chance(Action::Inflict(Paralysis), 1));
    duel(attacker(), rex().typed(Type::Electric, None)).round("Strike, Hold", "6 11");
    duel(attacker(), rex().hp(1)).round("Strike, Hold", "6 11");
    duel(attacker(), rex())
        .afflict("Rex", Paralysis)
        .round("Strike, Hold", "6 11");
}

#[test]
fn heal_gives_three_and_full_heal_five_up_to_the_maximum() {
    let mut s = duel(
        pip()
            .learning("Recover")
            .knowing(own("Mend", Action::Heal(Amount::Hp(5)))),
        rex(),
    );
    assert_eq!(s.set_hp("Pip", 1).round("Recover, Hold", "6").hp("Pip"), 4);
    assert_eq!(s.round("Mend, Hold", "6").hp("Pip"), 9);
    assert_eq!(s.round("Mend, Hold", "6").hp("Pip"), 10);
}

#[test]
fn the_rulebooks_recoil_example() {
    let mut s = duel(
        pip().with(Strength, 3).learning("Take Down"),
        rex().defenses(2, 0),
    );
    s.round("Take Down, Hold", "6 654321 154");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (8, 9));
}

#[test]
fn no_damage_success_means_no_recoil_roll() {
    let mut s = duel(pip().learning("Take Down"), rex());
    assert_eq!(s.round("Take Down, Hold", "6 1111").hp("Pip"), 10);
}

#[test]
fn recoil_after_the_last_knock_out_can_make_a_draw() {
    let mut s = duel(pip().hp(1).learning("Take Down"), rex().hp(1));
    s.round("Take Down, Hold", "6 6111 6");
    assert_eq!(s.battle.outcome(), Some(Outcome::Draw));
}

#[test]
fn switch_cannot_be_refused_and_does_not_disorient() {
    let mut s = teams([pip().learning("U-turn"), mon("Sub"), mon("Kid")], [rex()]);
    s.press("U-turn, Jab", "6 1111");
    assert_eq!(s.labels("Ash"), ["Send out Sub", "Send out Kid"]);
    s.round("Send out Kid", "6 66");
    assert_eq!((s.hp("Kid"), s.waits_for()), (8, (2, "Ash", Step::Act)));
}

#[test]
fn switch_does_nothing_after_a_miss_or_with_nobody_to_swap() {
    let mut s = teams(
        [pip().learning("U-turn"), mon("Sub")],
        [rex().learning("U-turn")],
    );
    s.round("U-turn, U-turn", "1  6 1111");
    assert_eq!(s.battle.view().notes, ["Turn order: Pip, Rex"]);
}

#[test]
fn what_cannot_be_run_is_shown_after_the_rest_is_rolled() {
    let odd = Move {
        ruling: Some("The target sneezes.".into()),
        ..jab()
    };
    let mut s = duel(pip().only([odd]).learning("Bide"), rex());
    s.round("Jab, Hold", "6 66")
        .assert_in_order("Rex takes 2", "Needs a ruling: Jab: The target sneezes.");
    s.round("Jab, Hold", "1").assert_says("Needs a ruling: Jab");
    s.round("Bide, Hold", "")
        .assert_says("Needs a ruling: Bide");
    assert_eq!(s.hp("Rex"), 8);
}

use super::*;

#[test]
fn moves_are_declared_in_public_and_in_initiative_order() {
    let mut s = duel(pip(), rex());
    assert!(s.labels("Gary").is_empty());
    s.press("Jab", "").assert_says("Pip declares Jab.");
    assert_eq!(
        (s.waits_for(), s.notes("Pip")),
        ((1, "Gary", Step::Act), vec!["declared Jab".to_owned()])
    );
}

#[test]
fn a_faster_wild_pokemon_picks_before_the_player_is_asked() {
    let s = begin(
        trainer("Ash", [pip()]),
        wild(rex().knowing(hex(Poison))),
        "1 6 2",
    );
    s.assert_says("Move (1 Jab, 2 Hex) · 1d2 → 2 · Hex");
    assert_eq!(s.waits_for(), (1, "Ash", Step::Act));
}

#[test]
fn holding_is_always_offered_and_rolls_nothing() {
    let mut s = duel(pip(), rex());
    assert_eq!(s.labels("Ash"), ["Jab", "Hold"]);
    s.press("Hold, Hold", "");
    assert_eq!(s.waits_for(), (2, "Ash", Step::Act));
}

#[test]
fn a_pokemon_that_faints_before_its_move_does_not_use_it() {
    let mut s = teams([pip()], [rex().hp(1), mon("Tom")]);
    s.round("Jab, Jab", "6 61");
    assert!(!s.log().contains("Rex uses"));
}

#[test]
fn a_fainted_pokemon_is_replaced_for_free_after_the_trainers_step() {
    let mut s = encounter([pip().hp(1), mon("Sub"), mon("Kid")], rex());
    s.press("Hold", "6 61");
    assert_eq!(s.labels("Ash"), ["Throw Poké Ball", "Run", "Pass"]);
    s.press("Pass, Send out Kid", "");
    assert_eq!(s.waits_for(), (2, "Ash", Step::Act));
}

#[test]
fn the_battle_ends_after_the_move_that_empties_a_side() {
    let mut s = duel(pip().hp(1), rex().hp(1));
    s.afflict("Pip", Poison).round("Jab, Jab", "6 61");
    assert_eq!(
        (s.battle.outcome(), s.hp("Pip")),
        (Some(Outcome::Won(Side::First)), 1)
    );
}

#[test]
fn both_sides_out_in_the_status_step_is_a_draw() {
    let mut s = duel(pip().hp(1), rex().hp(1));
    s.afflict("Pip", Poison)
        .afflict("Rex", Poison)
        .round("Hold, Hold", "");
    assert_eq!(s.battle.outcome(), Some(Outcome::Draw));
}

#[test]
fn an_unattended_battle_in_which_nobody_can_be_hurt_is_a_draw_after_200_rounds() {
    let ghost = |name| wild(mon(name).typed(Type::Ghost, None));
    let s = begin(ghost("Pip"), ghost("Rex"), "6 1  6 6");
    assert_eq!(
        (s.battle.outcome(), s.battle.roster().round),
        (Some(Outcome::Draw), 200)
    );
}

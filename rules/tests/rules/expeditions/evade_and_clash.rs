use super::*;

fn beam() -> Move {
    Move {
        name: "Beam".into(),
        sort: Category::Special,
        ..jab()
    }
}

/// Round 2 of a duel, when reactions first become legal.
fn settled(ash: Mon, gary: Mon) -> Scenario {
    let mut s = duel(ash, gary);
    s.round("Hold, Hold", "");
    s
}

#[test]
fn a_reaction_is_offered_after_a_hit_from_round_two_and_before_damage() {
    let mut s = duel(pip(), rex());
    s.assert_refuses(Verb::Evade, "has not been in battle for a full round");
    s.press("Jab, Hold", "6 11")
        .press("Jab, Hold", "1")
        .press("Jab, Hold", "6");
    assert_eq!(
        s.labels("Gary"),
        ["Evade", "Clash with Jab", "Take the hit"]
    );
}

#[test]
fn evade_needs_more_successes_than_the_attacker() {
    for (dice, hp) in [("6  66 61", 10), ("6  61 61  66", 8)] {
        let mut s = settled(pip().with(Evasion, 1), rex().with(Evasion, 1));
        s.press("Jab, Hold, Evade", dice)
            .assert_says("Rex · Evade · Dex 1 + Evasion 1 = 2d6");
        assert_eq!(s.hp("Rex"), hp);
    }
}

#[test]
fn a_won_clash_costs_both_one_hp_and_stops_all_else() {
    let mut s = settled(
        pip().knowing(strike(Action::Inflict(Poison))),
        rex().defenses(5, 5),
    );
    s.press("Strike, Hold, Clash with Jab", "6  6 1");
    assert_eq!(
        (s.hp("Pip"), s.hp("Rex"), s.has("Rex", Poison)),
        (9, 9, false)
    );
}

#[test]
fn a_tied_clash_fails() {
    let mut s = settled(pip(), rex());
    s.press("Jab, Hold, Clash with Jab", "6  6 6  66");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (10, 8));
}

#[test]
fn each_side_clashes_by_the_sort_of_its_own_move() {
    let mut s = settled(
        pip().with(Strength, 2).with(Clash, 1),
        rex().with(Special, 4).knowing(beam()),
    );
    s.press("Jab, Hold, Clash with Beam", "6  6666 111")
        .assert_in_order("Special 4 + Clash 0", "Str 2 + Clash 1");
}

#[test]
fn clash_damage_ignores_types_and_shields() {
    let mut s = settled(pip().typed(Type::Ghost, None), rex().learning("Protect"));
    s.press("Jab, Protect, Clash with Jab", "6  6  6 1");
    assert_eq!((s.hp("Pip"), s.hp("Rex")), (9, 9));
}

#[test]
fn clash_needs_a_damaging_move_that_is_not_in_use() {
    let mut s = settled(pip(), rex().knowing(hex(Poison)));
    s.press("Jab, Jab", "6").assert_refuses(
        Verb::Clash,
        "a damaging move that it is not using this round",
    );
    assert_eq!(s.labels("Gary"), ["Evade", "Take the hit"]);
}

#[test]
fn a_support_move_can_be_evaded_but_not_clashed() {
    let mut s = settled(pip().knowing(hex(Poison)), rex());
    s.press("Hex, Hold", "6")
        .assert_refuses(Verb::Clash, "Hex does no damage");
    assert!(!s.press("Evade", "6 1").has("Rex", Poison));
}

#[test]
fn high_accuracy_can_be_clashed_but_not_evaded() {
    let mut s = settled(pip().knowing(strike(Action::NeverMiss)), rex());
    s.press("Strike, Hold", "")
        .assert_refuses(Verb::Evade, "Strike has High Accuracy");
    assert_eq!(s.labels("Gary"), ["Clash with Jab", "Take the hit"]);
}

#[test]
fn there_is_no_reaction_in_the_round_after_one() {
    let mut s = settled(pip(), rex());
    s.press("Jab, Hold, Evade", "6  6 1")
        .press("Jab", "")
        .assert_refuses(Verb::Evade, "in this round or the last");
    assert_eq!(
        s.press("Hold", "6 11").press("Jab, Hold", "6").waits_for(),
        (4, "Gary", Step::React)
    );
}

#[test]
fn there_is_no_reaction_in_the_round_after_a_trainer_action() {
    let mut s = encounter([pip()], rex());
    s.press("Hold, Throw Poké Ball", "1  1111 66")
        .assert_refuses(Verb::Evade, "trainer action last round");
    assert_eq!(
        s.press("Hold, Pass, Hold", "6 11  6").waits_for(),
        (3, "Ash", Step::React)
    );
}

#[test]
fn a_replacement_needs_a_full_round_of_its_own() {
    let mut s = teams([pip()], [rex().hp(1), mon("Tom")]);
    s.press("Jab, Hold", "6 11").press("Jab, Hold", "6 11");
    assert_eq!(
        s.press("Jab, Hold", "6").waits_for(),
        (3, "Gary", Step::React)
    );
}

#[test]
fn a_sleeping_or_frozen_pokemon_cannot_react() {
    for status in [Sleep, Frozen] {
        let mut s = settled(pip(), rex());
        assert_eq!(s.afflict("Rex", status).press("Jab", "6 66 1").hp("Rex"), 8);
    }
}

#[test]
fn a_wild_pokemon_never_reacts() {
    let mut s = encounter([pip()], rex().only([]));
    assert_eq!(s.round("Hold", "").press("Jab", "6 66").hp("Rex"), 8);
}

#[test]
fn the_penalty_falls_on_this_rounds_move_on_top_of_its_accuracy() {
    let mut s = settled(
        pip(),
        rex().with(Brawl, 2).only([Move {
            accuracy: -2,
            ..jab()
        }]),
    );
    s.press("Jab, Jab, Evade", "6  1 1  11  666")
        .assert_says("3 successes − 2 Accuracy − 1 after Evade or Clash = 0");
    s.round("Hold, Jab", "666 11")
        .assert_says("3 successes − 2 Accuracy = 1");
}

#[test]
fn the_penalty_waits_for_the_next_move_if_this_rounds_is_done() {
    let mut s = settled(pip(), rex());
    s.press("Hold, Jab, Evade", "6  6 1")
        .round("Hold, Hold", "");
    s.round("Jab, Hold", "6")
        .assert_says("− 1 after Evade or Clash = 0 · miss");
}

#[test]
fn a_high_accuracy_move_spends_the_penalty() {
    let mut s = settled(pip(), rex().knowing(strike(Action::NeverMiss)));
    s.press("Jab, Strike, Evade", "6  6 1  11");
    s.round("Hold, Jab", "6 11").assert_says("1 success · hit");
}

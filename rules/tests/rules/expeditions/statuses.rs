use super::*;

#[test]
fn burn_hurts_from_its_first_round_and_ends_after_four_successes_in_all() {
    let mut s = duel(pip().knowing(hex(Burn)), rex().with(Athletic, 2));
    s.round("Hex, Hold", "6 661")
        .assert_says("Dex 1 + Athletic 2 = 3d6 → 6 6 1 · 2 successes · 2 of 4");
    assert!(s.round("Hold, Hold", "611").has("Rex", Burn));
    assert!(!s.round("Hold, Hold", "611").has("Rex", Burn));
    assert_eq!(s.hp("Rex"), 7);
}

#[test]
fn deadly_burn_replaces_burn_restarts_its_count_and_needs_six() {
    let mut s = duel(pip().knowing(hex(DeadlyBurn)), rex().with(Athletic, 2));
    s.afflict("Rex", Burn)
        .round("Hold, Hold", "666")
        .round("Hex, Hold", "6 666")
        .assert_says("3 of 6");
    assert_eq!(
        (s.hp("Rex"), s.pokemon("Rex").statuses),
        (7, DeadlyBurn.into())
    );
    assert!(!s.round("Hold, Hold", "666").has("Rex", DeadlyBurn));
}

#[test]
fn inflicting_a_status_again_changes_nothing() {
    for held in [Burn, DeadlyBurn] {
        let mut s = duel(pip().knowing(hex(Burn)), rex());
        s.afflict("Rex", held)
            .round("Hold, Hold", "6")
            .round("Hex, Hold", "6 6")
            .assert_says("2 of ");
        assert_eq!(s.pokemon("Rex").statuses, held);
    }
}

#[test]
fn poison_hurts_each_round_with_no_roll_and_beside_a_burn() {
    let mut s = duel(pip().knowing(hex(Poison)), rex());
    assert_eq!(s.round("Hex, Hold", "6").hp("Rex"), 9);
    assert_eq!(s.afflict("Rex", Burn).round("Hold, Hold", "1").hp("Rex"), 7);
}

#[test]
fn everyone_is_hurt_before_anyone_rolls() {
    let mut s = duel(pip(), rex());
    s.afflict("Pip", Burn)
        .afflict("Rex", Burn)
        .round("Hold, Hold", "1 1")
        .assert_in_order("Rex takes 1", "Pip · Shake off");
}

#[test]
fn types_are_immune_to_their_own_statuses() {
    let immune = [
        (Burn, Type::Fire),
        (DeadlyBurn, Type::Fire),
        (Frozen, Type::Ice),
        (Paralysis, Type::Electric),
        (Poison, Type::Poison),
        (Poison, Type::Steel),
    ];
    for (status, kind) in immune {
        let mut s = duel(pip().knowing(hex(status)), rex().typed(Type::Bug, kind));
        s.round("Hex, Hold", "6")
            .assert_says(&format!("it is {kind} type"));
        assert!(!s.has("Rex", status));
    }
}

#[test]
fn a_frozen_pokemon_does_nothing_until_it_has_four_successes() {
    let mut s = duel(
        pip().knowing(hex(Frozen)),
        rex().with(Strength, 2).with(Athletic, 1),
    );
    s.round("Hex, Jab", "6 666")
        .assert_says("Rex is frozen and loses its turn.")
        .assert_says("Str 2 + Athletic 1");
    assert!(!s.round("Hold", "611").has("Rex", Frozen));
}

#[test]
fn a_fire_type_thaws_with_one_success() {
    let mut s = duel(pip().knowing(hex(Frozen)), rex().typed(Type::Fire, None));
    assert!(!s.round("Hex, Hold", "6 4").has("Rex", Frozen));
}

#[test]
fn whoever_is_frozen_at_the_end_faints_after_the_outcome_is_decided() {
    let mut s = duel(pip(), rex().hp(1).knowing(hex(Frozen)));
    s.afflict("Rex", Poison).round("Hold, Hex", "6 1");
    assert_eq!(
        (s.battle.outcome(), s.hp("Pip")),
        (Some(Outcome::Won(Side::First)), 0)
    );
}

#[test]
fn paralysis_takes_two_dexterity_on_top_of_stat_changes() {
    let mut s = duel(
        pip().knowing(support("Slow", change(Stat::Speed, -1))),
        rex().with(Dexterity, 5),
    );
    s.afflict("Rex", Paralysis)
        .round("Slow, Jab", "6 11")
        .assert_says("Dex 2 (5 − 3) + Brawl 0 = 2d6");
}

#[test]
fn a_sleeper_rolls_insight_as_each_round_starts_and_acts_once_it_has_five() {
    let mut s = duel(pip().knowing(hex(Sleep)), rex().with(Insight, 4));
    s.round("Hex, Jab", "6 6666")
        .assert_in_order("Round 2", "Ins 4 = 4d6 → 6 6 6 6 · 4 successes · 4 of 5");
    s.round("Hold", "6111").press("Hold", "");
    assert_eq!(s.waits_for(), (3, "Gary", Step::Act));
}

#[test]
fn a_wild_pokemon_shakes_off_with_a_die_per_rank() {
    for (rank, dice) in [
        (Rank::Starter, "1"),
        (Rank::Beginner, "11"),
        (Rank::Amateur, "111"),
        (Rank::Ace, "1111"),
        (Rank::Professional, "11111"),
        (Rank::Champion, "11111"),
    ] {
        let mut s = encounter([pip()], rex().with(Athletic, 5).ranked(rank).only([]));
        s.afflict("Rex", Burn).round("Hold", dice);
    }
}

#[test]
fn the_wild_recovery_house_rule_adds_a_die() {
    let setup = Setup::new(vec![trainer("Ash", [pip()])], vec![wild(rex().only([]))]);
    let mut s = start(&house_rule(setup, "wild-recovery", "temp"), "6 1");
    s.afflict("Rex", Burn)
        .round("Hold", "11")
        .assert_says("Starter 1 + house rule 1 = 2d6");
}

#[test]
fn a_benched_pokemon_keeps_its_statuses_but_takes_no_damage_and_makes_no_rolls() {
    let mut s = teams([pip(), mon("Sub")], [rex()]);
    s.afflict("Pip", Burn)
        .press("Hold, Hold, Swap to Sub", "1")
        .round("Hold", "");
    assert_eq!((s.hp("Pip"), s.has("Pip", Burn)), (9, true));
}

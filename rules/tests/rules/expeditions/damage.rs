use super::*;

fn against(defender: Mon, kind: Type) -> Scenario {
    duel(pip().knowing(elemental(kind)), defender)
}

#[test]
fn physical_moves_meet_def_and_special_ones_sdef() {
    let beam = Move {
        name: "Beam".into(),
        sort: Category::Special,
        damage: Pool::plus(Special, 3),
        ..jab()
    };
    let mut s = duel(pip().with(Strength, 3).knowing(beam), rex().defenses(1, 2));
    s.round("Jab, Hold", "6 6666").assert_says("4 − DEF 1 = 3");
    s.round("Beam, Hold", "6 6666")
        .assert_says("4 − SDEF 2 = 2");
    assert_eq!(s.hp("Rex"), 5);
}

#[test]
fn damage_is_at_least_one_even_with_no_success() {
    let mut s = duel(pip(), rex().defenses(3, 0));
    s.round("Jab, Hold", "6 11")
        .assert_says("0 − DEF 3, raised to 1");
    assert_eq!(s.hp("Rex"), 9);
}

#[test]
fn either_of_the_users_types_gives_stab() {
    let mut s = duel(
        pip()
            .typed(Type::Ground, Type::Water)
            .knowing(elemental(Type::Water)),
        rex(),
    );
    s.round("Strike, Hold", "6 111")
        .assert_says("Str 1 + 1 + STAB 1 = 3d6");
    s.round("Jab, Hold", "6 11");
}

#[test]
fn effectiveness_adds_or_takes_one_or_two() {
    use Type::{Bug, Fire, Grass, Rock, Water};
    for (first, second, damage) in [
        (Grass, Some(Bug), 5),
        (Grass, None, 4),
        (Grass, Some(Water), 3),
        (Water, None, 2),
        (Water, Some(Rock), 1),
    ] {
        let mut s = duel(
            pip().with(Strength, 2).knowing(elemental(Fire)),
            rex().typed(first, second),
        );
        s.round("Strike, Hold", "6 666");
        assert_eq!(s.hp("Rex"), 10 - damage, "{first} {second:?}");
    }
}

#[test]
fn effectiveness_comes_after_the_minimum_and_needs_a_success() {
    let mut s = against(rex().typed(Type::Grass, None).defenses(5, 0), Type::Fire);
    s.round("Strike, Hold", "6 61")
        .assert_says("1 − DEF 5, raised to 1, + 1 super effective = 2");
    assert_eq!(s.hp("Rex"), 8);
    assert_eq!(s.round("Strike, Hold", "6 11").hp("Rex"), 7);
}

#[test]
fn a_resisted_hit_can_do_nothing_but_its_effects_still_apply() {
    let scorch = Move {
        kind: Type::Fire,
        ..strike(Action::Inflict(Paralysis))
    };
    let mut s = duel(pip().knowing(scorch), rex().typed(Type::Water, Type::Rock));
    s.round("Strike, Hold", "6 61");
    assert_eq!((s.hp("Rex"), s.has("Rex", Paralysis)), (10, true));
}

#[test]
fn the_resisted_minimum_house_rule_keeps_one_damage() {
    let sides = (
        trainer("Ash", [pip().knowing(elemental(Type::Fire))]),
        trainer("Gary", [rex().typed(Type::Water, Type::Rock)]),
    );
    let mut s = start(
        &house_rule(
            Setup::new(vec![sides.0], vec![sides.1]),
            "resisted-minimum",
            "1",
        ),
        "6 1",
    );
    assert_eq!(s.round("Strike, Hold", "6 61").hp("Rex"), 9);
}

#[test]
fn the_special_defense_house_rule_chooses_what_a_derived_sdef_follows() {
    for (rule, shown) in [
        ("special", "SDEF 2"),
        ("insight", "SDEF 3"),
        ("vitality", "SDEF 4"),
    ] {
        let mut defender = rex().with(Special, 2).with(Insight, 3).with(Vitality, 4);
        defender.0.written.special_defense = None;
        let attacker = pip().only([Move {
            sort: Category::Special,
            ..jab()
        }]);
        let setup = Setup::new(
            vec![trainer("Ash", [attacker])],
            vec![trainer("Gary", [defender])],
        );
        start(&house_rule(setup, "special-defense", rule), "6 1")
            .round("Jab, Hold", "6 11")
            .assert_says(shown);
    }
}

#[test]
fn immunity_stops_damage_effects_and_recoil() {
    let mut crash = strike(Action::Inflict(Poison));
    crash.effects.push(from_dex("Take Down").effects[0]);
    let mut s = duel(pip().knowing(crash), rex().typed(Type::Ghost, None));
    s.round("Strike, Hold", "6")
        .assert_says("Rex's Ghost type makes it immune.");
    assert_eq!(
        (s.hp("Pip"), s.hp("Rex"), s.has("Rex", Poison)),
        (10, 10, false)
    );
}

#[test]
fn support_moves_ignore_the_type_chart() {
    let mut s = duel(
        pip().learning("Thunder Wave"),
        rex().typed(Type::Ground, None),
    );
    assert!(s.round("Thunder Wave, Hold", "6").has("Rex", Paralysis));
}

#[test]
fn facade_gains_three_dice_from_any_status() {
    let mut s = duel(pip().learning("Facade"), rex());
    s.round("Facade, Hold", "6 1111");
    s.afflict("Pip", Poison)
        .round("Facade, Hold", "6 1111111")
        .assert_says("Str 1 + 3 + effect 3 = 7d6");
}

#[test]
fn every_figure_of_a_hit_is_in_the_log() {
    let pikachu = pip()
        .typed(Type::Electric, None)
        .with(Dexterity, 3)
        .with(Channel, 2)
        .with(Special, 3);
    let mut s = duel(
        pikachu.only([from_dex("Thunder Shock")]),
        rex().typed(Type::Normal, Type::Flying).defenses(1, 1),
    );
    s.round("Thunder Shock, Hold", "64251 533612 4")
        .assert_says("Pip · To-Hit · Dex 3 + Channel 2 = 5d6 → 6 4 2 5 1 · 3 successes · hit")
        .assert_says(
            "Special 3 + 2 + STAB 1 = 6d6 → 5 3 3 6 1 2 · 2 − SDEF 1 + 1 super effective = 2",
        )
        .assert_says("Chance of Paralysis · 1d6 → 4")
        .assert_says("Rex is paralyzed.");
}

#[test]
fn a_damage_of_zero_does_none_whatever_the_sort() {
    let touch = Move {
        damage: Pool::NONE,
        ..strike(Action::Inflict(Paralysis))
    };
    let mut s = duel(pip().knowing(touch), rex());
    s.round("Strike, Hold", "6");
    assert_eq!((s.hp("Rex"), s.has("Rex", Paralysis)), (10, true));
}

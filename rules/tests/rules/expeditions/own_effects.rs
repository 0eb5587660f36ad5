use super::*;

fn using(name: &str) -> Scenario {
    duel(pip().learning(name), rex())
}

#[test]
fn draining_heals_half_the_damage_and_at_least_one() {
    let mut s = using("Giga Drain");
    assert_eq!(
        s.set_hp("Pip", 1)
            .round("Giga Drain, Hold", "6 6666")
            .hp("Pip"),
        3
    );
    assert_eq!(s.round("Giga Drain, Hold", "6 1111").hp("Pip"), 4);
}

#[test]
fn fixed_damage_ignores_defence_and_effectiveness() {
    let cases = [
        ("Dragon Rage", 2),
        ("Seismic Toss", 3),
        ("Super Fang", 5),
        ("Endeavor", 6),
        ("Fissure", 10),
    ];
    for (name, damage) in cases {
        let mut s = duel(
            pip().hp(4).ranked(Rank::Amateur).learning(name),
            rex().defenses(5, 5).typed(Type::Steel, None),
        );
        assert_eq!(
            s.round(&format!("{name}, Hold"), "6").hp("Rex"),
            10 - damage,
            "{name}"
        );
    }
}

#[test]
fn counter_returns_double_a_physical_hit_and_fails_without_one() {
    let mut s = using("Counter");
    assert_eq!(s.round("Counter, Jab", "6 66  6").hp("Rex"), 6);
    s.round("Counter, Hold", "").assert_says("It fails");
}

#[test]
fn flail_gains_a_die_for_each_missing_hp() {
    using("Flail")
        .set_hp("Pip", 7)
        .round("Flail, Hold", "6 11111")
        .assert_says("Str 1 + 1 + effect 3");
}

#[test]
fn electro_ball_gains_a_die_for_each_point_of_dexterity_over_the_target() {
    let mut s = duel(pip().with(Dexterity, 3).learning("Electro Ball"), rex());
    s.round("Electro Ball, Hold", "611 1111")
        .assert_says("effect 2");
}

#[test]
fn low_kick_goes_by_the_targets_weight() {
    let mut heavy = rex();
    heavy.0.weight = 2000;
    duel(pip().learning("Low Kick"), heavy)
        .round("Low Kick, Hold", "6 111111")
        .assert_says("effect 4");
}

#[test]
fn magnitude_rolls_for_its_dice() {
    using("Magnitude")
        .round("Magnitude, Hold", "6 9 1111")
        .assert_says("1d20 → 9 · +2 to the damage pool");
}

#[test]
fn fury_cutter_grows_until_it_misses() {
    let mut s = using("Fury Cutter");
    for dice in ["6 111", "6 1111", "6 11111", "6 11111", "1", "6 111"] {
        s.round("Fury Cutter, Hold", dice);
    }
}

#[test]
fn double_power_is_two_more_dice() {
    let mut s = duel(pip(), rex().learning("Payback"));
    s.round("Jab, Payback", "1  6 11111")
        .assert_says("effect 2");
}

#[test]
fn false_swipe_leaves_one_hp() {
    let mut s = using("False Swipe");
    assert_eq!(
        s.set_hp("Rex", 2)
            .round("False Swipe, Hold", "6 666")
            .hp("Rex"),
        1
    );
}

#[test]
fn fake_out_works_on_the_first_turn_only() {
    let mut s = using("Fake Out");
    s.round("Fake Out, Jab", "6 111")
        .round("Fake Out, Hold", "")
        .assert_says("It fails");
}

#[test]
fn sucker_punch_needs_the_target_to_have_declared_an_attack() {
    let mut s = using("Sucker Punch");
    s.round("Sucker Punch, Hold", "").assert_says(
        "It fails. Its rule: Fails unless the target is about to use a damaging move.",
    );
    assert_eq!(s.round("Sucker Punch, Jab", "6 6611  1").hp("Rex"), 8);
}

#[test]
fn pursuit_goes_before_a_switch_with_two_more_dice() {
    let mut s = teams(
        [pip().learning("U-turn"), mon("Sub")],
        [rex().learning("Pursuit")],
    );
    s.round("U-turn, Pursuit", "6 11111  1")
        .assert_in_order("Rex uses Pursuit", "Pip uses U-turn");
}

#[test]
fn copycat_uses_the_last_move_and_fails_if_there_is_none() {
    let mut s = duel(pip().learning("Copycat"), rex().knowing(hex(Paralysis)));
    s.round("Copycat, Hex", "1").assert_says("It fails");
    assert!(s.round("Copycat, Hold", "6").has("Rex", Paralysis));
}

#[test]
fn self_destruct_faints_its_user_even_on_a_miss() {
    assert_eq!(
        using("Self-Destruct")
            .round("Self-Destruct, Hold", "1")
            .hp("Pip"),
        0
    );
}

#[test]
fn rest_heals_five_cures_and_puts_to_sleep() {
    let mut s = using("Rest");
    s.set_hp("Pip", 2)
        .afflict("Pip", Poison)
        .round("Rest, Hold", "6 1");
    assert_eq!((s.hp("Pip"), s.pokemon("Pip").statuses), (7, Sleep.into()));
}

#[test]
fn heal_bell_cures_the_bench_too() {
    let mut s = teams([pip().learning("Heal Bell"), mon("Sub")], [rex()]);
    assert!(
        !s.afflict("Sub", Poison)
            .round("Heal Bell, Hold", "6")
            .has("Sub", Poison)
    );
}

#[test]
fn tri_attack_rolls_for_which_status() {
    assert!(
        using("Tri Attack")
            .round("Tri Attack, Hold", "6 1111 61 2")
            .has("Rex", Paralysis)
    );
}

#[test]
fn belly_drum_costs_half_the_hp_and_needs_more_than_that() {
    let mut s = using("Belly Drum");
    s.round("Belly Drum, Hold", "6")
        .round("Belly Drum, Hold", "")
        .assert_says("It fails");
    assert_eq!(
        (s.hp("Pip"), s.notes("Pip")),
        (5, vec!["Str +3".to_owned()])
    );
}

#[test]
fn stat_changes_can_be_copied_and_reset() {
    let mut s = duel(
        pip().learning("Swords Dance"),
        rex().learning("Psych Up").learning("Haze"),
    );
    assert_eq!(
        s.round("Swords Dance, Psych Up", "6 6").notes("Rex"),
        ["Str +2"]
    );
    s.round("Hold, Haze", "6");
    assert!(s.notes("Pip").is_empty() && s.notes("Rex").is_empty());
}

#[test]
fn baton_pass_hands_over_stat_changes() {
    let mut s = teams(
        [
            pip().learning("Swords Dance").learning("Baton Pass"),
            mon("Sub"),
        ],
        [rex()],
    );
    assert_eq!(
        s.round("Swords Dance, Hold", "6")
            .round("Baton Pass, Hold", "6")
            .notes("Sub"),
        ["Str +2"]
    );
}

#[test]
fn roar_drags_out_a_rolled_team_mate_or_scares_off_a_wild_pokemon() {
    let mut s = teams([pip().learning("Roar")], [rex(), mon("Tom"), mon("Zed")]);
    s.round("Roar, Hold", "6 2")
        .assert_says("Gary swaps Rex for Zed");
    let mut s = encounter(
        [pip().learning("Roar").learning("Dragon Tail")],
        rex().only([]),
    );
    assert_eq!(s.round("Dragon Tail", "6 111").pokemon("Rex").gone, None);
    assert_eq!(s.round("Roar", "6").pokemon("Rex").gone, Some(Gone::Fled));
}

#[test]
fn some_moves_use_other_stats() {
    let mut s = duel(
        pip().learning("Foul Play").learning("Psyshock"),
        rex().with(Strength, 2).defenses(1, 4),
    );
    s.round("Foul Play, Hold", "6 11111")
        .assert_says("Str 2 + 3 = 5d6");
    s.round("Psyshock, Hold", "6 6666")
        .assert_says("4 − DEF 1 = 3");
}

#[test]
fn some_moves_ignore_a_raised_defence_or_all_of_it() {
    let mut s = duel(
        pip()
            .learning("Chip Away")
            .knowing(strike(Action::IgnoreDefense)),
        rex().defenses(1, 1).learning("Iron Defense"),
    );
    s.round("Hold, Iron Defense", "6")
        .round("Chip Away, Hold", "6 6666")
        .assert_says("4 − DEF 1 = 3");
    assert_eq!(s.round("Strike, Hold", "6 66").hp("Rex"), 5);
}

#[test]
fn a_sure_critical_still_has_to_hit() {
    using("Storm Throw")
        .round("Storm Throw, Hold", "1")
        .round("Storm Throw, Hold", "6 11111")
        .assert_says("critical 2");
}

#[test]
fn soak_changes_the_type_and_freeze_dry_is_strong_against_it() {
    let mut s = duel(
        pip().learning("Soak").learning("Freeze-Dry"),
        rex().typed(Type::Fire, None),
    );
    s.round("Soak, Hold", "6")
        .round("Freeze-Dry, Hold", "6 6111 1")
        .assert_says("+ 1 super effective = 2");
}

#[test]
fn burn_up_spends_the_users_fire_type() {
    let mut s = duel(
        pip().typed(Type::Fire, Type::Rock).learning("Burn Up"),
        rex(),
    );
    assert_eq!(
        s.round("Burn Up, Hold", "6 11111111").notes("Pip"),
        ["Rock type"]
    );
    s.round("Burn Up, Hold", "").assert_says("It fails");
}

#[test]
fn round_is_stronger_straight_after_another() {
    let mut s = duel(pip().learning("Round"), rex().learning("Round"));
    s.round("Round, Round", "6 111  6 11111")
        .round("Round, Hold", "6 111");
}

#[test]
fn retaliate_is_stronger_in_the_round_after_an_ally_faints() {
    let mut s = teams([pip()], [rex().hp(1), mon("Tom").learning("Retaliate")]);
    s.round("Jab, Hold", "6 11")
        .round("Hold, Retaliate", "6 111111")
        .round("Hold, Retaliate", "6 1111");
}

#[test]
fn curse_is_aimed_at_its_user_unless_that_is_a_ghost() {
    let guarded = |user: Mon| {
        let mut s = duel(user.learning("Curse"), rex().learning("Protect"));
        s.round("Curse, Protect", "6  6");
        s
    };
    guarded(pip()).assert_says("Pip gets Str and DEF +1");
    guarded(pip().typed(Type::Ghost, None)).assert_says("It fails against Rex's shield");
}

#[test]
fn healing_wish_costs_nothing_with_nobody_to_come_in() {
    let mut s = using("Healing Wish");
    assert_eq!(s.round("Healing Wish, Hold", "6").hp("Pip"), 10);
}

#[test]
fn jaw_lock_frees_its_user_when_the_target_is_gone() {
    let mut s = teams([pip().learning("Jaw Lock")], [rex(), mon("Sub")]);
    s.round("Jaw Lock, Hold", "6 1111");
    assert_eq!(s.notes("Pip"), ["Trapped"]);
    assert!(s.set_hp("Rex", 0).notes("Pip").is_empty());
}

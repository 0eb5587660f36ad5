use super::*;

fn afflicted(status: Status, moves: &str) -> Scenario {
    let mut battle = duel(fast("Tackle, Ember, Gust"), slow(moves));
    battle.afflict("Slow", status);
    battle
}

/// Ash holds, and Gary tries Harden with this face on his check.
fn tries(battle: &mut Scenario, face: u32) -> bool {
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Harden", &[&[face]])
        .log()
        .contains("uses Harden")
}

#[test]
fn paralysis_needs_six_and_one_more_each_round_up_to_sixteen() {
    let mut failing = afflicted(Status::Paralysis, "Harden");
    let mut passing = afflicted(Status::Paralysis, "Harden");
    for needed in (6..=16).chain([16, 16]) {
        assert!(
            !tries(&mut failing, needed - 1) && tries(&mut passing, needed),
            "{needed}"
        );
    }
}

#[test]
fn paralysis_halves_speed_and_so_evasion() {
    let mut battle = duel(
        pokemon("Fast", "Eevee", 11, "Tackle"),
        pokemon("Slow", "Eevee", 6, "Thunder Wave, Tackle"),
    );
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Thunder Wave", &[&[10]]);
    battle
        .choose("Gary", "Tackle", &[&[1]])
        .assert_says("Evasion 1 for Speed 5");
    battle
        .choose("Ash", "Tackle", &[&[5]])
        .assert_says("acts on 6+");
}

#[test]
fn sleep_ends_on_sixteen_and_two_less_each_turn_down_to_six_and_the_sleeper_acts() {
    let needed = [16, 14, 12, 10, 8, 6, 6];
    for turn in 0..needed.len() {
        let mut battle = afflicted(Status::Sleep, "Harden");
        assert!(
            needed[..turn]
                .iter()
                .all(|face| !tries(&mut battle, face - 1))
        );
        assert!(tries(&mut battle, needed[turn]) && !battle.has("Slow", Status::Sleep));
    }
}

#[test]
fn a_new_sleep_starts_from_sixteen_again() {
    let mut battle = afflicted(Status::Sleep, "Harden, Rest");
    assert!(!tries(&mut battle, 1));
    battle
        .choose("Ash", "Tackle", &[&[10], &[1]])
        .choose("Gary", "Rest", &[&[14]]);
    assert!(!tries(&mut battle, 15));
}

#[test]
fn holding_rolls_to_wake_but_risks_nothing() {
    let mut battle = afflicted(Status::Sleep, "Harden");
    battle.afflict("Fast", Status::Confusion);
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Hold", &[&[16]]);
    assert!(!battle.has("Slow", Status::Sleep));
}

#[test]
fn no_status_stops_a_trainer() {
    let ash = with_bag(player("Ash", [fast("Tackle")]), &[("Awakening", 1)]);
    let mut battle = open(&Setup::new(
        vec![ash],
        vec![player("Gary", [slow("Tackle")])],
    ));
    battle.afflict("Fast", Status::Sleep);
    assert!(
        !battle
            .choose("Ash", "Awakening", &[])
            .has("Fast", Status::Sleep)
    );
}

#[test]
fn freeze_always_needs_sixteen() {
    let mut battle = afflicted(Status::Frozen, "Harden");
    assert_eq!(
        [15, 15, 15, 16].map(|face| tries(&mut battle, face)),
        [false, false, false, true]
    );
    assert!(!battle.has("Slow", Status::Frozen));
}

#[test]
fn fire_thaws_its_target_and_some_moves_their_user() {
    for (name, stays) in [("Ember", false), ("Tackle", true)] {
        let mut battle = afflicted(Status::Frozen, "Harden");
        assert_eq!(
            battle
                .choose("Ash", name, &[&[10], &[1]])
                .has("Slow", Status::Frozen),
            stays
        );
    }
    let mut battle = afflicted(Status::Frozen, "Flame Wheel");
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Flame Wheel", &[&[1]]);
    assert!(!battle.has("Slow", Status::Frozen));
}

#[test]
fn burn_and_poison_take_a_tenth_and_two_stages_of_one_defence() {
    let cases = [
        (Status::Burn, "Tackle", 4),
        (Status::Burn, "Gust", 5),
        (Status::Poison, "Tackle", 5),
        (Status::Poison, "Gust", 4),
    ];
    for (status, name, defense) in cases {
        let mut battle = afflicted(status, "Harden");
        assert_eq!(
            battle.choose("Ash", name, &[&[10], &[1]]).lost("Slow"),
            17 - defense
        );
        assert_eq!(
            battle.choose("Gary", "Hold", &[]).lost("Slow"),
            17 - defense + 10
        );
    }
}

#[test]
fn the_tenth_is_rounded_down_to_at_least_one() {
    for (hp_stat, loss) in [(1, 1), (6, 1), (7, 2)] {
        let mut battle = duel(
            fast("Toxic"),
            read(&format!(
                "Slow (Eevee)\nLevel: 1\nStats: {hp_stat}/1/1/1/1/1\n- Tackle"
            )),
        );
        battle
            .choose("Ash", "Toxic", &[&[10]])
            .choose("Gary", "Hold", &[]);
        assert_eq!(battle.lost("Slow"), loss);
    }
}

#[test]
fn confusion_costs_the_turn_and_a_fifth_of_the_level_up_to_ten_and_ends_from_sixteen() {
    for (face, acts, loss, stays) in [
        (10, false, 2, true),
        (11, true, 0, true),
        (15, true, 0, true),
        (16, true, 0, false),
    ] {
        let mut battle = afflicted(Status::Confusion, "Harden");
        assert_eq!(tries(&mut battle, face), acts);
        assert_eq!(
            (battle.lost("Slow"), battle.has("Slow", Status::Confusion)),
            (loss, stays)
        );
    }
}

#[test]
fn a_flinch_costs_the_next_turn_even_in_the_next_round() {
    let mut battle = duel(fast("Tackle"), slow("Bite"));
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Bite", &[&[15], &[1, 1]])
        .assert_says("Fast flinches");
    assert_eq!(waiting_for(&battle), ["Gary"]);
    assert_eq!(waiting_for(battle.choose("Gary", "Hold", &[])), ["Ash"]);
}

#[test]
fn the_view_says_what_the_next_check_needs() {
    let mut battle = afflicted(Status::Sleep, "Harden");
    tries(&mut battle, 1);
    assert_eq!(
        battle.battle.view().teams[1].active.as_ref().unwrap().notes,
        ["wakes on 14+"]
    );
}

use super::*;

/// Ash and May, in that order, and then a wild Rex.
fn friends(ash: Mon, may: Mon, foe: Mon) -> Scenario {
    let may = tallgrass_rules::battle::Entrant {
        name: "May".into(),
        ..ash_with([may], &["Poké Ball"])
    };
    start(
        &Setup::new(vec![ash_with([ash], &["Poké Ball"]), may], vec![wild(foe)]),
        "6 6 1  6 1",
    )
}

/// Ash, and then a wild Rex and Tom who do nothing.
fn pack(ash: Mon, rex: Mon) -> Scenario {
    let pack = vec![wild(rex.only([])), wild(mon("Tom").only([]))];
    start(&Setup::new(vec![trainer("Ash", [ash])], pack), "6 1 1  6 1")
}

fn sweep(target: Target) -> Move {
    Move {
        name: "Sweep".into(),
        target,
        ..jab()
    }
}

#[test]
fn a_move_with_one_target_is_offered_for_each_foe() {
    let s = pack(pip().knowing(sweep(Target::AllFoes)), rex());
    assert_eq!(
        s.labels("Ash"),
        ["Jab → Wild Rex", "Jab → Wild Tom", "Sweep", "Hold"]
    );
}

#[test]
fn a_move_with_several_targets_rolls_to_hit_once_and_damage_for_each() {
    let mut s = pack(pip().knowing(sweep(Target::AllFoes)), rex());
    s.round("Sweep", "6 66 61")
        .assert_says("Damage to Wild Tom");
    assert_eq!((s.hp("Rex"), s.hp("Tom")), (8, 9));
}

#[test]
fn an_ally_is_hit_by_a_move_on_all_others_and_cannot_react() {
    let mut s = friends(
        pip().knowing(sweep(Target::AllOthers)),
        mon("Kid"),
        rex().only([]),
    );
    s.round("Hold, Hold", "").press("Sweep, Hold", "6 66 61");
    assert_eq!((s.hp("Kid"), s.hp("Rex")), (8, 9));
}

#[test]
fn each_target_of_one_move_reacts_for_itself() {
    let mut s = friends(pip(), mon("Kid"), rex().only([sweep(Target::AllFoes)]));
    s.round("Hold, Hold", "1")
        .press("Hold, Hold, Evade, Take the hit", "6  6 1  66");
    assert_eq!((s.hp("Pip"), s.hp("Kid")), (10, 8));
}

#[test]
fn a_move_whose_target_is_gone_goes_to_another_foe() {
    let sides = (
        vec![trainer("Ash", [pip()]), trainer("May", [mon("Kid")])],
        vec![wild(rex().hp(1).only([])), wild(mon("Tom").only([]))],
    );
    let mut s = start(&Setup::new(sides.0, sides.1), "6 6 1 1  6 1  6 1");
    assert_eq!(
        s.round("Jab → Wild Rex, Jab → Wild Rex", "6 11  6 66")
            .hp("Tom"),
        8
    );
}

#[test]
fn a_wild_pokemon_rolls_for_its_target() {
    let mut s = friends(pip(), mon("Kid"), rex());
    s.round("Hold, Hold", "2  6 66")
        .assert_says("Target (1 Pip, 2 Kid) · 1d2 → 2 · Kid");
    assert_eq!(s.hp("Kid"), 8);
}

#[test]
fn competing_throws_go_in_turn_order() {
    let mut s = friends(pip(), mon("Kid"), rex().only([]));
    s.press(
        "Hold, Hold, Throw Poké Ball, Throw Poké Ball",
        "1111 66  6661",
    );
    assert_eq!(s.pokemon("Rex").gone, Some(Gone::Caught(s.trainer("May"))));
}

#[test]
fn a_knocked_out_pokemon_that_one_friend_leaves_is_offered_to_the_next() {
    let mut s = friends(pip(), mon("Kid"), rex().hp(1).only([]));
    assert_eq!(
        s.press("Jab, Hold, Leave it", "6 11").waits_for(),
        (1, "May", Step::Claim)
    );
}

#[test]
fn the_battle_goes_on_for_a_friend_who_stays() {
    let mut s = friends(pip(), mon("Kid"), rex().only([]));
    assert_eq!(
        s.press("Hold, Hold, Run, Pass", "666 1").waits_for(),
        (2, "May", Step::Act)
    );
}

#[test]
fn a_friend_who_joins_rolls_into_the_turn_order_and_declares_at_once() {
    let mut s = encounter([pip()], rex());
    s.command(
        &Command::Join {
            side: Side::First,
            entrant: trainer("May", [mon("Kid")]),
        },
        "6  2 2  1 5",
    );
    s.assert_says("Turn order: Kid, Pip, Wild Rex.");
    assert_eq!(s.waits_for(), (1, "May", Step::Act));
}

#[test]
fn a_friend_who_joins_while_moves_resolve_waits_for_the_next_round() {
    let mut s = encounter([pip()], rex());
    s.round("Hold", "1").press("Hold", "6");
    s.command(
        &Command::Join {
            side: Side::First,
            entrant: trainer("May", [mon("Kid")]),
        },
        "1  6 1",
    );
    assert_eq!(
        s.round("", "11").press("Hold", "1").waits_for(),
        (3, "May", Step::Act)
    );
}

#[test]
fn a_rival_sends_out_in_order_never_flees_and_rolls_its_own_pools() {
    let team = [rex().hp(1), mon("Tom").with(Athletic, 2), mon("Zed")].map(Mon::sheet);
    let mut s = begin(
        trainer("Ash", [pip().ranked(Rank::Ace)]),
        kit::rival("Gary", team),
        "6 1",
    );
    s.round("Jab", "6 11").assert_says("Gary sends out Tom");
    assert_eq!(
        s.afflict("Tom", Burn).round("Hold", "1 111").list("Tom"),
        "1 Jab"
    );
}

#[test]
fn helping_hand_needs_an_ally_and_adds_two_dice() {
    assert_eq!(
        duel(pip().learning("Helping Hand"), rex()).labels("Ash"),
        ["Jab", "Hold"]
    );
    let mut s = friends(pip(), mon("Kid").learning("Helping Hand"), rex().only([]));
    s.round("Jab, Helping Hand", "6  6 1111")
        .assert_says("Helping Hand 2 = 4d6");
}

#[test]
fn follow_me_draws_a_move_aimed_at_an_ally() {
    let mut s = friends(pip(), mon("Kid").learning("Follow Me"), rex());
    s.round("Hold, Follow Me", "1  6  6 66");
    assert_eq!((s.hp("Pip"), s.hp("Kid")), (10, 8));
}

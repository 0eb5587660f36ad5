use tallgrass_rules::battle::{MAX_ROUNDS, Outcome};

use super::*;

#[test]
fn the_faster_goes_first_and_priority_plays_no_part() {
    let mut battle = duel(slow("Quick Attack"), fast("Tackle"));
    for _ in 0..2 {
        assert_eq!(waiting_for(&battle), ["Gary"]);
        assert_eq!(waiting_for(battle.choose("Gary", "Hold", &[])), ["Ash"]);
        battle.choose("Ash", "Quick Attack", &[&[1]]);
    }
    assert_eq!(
        battle.battle.view().notes,
        ["Speed order: Fast (4), Slow (2)"]
    );
}

#[test]
fn a_change_of_speed_reorders_the_next_round() {
    let mut battle = duel(fast("Tackle"), pokemon("Slow", "Eevee", 3, "Agility"));
    battle.set_stage("Slow", "speed", 1);
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Agility", &[]);
    assert_eq!(waiting_for(&battle), ["Gary"]);
}

#[test]
fn trick_room_reverses_it() {
    let mut battle = duel(fast("Trick Room"), slow("Tackle"));
    battle
        .choose("Ash", "Trick Room", &[])
        .choose("Gary", "Hold", &[]);
    assert_eq!(waiting_for(&battle), ["Gary"]);
}

#[test]
fn a_tie_is_one_d6_for_each_pairing() {
    let even = |name| pokemon(name, "Eevee", 4, "Tackle");
    let mut battle = open(&ash_and_gary([even("One"), even("Two")], [even("Foe")]));
    battle
        .choose("Ash", "Send out One", &[&[4]])
        .assert_says("Speed tie (1–3 One, 4–6 Foe) · 1d6 → 4 · Foe goes first");
    battle
        .choose("Gary", "Hold", &[])
        .choose("Ash", "Hold", &[]);
    battle
        .choose("Gary", "Hold", &[])
        .choose("Ash", "Swap to Two", &[&[3]]);
    battle
        .choose("Ash", "Swap to One", &[])
        .choose("Gary", "Hold", &[]);
    assert_eq!(waiting_for(&battle), ["Gary"]);
}

#[test]
fn a_tie_of_three_gives_each_the_same_share_of_the_die() {
    let even = |name| player(name, [pokemon(name, "Eevee", 4, "Tackle")]);
    let mut battle = Scenario::start(
        rules(),
        &Setup::new(vec![even("Ash"), even("May")], vec![even("Gary")]),
        OPENING,
    );
    battle
        .choose("Ash", "Send out second", &[&[3]])
        .assert_says("1–2 Ash, 3–4 May, 5–6 Gary");
    battle
        .choose("May", "Hold", &[&[6]])
        .choose("Gary", "Hold", &[])
        .choose("Ash", "Hold", &[]);
    battle
        .choose("May", "Hold", &[])
        .choose("Gary", "Hold", &[]);
    assert_eq!(
        battle.battle.view().notes,
        ["Speed order: May (4), Gary (4), Ash (4)"]
    );
}

#[test]
fn a_move_of_two_turns_goes_on_unasked() {
    let mut battle = duel(fast("Dig"), slow("Tackle"));
    battle
        .choose("Ash", "Dig", &[])
        .choose("Gary", "Tackle", &[&[10], &[1; 3]])
        .assert_says("Fast is underground, out of reach");
    assert_eq!(
        (battle.lost("Slow"), waiting_for(&battle)),
        (3 + 12 + 10 - 5, vec!["Gary"])
    );
}

#[test]
fn a_battle_in_which_everyone_holds_is_a_draw() {
    let mut battle = duel(fast("Tackle"), slow("Tackle"));
    for _ in 0..MAX_ROUNDS {
        battle
            .choose("Ash", "Hold", &[])
            .choose("Gary", "Hold", &[]);
    }
    assert_eq!(battle.battle.outcome(), Some(Outcome::Draw));
}

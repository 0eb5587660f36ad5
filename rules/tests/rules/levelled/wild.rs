use tallgrass_rules::battle::{Command, Correction, Gone, Setup};

use crate::guild::{Bout, hunt, team};
use crate::kit::{player, wild};

fn list(s: &Bout) -> String {
    s.notes()
        .rsplit_once("list: ")
        .map(|(_, list)| list.to_owned())
        .unwrap_or_default()
}

#[test]
fn a_list_holds_automated_moves_only() {
    assert_eq!(
        list(&hunt(
            "Rattata; Tackle",
            "Eevee; Bide; Spite; Tackle; Growl"
        )),
        "1 Tackle, 2 Growl"
    );
}

#[test]
fn a_support_move_leaves_when_it_could_change_nothing_and_returns_at_the_bottom() {
    let mut s = hunt("Rattata; Tackle", "Ekans; Glare; Tackle; Leer");
    assert_eq!(
        list(s.pick("Ash", "Hold", &[3])),
        "1 Glare, 2 Tackle, 3 Leer"
    );
    assert_eq!(list(s.pick("Ash", "Hold", &[1])), "1 Tackle, 2 Leer");
    assert_eq!(
        list(s.pick("Ash", "Paralyze Heal", &[1])),
        "1 Tackle, 2 Leer, 3 Glare"
    );
}

#[test]
fn a_miss_leaves_a_support_move_on_the_list() {
    let mut s = hunt("Rattata; Tackle", "Ekans; Glare; Tackle");
    assert_eq!(
        list(
            s.stage("Rattata", "evasion", 1)
                .pick("Ash", "Hold", &[1, 1])
        ),
        "1 Glare, 2 Tackle"
    );
}

#[test]
fn a_move_that_meets_immunity_leaves_until_the_opponent_changes() {
    let mut s = hunt("Gastly; Lick | Oddish; Tackle", "Rattata; Tackle; Pursuit");
    assert_eq!(list(s.pick("Ash", "Hold", &[1])), "1 Pursuit");
    assert_eq!(
        list(s.pick("Ash", "Swap to Oddish", &[])),
        "1 Pursuit, 2 Tackle"
    );
}

#[test]
fn with_an_empty_list_it_holds() {
    let mut s = hunt("Gastly; Lick", "Rattata; Tackle");
    s.pick("Ash", "Hold", &[])
        .pick("Ash", "Hold", &[])
        .assert_says("Wild Rattata holds.");
}

#[test]
fn protect_is_off_the_list_for_the_turn_in_which_it_would_fail() {
    let mut s = hunt("Rattata; Tackle", "Eevee; Protect; Tackle");
    assert_eq!(list(s.pick("Ash", "Hold", &[1])), "1 Tackle");
    assert_eq!(list(s.pick("Ash", "Hold", &[])), "1 Tackle, 2 Protect");
}

#[test]
fn staff_can_choose_in_place_of_the_roll() {
    let mut s = hunt("Rattata; Tackle", "Eevee; Tackle; Swift");
    let order = Correction::Order {
        pokemon: s.battle.find_pokemon("Eevee").unwrap(),
        slot: 1,
    };
    assert_eq!(
        s.apply(&Command::Correct(order), &[])
            .pick("Ash", "Hold", &[])
            .lost("Rattata"),
        60
    );
}

#[test]
fn roar_scares_a_wild_pokemon_off_and_dragon_tail_does_not() {
    let mut s = hunt("Growlithe; Roar; Dragon Tail", "Eevee; Tackle");
    assert_eq!(
        s.pick("Ash", "Dragon Tail", &[]).pokemon("Eevee").gone,
        None
    );
    assert_eq!(
        s.pick("Ash", "Roar", &[]).pokemon("Eevee").gone,
        Some(Gone::Fled)
    );
}

#[test]
fn a_move_with_several_targets_stays_while_it_can_affect_one() {
    let ash_and_misty = [("Ash", "Gastly; Tackle"), ("Misty", "Rattata; Tackle")]
        .map(|(name, sheet)| player(name, team(sheet, 19)));
    let eevee = team("Eevee; Swift", 18).into_iter().map(wild).collect();
    let mut s = Bout::start(&Setup::new(ash_and_misty.into(), eevee));
    s.pick("Ash", "Hold", &[]).pick("Misty", "Hold", &[]);
    assert_eq!((s.lost("Rattata"), list(&s)), (60, "1 Swift".to_owned()));
}

use tallgrass_rules::battle::{Command, Outcome, Setup, Side};

use super::{Bout, HP, duel, equipped, hunt, setup, team};
use crate::kit::{player, rival};

#[test]
fn the_rulebooks_rattata_outspeeds_pansear_after_agility() {
    let mut s = duel(
        "Rattata; Level: 12; Agility; Tackle",
        "Pansear; Level: 15; Scratch",
    );
    assert_eq!(s.round("Agility", "Scratch", &[]).first_mover(), "Pansear");
    assert_eq!(s.round("Tackle", "Scratch", &[]).first_mover(), "Rattata");
}

#[test]
fn agility_is_worth_ten_levels_and_no_more() {
    let mut s = duel(
        "Rattata; Level: 12; Agility; Tackle",
        "Pansear; Level: 23; Scratch",
    );
    s.round("Agility", "Hold", &[]);
    assert_eq!(s.round("Tackle", "Scratch", &[]).first_mover(), "Pansear");
}

#[test]
fn a_tie_is_rolled_once_and_stands_until_a_speed_changes() {
    let mut s = duel(
        "Rattata; Level: 18; Tackle; Agility | Pidgey; Tackle",
        "Eevee; Tackle; Agility",
    );
    assert_eq!(s.round("Tackle", "Tackle", &[3]).first_mover(), "Eevee");
    s.round("Swap to Pidgey", "Hold", &[])
        .round("Swap to Rattata", "Hold", &[]);
    assert_eq!(s.round("Agility", "Agility", &[]).first_mover(), "Eevee");
    assert_eq!(s.round("Tackle", "Tackle", &[4]).first_mover(), "Rattata");
}

#[test]
fn priority_beats_speed_and_trick_room_reverses_it() {
    let mut s = duel("Abra; Tackle; Trick Room", "Eevee; Quick Attack; Tackle");
    assert_eq!(
        s.round("Tackle", "Quick Attack", &[]).first_mover(),
        "Eevee"
    );
    s.round("Trick Room", "Hold", &[]);
    assert_eq!(s.round("Tackle", "Tackle", &[]).first_mover(), "Eevee");
}

#[test]
fn a_switch_comes_before_any_move() {
    let mut s = duel("Dratini; Extreme Speed", "Eevee; Tackle | Pidgey; Tackle");
    s.round("Extreme Speed", "Swap to Pidgey", &[]);
    assert_eq!([s.lost("Eevee"), s.lost("Pidgey")], [0, 80]);
}

#[test]
fn an_item_comes_before_any_move() {
    let mut s = hunt("Rattata; Tackle", "Dratini; Level: 19; Extreme Speed");
    s.set_hp("Rattata", 70).pick("Ash", "Potion", &[]);
    assert_eq!(s.pokemon("Rattata").hp, 70 + 20 - 80);
}

#[test]
fn pursuit_catches_a_switch_at_double_power() {
    let mut s = duel("Eevee; Tackle | Pidgey; Tackle", "Rattata; Pursuit");
    s.round("Swap to Pidgey", "Pursuit", &[]);
    assert_eq!([s.lost("Eevee"), s.lost("Pidgey")], [80, 0]);
    assert_eq!(s.round("Tackle", "Pursuit", &[]).first_mover(), "Pidgey");
    assert_eq!(s.lost("Pidgey"), 40);
}

#[test]
fn a_fainted_pokemon_loses_its_move_and_is_replaced_for_free() {
    let mut s = duel(
        "Rattata; Tackle",
        "Eevee; HP: 40; Tackle | Pidgey; Tackle | Oddish; Tackle",
    );
    assert_eq!(s.round("Tackle", "Tackle", &[]).lost("Rattata"), 0);
    assert_eq!(s.labels("Gary"), ["Send out Pidgey", "Send out Oddish"]);
    assert!(s.labels("Ash").is_empty());
    s.pick("Gary", "Send out Oddish", &[]);
    assert_eq!(s.round("Hold", "Tackle", &[]).lost("Rattata"), 40);
}

#[test]
fn fainting_together_is_a_draw() {
    let mut s = duel("Voltorb; Explosion", "Eevee; HP: 250; Tackle");
    assert_eq!(
        s.round("Explosion", "Tackle", &[]).battle.outcome(),
        Some(Outcome::Draw)
    );
}

#[test]
fn two_hundred_rounds_are_a_draw() {
    let mut s = duel("Rattata; Tackle", "Eevee; Tackle");
    assert_eq!(s.idle(199).battle.outcome(), None);
    assert_eq!(s.idle(1).battle.outcome(), Some(Outcome::Draw));
}

#[test]
fn a_battle_of_bots_plays_itself() {
    let sides = [
        ("Joey", "Rattata; HP: 50; Tackle"),
        (
            "Ben",
            "Eevee; HP: 40; Tackle | Pidgey; HP: 80; Level: 5; Tackle",
        ),
    ];
    let [first, second] = sides.map(|(name, sheets)| {
        vec![rival(
            name,
            team(sheets, if name == "Joey" { 19 } else { 18 }),
        )]
    });
    let s = Bout::start(&Setup::new(first, second));
    assert_eq!(
        (s.battle.outcome(), s.battle.roster().round),
        (Some(Outcome::Won(Side::First)), 3)
    );
}

#[test]
fn a_friend_joins_a_round_that_is_waiting_and_a_pack_offers_targets() {
    let mut s = hunt(
        "Rattata; Tackle",
        "Eevee; Level: 5; Tackle | Pidgey; Level: 4; Splash",
    );
    let entrant = player("May", team("Oddish; Razor Leaf", 10));
    s.apply(
        &Command::Join {
            side: Side::First,
            entrant,
        },
        &[],
    );
    s.pick("Ash", "Tackle → Wild Pidgey", &[]);
    // Eevee rolls for its target, and Razor Leaf for a critical hit on each foe.
    s.pick("May", "Razor Leaf", &[2, 1, 1]);
    assert_eq!(
        ["Eevee", "Pidgey", "Rattata", "Oddish"].map(|name| s.lost(name)),
        [55, 40 + 27, 0, 40]
    );
}

#[test]
fn competing_throws_go_in_turn_order() {
    let friends = vec![
        equipped("Ash", "Rattata; Level: 5; Tackle"),
        equipped("May", "Oddish; Tackle"),
    ];
    let wild = team("Eevee; Tackle", 5)
        .into_iter()
        .map(crate::kit::wild)
        .collect();
    let mut s = Bout::start(&Setup::new(friends, wild));
    s.pick("Ash", "Throw Master Ball", &[])
        .pick("May", "Throw Master Ball", &[1]);
    s.assert_says("May caught Wild Eevee");
    assert_eq!(s.battle.roster()[s.trainer("Ash")].balls().count(), 4);
}

#[test]
fn a_choice_lapses_when_staff_knock_its_pokemon_out() {
    let mut s = Bout::start(&setup("Rattata; Tackle | Pidgey; Gust", "Eevee; Tackle"));
    s.pick("Ash", "Tackle", &[]).set_hp("Rattata", 0);
    assert!(s.offers("Ash", "Gust"));
    assert_eq!(s.round("Hold", "Hold", &[]).pokemon("Eevee").hp, HP);
}

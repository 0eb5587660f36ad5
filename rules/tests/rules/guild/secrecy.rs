use tallgrass_rules::battle::{Setup, Side};
use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds};

use super::{Bout, duel, equipped, hunt, team};
use crate::kit::player;

#[test]
fn whatever_is_chosen_nothing_that_others_can_see_changes() {
    let ash = equipped("Ash", "Absol @ Absolite; Protect; Tackle | Pidgey; Tackle");
    let setup = Setup::new(
        vec![ash],
        vec![player("Gary", team("Eevee; Sucker Punch", 18))],
    );
    for label in [
        "Protect",
        "Tackle",
        "Tackle (Mega Evolve)",
        "Swap to Pidgey",
        "Potion",
        "Hold",
    ] {
        let mut s = Bout::start(&setup);
        s.set_hp("Absol", 100);
        let (ash, gary, eevee) = (
            s.trainer("Ash"),
            s.trainer("Gary"),
            s.battle.find_pokemon("Eevee").unwrap(),
        );
        let public = |s: &Bout| {
            let odds = Odds::of(&s.battle, eevee, "Sucker Punch", ATTACKER).unwrap();
            (
                s.battle.view(),
                s.battle.roster().clone(),
                s.battle.request(gary),
                odds,
            )
        };
        let before = public(&s);
        assert_eq!(s.pick("Ash", label, &[]).log(), "Ash has chosen.");
        assert_eq!(public(&s), before, "{label}");
        assert!(s.battle.has_secret(ash) && !s.battle.has_secret(gary));
        assert!(!s.pick("Gary", "Hold", &[]).battle.has_secret(ash));
    }
}

#[test]
fn a_choice_stays_secret_while_the_round_waits_for_a_replacement() {
    let mut s = duel(
        "Zubat; U-turn | Oddish; Tackle | Pidgey; Tackle",
        "Eevee; Swift",
    );
    s.round("U-turn", "Swift", &[]);
    assert!(s.battle.has_secret(s.trainer("Gary")) && !(s.log() + &s.notes()).contains("Swift"));
}

#[test]
fn replacements_come_in_together() {
    let mut s = duel(
        "Voltorb; Explosion | Oddish; Tackle | Pidgey; Tackle",
        "Eevee; HP: 1; Tackle | Abra; Tackle | Onix; Tackle",
    );
    let before = s.round("Explosion", "Hold", &[]).battle.view();
    assert_eq!(
        s.pick("Ash", "Send out Oddish", &[]).log(),
        "Ash has chosen."
    );
    assert!(s.battle.view() == before && s.battle.has_secret(s.trainer("Ash")));
    assert_eq!(
        s.pick("Gary", "Send out Onix", &[]).log(),
        "Ash sends out Oddish\nGary sends out Onix"
    );
}

#[test]
fn the_wild_pick_is_rolled_only_when_the_round_resolves() {
    let mut s = hunt("Rattata; Tackle", "Eevee; Tackle; Swift");
    assert_eq!(s.pick("Ash", "Tackle", &[2]).lost("Rattata"), 60);
}

#[test]
fn a_duel_says_only_whose_team_has_something_that_is_not_automated() {
    let s = duel(
        "Pikachu; Tackle",
        "Eevee @ Utility Umbrella; Tackle | Gyarados; Ability: Illusion; Tackle",
    );
    s.assert_says("Needs a ruling: Gary's team: an ability or item is not automated.");
    assert_eq!(s.log().matches("Needs a ruling").count(), 1);
}

#[test]
fn a_held_item_is_shown_once_it_has_acted_and_always_outside_a_duel() {
    let mut s = duel("Rattata @ Flame Orb; Tackle", "Eevee @ Shed Shell; Tackle");
    assert_eq!(s.notes(), "");
    assert_eq!(s.idle(1).notes(), "holds Flame Orb");
    let s = hunt("Rattata @ Flame Orb; Tackle", "Eevee; Tackle");
    assert!(s.notes().contains("holds Flame Orb"));
}

#[test]
fn the_odds_that_a_foe_gets_count_an_ability_only_once_it_has_acted() {
    let hit = |s: &Bout, side| {
        let known = s.battle.as_known_to(Some(side));
        Odds::of(&known, ATTACKER, "Mud Shot", DEFENDER)
            .unwrap()
            .hit
    };
    let mut s = duel("Diglett; Mud Shot", "Koffing; Ability: Levitate; Tackle");
    assert_eq!([hit(&s, Side::First), hit(&s, Side::Second)], [1.0, 0.0]);
    s.round("Mud Shot", "Hold", &[]).assert_says("Levitate");
    assert_eq!(hit(&s, Side::First), 0.0);
}

#[test]
fn the_roll_for_a_forced_switch_names_only_who_comes_in() {
    let mut s = duel(
        "Growlithe; Roar",
        "Eevee; Tackle | Abra; Tackle | Onix; Tackle",
    );
    s.round("Roar", "Hold", &[2])
        .assert_says("Forced out for (Gary's Pokémon 2, Onix)");
}

#[test]
fn no_number_in_a_name_tells_of_a_namesake_on_the_other_bench() {
    let mut s = duel("Abra; Tackle | Eevee; Tackle", "Eevee; Tackle");
    s.assert_says("Gary sends out Eevee");
    assert!(!s.log().contains("Eevee 2"));
    s.round("Swap to Eevee 2", "Hold", &[])
        .assert_says("Ash swaps Abra for Eevee 2");
}

use tallgrass_rules::battle::Setup;
use tallgrass_rules::odds::{ATTACKER, Odds};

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

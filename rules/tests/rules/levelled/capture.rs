use tallgrass_rules::battle::{Gone, Intent, Outcome, Verb};
use tallgrass_rules::items::{Ball, Condition};
use tallgrass_rules::status::Status;

use crate::guild::{Bout, HP, duel, hunt};

fn percent(s: &Bout, target: &str, catch_score: u8) -> f64 {
    let ball = Ball {
        catch_score,
        ..Ball::default()
    };
    (s.battle
        .catch_chance(ball, s.battle.find_pokemon(target).unwrap())
        * 100.0)
        .round()
}

#[test]
fn the_catch_chance_adds_its_parts() {
    // Level 11 makes the base 25, and Pidgey has two evolutions ahead.
    let mut s = hunt("Rattata; Tackle", "Pidgey; Level: 11; Tackle");
    assert_eq!(
        [0, 10, 20].map(|ball| percent(&s, "Pidgey", ball)),
        [45.0, 55.0, 65.0]
    );
    for (hp, bonus) in [
        (HP / 2 + 1, 0.0),
        (HP / 2, 20.0),
        (HP / 4 + 1, 20.0),
        (HP / 4, 35.0),
        (2, 35.0),
        (1, 50.0),
    ] {
        assert_eq!(percent(s.set_hp("Pidgey", hp), "Pidgey", 0), 45.0 + bonus);
    }
    assert_eq!(percent(&s, "Pidgey", 20), 95.0);
    s.set_hp("Pidgey", HP);
    for (status, bonus) in [
        (Status::Burn, 10.0),
        (Status::Sleep, 20.0),
        (Status::Frozen, 20.0),
    ] {
        assert_eq!(
            percent(s.give("Pidgey", status, &[]), "Pidgey", 0),
            45.0 + bonus
        );
    }
    let s = hunt("Rattata; Tackle", "Mewtwo; Level: 10; Tackle");
    assert_eq!([0, 20].map(|ball| percent(&s, "Mewtwo", ball)), [1.0, 15.0]);
}

#[test]
fn a_throw_takes_the_turn_and_the_ball() {
    let mut s = hunt("Rattata; Tackle", "Pidgey; Level: 11; Tackle");
    s.pick("Ash", "Throw Poké Ball", &[46])
        .assert_says("needs 45 or less (base 25 + species 20)");
    assert!(s.lost("Rattata") == 40 && !s.offers("Ash", "Throw Poké Ball"));
    s.pick("Ash", "Throw Great Ball", &[55]);
    assert_eq!(
        s.pokemon("Pidgey").gone,
        Some(Gone::Caught(s.trainer("Ash")))
    );
}

#[test]
fn a_master_ball_needs_no_roll_and_a_fainted_pokemon_cannot_be_caught() {
    let mut s = hunt(
        "Rattata; Tackle",
        "Eevee; HP: 1; Tackle | Mewtwo; Level: 5; Tackle",
    );
    s.pick("Ash", "Tackle → Wild Eevee", &[]);
    assert_eq!(percent(&s, "Eevee", 0), 0.0);
    s.pick("Ash", "Throw Master Ball", &[])
        .assert_says("Ash caught Wild Mewtwo");
}

#[test]
fn running_takes_an_eleven_unless_faster() {
    let mut s = hunt("Rattata; Level: 18; Tackle", "Pidgey; Tackle");
    assert_eq!(s.pick("Ash", "Run", &[10]).lost("Rattata"), 40);
    assert_eq!(
        s.pick("Ash", "Run", &[11]).battle.outcome(),
        Some(Outcome::Escaped)
    );
    let mut s = hunt("Rattata; Tackle", "Pidgey; Tackle");
    assert_eq!(
        s.pick("Ash", "Run", &[]).battle.outcome(),
        Some(Outcome::Escaped)
    );
}

#[test]
fn a_refusal_says_why() {
    let mut s = duel("Rattata; Growl; Tackle", "Eevee; Taunt");
    s.round("Hold", "Taunt", &[]);
    let growl = Intent {
        name: Some("growl".into()),
        ..Intent::bare(Verb::Move)
    };
    let cases = [
        (Intent::bare(Verb::Run), "no running from a trainer"),
        (Intent::bare(Verb::Catch), "Only wild Pokémon"),
        (Intent::bare(Verb::Swap), "no other Pokémon"),
        (growl, "Rattata cannot use Growl: Taunt prevents it."),
    ];
    for (intent, words) in cases {
        let refusal = s
            .battle
            .resolve(s.trainer("Ash"), &intent)
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn medicine_restores_the_games_amounts() {
    for (item, restored) in [
        ("Potion", 20),
        ("Super Potion", 60),
        ("Hyper Potion", 120),
        ("Max Potion", HP - 1),
    ] {
        let mut s = hunt("Rattata; Tackle", "Magikarp; Splash");
        assert_eq!(
            s.set_hp("Rattata", 1)
                .pick("Ash", item, &[])
                .pokemon("Rattata")
                .hp,
            1 + restored
        );
    }
    let mut s = hunt("Rattata; Tackle | Pidgey; Tackle", "Magikarp; Splash");
    assert_eq!(
        s.set_hp("Pidgey", 0)
            .pick("Ash", "Revive", &[])
            .pokemon("Pidgey")
            .hp,
        HP / 2
    );
}

#[test]
fn lost_hp_and_a_major_status_outlast_the_battle() {
    let mut s = hunt("Rattata; Tackle", "Pidgey; Tackle");
    s.set_hp("Rattata", HP - 7)
        .give("Rattata", Status::Paralysis, &[])
        .give("Rattata", Status::Confusion, &[4]);
    s.pick("Ash", "Run", &[]);
    let lasting = s
        .battle
        .lasting_condition(s.battle.find_pokemon("Rattata").unwrap());
    assert_eq!(
        lasting,
        Condition {
            damage: 7,
            statuses: Status::Paralysis.into(),
            recovery: 0
        }
    );
}

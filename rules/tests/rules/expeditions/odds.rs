use super::*;

use tallgrass_rules::odds::{ATTACKER, DEFENDER, Odds, face_off};
use tallgrass_rules::ruleset::HouseRules;
use tallgrass_rules::simulation::Simulation;

/// The chance of exactly that many successes.
fn exactly(successes: u32, dice: u32) -> f64 {
    let ways: f64 = (0..successes)
        .map(|taken| f64::from(dice - taken) / f64::from(taken + 1))
        .product();
    ways / 2f64.powf(dice.into())
}

fn at_least(successes: u32, dice: u32) -> f64 {
    (successes..=dice).map(|count| exactly(count, dice)).sum()
}

fn odds(attacker: Mon, name: &str, defender: Mon) -> Odds {
    let battle = face_off(
        rules(),
        &HouseRules::default(),
        [attacker.sheet(), defender.sheet()],
        [],
    )
    .unwrap();
    Odds::of(&battle, ATTACKER, name, DEFENDER).unwrap()
}

#[track_caller]
fn assert_close(sampled: f64, exact: f64) {
    assert!((sampled - exact).abs() < 0.005, "{sampled} is not {exact}");
}

#[test]
fn thunder_shock_on_a_flier_has_the_binomial_odds() {
    let pikachu = pip()
        .typed(Type::Electric, None)
        .with(Dexterity, 3)
        .with(Channel, 2)
        .with(Special, 3);
    let odds = odds(
        pikachu.only([from_dex("Thunder Shock")]),
        "Thunder Shock",
        rex().hp(4).typed(Type::Flying, None).defenses(0, 1),
    );
    // Five dice to hit; six for damage, or eight on a critical. n successes do n, but 0 does 1 and 1 does 2.
    let (hit, critical) = (at_least(1, 5), at_least(4, 5));
    let over_both =
        |chance: &dyn Fn(u32) -> f64| (hit - critical) * chance(6) + critical * chance(8);
    assert_close(odds.hit, hit);
    assert_close(odds.knockout, over_both(&|dice| at_least(4, dice)));
    assert_close(odds.damage[&0], 1.0 - hit);
    assert_close(odds.damage[&1], over_both(&|dice| exactly(0, dice)));
    assert_close(
        odds.damage[&2],
        over_both(&|dice| exactly(1, dice) + exactly(2, dice)),
    );
    assert_close(odds.damage[&6], over_both(&|dice| exactly(6, dice)));
}

#[test]
fn a_charged_double_hit_adds_up_its_uses() {
    let mut twice = strike(Action::Hits { min: 2, max: 2 });
    twice.effects.push(Action::Charge(None).into());
    let odds = odds(pip().knowing(twice), "Strike", rex());
    // Each use hits half the time, and then does 2 a quarter of the time, or else 1.
    assert_close(odds.hit, 0.75);
    assert_close(odds.damage[&4], 1.0 / 64.0);
    assert_close(odds.mean_damage(), 1.25);
}

#[test]
fn a_throws_chance_is_exact() {
    let mut s = encounter([pip()], rex().only([]).ranked(Rank::Beginner));
    let chance = |s: &Scenario| {
        s.battle.request(s.trainer("Ash")).unwrap().offers[0]
            .chance
            .unwrap()
    };
    assert_eq!(chance(s.press("Hold", "")), at_least(4, 4));
    assert_eq!(
        chance(s.set_hp("Rex", 1).afflict("Rex", Confusion)),
        at_least(1, 4)
    );
    assert_eq!(chance(s.afflict("Rex", Paralysis)), 1.0);
    assert_eq!(chance(s.set_hp("Rex", 0)), at_least(4, 4));
}

#[test]
fn a_simulated_sudden_death_has_the_closed_form_length() {
    let setup = Setup::new(vec![trainer("Ash", [pip().hp(1)])], vec![wild(rex().hp(1))]);
    let tally = Simulation::new(rules(), &setup, 1).unwrap().run(0..200_000);
    // A round ends the battle unless both miss, which is one time in four.
    assert_close(tally.mean_rounds(), 4.0 / 3.0);
    assert_close(tally.share(tally.wins[0]), 0.5);
}

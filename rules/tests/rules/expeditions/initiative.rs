use super::*;

#[test]
fn dexterity_and_alert_are_rolled_and_the_most_successes_go_first() {
    let s = begin(
        trainer("Ash", [pip().with(Dexterity, 3).with(Alert, 2)]),
        trainer("Gary", [rex().with(Dexterity, 2)]),
        "63321 44",
    );
    s.assert_says("Pip · Initiative · Dex 3 + Alert 2 = 5d6 → 6 3 3 2 1 · 1 success");
    assert_eq!(s.waits_for(), (1, "Gary", Step::Act));
}

#[test]
fn a_tie_is_rolled_again_until_one_die_is_higher() {
    let s = begin(
        trainer("Ash", [pip()]),
        trainer("Gary", [rex()]),
        "4 6  3 3  1 2",
    );
    s.assert_says("Turn order: Rex, Pip.");
}

#[test]
fn only_those_who_tie_again_roll_again() {
    let setup = Setup::new(
        vec![trainer("Ash", [pip()])],
        vec![wild(rex()), wild(mon("Tom"))],
    );
    start(&setup, "1 1 1  2 5 2  6 1").assert_says("Turn order: Wild Rex, Pip, Wild Tom.");
}

#[test]
fn a_pokemon_that_comes_in_takes_over_the_place_and_rolls_nothing() {
    let mut s = teams([pip().hp(1), mon("Sub")], [rex().with(Dexterity, 2)]);
    s.round("Hold, Jab", "61 61");
    assert_eq!(s.battle.view().notes, ["Turn order: Sub, Rex"]);
}

#[test]
fn the_rulebooks_priority_examples() {
    let ordered = [(0, 0, "Pip"), (0, 1, "Rex"), (-1, 0, "Rex"), (2, 2, "Pip")];
    for (pips, rexs, first) in ordered {
        let with = |priority| [Move { priority, ..jab() }];
        let mut s = duel(pip().only(with(pips)), rex().only(with(rexs)));
        s.round("Jab, Jab", "1 1")
            .assert_in_order(&format!("{first} uses"), " uses");
    }
}

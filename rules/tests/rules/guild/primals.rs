//! The Megas that take no stone or no turn. A stat gains a stage per full 10% by which its base is higher.

use super::{duel, duel_with};

const FOE: &str = "Eevee; Moves: Tackle, Ice Beam";

#[test]
fn a_mega_that_is_written_as_the_species_fights_as_one() {
    let mut bout = duel(
        "Zard (Charizard-Mega-X) @ Charizardite X; Ability: Tough Claws; Moves: Tackle",
        FOE,
    );
    // Attack is 130 against 84, so +5, and Tough Claws is 1.3.
    assert_eq!(
        bout.round("Tackle", "Hold", &[]).lost("Eevee"),
        78,
        "{}",
        bout.log()
    );
}

#[test]
fn groudon_reverts_as_it_comes_in_and_leaves_its_trainer_a_mega() {
    let mut bout = duel(
        "Groudon @ Red Orb; Moves: Tackle | Charizard @ Charizardite Y; Moves: Tackle",
        FOE,
    );
    bout.assert_says("reverts into Groudon-Primal")
        .assert_says("Desolate Land");
    // Attack is 180 against 150, so +2.
    assert_eq!(bout.round("Tackle", "Hold", &[]).lost("Eevee"), 48);
    bout.round("Swap", "Hold", &[]);
    assert!(
        bout.labels("Ash")
            .iter()
            .any(|label| label.contains("Mega")),
        "{:?}",
        bout.labels("Ash")
    );
}

#[test]
fn rayquaza_mega_evolves_by_dragon_ascent_and_ice_is_neutral_in_its_winds() {
    for (winds, damage) in [("rulebook", 81), ("games", 162)] {
        let mut bout = duel_with(
            ("strong-winds", winds),
            "Rayquaza; Moves: Dragon Ascent, Splash",
            FOE,
        );
        let mega = bout
            .labels("Ash")
            .into_iter()
            .find(|label| label.contains("Mega") && label.contains("Splash"));
        // Special Defense is 100 against 90, so +1 takes a tenth off 90.
        assert_eq!(
            bout.round(&mega.unwrap(), "Ice Beam", &[100])
                .lost("Rayquaza"),
            damage,
            "{}",
            bout.log()
        );
    }
    assert!(
        !duel("Rayquaza; Moves: Tackle", FOE)
            .labels("Ash")
            .iter()
            .any(|label| label.contains("Mega"))
    );
}

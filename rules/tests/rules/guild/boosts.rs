use tallgrass_rules::battle::Setup;
use tallgrass_rules::dex::Dex;
use tallgrass_rules::status::Status;

use super::{Bout, duel, guild, team};
use crate::kit::{player, rival};

fn boosted(s: &Bout) -> Vec<String> {
    s.labels("Ash")
        .into_iter()
        .filter(|label| label.ends_with(')'))
        .collect()
}

#[test]
fn each_move_of_the_crystals_type_can_be_the_one_z_move() {
    let mut s = duel(
        "Pikachu @ Electrium Z; Thunderbolt; Spark; Tackle | Raichu @ Normalium Z; Tackle",
        "Eevee; Tackle",
    );
    assert_eq!(boosted(&s), ["Thunderbolt (Z-Move)", "Spark (Z-Move)"]);
    s.round("Thunderbolt (Z-Move)", "Hold", &[])
        .assert_says("Pikachu uses Gigavolt Havoc");
    assert_eq!(s.lost("Eevee"), 175);
    assert!(boosted(&s).is_empty() && boosted(s.round("Swap to Raichu", "Hold", &[])).is_empty());
}

#[test]
fn a_z_move_does_three_quarters_through_protect() {
    let mut s = duel("Rattata @ Normalium Z; Tackle", "Eevee; Protect");
    assert_eq!(s.round("Tackle (Z-Move)", "Protect", &[]).lost("Eevee"), 75);
}

#[test]
fn so_does_one_with_fixed_damage() {
    let mut s = duel("Tapu Koko @ Tapunium Z; Nature's Madness", "Eevee; Protect");
    s.round("Nature's Madness (Z-Move)", "Protect", &[]);
    assert_eq!(s.lost("Eevee"), super::HP * 3 / 4 * 3 / 4);
}

#[test]
fn a_support_z_move_adds_its_effect() {
    let mut s = duel("Magikarp @ Normalium Z; Splash; Growl", "Eevee; Tackle");
    assert_eq!(
        s.round("Growl (Z-Move)", "Hold", &[]).notes(),
        "Defense +1 · holds Normalium Z · Attack −1"
    );
}

#[test]
fn a_species_crystal_needs_its_species_and_move() {
    let mut s = duel("Pikachu @ Pikanium Z; Volt Tackle; Spark", "Eevee; Tackle");
    assert_eq!(boosted(&s), ["Volt Tackle (Z-Move)"]);
    assert_eq!(
        [
            s.round("Volt Tackle (Z-Move)", "Hold", &[]).lost("Eevee"),
            s.lost("Pikachu")
        ],
        [210, 0]
    );
    let wrong = guild()
        .read("Raichu @ Pikanium Z\n- Volt Tackle", &Dex::builtin())
        .unwrap();
    assert!(wrong[0].notes[0].starts_with("Pikanium Z does nothing for Raichu"));
}

#[test]
fn a_z_move_is_not_spent_on_a_lost_turn() {
    let mut s = duel("Rattata @ Normalium Z; Tackle", "Eevee; Tackle");
    s.give("Rattata", Status::Paralysis, &[])
        .round("Tackle (Z-Move)", "Hold", &[1]);
    assert_eq!(boosted(&s), ["Tackle (Z-Move)"]);
}

/// Attack goes from 84 to 130, Defense from 78 to 111 and Special Attack from 109 to 130.
#[test]
fn a_mega_gains_types_and_a_stage_per_tenth_once_per_trainer() {
    let mut s = duel(
        "Charizard @ Charizardite X; Tackle | Absol @ Absolite; Tackle",
        "Diglett; Earthquake",
    );
    s.round("Tackle (Mega Evolve)", "Earthquake", &[]);
    // 40 × 1.5 for five stages, × 1.3 for the Mega's Tough Claws.
    assert_eq!([s.lost("Diglett"), s.lost("Charizard")], [78, 120]);
    let notes = s.notes();
    assert!(
        notes.contains("Attack +5 · Defense +4 · Special Attack +1 · now Fire/Dragon"),
        "{notes}"
    );
    assert!(boosted(s.round("Swap to Absol", "Hold", &[])).is_empty());
    assert_eq!(s.round("Swap to Charizard", "Hold", &[]).notes(), notes);
}

#[test]
fn a_megas_stages_count_toward_the_cap() {
    let mut s = duel(
        "Charizard @ Charizardite X; Swords Dance; Tackle",
        "Eevee; Tackle",
    );
    s.round("Swords Dance (Mega Evolve)", "Hold", &[]);
    // 40 × 1.6 × 1.3 for Tough Claws.
    assert_eq!(s.round("Tackle", "Hold", &[]).lost("Eevee"), 83);
}

#[test]
fn a_megas_ability_and_speed_count_in_the_same_round() {
    let mut s = duel("Charizard @ Charizardite Y; Tackle", "Eevee; Water Gun");
    s.round("Tackle (Mega Evolve)", "Hold", &[])
        .assert_says("The weather is Sun");
    let mut s = duel("Absol @ Absolite; Level: 5; Tackle", "Eevee; Tackle");
    assert_eq!(
        s.round("Tackle (Mega Evolve)", "Tackle", &[]).first_mover(),
        "Absol"
    );
}

#[test]
fn a_rival_uses_its_stone_and_crystal() {
    for (sheet, words) in [
        ("Absol @ Absolite; Tackle", "Mega Evolves"),
        ("Absol @ Normalium Z; Tackle", "Breakneck Blitz"),
    ] {
        let setup = Setup::new(
            vec![player("Ash", team("Eevee; Tackle", 19))],
            vec![rival("Joey", team(sheet, 18))],
        );
        Bout::start(&setup)
            .pick("Ash", "Hold", &[])
            .assert_says(words);
    }
}

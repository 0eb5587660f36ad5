//! Abilities and held items in Guild's own figures. The judge checks that each acts when it should.

use super::duel;

#[test]
fn a_factor_is_named_in_the_sum() {
    for (ash, gary, used, damage, name) in [
        (
            "Scyther; Ability: Technician",
            "Foe (Eevee)",
            "Tackle",
            60,
            "Technician",
        ),
        (
            "Eevee; Item: Choice Band",
            "Foe (Eevee)",
            "Tackle",
            60,
            "Choice Band",
        ),
        (
            "Eevee; Item: Life Orb",
            "Foe (Eevee)",
            "Tackle",
            52,
            "Life Orb",
        ),
        (
            "Eevee; Ability: Adaptability",
            "Foe (Eevee)",
            "Strength",
            106,
            "Adaptability",
        ),
        (
            "Eevee",
            "Foe (Eevee); Item: Assault Vest",
            "Water Gun",
            26,
            "Assault Vest",
        ),
        (
            "Eevee",
            "Foe (Eevee); Item: Eviolite",
            "Tackle",
            26,
            "Eviolite",
        ),
        (
            "Eevee",
            "Foe (Dragonite); Ability: Multiscale",
            "Tackle",
            20,
            "Multiscale",
        ),
    ] {
        let mut bout = duel(
            &format!("{ash}; Moves: {used}"),
            &format!("{gary}; Moves: Tackle"),
        );
        bout.round(used, "Hold", &[]).assert_says(name);
        assert_eq!(bout.lost("Foe"), damage, "{}", bout.log());
    }
}

#[test]
fn a_choice_scarf_is_one_stage_of_speed() {
    for (level, first) in [(10, "Rattata"), (8, "Pidgey")] {
        let mut bout = duel(
            "Pidgey; Moves: Tackle",
            &format!("Rattata; Level: {level}; Item: Choice Scarf; Moves: Tackle"),
        );
        assert_eq!(bout.round("Tackle", "Tackle", &[]).first_mover(), first);
    }
}

#[test]
fn knock_off_gets_no_bonus_for_a_z_crystal() {
    for (item, damage) in [("Leppa Berry", 97), ("Normalium Z", 65)] {
        let mut bout = duel(
            "Pidgey; Moves: Knock Off",
            &format!("Eevee; Item: {item}; Moves: Tackle"),
        );
        assert_eq!(bout.round("Knock Off", "Hold", &[]).lost("Eevee"), damage);
    }
}

#[test]
fn a_wish_restores_half_of_the_wishers_hp() {
    let mut bout = duel(
        "Eevee; HP: 100; Moves: Wish | Pidgey; Moves: Tackle",
        "Rattata; Moves: Tackle",
    );
    bout.set_hp("Pidgey", 1)
        .round("Wish", "Hold", &[])
        .round("Swap", "Hold", &[]);
    assert_eq!(bout.hp("Pidgey"), 51);
}

#[test]
fn a_strong_move_that_is_resisted_does_at_least_5() {
    let mut bout = duel(
        "Clefable; Level: 100; Moves: Moonblast",
        "Charizard; Level: 100; Item: Iron Ball; Moves: Tackle",
    );
    // (95 + 90) ÷ 2 − 90 is 2.
    assert_eq!(bout.round("Moonblast", "Hold", &[100]).lost("Charizard"), 5);
}

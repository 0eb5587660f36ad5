use tallgrass_rules::dex::Dex;

use super::cast::*;

#[test]
fn four_fifths_of_early_moves_are_automated() {
    let coverage = tactics().coverage(&Dex::builtin());
    assert!(coverage.early_share >= 0.8, "{}", coverage.early_share);
}

#[test]
fn a_move_whose_point_is_lost_needs_a_ruling() {
    let unrun = tactics().coverage(&Dex::builtin()).needs_ruling;
    for name in [
        "Focus Energy",
        "Frost Breath",
        "Rain Dance",
        "Weather Ball",
        "Aurora Veil",
        "Trick",
        "Recycle",
        "Poltergeist",
        "Gastro Acid",
        "Snore",
        "Pursuit",
        "Sucker Punch",
        "Trick Room",
        "Attract",
        "Night Shade",
        "Fissure",
    ] {
        assert!(unrun.iter().any(|listed| listed == name), "{name}");
    }
}

#[test]
fn such_a_move_rolls_what_it_can_and_shows_the_rest() {
    duel(ace("Frost Breath"), foe("Tackle"), "D8")
        .choose("Ash", "Frost Breath", &[&[20]])
        .assert_says("Foe takes 3")
        .assert_says("Needs a ruling: Frost Breath: It is always a critical hit.");
}

#[test]
fn fixed_damage_is_left_to_staff() {
    let mut game = duel(ace("Dragon Rage"), foe("Tackle"), "D8");
    game.choose("Ash", "Dragon Rage", &[&[20]])
        .assert_says("Needs a ruling: Dragon Rage");
    assert_eq!(game.pokemon("Foe").hp, 40);
}

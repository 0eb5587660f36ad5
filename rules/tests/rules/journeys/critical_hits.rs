use super::*;

#[test]
fn a_natural_twenty_rolls_the_dice_and_their_suffix_twice() {
    let start = || duel(fast("Tackle"), slow("Tackle"));
    assert_eq!(
        start()
            .choose("Ash", "Tackle", &[&[20], &[3, 4]])
            .lost("Slow"),
        7 + 12 + 10 - 5
    );
    assert_eq!(
        start().choose("Ash", "Tackle", &[&[19], &[3]]).lost("Slow"),
        14
    );
}

#[test]
fn a_high_critical_move_does_so_from_eighteen() {
    let start = || duel(fast("Slash"), slow("Tackle"));
    assert_eq!(
        start()
            .choose("Ash", "Slash", &[&[18], &[1; 6]])
            .lost("Slow"),
        6 + 20 + 10 - 5
    );
    assert_eq!(
        start()
            .choose("Ash", "Slash", &[&[17], &[1; 3]])
            .lost("Slow"),
        3 + 10 + 10 - 5
    );
}

#[test]
fn a_natural_twenty_can_miss() {
    let mut battle = duel(
        pokemon("Fast", "Eevee", 99, "Zap Cannon"),
        pokemon("Slow", "Eevee", 30, "Tackle"),
    );
    battle.set_stage("Slow", "evasion", 4);
    battle
        .choose("Ash", "Zap Cannon", &[&[20]])
        .assert_says("needs 21")
        .assert_says("miss");
}

#[test]
fn focus_energy_adds_two_faces() {
    let mut battle = duel(fast("Focus Energy, Tackle"), slow("Tackle"));
    battle
        .choose("Ash", "Focus Energy", &[])
        .choose("Gary", "Hold", &[]);
    battle
        .choose("Ash", "Tackle", &[&[17], &[1]])
        .choose("Gary", "Hold", &[]);
    battle
        .choose("Ash", "Tackle", &[&[18], &[1, 1]])
        .assert_says("critical hit (18+)");
}

#[test]
fn a_move_that_is_always_critical_says_so_on_any_hit() {
    let mut battle = duel(fast("Storm Throw"), slow("Tackle"));
    battle
        .choose("Ash", "Storm Throw", &[&[5], &[1; 4]])
        .assert_says("2d10+8 × 2 critical");
}

use super::cast::*;

#[test]
fn a_ranged_technique_needs_the_targets_evasion() {
    for (face, hp) in [(7, 40), (8, 38)] {
        let mut game = duel(ace("Water Gun"), foe("Tackle"), "D8");
        game.choose("Ash", "Water Gun", &[&[face]])
            .assert_says("To hit Foe at 3 yards");
        assert_eq!(game.pokemon("Foe").hp, hp);
    }
}

#[test]
fn each_full_10_of_inaccuracy_adds_1() {
    // 95%, 90% and 55%.
    for (used, needed) in [("Razor Leaf", 8), ("Rock Throw", 9), ("Sing", 12)] {
        duel(ace(used), foe("Tackle"), "D8")
            .choose("Ash", used, &[&[1]])
            .assert_says(&format!("needs {needed} or more"));
    }
}

#[test]
fn a_stage_of_evasion_or_accuracy_is_1() {
    duel(ace("Water Gun"), foe("Tackle"), "D8")
        .set_stage("Foe", "evasion", 3)
        .set_stage("Ace", "accuracy", 1)
        .choose("Ash", "Water Gun", &[&[9]])
        .assert_says(
            "needs 10 or more (Evasion 8, +3 for its stage, −1 for the user's Accuracy stage) · miss",
        );
}

#[test]
fn melee_always_hits() {
    duel(ace("Slam"), foe("Tackle"), "B8")
        .set_stage("Foe", "evasion", 6)
        .choose("Ash", "Slam", &[])
        .assert_says("Foe takes 4");
}

#[test]
fn a_secondary_effect_rolls_a_d100() {
    for (face, burned) in [(10, true), (11, false)] {
        let mut game = duel(ace("Ember"), foe("Tackle"), "D8");
        game.choose("Ash", "Ember", &[&[8], &[face]]);
        assert_eq!(!game.pokemon("Foe").statuses.is_empty(), burned);
    }
}

use super::*;

#[test]
fn a_stage_adds_a_quarter_or_takes_a_tenth_and_is_rounded_once() {
    for (stage, attack) in [(1, 12), (2, 15), (3, 17), (6, 25), (-1, 9), (-6, 4)] {
        let mut battle = duel(fast("Tackle"), slow("Tackle"));
        battle.set_stage("Fast", "attack", stage);
        assert_eq!(
            battle.choose("Ash", "Tackle", &[&[10], &[1]]).lost("Slow"),
            7 + attack - 5
        );
    }
}

#[test]
fn the_roll_shows_how_a_stat_was_changed() {
    let mut battle = duel(fast("Leer, Tackle"), slow("Tackle"));
    battle
        .choose("Ash", "Leer", &[&[10]])
        .choose("Gary", "Hold", &[]);
    battle
        .choose("Ash", "Tackle", &[&[10], &[1]])
        .assert_says("− Def 4 (5 × 90% at stage −1) = 13");
}

#[test]
fn stages_stop_at_six() {
    let mut battle = duel(fast("Swords Dance"), slow("Tackle"));
    battle.set_stage("Fast", "attack", 5);
    battle
        .choose("Ash", "Swords Dance", &[])
        .assert_says("stage +5 → +6");
}

#[test]
fn evasion_follows_the_changed_speed() {
    let mut battle = duel(fast("Agility"), slow("Tackle"));
    battle
        .choose("Ash", "Agility", &[])
        .choose("Gary", "Tackle", &[&[2]]);
    battle.assert_says("needs 3 (AC 2 + Evasion 1 for Speed 6) · miss");
}

#[test]
fn accuracy_and_evasion_stages_move_the_check_by_one_each() {
    for (accuracy, evasion, needed) in [(-2, 3, 11), (1, -2, 3)] {
        let mut battle = duel(fast("Slam"), slow("Tackle"));
        battle.set_stage("Fast", "accuracy", accuracy);
        battle.set_stage("Slow", "evasion", evasion);
        battle
            .choose("Ash", "Slam", &[&[needed - 1]])
            .assert_says(&format!("needs {needed} "));
    }
}

#[test]
fn some_moves_ignore_the_targets_stages() {
    let mut battle = duel(fast("Chip Away"), slow("Tackle"));
    battle.set_stage("Slow", "evasion", 6);
    battle.set_stage("Slow", "defense", 6);
    assert_eq!(
        battle
            .choose("Ash", "Chip Away", &[&[2], &[1; 3]])
            .lost("Slow"),
        13 + 10 - 5
    );
}

use super::*;

#[test]
fn the_check_comes_from_the_video_games_accuracy() {
    let table = [
        ("Tackle", 2),
        ("Fire Fang", 3),
        ("Rock Throw", 4),
        ("Fire Blast", 4),
        ("Stone Edge", 5),
        ("Slam", 6),
        ("Thunder", 6),
        ("Hypnosis", 11),
        ("Zap Cannon", 11),
    ];
    for (name, check) in table {
        assert!(
            figures(name)
                .split(" · ")
                .any(|part| part == format!("AC {check}")),
            "{name}"
        );
    }
}

#[test]
fn a_roll_must_reach_the_check_plus_one_for_each_five_speed_up_to_six() {
    for (speed, evasion) in [(4, 0), (5, 1), (9, 1), (10, 2), (29, 5), (30, 6), (90, 6)] {
        let start = || {
            duel(
                pokemon("Fast", "Eevee", 99, "Tackle"),
                pokemon("Slow", "Eevee", speed, "Tackle"),
            )
        };
        assert_eq!(
            start()
                .choose("Ash", "Tackle", &[&[1 + evasion]])
                .lost("Slow"),
            0
        );
        assert_eq!(
            start()
                .choose("Ash", "Tackle", &[&[2 + evasion], &[1]])
                .lost("Slow"),
            12
        );
    }
}

#[test]
fn a_sure_move_and_one_on_its_user_roll_no_accuracy() {
    let mut battle = duel(fast("Swift"), slow("Harden"));
    assert_eq!(
        battle.choose("Ash", "Swift", &[&[1, 1]]).lost("Slow"),
        2 + 8 + 10 - 5
    );
    battle
        .choose("Gary", "Harden", &[])
        .assert_says("Slow's Defense rises");
}

#[test]
fn a_support_move_on_a_foe_can_miss() {
    duel(fast("Leer"), slow("Tackle"))
        .choose("Ash", "Leer", &[&[1]])
        .assert_says("needs 2 (AC 2) · miss");
}

#[test]
fn protect_lasts_until_its_users_next_turn_and_fails_twice_in_a_row() {
    let mut battle = duel(fast("Tackle"), slow("Protect"));
    battle
        .choose("Ash", "Hold", &[])
        .choose("Gary", "Protect", &[]);
    battle
        .choose("Ash", "Tackle", &[])
        .assert_says("Slow is shielded by Protect");
    battle
        .choose("Gary", "Protect", &[])
        .assert_says("twice in a row");
    assert_eq!(
        battle.choose("Ash", "Tackle", &[&[10], &[1]]).lost("Slow"),
        12
    );
}

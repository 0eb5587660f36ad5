//! The rulebook's own battle, with the sample sheets.

use super::*;

#[test]
fn growlithe_and_geodude() {
    let growlithe = read(include_str!("../../../../sheets/journeys/growlithe.txt"));
    let geodude = read(include_str!("../../../../sheets/journeys/geodude.txt"));
    let chris = player("Chris", [read("Pidgey\nLevel: 1\n- Tackle"), growlithe]);
    let louise = player("Louise", [read("Oddish\nLevel: 1\n- Absorb"), geodude]);
    let mut battle = Scenario::start(
        rules(),
        &Setup::new(vec![chris], vec![louise]),
        &[&[14], &[18]],
    );
    assert_eq!(waiting_for(&battle), ["Louise"]);

    battle.choose("Louise", "Send out second", &[]);
    assert_eq!(waiting_for(&battle), ["Chris"]);
    battle.choose("Chris", "Send out Growlithe", &[]);
    battle.choose("Louise", "Send out Geodude", &[]);
    assert_eq!(waiting_for(&battle), ["Chris"]);

    battle
        .choose("Chris", "Ember", &[&[8], &[5]])
        .assert_says("1d20 → 8 · needs 2 (AC 2) · hit")
        .assert_says("5 + 6 + SpA 7 = 18 · ÷ 2 resisted = 9 · − SpD 3 = 6")
        .assert_says("Geodude takes 6:");

    battle
        .choose("Louise", "Rock Throw", &[&[14], &[4, 5]])
        .assert_says("1d20 → 14 · needs 5 (AC 4 + Evasion 1 for Speed 6) · hit")
        .assert_says("9 + 6 + Atk 8 = 23 · × 2 super effective = 46 · − Def 5 = 41")
        .assert_says("Growlithe takes 41:")
        .assert_says("Growlithe faints.");
}

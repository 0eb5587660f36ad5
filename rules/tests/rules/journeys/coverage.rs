use tallgrass_rules::battle::Line;

use super::*;

fn asks_for_a_ruling(battle: &Scenario) -> bool {
    battle
        .lines
        .iter()
        .any(|line| matches!(line, Line::NeedsRuling(_)))
}

#[test]
fn four_fifths_of_the_early_moves_are_automated() {
    let share = rules().coverage(&Dex::builtin()).early_share;
    assert!(share >= 0.8, "{share}");
}

#[test]
fn a_move_whose_point_is_lost_does_not_count() {
    let needs_ruling = rules().coverage(&Dex::builtin()).needs_ruling;
    let lost = [
        "Pursuit",
        "Sucker Punch",
        "Quick Guard",
        "Gastro Acid",
        "Trick",
        "Recycle",
        "Poltergeist",
        "Rain Dance",
        "Aurora Veil",
        "Weather Ball",
        "Grassy Terrain",
        "Attract",
        "Seismic Toss",
        "Counter",
        "Fissure",
    ];
    for name in lost {
        assert!(needs_ruling.iter().any(|listed| listed == name), "{name}");
    }
}

#[test]
fn such_a_move_rolls_what_it_can_and_shows_the_rest() {
    let mut battle = duel(fast("Pursuit"), slow("Fissure"));
    assert!(asks_for_a_ruling(battle.choose(
        "Ash",
        "Pursuit",
        &[&[10], &[1]]
    )));
    assert!(asks_for_a_ruling(battle.choose(
        "Gary",
        "Fissure",
        &[&[15]]
    )));
    assert_eq!((battle.lost("Slow"), battle.lost("Fast")), (12, 0));
}

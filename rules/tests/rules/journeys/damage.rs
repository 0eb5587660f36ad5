use super::*;

#[test]
fn the_dice_come_from_the_video_games_power() {
    let table = [
        ("Constrict", "1d6+1"),
        ("Poison Sting", "1d6+3"),
        ("Absorb", "1d6+3"),
        ("Lick", "1d10+4"),
        ("Peck", "1d12+6"),
        ("Vine Whip", "1d12+6"),
        ("Rock Throw", "2d8+6"),
        ("Bite", "2d10+8"),
        ("Slash", "3d8+10"),
        ("Crunch", "3d10+12"),
        ("Surf", "3d12+14"),
        ("Earthquake", "4d12+16"),
        ("Double-Edge", "5d12+18"),
        ("Boomburst", "6d12+22"),
        ("Hyper Beam", "7d12+24"),
    ];
    for (name, dice) in table {
        assert!(
            figures(name).split(" · ").any(|part| part == dice),
            "{name}"
        );
    }
}

#[test]
fn a_move_uses_the_stats_of_its_category() {
    let lopsided = |name, speed| {
        read(&format!(
            "{name} (Eevee)\nLevel: 10\nStats: 30/10/3/20/7/{speed}\n- Tackle\n- Gust",
        ))
    };
    let mut battle = duel(lopsided("Fast", 4), lopsided("Slow", 2));
    assert_eq!(
        battle.choose("Ash", "Tackle", &[&[10], &[1]]).lost("Slow"),
        7 + 10 - 3
    );
    assert_eq!(
        battle.choose("Gary", "Gust", &[&[10], &[1]]).lost("Fast"),
        7 + 20 - 7
    );
}

#[test]
fn each_type_doubles_or_halves_and_halves_round_down() {
    for (species, damage) in [("Paras", 23 * 4 - 5), ("Squirtle", 11 - 5), ("Kingdra", 1)] {
        let mut battle = duel(fast("Ember"), pokemon("Slow", species, 2, "Tackle"));
        assert_eq!(
            battle.choose("Ash", "Ember", &[&[10], &[7]]).lost("Slow"),
            damage
        );
    }
}

#[test]
fn a_hit_does_at_least_one() {
    let wall = read("Slow (Eevee)\nLevel: 10\nStats: 30/10/99/10/5/2\n- Tackle");
    let mut battle = duel(fast("Tackle"), wall);
    battle
        .choose("Ash", "Tackle", &[&[10], &[12]])
        .assert_says("− Def 99 = 0 · a hit does at least 1");
    assert_eq!(battle.lost("Slow"), 1);
}

#[test]
fn immunities_hold() {
    let mut battle = duel(fast("Tackle"), pokemon("Slow", "Gastly", 2, "Lick"));
    battle
        .choose("Ash", "Tackle", &[])
        .assert_says("Ghost type makes it immune");
}

#[test]
fn a_multi_hit_move_sums_its_dice_and_counts_stats_once() {
    let mut battle = duel(fast("Fury Swipes"), slow("Tackle"));
    battle
        .choose("Ash", "Fury Swipes", &[&[10], &[4], &[1, 2, 3]])
        .assert_says("1d6+3 × 3 hits");
    assert_eq!(battle.lost("Slow"), 6 + 3 * 3 + 10 - 5);
}

#[test]
fn a_screen_halves_what_gets_through() {
    let mut battle = duel(fast("Reflect"), slow("Tackle"));
    battle
        .choose("Ash", "Reflect", &[])
        .choose("Gary", "Tackle", &[&[10], &[10]]);
    assert_eq!(battle.lost("Fast"), 21 / 2);
}

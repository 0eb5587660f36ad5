use super::*;

fn double() -> Move {
    strike(Action::Hits { min: 2, max: 2 })
}

fn successive() -> Move {
    strike(Action::Hits { min: 2, max: 5 })
}

#[test]
fn double_hit_is_two_whole_moves_each_with_its_own_critical() {
    let mut s = duel(pip().with(Brawl, 3).knowing(double()), rex());
    assert_eq!(s.round("Strike, Hold", "6111 66  6666 6661").hp("Rex"), 5);
}

#[test]
fn the_second_use_comes_after_a_miss() {
    assert_eq!(
        duel(pip().knowing(double()), rex())
            .round("Strike, Hold", "1  6 66")
            .hp("Rex"),
        8
    );
}

#[test]
fn each_use_has_its_own_effects() {
    let mut stings = double();
    stings
        .effects
        .push(Effect::new(Action::Inflict(Paralysis)).with_chance(Chance::Dice(1)));
    assert!(
        duel(pip().knowing(stings), rex())
            .round("Strike, Hold", "6 11 1  6 11 6")
            .has("Rex", Paralysis)
    );
}

#[test]
fn successive_hits_lose_one_accuracy_each_and_stop_at_a_miss() {
    let mut s = duel(pip().with(Brawl, 2).knowing(successive()), rex());
    s.round("Strike, Hold", "611 11  661 11  661")
        .assert_says("2 successes − 2 successive = 0 · miss");
    assert_eq!(s.hp("Rex"), 8);
}

#[test]
fn successive_hits_stop_after_five() {
    let mut s = duel(pip().with(Brawl, 4).knowing(successive()), rex());
    assert_eq!(
        s.round(
            "Strike, Hold",
            "61111 11  66111 11  66611 11  66661 11  66666 11"
        )
        .hp("Rex"),
        5
    );
}

#[test]
fn both_stop_when_the_target_or_the_user_faints() {
    for several in [double(), successive()] {
        teams([pip().knowing(several)], [rex().hp(1), mon("Tom")]).round("Strike, Hold", "6 11");
    }
    duel(pip().hp(1).knowing(double()), rex())
        .afflict("Pip", Confusion)
        .round("Strike, Hold", "1");
}

#[test]
fn a_reaction_stops_one_use_of_a_double_hit() {
    let mut s = duel(pip().knowing(double()), rex());
    s.round("Hold, Hold", "")
        .press("Strike, Hold, Evade", "6  6 1  6 66");
    assert_eq!(s.hp("Rex"), 8);
}

#[test]
fn a_reaction_ends_successive_hits() {
    let mut s = duel(pip().knowing(successive()), rex());
    assert_eq!(
        s.round("Hold, Hold", "")
            .press("Strike, Hold, Evade", "6  6 1")
            .hp("Rex"),
        10
    );
}

#[test]
fn the_penalty_for_a_reaction_falls_on_every_use() {
    let mut s = duel(pip(), rex().knowing(double()));
    s.round("Hold, Hold", "")
        .press("Jab, Strike, Evade", "6  6 1  6  6");
    assert_eq!(
        s.log()
            .matches("1 success − 1 after Evade or Clash = 0 · miss")
            .count(),
        2
    );
}

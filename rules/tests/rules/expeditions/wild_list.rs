use super::*;

fn growler() -> Mon {
    rex().only([]).learning("Growl").knowing(jab())
}

#[test]
fn the_pick_is_one_die_with_a_side_per_entry_and_a_list_of_one_needs_none() {
    encounter([pip()], growler())
        .round("Hold", "2 1")
        .assert_says("Move (1 Growl, 2 Jab) · 1d2 → 2 · Jab");
    encounter([pip()], rex())
        .round("Hold", "1")
        .assert_says("Wild Rex declares Jab.");
}

#[test]
fn the_rulebooks_growl_example() {
    let mut s = encounter([pip(), mon("Sub")], growler());
    assert_eq!(s.press("Hold", "1 6").list("Rex"), "1 Jab");
    assert_eq!(s.press("Swap to Sub", "1 1").list("Rex"), "1 Jab, 2 Growl");
}

#[test]
fn a_miss_leaves_a_support_move_on_the_list() {
    assert_eq!(
        encounter([pip()], growler())
            .press("Hold", "1 1")
            .list("Rex"),
        "1 Growl, 2 Jab"
    );
}

#[test]
fn a_status_move_returns_once_the_status_is_cured() {
    let mut s = begin(
        ash_with([pip()], &["Antidote"]),
        wild(rex().only([hex(Poison), jab()])),
        "6 1",
    );
    assert_eq!(s.press("Hold", "1 6").list("Rex"), "1 Jab");
    assert_eq!(
        s.press("Antidote → Pip", "666  1 1").list("Rex"),
        "1 Jab, 2 Hex"
    );
}

#[test]
fn the_rulebooks_body_slam_example() {
    let mut s = encounter([pip()], rex().learning("Body Slam"));
    s.press("Hold", "2 6 1111 666");
    assert_eq!(
        (s.has("Pip", Paralysis), s.list("Rex").as_str()),
        (true, "1 Jab, 2 Body Slam")
    );
}

#[test]
fn a_move_used_on_an_immune_target_leaves_hit_or_miss_until_the_opponent_changes() {
    for to_hit in ["6", "1"] {
        let ghost = |name| mon(name).typed(Type::Ghost, None);
        let mut s = encounter(
            [ghost("Pip"), ghost("Sub")],
            rex().knowing(elemental(Type::Fire)),
        );
        assert_eq!(
            s.press("Hold", &format!("1 {to_hit}")).list("Rex"),
            "1 Strike"
        );
        assert_eq!(s.press("Swap to Sub", "1 1").list("Rex"), "1 Strike, 2 Jab");
    }
}

#[test]
fn with_an_empty_list_it_holds() {
    let mut s = encounter([pip().typed(Type::Ghost, None)], rex());
    s.round("Hold", "6")
        .round("Hold", "")
        .assert_says("Wild Rex holds.");
}

#[test]
fn healing_is_on_the_list_only_while_it_could_help_and_a_shield_always() {
    let mut s = encounter(
        [pip()],
        rex().only([]).learning("Recover").learning("Protect"),
    );
    assert_eq!(
        s.round("Hold", "1 6").round("Hold", "6").list("Rex"),
        "1 Protect"
    );
    assert_eq!(
        s.round("Jab", "1  6 11").list("Rex"),
        "1 Protect, 2 Recover"
    );
}

#[test]
fn attempt_to_run_is_listed_while_the_opponent_is_two_ranks_higher() {
    let mut s = encounter(
        [
            pip().ranked(Rank::Amateur),
            mon("Sub").ranked(Rank::Beginner),
        ],
        rex(),
    );
    assert_eq!(s.list("Rex"), "1 Jab, 2 Attempt to Run");
    assert_eq!(s.press("Hold, Swap to Sub", "1 1  1").list("Rex"), "1 Jab");
}

#[test]
fn it_flees_at_priority_zero_with_more_successes_than_the_pokemon() {
    let mut s = encounter([pip().ranked(Rank::Amateur).with(Athletic, 1)], rex());
    s.round("Jab", "2  1  6 61")
        .assert_in_order("Pip uses Jab", "Wild Rex attempts to run");
    s.round("Hold", "2  6 11");
    assert_eq!(
        (s.pokemon("Rex").gone, s.battle.outcome()),
        (Some(Gone::Fled), Some(Outcome::Won(Side::First)))
    );
}

#[test]
fn a_move_that_could_only_cost_its_user_leaves_the_list() {
    let mut s = encounter([pip()], rex().typed(Type::Ghost, None).learning("Curse"));
    assert_eq!(s.round("Hold", "2  6").list("Rex"), "1 Jab");
    assert_eq!(s.hp("Rex"), 5);
}

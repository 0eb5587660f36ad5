use super::*;

fn idle() -> Mon {
    rex().only([])
}

fn holding(ball: &str, foe: Mon) -> Scenario {
    begin(ash_with([pip()], &[ball]), wild(foe), "6 1")
}

fn is_caught(s: &Scenario, name: &str) -> bool {
    s.pokemon(name).gone == Some(Gone::Caught(s.trainer("Ash")))
}

#[test]
fn a_throw_at_the_declare_step_is_told_to_wait() {
    encounter([pip()], rex())
        .assert_refuses(Verb::Catch, "Balls are thrown at the end of the round");
}

#[test]
fn a_ball_that_catches_is_spent() {
    let mut s = encounter([pip()], idle());
    s.press("Hold, Throw Poké Ball", "6541")
        .assert_says("Catch Score 4 = 4d6 → 6 5 4 1 · 3 successes · Starter needs 3 · caught");
    assert!(is_caught(&s, "Rex"));
    assert_eq!(
        (s.stock("Poké Ball"), s.battle.outcome()),
        (1, Some(Outcome::Won(Side::First)))
    );
}

#[test]
fn each_rank_needs_its_successes() {
    for (rank, needed) in [
        (Rank::Starter, 3),
        (Rank::Beginner, 4),
        (Rank::Amateur, 6),
        (Rank::Ace, 8),
        (Rank::Professional, 9),
    ] {
        let throw = |successes: usize| format!("{:1<8}", "6".repeat(successes));
        let mut s = holding("Ultra Ball", idle().ranked(rank));
        s.set_hp("Rex", 5)
            .press("Hold, Throw Ultra Ball", &(throw(needed - 2) + " 6666"));
        assert!(is_caught(
            s.press("Hold, Throw Ultra Ball", &throw(needed - 1)),
            "Rex"
        ));
    }
}

#[test]
fn the_bonuses_stack_to_four() {
    let cases: [(u32, &[Status], &str); 7] = [
        (3, &[], "0 successes ·"),
        (2, &[], "0 successes + 1 half HP = 1"),
        (1, &[], "0 successes + 1 half HP + 1 last HP = 2"),
        (5, &[Confusion], "0 successes + 1 status = 1"),
        (5, &[Flinch], "0 successes + 1 status = 1"),
        (5, &[Paralysis], "0 successes + 1 status + 1 paralyzed = 2"),
        (1, &[Paralysis, Confusion, Sleep], "= 4"),
    ];
    for (hp, statuses, sum) in cases {
        let mut s = encounter([pip()], idle().hp(5).ranked(Rank::Ace));
        s.press("Hold", "").set_hp("Rex", hp);
        statuses
            .iter()
            .for_each(|&status| _ = s.afflict("Rex", status));
        s.press(
            "Throw Poké Ball",
            if statuses.contains(&Sleep) {
                "1111 66 1111"
            } else {
                "1111 66"
            },
        )
        .assert_says(sum);
    }
}

#[test]
fn a_failed_ball_is_kept_unless_its_break_score_has_no_success() {
    let mut s = encounter([pip()], idle());
    assert_eq!(
        s.press("Hold, Throw Poké Ball", "6611 14")
            .stock("Poké Ball"),
        2
    );
    assert_eq!(
        s.press("Hold, Throw Poké Ball", "6611 13")
            .stock("Poké Ball"),
        1
    );
}

#[test]
fn each_ball_has_its_catch_and_break_scores() {
    for (ball, dice) in [
        ("Research Ball", "11111 11"),
        ("Great Ball", "111111 111"),
        ("Ultra Ball", "11111111 1111"),
    ] {
        assert_eq!(
            holding(ball, idle())
                .press(&format!("Hold, Throw {ball}"), dice)
                .stock(ball),
            1
        );
    }
    assert!(is_caught(
        holding("Master Ball", idle().ranked(Rank::Professional))
            .press("Hold, Throw Master Ball", ""),
        "Rex"
    ));
}

#[test]
fn no_ball_is_offered_against_a_master_or_a_champion() {
    for rank in [Rank::Master, Rank::Champion] {
        let mut s = holding("Master Ball", idle().ranked(rank));
        s.assert_refuses(Verb::Catch, "No ball holds");
        assert!(!s.press("Hold", "").offers("Ash", "Throw Master Ball"));
    }
}

#[test]
fn a_knocked_out_pokemon_gets_one_throw_with_no_bonus() {
    let mut s = encounter([pip()], idle().hp(1));
    assert_eq!(
        s.press("Jab", "6 11").labels("Ash"),
        ["Throw Poké Ball", "Leave it"]
    );
    s.press("Throw Poké Ball", "6611");
    assert_eq!(
        (s.pokemon("Rex").gone, s.stock("Poké Ball")),
        (Some(Gone::Fled), 1)
    );
    assert_eq!(s.battle.outcome(), Some(Outcome::Won(Side::First)));
}

#[test]
fn each_fainted_member_of_a_pack_is_offered_after_the_last_falls() {
    let pack = vec![wild(idle().hp(1)), wild(mon("Tom").hp(1).only([]))];
    let mut s = start(
        &Setup::new(vec![ash_with([pip()], &["Poké Ball"])], pack),
        "6 1 1 6 1",
    );
    s.round("Jab → Wild Rex, Jab", "6 11  6 11")
        .press("Leave it, Throw Poké Ball", "6661");
    assert_eq!(
        (
            s.pokemon("Rex").gone,
            is_caught(&s, "Tom"),
            s.battle.outcome().is_some()
        ),
        (None, true, true)
    );
}

#[test]
fn one_caught_while_frozen_joins_fainted() {
    let mut s = encounter([pip()], idle());
    s.press("Hold", "")
        .afflict("Rex", Frozen)
        .press("Throw Poké Ball", "6111");
    assert_eq!((is_caught(&s, "Rex"), s.hp("Rex")), (true, 0));
}

#[test]
fn nothing_is_caught_from_a_trainer_or_in_practice() {
    let ash = || ash_with([pip()], &["Poké Ball"]);
    begin(ash(), kit::rival("Gary", [rex().sheet()]), "6 1")
        .assert_refuses(Verb::Catch, "Only wild");
    let practice = Setup {
        practice: true,
        ..Setup::new(vec![ash()], vec![wild(rex())])
    };
    start(&practice, "6 1").assert_refuses(Verb::Catch, "practice");
}

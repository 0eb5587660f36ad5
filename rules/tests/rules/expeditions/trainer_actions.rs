use super::*;

fn idle() -> Mon {
    rex().only([])
}

#[test]
fn a_trainer_takes_one_action_after_the_moves() {
    let mut s = encounter([pip(), mon("Sub")], rex());
    s.assert_refuses(Verb::Swap, "Trainers act at the end of the round");
    s.press("Hold", "6 11");
    assert_eq!(
        s.labels("Ash"),
        [
            "Throw Poké Ball",
            "Potion → Pip",
            "Swap to Sub",
            "Run",
            "Pass"
        ]
    );
}

#[test]
fn a_swapped_in_pokemon_is_disoriented_for_one_round() {
    let mut s = encounter([pip(), mon("Sub")], rex());
    s.press("Hold, Swap to Sub", "1  6 11")
        .assert_says("Sub is disoriented and loses its turn.");
    s.assert_refuses(Verb::Evade, "it is disoriented");
    assert_eq!(s.press("Pass", "").waits_for(), (3, "Ash", Step::Act));
}

#[test]
fn an_item_on_the_bench_needs_no_roll_and_costs_no_turn() {
    let mut s = encounter([pip(), mon("Sub")], idle());
    s.set_hp("Sub", 5).press("Hold, Potion → Sub", "");
    assert_eq!(
        (s.hp("Sub"), s.stock("Potion"), s.waits_for()),
        (7, 1, (2, "Ash", Step::Act))
    );
}

#[test]
fn an_item_in_battle_needs_a_success_and_costs_the_next_turn() {
    let mut s = encounter([pip()], idle());
    s.set_hp("Pip", 5)
        .press("Hold, Potion → Pip", "114")
        .assert_says("Clever 2 + Medicine 1 = 3d6");
    assert_eq!(
        (s.hp("Pip"), s.stock("Potion"), s.waits_for()),
        (7, 1, (2, "Ash", Step::Trainer))
    );
}

#[test]
fn a_failed_medicine_roll_spends_only_the_action() {
    let mut s = encounter([pip()], idle());
    s.set_hp("Pip", 5)
        .press("Hold, Potion → Pip", "123")
        .assert_refuses(Verb::Evade, "trainer action");
    assert_eq!(
        (s.hp("Pip"), s.stock("Potion"), s.waits_for()),
        (5, 2, (2, "Ash", Step::Act))
    );
}

#[test]
fn medicine_restores_and_cures_what_the_rulings_say() {
    let doses = [
        ("Potion", 3, true),
        ("Super Potion", 5, true),
        ("Hyper Potion", 15, true),
        ("Max Potion", 20, true),
        ("Full Restore", 20, false),
        ("Antidote", 1, false),
        ("Full Heal", 1, false),
    ];
    for (item, hp, poisoned) in doses {
        let mut s = begin(
            ash_with([pip(), mon("Sub").hp(20)], &[item]),
            wild(idle()),
            "6 1",
        );
        s.set_hp("Sub", 1)
            .afflict("Sub", Poison)
            .press(&format!("Hold, {item} → Sub"), "");
        assert_eq!(
            (s.hp("Sub"), s.has("Sub", Poison)),
            (hp, poisoned),
            "{item}"
        );
    }
}

#[test]
fn a_pokemon_that_just_fainted_is_revived_on_the_bench() {
    let mut s = begin(
        ash_with([pip().hp(2), mon("Sub")], &["Revive"]),
        wild(rex()),
        "6 1",
    );
    s.press("Hold, Revive → Pip", "6 66");
    assert_eq!(
        (s.hp("Pip"), s.labels("Ash")),
        (1, vec!["Send out Pip".into(), "Send out Sub".into()])
    );
}

#[test]
fn running_needs_more_successes_than_the_foe() {
    let mut s = encounter([pip()], idle().with(Athletic, 1));
    s.press("Hold, Run", "661 61")
        .assert_in_order("Ash · Run · Dex 2 + Athletic 1", "Dex 1 + Athletic 1");
    assert_eq!(s.battle.outcome(), Some(Outcome::Escaped));
}

#[test]
fn a_failed_run_stuns_for_the_next_round() {
    let mut s = encounter([pip()], rex());
    s.press("Hold, Run", "1  611 6  6 11")
        .assert_says("Pip is stunned and loses its turn.");
    assert_eq!(s.waits_for(), (2, "Ash", Step::Trainer));
}

#[test]
fn a_pack_chases_with_its_best_pool() {
    let pack = vec![wild(idle()), wild(mon("Tom").with(Athletic, 3).only([]))];
    let mut s = start(
        &Setup::new(vec![trainer("Ash", [pip()])], pack),
        "6 1 1 6 1",
    );
    s.press("Hold, Run", "666 1111")
        .assert_says("Wild Tom · Against the Run");
}

#[test]
fn a_trainers_own_scores_count() {
    let mut ash = trainer("Ash", [pip()]);
    ash.skills.insert("Athletic".into(), 3);
    begin(ash, wild(idle()), "6 1")
        .press("Hold, Run", "61111 1")
        .assert_says("Dex 2 + Athletic 3");
}

#[test]
fn there_is_no_running_from_a_trainer() {
    teams([pip(), mon("Sub")], [rex()])
        .press("Hold, Hold", "")
        .assert_refuses(Verb::Run, "forfeit");
}

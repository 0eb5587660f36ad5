//! What a Pokémon has done, and the steps that this earns it.

use super::*;

const REGION: &str = r#"
[advancement]
rank_up = { wins = 2 }
evolve = { into = "Flareon", items = { "Fire Stone" = 1 } }
"#;

fn edit(member: &Member, pokemon: &str) -> Action {
    member.slash("sheet edit").with("pokemon", pokemon)
}

#[tokio::test]
async fn wins_earn_one_rank_of_which_the_player_is_told_once() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    adopt(&ash, "Bench").await;
    let told = "Rex is ready to become Beginner";
    assert!(!win(&table, &ash).await.contains(told));
    table
        .refuses(
            edit(&ash, "Rex").with("rank", "Beginner"),
            "still needs 1 win",
        )
        .await;
    table
        .refuses(edit(&ash, "Rex").with("rank", "Ace"), "one step at a time")
        .await;
    assert!(win(&table, &ash).await.contains(told));
    assert!(!win(&table, &ash).await.contains(told));

    table.gm.slash("setup play").with("mode", "moderated").await;
    let progress = ash.slash("progress").await;
    progress
        .assert_says("3 wins")
        .assert_says("No wins or expeditions yet");
    assert_eq!(progress.labels(), ["Rex: Beginner for 2 wins"]);
    let sheet = ash.click(&progress, "Rex: Beginner for 2 wins").await;
    sheet.assert_says("Unspent points");
    table
        .latest(&ash.channel)
        .await
        .assert_says("ash's Rex goes up to Beginner, for 2 wins.");
    table
        .refuses(
            ash.click(&progress, "Rex: Beginner for 2 wins"),
            "That step is taken",
        )
        .await;
    ash.slash("progress")
        .await
        .assert_says("Amateur for 2 wins · still needs 1 win");
}

#[tokio::test]
async fn in_moderated_play_an_edit_on_the_terms_needs_no_approval_and_any_other_does() {
    let table = table_in(REGION).await;
    let ash = table.player("ash", "Rex").await;
    adopt(&ash, "Spot").await;
    table.gm.slash("setup play").with("mode", "moderated").await;
    table
        .give(&ash, "Fire Stone", 1)
        .await
        .assert_says("Rex is ready to become Flareon");

    edit(&ash, "Rex")
        .with("evolve", "flareon")
        .await
        .assert_says("Flareon")
        .assert_lacks("waits");
    table
        .latest(&ash.channel)
        .await
        .assert_says("Rex evolves into Flareon, for 1 × Fire Stone");
    edit(&ash, "Spot")
        .with("evolve", "Flareon")
        .await
        .assert_says("waits for staff");
    ash.slash("audit ledger")
        .await
        .assert_says("−1 × Fire Stone · spent: Rex became Flareon");
}

#[tokio::test]
async fn a_secret_team_advances_in_public_without_its_names() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table
        .gm
        .slash("setup rules")
        .with("rules", "journeys")
        .await;
    import_region(&table.gm, REGION).await;
    ash.slash("sheet new").with("species", "Eevee").await;
    table
        .give(&ash, "Fire Stone", 1)
        .await
        .assert_says("ash's Pokémon is ready to advance");
    edit(&ash, "Eevee").with("evolve", "Flareon").await;

    table
        .latest(&ash.channel)
        .await
        .assert_says("ash's Pokémon evolves.");
    let mut public = ash.channel.history().into_iter().filter(|it| !it.ephemeral);
    assert!(public.all(|it| !it.text().contains("Eevee") && !it.text().contains("Flareon")));
}

#[tokio::test]
async fn learn_suggests_what_that_pokemon_can_learn_now() {
    let table = Table::open().await;
    let ash = table.server.member("ash");
    table.gm.slash("setup rules").with("rules", "guild").await;
    gift(&table, &ash, "Magikarp").await;
    ash.slash("sheet new")
        .with("species", "Charmander")
        .with("level", 40)
        .await;

    let offered = ash
        .autocomplete("sheet edit", "learn", "")
        .with("pokemon", "Charmander")
        .await;
    let offered: Vec<_> = offered
        .choices()
        .iter()
        .map(|it| it.name.as_str())
        .collect();
    assert!(
        offered.contains(&"Ember") && !offered.contains(&"Surf"),
        "{offered:?}"
    );
    assert!(
        !suggestions(&ash, "sheet edit", "learn", "Ember")
            .await
            .contains(&"Ember".to_owned())
    );
}

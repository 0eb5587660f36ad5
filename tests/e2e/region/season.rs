//! A season in each game, from the spreadsheet to another host.

use tallgrass_rules::ruleset::Rules;

use super::*;

const REGION: &str = r#"
starting_money = 500

[shop]
Potion = 100
"Rare Candy" = { price = 200, weekly_limit = 2 }

[advancement]
evolve = { items = { "Rare Candy" = 3 } }

[[area]]
name = "Mistwood"
explorations = 2
reward = { money = 30 }
entry = [{ check = { pool = "1d6+6", needs = 7, success = { money = 50 }, failure = { damage = 1 } } }]

[[area]]
name = "Ravine"
entry = [{ check = { pool = "1d6", needs = 7, failure = { damage = 1, lose = { money = 20 } } } }]

[[area]]
name = "Gym"
entry = [{ rival = "Flint" }]

[[rival]]
name = "Flint"
team = ["Magikarp"]
reward = { money = 1000, badge = "Slate Badge" }
"#;

#[tokio::test]
async fn a_season_is_played_in_each_game_and_moves_to_a_fresh_database_unchanged() {
    for rules in Rules::all() {
        let table = Table::open().await;
        let (gm, [ash, misty]) = (
            &table.gm,
            ["ash", "misty"].map(|it| table.server.member(it)),
        );
        gm.slash("setup rules").with("rules", rules.info().id).await;
        move_in(&table, &ash, &misty).await;
        explore(&table, &ash).await;
        shop_trade_and_evolve(&table, &ash, &misty).await;
        earn_a_badge(&table, &ash).await;
        table.assert_rolls_are_public().await;
        assert_books_balance(&table).await;

        let file = file_of(&gm.slash("campaign export").await);
        let host = Table::open().await;
        let same =
            |member: &Member, name| host.discord.with_id(member.id, || host.server.member(name));
        let moved = [same(&ash, "ash"), same(&misty, "misty")];
        let import = host
            .gm
            .slash("campaign import")
            .with_file("file", "campaign.json", file);
        import.await.assert_says("The campaign is here");

        assert_eq!(holdings(&moved).await, holdings(&[ash, misty]).await);
        assert_books_balance(&host).await;
        let verdict = host.gm.slash("audit verify").with("ledger", true).await;
        verdict.assert_says("Verified: every balance");
        set_out(&moved[0], "Mistwood").await.assert_lacks("kit");
    }
}

async fn move_in(table: &Table, ash: &Member, misty: &Member) {
    import_region(&table.gm, REGION)
        .await
        .assert_says("3 areas, 1 rival, 2 shop items");
    let (ash_id, misty_id) = (ash.id, misty.id);
    let csv = format!(
        "player,character,item,count\n<@{ash_id}>,Red,money,700\n<@{ash_id}>,Leaf,Potion,2\n<@{misty_id}>,Misty,Rare Candy,1\n"
    );
    let preview = table
        .gm
        .slash("gm import")
        .with_file("file", "bank.csv", csv)
        .await;
    preview
        .assert_says("₽500 → ₽1200")
        .assert_says("Rare Candy 0 → 1");
    table
        .gm
        .click(&preview, "Apply")
        .await
        .assert_says("3 characters");
    gift(table, ash, "Charmander").await;
    gift(table, ash, "Scyther").await;
    gift(table, misty, "Staryu").await;
}

/// Red passes a check in one thread, while Leaf fails one in another.
async fn explore(table: &Table, ash: &Member) {
    let [wood, ravine] = ["wood", "ravine"].map(|it| ash.in_channel(&ash.channel.thread(it)));
    let red = set_out(&wood, "mistwood").await;
    red.assert_says("Red sets out on an expedition to Mistwood");
    character(ash, "switch", "Leaf").await;
    let starters = set_out(&ravine, "Ravine").await;
    let leaf = ravine.click(&starters, "Squirtle").await;
    leaf.assert_says("Leaf sets out");

    let passed = wood.click(&red, "Explore").await;
    passed
        .assert_says("passes the check")
        .assert_says("Red gets ₽50");
    let failed = ravine.click(&leaf, "Explore").await;
    failed
        .assert_says("fails the check")
        .assert_says("takes 1 damage")
        .assert_says("Leaf loses ₽20");
    wood.click(&passed, "Go home")
        .await
        .assert_says("Red earns ₽30");
    ravine.slash("expedition leave").await;

    assert_eq!(money(ash).await, 500 - 20);
    character(ash, "switch", "Red").await;
    assert_eq!(money(ash).await, 500 + 700 + 50 + 30);
    table
        .refuses(ash.slash("expedition leave"), "not on an expedition")
        .await;
}

async fn shop_trade_and_evolve(table: &Table, ash: &Member, misty: &Member) {
    buy(ash, "Rare Candy", 2)
        .await
        .assert_says("for ₽400, and has ₽880");
    table
        .refuses(
            buy(ash, "Rare Candy", 1),
            "weekly limit, and you can buy no more",
        )
        .await;
    let trade = offer(ash, misty, "Scyther, 80 money", "Rare Candy").await;
    misty
        .click(&trade, "Accept")
        .await
        .assert_says("the trade is made")
        .assert_says("is ready to");
    misty.slash("party").await.assert_says("Scyther");

    let progress = ash.slash("progress").await;
    ash.click(&progress, "Charmander: Charmeleon for 3 × Rare Candy")
        .await;
    table.latest(&ash.channel).await.assert_says("evolves");
    let party = ash.slash("party").await;
    party.assert_says("Charmeleon").assert_lacks("Scyther");
    ash.slash("bag").await.assert_lacks("Rare Candy");
    assert_eq!([money(ash).await, money(misty).await], [800, 580]);
}

async fn earn_a_badge(table: &Table, ash: &Member) {
    let gym = set_out(ash, "Gym").await;
    ash.click(&gym, "Explore").await.assert_says("Flint");
    // Magikarp might win a real battle, once in a long while.
    while let Some((_, status)) = awaited(&[ash]).await {
        let knock_out = || {
            table
                .ruling("set")
                .with("pokemon", "Magikarp")
                .with("hp", 0)
        };
        // The win counts only for a Pokémon that was sent out.
        if status.text().contains("no Pokémon out") || knock_out().await.ephemeral {
            click_best(ash, &status, &[]).await;
        }
    }
    table
        .latest(&ash.channel)
        .await
        .assert_says("Red earns ₽1000, the Slate Badge");
    ash.slash("expedition leave").await;
    ash.slash("trainer")
        .await
        .assert_says("Slate Badge")
        .assert_says("won 1");
    ash.slash("sheet show")
        .await
        .assert_says("1 win, 2 expeditions");
}

/// All that the players can see of their characters.
async fn holdings(players: &[Member; 2]) -> Vec<String> {
    let mut seen = Vec::new();
    for (player, name) in [
        (&players[0], "Red"),
        (&players[0], "Leaf"),
        (&players[1], "Misty"),
    ] {
        for command in ["bag", "party", "trainer", "sheet show"] {
            let reply = player.slash(command).with("character", name).await;
            assert!(!reply.embeds.is_empty(), "{reply:?}");
            seen.push(reply.text());
        }
        for command in ["character list", "progress", "region show", "setup show"] {
            seen.push(player.slash(command).await.text());
        }
        let ledger = player.slash("audit ledger").await.text();
        seen.push(ledger.replace(", before the campaign moved", ""));
    }
    seen
}

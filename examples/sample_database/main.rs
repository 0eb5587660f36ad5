//! Writes samples of the current format, to be committed beside
//! `tests/e2e/reliability/stored_formats.rs` when a new format is released: a database with a battle
//! in progress in each game, and another with the buttons that it has posted.
//!
//!     cargo run --example sample_database -- format-2.db

mod buttons;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/e2e/direct.rs"]
mod direct;

use anyhow::Context;
use direct::Direct;
use tallgrass::referee::{
    Configure, Gift, GradeChoice, Look, Opposition, Play, Referee, Ruling, UserAction,
};
use tallgrass::store::Store;
use tallgrass_rules::battle::{Intent, Verb};
use tallgrass_rules::items::{Ball, Item, ItemKind};
use tallgrass_rules::ruleset::Rules;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let file = std::env::args().nth(1).context("name the file to write")?;
    let folder = tempfile::tempdir()?;
    let open = async |name| {
        let store = Store::open(&format!("sqlite://{}/{name}", folder.path().display())).await;
        store.map(|store| Referee::seeded(store, 1))
    };
    let referee = open("battles.db").await?;
    for (channel, rules) in (1..).zip(Rules::all()) {
        let now = jiff::Timestamp::now().as_second();
        play(Direct::new(&referee, channel, 1, now), rules).await;
    }
    referee.store().back_up(file.as_ref()).await?;

    let (referee, stem) = (open("buttons.db").await?, file.trim_end_matches(".db"));
    std::fs::write(format!("{stem}-buttons.tsv"), buttons::post(&referee).await)?;
    let copy = format!("{stem}-buttons.db");
    Ok(referee.store().back_up(copy.as_ref()).await?)
}

async fn play(player: Direct<'_>, rules: Rules) {
    let chansey = Opposition {
        opponent: Some("Chansey".to_owned()),
        ..Opposition::default()
    };
    let ball = ItemKind::Ball(Ball {
        catch_score: 5,
        break_score: 2,
        always_catches: false,
    });
    let gift = Gift::Item {
        name: "Net Ball".to_owned(),
        count: 2,
    };
    let nickname = Some("Boulder".to_owned());
    player.act(Configure::Rules(rules.to_string())).await;
    player
        .act(Configure::Item(Item::new("Net Ball", ball)))
        .await;
    player
        .act(Configure::Encounter {
            opposition: chansey,
            weight: 1,
        })
        .await;
    player
        .act(Play::NewSheet {
            species: "Onix".to_owned(),
            grade: GradeChoice::default(),
            nickname,
        })
        .await;
    player
        .act(Play::NewSheet {
            species: "Shuckle".to_owned(),
            grade: GradeChoice::default(),
            nickname: None,
        })
        .await;
    player
        .act(UserAction::Rule {
            ruling: Ruling::Give {
                player: player.person(),
                gift,
            },
            reason: "A reward".to_owned(),
        })
        .await;
    player.act(Play::StartBattle(Opposition::default())).await;
    player.act(Play::Forfeit).await;
    player.act(Play::StartExpedition).await;
    player.act(Play::Explore).await;
    // Whichever of these the game asks for: none of them brings the end nearer.
    for (verb, name) in [
        (Verb::Swap, Some("Boulder")),
        (Verb::Hold, None),
        (Verb::Pass, None),
    ] {
        let intent = Intent {
            name: name.map(str::to_owned),
            ..Intent::bare(verb)
        };
        player.attempt(Play::Choose { intent, say: None }).await;
    }
    player.take_posts().await;
    assert!(
        !player.attempt(Look::Status).await.is_refusal,
        "the battle ended too soon"
    );
    player
        .attempt(Play::Roll {
            dice: "2d6".to_owned(),
            pokemon: None,
            say: Some("Still owed".to_owned()),
        })
        .await;
}

//! The pictures beside cards and moves.

use crate::standin::Message;
use crate::table::{FINISH, KNOCK_OUT, Table, fight, import, play_out, sheet, suggestions};

fn shows(message: &Message, sprite: u16) -> bool {
    let mut thumbnails = message.embeds.iter().flat_map(|embed| &embed.thumbnail);
    thumbnails.any(|address| address.ends_with(&format!("/{sprite}.png")))
}

#[tokio::test]
async fn a_form_has_its_own_sprite_on_the_cards_of_every_game() {
    let table = Table::open().await;
    for game in suggestions(&table.gm, "setup rules", "rules", "").await {
        let gm = table.gm.in_channel(&table.server.channel(&game));
        gm.slash("setup rules").with("rules", &game).await;
        for (species, sprite) in [("Vulpix", 37), ("alolan vulpix", 10103)] {
            let card = gm.slash("dex").with("name", species).await;
            assert!(shows(&card, sprite), "{game}: {:?}", card.embeds);
        }
        gm.slash("sheet new").with("species", "Vulpix-Alola").await;
        for command in ["sheet show", "party"] {
            assert!(shows(&*gm.slash(command).await, 10103), "{game}: {command}");
        }
    }
}

#[tokio::test]
async fn a_form_has_its_own_sprite_in_battle() {
    let table = Table::with_dummy().await;
    let ash = table.server.member("ash");
    import(&ash, &sheet("Rex the Meowth-Galar", &[FINISH])).await;

    fight(&ash, "Dummy").await;
    play_out(&[&ash], KNOCK_OUT).await;

    table.settle().await;
    assert!(ash.channel.history().iter().any(|post| shows(post, 10161)));
}

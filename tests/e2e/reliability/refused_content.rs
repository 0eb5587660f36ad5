//! A message that Discord refuses, strips or could not hold still reaches its readers.

use super::{numbers_shown, roll, settled, until_count};
use crate::standin::{Call, Fault, Message, Permissions, Refusal};
use crate::table::{TAP, Table, fight, import, sheet, use_move};

#[track_caller]
fn only_file(message: &Message) -> &str {
    let [file] = &message.files[..] else {
        panic!("expected one file on:\n{message:?}");
    };
    file.text()
}

#[tokio::test]
async fn a_refused_picture_address_costs_only_the_picture_and_its_field_is_logged() {
    let table = Table::with_dummy().await;
    for (player, host) in [("ash", "localhost"), ("misty", "my_site.example")] {
        let player = table
            .server
            .member(player)
            .in_channel(&table.server.general.thread(player));
        let image = format!("Image https://{host}/rex.png\n");
        import(&player, &sheet("Rex the Eevee", &[&image, TAP]))
            .await
            .assert_says("Imported 1");

        let party = player.slash("party").await;
        assert_eq!(party.assert_says("Rex").embeds[0].thumbnail, None);
        fight(&player, "Dummy").await;
        use_move(&player, "Tap").await;
    }

    table.assert_rolls_are_public().await;
    let log = table.bot.log();
    assert!(
        log.contains("embeds.0.thumbnail.url: Not a well formed URL."),
        "{log}"
    );
}

#[tokio::test]
async fn a_refused_message_becomes_a_text_file_as_a_reply_and_as_a_post() {
    let table = Table::open().await;
    for refusal in [
        Refusal::INVALID_BODY,
        Refusal::TOO_LARGE,
        Refusal::HARMFUL_LINK,
    ] {
        table.discord.heal();
        table.discord.refuse_word("Nitro", refusal);
        let reply = roll(&table.gm).with("say", "Free *Nitro*").await;
        assert!(only_file(&reply).contains("Free *Nitro*"));
    }

    table
        .discord
        .fail_next(1, &[Call::Callback], Fault::ExpiredToken);
    roll(&table.gm).with("say", "Free Nitro").send();
    let has_roll = |post: &Message| post.files.iter().any(|file| file.text().contains("#4 "));
    table.server.general.wait_for(has_roll).await;
    settled(&table.bot).await;
    assert_eq!(table.count("SELECT count(*) FROM showings").await, 4);
}

#[tokio::test]
async fn a_message_refused_in_every_form_is_set_aside_and_staff_are_told() {
    let table = Table::open().await;
    let general = &table.server.general;
    table
        .discord
        .refuse_word_anywhere("Nitro", Refusal::HARMFUL_LINK);

    roll(&table.gm).with("say", "Free Nitro").await;
    until_count(&table.bot, "SELECT count(*) FROM outbox WHERE set_aside", 1).await;

    assert!(general.transcript().contains("set aside"));
    roll(&table.gm).await;
    general
        .wait_for(|message| message.text().contains("#2 "))
        .await;
    let backlog = table.gm.slash("audit posts").await;
    backlog
        .assert_says("1 set aside")
        .assert_says("harmful links");

    table.discord.heal();
    table.ruling("repost").await;
    settled(&table.bot).await;
    assert_eq!(numbers_shown(general), [2, 1]);
}

#[tokio::test]
async fn a_private_reply_refused_in_every_form_is_owned_up_to() {
    let table = Table::open().await;
    table
        .discord
        .refuse_word_anywhere("Pikachu", Refusal::HARMFUL_LINK);

    let reply = table.gm.slash("dex").with("name", "Pikachu").await;

    assert!(reply.assert_says("Discord refused this reply").ephemeral);
}

#[tokio::test]
async fn embeds_that_discord_drops_come_as_a_file_beside_their_buttons() {
    let table = Table::with_dummy().await;
    let (ash, general) = (table.player("ash", "Rex").await, &table.server.general);
    table.discord.drop_forbidden_embeds();
    general.deny_bot(Permissions::EMBED_LINKS);
    let showing = async |words: &str| {
        let shows = |post: &Message| post.files.iter().any(|file| file.text().contains(words));
        general.wait_for(shows).await
    };

    // Without its embeds this one is empty, and so is refused outright.
    roll(&ash).await;
    showing("#1 ").await;

    fight(&ash, "Dummy").await;
    assert!(!showing("Wild Dummy appears").await.buttons.is_empty());

    table
        .discord
        .fail_next(1, &[Call::Callback], Fault::ExpiredToken);
    use_move(&ash, "Tap").send();
    let is_next = |post: &Message| post.button("Pass").is_some() && !post.files.is_empty();
    general.wait_for(is_next).await;
    assert_eq!(table.discord.calls(Call::EditMessage), 1);
}

#[tokio::test]
async fn a_long_private_reply_is_its_beginning_and_a_file() {
    let table = Table::open().await;
    for count in 1..=15 {
        let gift = table.gm.slash("gm give").with("player", &table.gm);
        let gift = gift.with("item", "Potion").with("count", count);
        gift.with("reason", "*".repeat(1000)).await;
    }

    let reply = table.gm.slash("audit history").await;

    assert!(reply.assert_says("beginning of a long reply").ephemeral);
    reply.assert_lacks("oak 1 × Potion");
    assert!(only_file(&reply).contains("oak 1 × Potion"));
    assert_eq!(table.discord.calls(Call::FollowUp), 0);
}

#[tokio::test]
async fn listed_rolls_name_their_player() {
    let table = Table::open().await;
    roll(&table.server.member("ash")).await;

    let rolls = table.gm.slash("audit rolls").await;

    rolls.assert_says("ash · dice log");
}

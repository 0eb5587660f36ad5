//! Channels that are not plain text channels.

use super::{numbers_shown, roll, settled, until_count};
use crate::standin::{Call, ChannelKind, Fault, Member, Reply};
use crate::table::{Table, adopt, fight, until};

/// Starts a battle in a new channel, and gives a second player with what they are told there.
async fn turned_away(table: &Table, kind: ChannelKind) -> (Member, Reply) {
    let channel = table.server.channel_of(kind);
    let [ash, misty] = ["ash", "misty"].map(|name| table.server.member(name).in_channel(&channel));
    adopt(&ash, "Rex").await;
    fight(&ash, "Metapod").await;
    let told = fight(&misty, "Metapod").await;
    (misty, told)
}

#[tokio::test]
async fn a_busy_announcement_channel_opens_its_own_kind_of_thread() {
    let table = Table::open().await;
    let (misty, offer) = turned_away(&table, ChannelKind::Announcements).await;

    misty.click(&offer, "Open a thread").await;

    let starters = table.latest(&misty.channel.threads()[0]).await;
    assert_eq!(starters.pings, [misty.ping()]);
}

#[tokio::test]
async fn a_busy_voice_or_stage_channel_offers_no_thread() {
    let table = Table::open().await;
    for kind in [ChannelKind::Voice, ChannelKind::Stage] {
        let (_, told) = turned_away(&table, kind).await;
        assert!(told.assert_says("has no threads").buttons.is_empty());
    }
}

#[tokio::test]
async fn media_and_stage_channels_can_be_linked() {
    let table = Table::open().await;
    let ash = table.player("ash", "Rex").await;
    let [media, stage] =
        [ChannelKind::Media, ChannelKind::Stage].map(|kind| table.server.channel_of(kind));

    for (linked, played_in) in [(&media, &media.thread("Post")), (&stage, &stage)] {
        table.gm.slash("setup link").with("channel", linked).await;
        ash.in_channel(played_in)
            .slash("party")
            .await
            .assert_says("Rex");
    }
}

#[tokio::test]
async fn a_private_thread_is_told_to_add_the_bot_and_then_gets_what_it_missed() {
    let table = Table::open().await;
    let thread = table.server.general.private_thread("Hideout");
    let gm = table.gm.in_channel(&thread);
    let hints = || {
        let messages = table.discord.messages().into_iter();
        messages
            .filter(|it| it.ephemeral && it.text().contains("Mention it once"))
            .count()
    };

    roll(&gm).await;
    until(|| hints() > 0).await;
    table
        .discord
        .fail_next(1, &[Call::Callback], Fault::ExpiredToken);
    roll(&gm).send();
    until_count(&table.bot, "SELECT count(stuck) FROM outbox", 1).await;
    gm.slash("audit posts")
        .await
        .assert_says("added to a private thread");

    thread.add_bot();
    roll(&gm).await;
    settled(&table.bot).await;
    assert_eq!(numbers_shown(&thread), [1, 2, 3]);
    assert_eq!(hints(), 1);
}

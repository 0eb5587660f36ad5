//! Fills the database before the bot starts.

use futures_util::future::join_all;
use tallgrass::model::{DAY, LogId, Reaction, ServerId};
use tallgrass::proof::Secret;
use tallgrass::referee::{GradeChoice, Opposition, Play, Referee};
use tallgrass::store::{RollBatch, Store};
use tallgrass_rules::battle::{RollKind, RollLine, RollWords};

use crate::direct::Direct;
use crate::hostile::Hostile;
use crate::standin::{Bot, Discord, Member};
use crate::traffic::Player;

/// Discord's limit.
const CHANNELS_PER_SERVER: usize = 500;
const ROLLS_PER_LOG: usize = 100;
/// The old rolls are those of a few regulars on one server, the hardest case for an audit.
const REGULARS: usize = 20;
const HISTORY: i64 = 365 * DAY;
const KINDS: [RollKind; 4] = [
    RollKind::Accuracy,
    RollKind::Damage,
    RollKind::WildChoice,
    RollKind::Capture,
];

pub struct World {
    pub players: Vec<Player>,
    /// On the server that has the old rolls.
    pub staff: Member,
    pub hostile: Hostile,
}

/// Each battle has its own player, channel and campaign.
pub async fn world(discord: &Discord, bot: &Bot, battles: usize, rolls: usize) -> World {
    let store = Store::open(&format!("sqlite://{}", bot.database().display()))
        .await
        .expect("a database");
    let referee = Referee::new(store);
    let now = jiff::Timestamp::now().as_second();
    let servers: Vec<_> = (0..battles.div_ceil(CHANNELS_PER_SERVER))
        .map(|number| discord.server(&format!("server {number}")))
        .collect();
    let member = |number: usize| {
        let server = &servers[number / CHANNELS_PER_SERVER];
        let channel = server.channel(&format!("route-{number}"));
        (server.member(&format!("player{number}"))).in_channel(&channel)
    };
    let members: Vec<_> = (0..battles).map(member).collect();
    for members in members.chunks(CHANNELS_PER_SERVER) {
        let players = members.iter().map(|member| direct(&referee, member, now));
        join_all(players.map(start_battle)).await;
    }
    let lines: Vec<_> = (1..)
        .take(ROLLS_PER_LOG)
        .map(|number| roll(number, vec![6, 4, 2, 5, 1]))
        .collect();
    for log in 0..rolls / ROLLS_PER_LOG {
        let at = now - HISTORY + HISTORY * (log * ROLLS_PER_LOG) as i64 / rolls as i64;
        add_closed_log(direct(&referee, &members[log % REGULARS], now), at, &lines)
            .await
            .expect("old rolls");
    }
    let hostile = discord.server("hostile").member("hostile");
    let hostile = Hostile::new(hostile.clone(), direct(&referee, &hostile, now)).await;
    referee.store().close().await;
    World {
        players: members.into_iter().map(Player::new).collect(),
        staff: servers[0].admin("staff"),
        hostile: hostile.expect("a hostile player"),
    }
}

async fn start_battle(player: Direct<'_>) {
    let orders = Play::SetOrders {
        reaction: Some(Reaction::Never),
        pass_trainer_step: None,
    };
    let sheet = Play::NewSheet {
        species: "Squirtle".to_owned(),
        grade: GradeChoice::default(),
        nickname: None,
    };
    for play in [orders, sheet, Play::StartBattle(Opposition::default())] {
        player.act(play).await;
    }
}

fn direct<'a>(referee: &'a Referee, member: &Member, now: i64) -> Direct<'a> {
    let (channel, user) = (member.channel.id.cast_signed(), member.id.cast_signed());
    Direct {
        server: ServerId(member.channel.server.cast_signed()),
        ..Direct::new(referee, channel, user, now)
    }
}

pub fn roll(number: u32, faces: Vec<u32>) -> RollLine {
    RollLine {
        number,
        kind: KINDS[number as usize % KINDS.len()],
        trainer: None,
        who: "Squirtle".to_owned(),
        sides: 6,
        faces,
        words: RollWords::new("To-Hit", "3 successes · hit")
            .pool("Dex 3 + Channel 2")
            .success_from(4),
    }
}

pub async fn add_closed_log(
    player: Direct<'_>,
    start: i64,
    lines: &[RollLine],
) -> anyhow::Result<LogId> {
    let Direct {
        server,
        channel,
        user,
        ..
    } = player;
    let mut tx = player.referee.store().write().await?;
    let campaign = tx.campaign_in(server, channel).await?.unwrap_or_default();
    let (person, log) = (
        tx.person(server, user).await?,
        tx.create_log(campaign.id, Secret([0; 32]), false).await?.id,
    );
    tx.reveal_log(log).await?;
    for (at, lines) in (start..).step_by(10).zip(lines.chunks(ROLLS_PER_LOG)) {
        let rolls = lines.iter().map(|line| (person, line)).collect();
        tx.add_rolls(&RollBatch {
            log,
            step: None,
            server,
            channel,
            at,
            nonce: (at as u64) << 30,
            rolls,
        })
        .await?;
    }
    tx.commit().await?;
    Ok(log)
}

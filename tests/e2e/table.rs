//! A server with the bot, a game master, and what most tests do there.
//!
//! The dice are real, so the sheets here are made to do the same whatever they show.

use std::time::Duration;

use serde_json::Value;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePool, SqlitePoolOptions};

use crate::standin::{Action, Bot, Channel, Discord, Member, Message, PATIENCE, Reply, Server};

/// Set this to read the chat of tests that pass, with `--nocapture`.
const SHOW_CHAT: &str = "SHOW_CHAT";
/// No test may get a reply with these words.
const APOLOGIES: [&str; 2] = ["Something went wrong", "could not read that command"];
/// More than the 200 rounds of the longest battle take.
const MAX_STEPS: usize = 3000;

/// Always hits, for 1, and cannot be evaded.
pub const TAP: &str = "Move Tap\tType Normal\nSort Physical\tTo-Hit Dex+Brawl\tDamage 0\n\
    Special Effects High Accuracy. Deals exactly 1 damage.\n";
/// Goes first and knocks out any Pokémon here.
pub const FINISH: &str = "Move Finish\tType Normal\nSort Physical\tTo-Hit Dex+Brawl\tDamage 0\n\
    Priority 6\nSpecial Effects High Accuracy. Deals exactly 30 damage.\n";
/// Rolls to hit, always does, for 1, and can be evaded.
pub const JAB: &str = "Move Jab\tType Normal\nSort Physical\tTo-Hit Dex+Brawl\tDamage 0\n\
    Accuracy +10\nSpecial Effects Deals exactly 1 damage.\n";
/// Rolls to hit, and harms nobody.
pub const POSE: &str = "Move Pose\tType Normal\nSort Support\tTo-Hit Dex+Brawl\tDamage 0\n\
    Target User\nSpecial Effects Raises the user's Insight by 1.\n";

/// Wishes for [`play_out`] that win at once, and throw no ball.
pub const KNOCK_OUT: &[&str] = &["Finish", "Pass", "Leave it", "Take the hit"];

/// An Expeditions sheet with 20 HP. `name` is as on its first line: "Rex the Eevee".
pub fn sheet(name: &str, moves: &[&str]) -> String {
    format!(
        "{name}\nRank Starter\nHP 20\nStrength 2\nDexterity 2\nVitality 2\nSpecial 2\nInsight 2\n{}\n",
        moves.concat()
    )
}

pub struct Table {
    pub bot: Bot,
    pub discord: Discord,
    pub server: Server,
    /// An administrator, and so staff.
    pub gm: Member,
    pub database: SqlitePool,
}

impl Table {
    pub async fn open() -> Self {
        let discord = Discord::start().await;
        let server = discord.server("Pallet Town");
        let mut bot = Bot::stopped(&discord).with_setting("ACTIONS_PER_MINUTE", "1000000");
        bot.launch().await;
        let file = SqliteConnectOptions::new().filename(bot.database());
        let pool = SqlitePoolOptions::new().max_connections(1);
        Self {
            database: pool.connect_lazy_with(file.read_only(true)),
            gm: server.admin("oak"),
            bot,
            discord,
            server,
        }
    }

    /// A table with the wild opponent Dummy, which never attacks.
    pub async fn with_dummy() -> Self {
        let table = Self::open().await;
        table.store_opponent("Dummy the Magikarp", &[POSE]).await;
        table
    }

    pub async fn store_opponent(&self, name: &str, moves: &[&str]) {
        let stored = import(&self.gm, &sheet(name, moves)).with("opponent", true);
        stored.await.assert_says("It is the opponent");
    }

    /// A member whose one Pokémon, an Eevee, knows Tap, Finish and Jab.
    pub async fn player(&self, name: &str, pokemon: &str) -> Member {
        let member = self.server.member(name);
        adopt(&member, pokemon).await;
        member
    }

    /// A `/gm` command in the first channel, with a reason.
    pub fn ruling(&self, command: &str) -> Action {
        let ruling = self.gm.slash(&format!("gm {command}"));
        ruling.with("reason", "As agreed")
    }

    pub async fn give(&self, player: &Member, item: &str, count: i32) -> Reply {
        let gift = self.gm.in_channel(&player.channel).slash("gm give");
        let gift = gift.with("reason", "A prize").with("player", player);
        let reply = gift.with("item", item).with("count", count).await;
        reply.assert_says(item);
        reply
    }

    pub async fn count(&self, query: &'static str) -> i64 {
        let count = sqlx::query_scalar(query).fetch_one(&self.database);
        count.await.expect("a readable database")
    }

    /// Waits until nothing is owed to any channel.
    pub async fn settle(&self) {
        let posted = async {
            while self.count("SELECT count(*) FROM outbox").await > 0 {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        let in_time = tokio::time::timeout(PATIENCE, posted).await;
        in_time.expect("every owed message should be posted");
    }

    /// The newest public message, once all are posted.
    pub async fn latest(&self, channel: &Channel) -> std::sync::Arc<Message> {
        self.settle().await;
        channel.latest().expect("a public message")
    }

    /// The action must get a private reply with these words, and write nothing to the database,
    /// as a refusal does.
    pub async fn refuses(&self, action: Action, words: &str) -> Reply {
        self.settle().await;
        // An action that commits anything also records its interaction.
        let before = self.count("SELECT count(*) FROM handled").await;
        let reply = action.await;
        assert!(reply.assert_says(words).ephemeral, "in public: {reply:?}");
        let after = self.count("SELECT count(*) FROM handled").await;
        assert_eq!(before, after, "something was stored by: {reply:?}");
        reply
    }

    /// Each stored roll must stand in a public embed of its channel, with its number and faces.
    pub async fn assert_rolls_are_public(&self) {
        self.settle().await;
        let rolls = sqlx::query_as("SELECT channel_id, line FROM rolls");
        let rolls: Vec<(u64, String)> = rolls.fetch_all(&self.database).await.expect("rolls");
        assert!(!rolls.is_empty(), "nothing was rolled");
        let messages = self.discord.messages();
        for (channel, roll) in rolls {
            let roll: Value = serde_json::from_str(&roll).expect("a roll as JSON");
            let faces = roll["faces"].as_array().expect("faces");
            let numbers = ["#", "Log roll "].map(|mark| format!("{mark}{} ", roll["number"]));
            let is_numbered = |line: &str| numbers.iter().any(|it| line.starts_with(it));
            let faces = format!("→ {}", itertools::join(faces, " "));
            let is_shown = messages
                .iter()
                .filter(|message| message.channel == channel && !message.ephemeral)
                .flat_map(|message| &message.embeds)
                .flat_map(|embed| embed.description.lines())
                .any(|line| is_numbered(line) && line.replace("**", "").contains(&faces));
            assert!(is_shown, "never shown: {roll}");
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let messages = self.discord.messages();
        let has_erred = messages
            .iter()
            .any(|message| APOLOGIES.iter().any(|words| message.text().contains(words)));
        let has_failed = std::thread::panicking();
        if has_erred || has_failed || std::env::var_os(SHOW_CHAT).is_some() {
            let chat = messages.iter().map(|message| format!("{message:?}"));
            eprintln!("The chat:\n{}", itertools::join(chat, "\n\n"));
        }
        assert!(has_failed || !has_erred, "the bot met an error of its own");
    }
}

pub fn import(member: &Member, text: &str) -> Action {
    let import = member.slash("sheet import");
    import.with_file("file", "sheets.txt", text)
}

pub fn import_region(staff: &Member, text: &str) -> Action {
    staff
        .slash("region import")
        .with_file("file", "region.toml", text)
}

/// Imports an Eevee that knows Tap, Finish and Jab.
pub async fn adopt(member: &Member, name: &str) {
    let text = sheet(&format!("{name} the Eevee"), &[TAP, FINISH, JAB]);
    import(member, &text).await.assert_says("Imported 1");
}

pub fn fight(member: &Member, opponent: &str) -> Action {
    member.slash("battle start").with("opponent", opponent)
}

pub fn use_move(member: &Member, name: &str) -> Action {
    member.slash("move").with("name", name)
}

/// Sends the action, and gives the reason that its form asks for.
pub async fn with_reason(staff: &Member, action: Action, reason: &str) -> Action {
    staff.submit(action.await.modal(), &[("Reason", reason)])
}

/// Challenges and accepts, and returns the battle's first message.
pub async fn duel(challenger: &Member, foe: &Member) -> Reply {
    let challenge = challenger.slash("battle start").with("trainer", foe).await;
    foe.click(&challenge, "Accept").await
}

/// Asks to join and is admitted.
pub async fn join(friend: &Member, host: &Member) -> Reply {
    let request = friend.slash("battle join").await;
    host.click(&request, "Admit").await
}

/// Asks to come on an expedition and is admitted.
pub async fn come_along(friend: &Member, leader: &Member) -> Reply {
    let request = friend.slash("expedition start").await;
    leader.click(&request, "Admit").await
}

/// The first of the players whom the battle awaits, with their buttons. `None` once it is over.
pub async fn awaited<'a>(players: &[&'a Member]) -> Option<(&'a Member, Reply)> {
    for &player in players {
        let status = player.slash("battle status").await;
        if status
            .buttons
            .iter()
            .any(|it| it.custom_id.starts_with("c:"))
        {
            return Some((player, status));
        }
    }
    None
}

/// Picks the button or option that starts like the earliest of `wishes`, or else the first.
pub fn click_best(player: &Member, message: &Message, wishes: &[&str]) -> Action {
    let options = message.menus.iter().flat_map(|menu| &menu.options);
    let buttons = message.buttons.iter().map(|it| (&it.label, &it.custom_id));
    let all: Vec<_> = options
        .map(|(label, id)| (label, id))
        .chain(buttons)
        .collect();
    let fitting = |wish: &&str| all.iter().find(|(label, _)| label.starts_with(wish));
    let (_, id) = wishes
        .iter()
        .find_map(fitting)
        .or(all.first())
        .expect("a button");
    player.click_id(message, id)
}

/// Plays the battle in the players' channel to its end, by [`click_best`].
pub async fn play_out(players: &[&Member], wishes: &[&str]) {
    for _ in 0..MAX_STEPS {
        let Some((player, status)) = awaited(players).await else {
            let status = players[0].slash("battle status").await;
            status.assert_says("No battle is running here");
            return;
        };
        click_best(player, &status, wishes).await;
    }
    panic!("the battle never ended");
}

/// Replays the channel's latest battle from its secret.
pub async fn assert_verifies(member: &Member) {
    let verdict = member.slash("audit verify").await;
    verdict
        .assert_says("Verified: all")
        .assert_says("replays from its sheets and choices");
}

/// The suggestions for an option, by the names that people see.
pub async fn suggestions(member: &Member, command: &str, option: &str, typed: &str) -> Vec<String> {
    let reply = member.autocomplete(command, option, typed).await;
    let choices = reply.choices().iter();
    choices.map(|choice| choice.name.clone()).collect()
}

/// The word that follows `label` in the message, as a battle's number or its secret does.
#[track_caller]
pub fn word_after(message: &Message, label: &str) -> String {
    let text = message.text();
    let rest = text.rsplit_once(label).map(|(_, rest)| rest);
    let word = rest.and_then(|rest| rest.split_whitespace().next());
    let word = word.unwrap_or_else(|| panic!("no {label:?} in:\n{message:?}"));
    word.to_owned()
}

/// The number of the battle whose state the message shows.
#[track_caller]
pub fn battle_number(message: &Message) -> i64 {
    let number = word_after(message, "\nBattle ");
    number.parse().expect("a battle's number")
}

#[track_caller]
pub fn assert_picture(message: &Message) {
    let [file] = &message.files[..] else {
        panic!("expected one file on:\n{message:?}");
    };
    assert!(file.bytes.starts_with(b"\x89PNG"));
    assert!(file.alt_text.as_ref().is_some_and(|text| text.len() > 20));
    assert!(message.embeds.iter().any(|embed| embed.image.is_some()));
}

/// Waits for something that the bot does by itself.
pub async fn until(has_happened: impl Fn() -> bool) {
    let poll = async {
        while !has_happened() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    let in_time = tokio::time::timeout(PATIENCE, poll).await;
    in_time.expect("it should happen");
}

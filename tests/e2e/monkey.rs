//! People who type any command with odd values and click anything, old or new, once or twice.
//!
//! [`Table`] fails a test in which the bot owns up to an error of its own, and the stand-in one in
//! which a message breaks Discord's limits. A battle that spent what its bag lacks would be such an
//! error. The seed fixes the monkey's choices, but not the dice.

use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use serde_json::Value;
use tallgrass_rules::ruleset::Rules;

use crate::region::assert_books_balance;
use crate::standin::option::{ATTACHMENT, BOOLEAN, CHANNEL, INTEGER, ROLE, STRING, USER};
use crate::standin::{Action, Answer, Member, Message, Modal, Permissions, Reply, Role};
use crate::table::*;

const ODD_TEXTS: [&str; 18] = [
    " ",
    "0",
    "-1",
    "99999999999999999999",
    "Pikachu",
    "mr mime",
    "3d6+1",
    "200d1000000kh3",
    "0d0",
    "Dex+Athletic",
    "2026-02-30",
    "7d",
    "**@everyone** [x](https://example.com) <@1>",
    "#1 Roll · 1d6 → 6",
    "\u{E000}1\u{E000}\u{202E}\u{200B}",
    "'; DROP TABLE rolls; --",
    "https://example.com/a.png",
    "👨‍👩‍👧é\n```",
];
const ODD_NUMBERS: [i64; 9] = [-(1 << 53), -1, 0, 1, 1, 2, 6, 255, 1 << 53];
/// How many of a player's latest messages they may click on.
const MEMORY: usize = 4;
const REGION: &str = include_str!("../../sheets/region.toml");
const MOST_TOURS: usize = 6;
const QUEUED: &str = "SELECT count(*) FROM seats WHERE json_array_length(pace, '$.queue') > 0";
const IN_SEVERAL: &str =
    "SELECT count(*) - count(DISTINCT trainer_id) FROM seats WHERE result IS NULL";

struct Monkey<'t> {
    table: &'t Table,
    rng: StdRng,
    /// Staff first. Each is in the channel or its thread.
    people: Vec<Member>,
    role: Role,
    /// The commands that are still to be tried before any comes again.
    deck: Vec<(String, Vec<Value>)>,
    /// Messages with something to click, each with whom it answered.
    seen: Vec<(Member, Arc<Message>)>,
}

#[tokio::test]
async fn a_monkey_loses_no_roll_and_does_nothing_twice() {
    let_loose(1, 1).await;
}

#[tokio::test]
#[ignore = "takes minutes"]
async fn nor_does_a_tireless_monkey() {
    let_loose(2, 25).await;
}

/// Goes through all commands so many times in each game, with play between them.
async fn let_loose(seed: u64, rounds: usize) {
    let table = Table::open().await;
    let (mut has_queued, mut has_played_in_two) = (false, false);
    let games = Rules::all().count();
    let visits = (0..MOST_TOURS).flat_map(|_| Rules::all());
    for (visit, rules) in visits.enumerate() {
        // The dice decide how far one tour of the games gets.
        if visit >= games && has_queued && has_played_in_two {
            break;
        }
        let mut monkey = Monkey::new(&table, rules, seed * 100 + visit as u64);
        for command in 0..rounds * table.discord.runnable_commands().len() {
            // Its own commands change the game, and what is played is to be mostly this one.
            if command % 20 == 0 {
                let choose_game = monkey.people[0].slash("setup rules");
                choose_game.with("rules", rules.info().id).await;
            }
            // Half of each visit is played in a region.
            if command == 50 {
                let import = monkey.people[0].slash("region import");
                import.with_file("file", "region.toml", REGION).await;
            }
            monkey.type_any_command().await;
            monkey.play().await;
            monkey.play().await;
            has_queued |= table.count(QUEUED).await > 0;
            has_played_in_two |= table.count(IN_SEVERAL).await > 0;
        }
    }

    assert!(
        has_queued && has_played_in_two,
        "the monkey should try harder: queued {has_queued}, played in two {has_played_in_two}"
    );
    table.assert_rolls_are_public().await;
    assert_books_balance(&table).await;
    let messages = table.discord.messages();
    let embeds = messages
        .iter()
        .filter(|it| !it.ephemeral)
        .flat_map(|it| &it.embeds);
    let lines = embeds.flat_map(|embed| embed.description.lines());
    let shown = lines
        .filter(|line| regex::regex!(r"^(#|Log roll )\d+ ").is_match(line))
        .count();
    let rolls = table.count("SELECT count(*) FROM rolls").await;
    assert_eq!(
        shown as i64, rolls,
        "a roll was shown twice, or a text passed for one"
    );
    let repeats = "SELECT count(*) - count(DISTINCT nonce) FROM steps";
    assert_eq!(table.count(repeats).await, 0);

    let battles = sqlx::query_as("SELECT id, rules FROM battles").fetch_all(&table.database);
    let battles: Vec<(i64, String)> = battles.await.unwrap();
    let auditor = table.server.admin("auditor");
    for (battle, _) in &battles {
        let end = auditor.slash("gm end").with("reason", "Time is up");
        end.with("battle", *battle).await;
        let verdict = auditor.slash("audit verify").with("battle", *battle).await;
        verdict.assert_says("replays from its sheets and choices");
    }
    let played = battles.iter().map(|(_, rules)| rules).unique();
    assert_eq!(played.count(), games);
    let steps = table.count("SELECT count(*) FROM steps").await;
    let (messages, battles) = (messages.len(), battles.len());
    println!("{messages} messages, {battles} battles, {steps} steps, {rolls} rolls");
}

impl<'t> Monkey<'t> {
    fn new(table: &'t Table, rules: Rules, seed: u64) -> Self {
        let channel = table.server.channel(rules.info().id);
        let thread = channel.thread("aside");
        let [ash, misty] =
            ["ash", "misty"].map(|name| table.server.member(&format!("{name}{seed}")));
        let staff = table.server.admin(&format!("oak{seed}"));
        let people = [&staff, &ash, &ash, &misty].map(|member| member.in_channel(&channel));
        Self {
            table,
            rng: StdRng::seed_from_u64(seed),
            people: [
                &people[..],
                &[&ash, &misty].map(|it| it.in_channel(&thread)),
            ]
            .concat(),
            role: table.server.role("Helpers", Permissions::empty()),
            deck: Vec::new(),
            seen: Vec::new(),
        }
    }

    fn anyone(&mut self) -> Member {
        self.people.choose(&mut self.rng).unwrap().clone()
    }

    async fn type_any_command(&mut self) {
        if self.deck.is_empty() {
            self.deck = self.table.discord.runnable_commands();
            self.deck.shuffle(&mut self.rng);
        }
        let (path, options) = self.deck.pop().unwrap();
        let is_for_staff = ["gm ", "setup ", "region ", "campaign "]
            .iter()
            .any(|it| path.starts_with(it));
        let member = match is_for_staff && self.rng.random_bool(0.8) {
            true => self.people[0].clone(),
            false => self.anyone(),
        };
        let mut action = member.slash(&path);
        for option in &options {
            if option["required"] == true || self.rng.random_bool(0.3) {
                action = self.fill(action, &member, &path, option).await;
            }
        }
        let mut reply = action.await;
        if let Answer::Modal(form) = &reply.answer {
            reply = self.submit(&member, form).await;
        }
        self.remember(member, &reply);
    }

    async fn fill(
        &mut self,
        action: Action,
        member: &Member,
        path: &str,
        option: &Value,
    ) -> Action {
        let name = option["name"].as_str().unwrap();
        let bound = |key: &str, default| option[key].as_f64().map_or(default, |it| it as i64);
        if let Some(choice) =
            (option["choices"].as_array()).and_then(|all| all.choose(&mut self.rng))
        {
            return action.with(name, choice["name"].as_str().unwrap());
        }
        match option["type"].as_u64().unwrap() {
            STRING => {
                let mut text = self.odd_text();
                if option["autocomplete"] == true && self.rng.random_bool(0.7) {
                    let typed = if self.rng.random_bool(0.2) { &text } else { "" };
                    let offered = suggestions(member, path, name, typed).await;
                    text = offered.choose(&mut self.rng).cloned().unwrap_or(text);
                }
                let text = text.chars().take(bound("max_length", 6000) as usize);
                action.with(name, text.collect::<String>())
            }
            INTEGER => {
                let number = *ODD_NUMBERS.choose(&mut self.rng).unwrap();
                let (least, most) = (bound("min_value", i64::MIN), bound("max_value", i64::MAX));
                action.with(name, number.clamp(least, most))
            }
            BOOLEAN => action.with(name, self.rng.random_bool(0.5)),
            USER => action.with(name, &self.anyone()),
            CHANNEL => action.with(name, &self.table.server.general),
            ROLE => action.with(name, self.role),
            ATTACHMENT => action.with_file(name, "file.txt", self.pasted()),
            kind => panic!("teach the monkey options of type {kind}"),
        }
    }

    fn submit(&mut self, member: &Member, form: &Modal) -> Action {
        let reason = self.odd_text().chars().take(1000).collect::<String>();
        match form.custom_id.starts_with("reason:") {
            true => member.submit(form, &[("Reason", &reason)]),
            false => member.submit(form, &[("Paste", &self.pasted())]),
        }
    }

    fn odd_text(&mut self) -> String {
        let copies = if self.rng.random_bool(0.1) { 300 } else { 1 };
        ODD_TEXTS.choose(&mut self.rng).unwrap().repeat(copies)
    }

    fn pasted(&mut self) -> String {
        let texts = [
            include_str!("../../sheets/expeditions/team.txt"),
            include_str!("../../sheets/guild/team.txt"),
            include_str!("../../sheets/homebrew.txt"),
            REGION,
            ODD_TEXTS.choose(&mut self.rng).unwrap(),
        ];
        texts
            .choose(&mut self.rng)
            .unwrap()
            .chars()
            .take(4000)
            .collect()
    }

    /// Clicks on something recent, or else looks for something to click on.
    async fn play(&mut self) {
        let recent = &self.seen[self.seen.len().saturating_sub(MEMORY)..];
        let clicked = match self.rng.random_range(0..10) {
            0..6 => recent.last(),
            6 => recent.choose(&mut self.rng),
            _ => None,
        };
        let Some((owner, message)) = clicked.cloned() else {
            let member = self.anyone();
            let mut reply = member.slash("battle status").await;
            if reply.buttons.is_empty() {
                let command = [
                    "battle start",
                    "battle start",
                    "battle join",
                    "battle join",
                    "expedition start",
                ]
                .choose(&mut self.rng);
                reply = member.slash(command.unwrap()).await;
            } else if self.rng.random_bool(0.3) {
                reply = member
                    .slash(["catch", "hold", "run"].choose(&mut self.rng).unwrap())
                    .await;
            }
            return self.remember(member, &reply);
        };
        let is_theirs = message.ephemeral || self.rng.random_bool(0.7);
        let member = if is_theirs { owner } else { self.anyone() };
        let menus = message.menus.iter().flat_map(|menu| &menu.options);
        let buttons = message.buttons.iter().map(|button| &button.custom_id);
        let ids = menus.map(|(_, value)| value).chain(buttons).collect_vec();
        let id = *ids.choose(&mut self.rng).unwrap();
        let clicks = 1 + usize::from(self.rng.random_bool(0.2));
        let sent = (0..clicks)
            .map(|_| member.click_id(&message, id).send())
            .collect_vec();
        let nonces = sent
            .iter()
            .map(|it| it.interaction.to_string())
            .collect_vec();
        for click in sent {
            let mut reply = click.reply().await;
            if let Answer::Modal(form) = &reply.answer {
                reply = self.submit(&member, form).await;
            }
            self.remember(member.clone(), &reply);
        }
        let steps = sqlx::query_scalar("SELECT count(*) FROM steps WHERE nonce IN (?, ?)");
        let steps = steps.bind(nonces.first()).bind(nonces.last());
        let steps: i64 = steps.fetch_one(&self.table.database).await.unwrap();
        assert!(steps <= 1 || !id.starts_with("c:"), "{id} counted twice");
    }

    fn remember(&mut self, member: Member, reply: &Reply) {
        if !reply.buttons.is_empty() || !reply.menus.is_empty() {
            self.seen.push((member, reply.message().clone()));
        }
    }
}

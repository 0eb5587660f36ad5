//! One player who asks for the costliest things there are, as often as the rate limit allows.

use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tallgrass::model::LogId;
use tallgrass::referee::{ImportOptions, Play};
use tallgrass_rules::dex::Dex;
use tallgrass_rules::ruleset::{Edit, Rules};
use tokio::task::JoinSet;

use crate::direct::Direct;
use crate::seed::{add_closed_log, roll};
use crate::standin::{Action, Member};

/// In the order of [`Hostile::action`].
const ACTIONS: [&str; 7] = [
    "an import of 200 sheets",
    "/audit dice over 6,000 rolls of 200d6",
    "/odds",
    "an export of 300,000 rolls",
    "/dex with 100 emoji",
    "a mistyped /sheet edit among 1,000 nicknames",
    "/roll 200d6",
];
const SHEETS_PER_IMPORT: usize = 200;
const IMPORTS: usize = 5;
const LARGE_ROLLS: usize = 6000;
const LONG_LOG: usize = 300_000;
const OPENING_BURST: usize = 100;
/// The bot's own limit of 300 a minute.
const PAUSE: Duration = Duration::from_millis(200);
/// A long export waits for the processor behind everyone's turns.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Hostile {
    member: Member,
    sheets: String,
    large_rolls: LogId,
    long_log: LogId,
}

impl Hostile {
    /// They have a thousand Pokémon with long nicknames, and two great dice logs.
    pub async fn new(member: Member, direct: Direct<'_>) -> anyhow::Result<Self> {
        let (rules, dex) = (Rules::default(), Dex::builtin());
        let sheet = rules.generate(&dex, "Eevee", rules.info().scale.first())?;
        let named = |number| -> anyhow::Result<String> {
            let name = format!("{}{number}", "🐉".repeat(36));
            Ok(sheet.edited(&Edit::Rename(name), &dex)?.write())
        };
        let mut sheets = String::new();
        for numbers in (0..IMPORTS * SHEETS_PER_IMPORT)
            .collect_vec()
            .chunks(SHEETS_PER_IMPORT)
        {
            sheets = numbers
                .iter()
                .map(named)
                .process_results(|mut all| all.join("\n"))?;
            let (text, options) = (sheets.clone(), ImportOptions::default());
            direct.act(Play::ImportSheets { text, options }).await;
        }
        let mut rng = StdRng::seed_from_u64(0);
        let mut log = async |rolls, dice| {
            let mut faces = || (0..dice).map(|_| rng.random_range(1..=6)).collect();
            let lines = (1..).take(rolls).map(|number| roll(number, faces()));
            add_closed_log(direct, direct.now, &lines.collect_vec()).await
        };
        Ok(Self {
            member,
            sheets,
            large_rolls: log(LARGE_ROLLS, 200).await?,
            long_log: log(LONG_LOG, 5).await?,
        })
    }

    /// Times each of the actions by itself, up to the answer's first message.
    pub async fn time_each(&self) {
        for (count, name) in ACTIONS.into_iter().enumerate() {
            let started = Instant::now();
            let reply = self.action(count).try_reply(PATIENCE).await;
            assert!(reply.is_some(), "{name} got no answer");
            println!("  {name}: {:.1?}", started.elapsed());
        }
    }

    /// Says how many of the actions were done, and how many turned away.
    pub async fn pester(self, length: Duration) -> String {
        let mut sent = JoinSet::new();
        let mut actions = (0..).map(|count| self.action(count).send().try_reply(PATIENCE));
        sent.extend(actions.by_ref().take(OPENING_BURST));
        for action in actions.take(length.div_duration_f64(PAUSE) as usize) {
            sent.spawn(action);
            tokio::time::sleep(PAUSE).await;
        }
        let replies = sent.join_all().await;
        let texts = replies.iter().flatten().map(|reply| reply.text());
        let is_refused = |text: &String| text.contains("was not done");
        let (refused, done): (Vec<_>, Vec<_>) = texts.partition(is_refused);
        let (sent, done, refused) = (replies.len(), done.len(), refused.len());
        format!("{sent} actions, {done} answered, {refused} turned away")
    }

    fn action(&self, count: usize) -> Action {
        let (slash, emoji) = (|path| self.member.slash(path), "🐲".repeat(100));
        match count % ACTIONS.len() {
            0 => slash("sheet import").with("replace", true).with_file(
                "file",
                "sheets.txt",
                self.sheets.as_str(),
            ),
            1 => slash("audit dice").with("battle", self.large_rolls.0),
            2 => slash("odds")
                .with("move", "Fury Swipes")
                .with("target", "Onix"),
            3 => slash("audit export").with("battle", self.long_log.0),
            4 => slash("dex").with("name", emoji),
            5 => slash("sheet edit")
                .with("pokemon", emoji)
                .with("learn", "Bite"),
            _ => slash("roll").with("dice", "200d6"),
        }
    }
}

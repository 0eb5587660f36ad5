//! `tallgrass play`: the same referee as the bot's, on a database that lives in memory.

use std::io::{IsTerminal, Write};

use anyhow::{Result, bail};
use itertools::Itertools;
use tallgrass_rules::battle::{Intent, Verb};
use tallgrass_rules::names;
use tallgrass_rules::region::MAX_REGION_BYTES;
use tallgrass_rules::ruleset::MAX_SHEET_BYTES;

use super::arguments::PlayOptions;
use super::screen::text_of;
use super::{environment, say};
use crate::model::{Button, ChannelId, RollFilter, ServerId, UserId};
use crate::referee::{
    Call, Configure, ExportFormat, GradeChoice, ImportOptions, Look, Occasion, OddsQuestion,
    Opposition, Person, Play, Referee, Reply, SAMPLE_REGION, Suggest, TranscriptFormat, UserAction,
};
use crate::store::Store;

const RIVAL: &str = "Rival";
const HELP: &str = "Type the number or the name of a choice, or a command:
  move NAME [on TARGET], catch [BALL], swap, item, run, hold, pass, evade, clash, step SQUARE
  unqueue, status, party, bag, sheet [NAME], dex NAME, odds [MOVE], roll DICE
  battle [OPPONENT], expedition [AREA], explore, home, region [AREA], use ITEM [on NAME]
  shop, buy [COUNT] ITEM, sell [COUNT] ITEM, progress, trainer, ledger
  rolls, verify, export, proof, forfeit, help, quit
A die in [brackets] is a success.";

struct Session {
    referee: Referee,
    actions: u64,
    /// Only while the campaign is set up, so that hidden entries stay hidden.
    is_staff: bool,
    /// What the numbers stand for.
    choices: Vec<Button>,
}

pub async fn run(options: PlayOptions) -> Result<()> {
    let mut session = Session::open(options.seed).await?;
    let opposition = session.prepare(&options).await?;
    let beginning = match (options.region.is_some(), options.area.is_some()) {
        (false, false) => Play::StartBattle(opposition),
        _ => session.enter_region(&options).await?,
    };
    session.is_staff = false;
    let opening = session.require(beginning.into()).await?;
    say(format_args!(
        "Tallgrass · {}. Type a number to choose, or: help, quit",
        options.generation.rules().info().name
    ))?;
    session.show(opening)?;
    while let Some(line) = read_line()? {
        match line.trim().trim_start_matches('/') {
            "" => {}
            "quit" | "exit" | "q" => break,
            "help" | "?" => say(HELP)?,
            typed => match session.understand(typed) {
                Some(action) => {
                    let reply = session.perform(action).await;
                    session.show(reply)?;
                }
                None => say(format_args!(
                    "Choose a number from 1 to {}, or type help.",
                    session.choices.len()
                ))?,
            },
        }
    }
    Ok(())
}

/// `None` at the end of the input.
fn read_line() -> Result<Option<String>> {
    write!(std::io::stdout(), "> ")?;
    std::io::stdout().flush()?;
    let line = std::io::stdin().lines().next().transpose()?;
    // A terminal shows what was typed. From a pipe it would be missing in the transcript.
    if line.is_none() || !std::io::stdin().is_terminal() {
        say(line.as_deref().unwrap_or_default())?;
    }
    Ok(line)
}

impl Session {
    async fn open(seed: Option<u64>) -> Result<Self> {
        let store = Store::in_memory().await?;
        if let Some(layer) = environment::imported_layer().await? {
            let mut tx = store.write().await?;
            tx.replace_imported_dex(&layer).await?;
            tx.commit().await?;
        }
        let referee = match seed {
            Some(seed) => Referee::seeded(store, seed),
            None => Referee::new(store),
        };
        Ok(Self {
            referee,
            actions: 0,
            is_staff: true,
            choices: Vec::new(),
        })
    }

    /// Sets the campaign up as staff would, and gives whom to fight.
    async fn prepare(&mut self, options: &PlayOptions) -> Result<Opposition> {
        self.require(Configure::Rules(options.generation.rules().to_string()).into())
            .await?;
        for (name, value) in options.house.house_rules.clone() {
            self.require(Configure::HouseRule { name, value }.into())
                .await?;
        }
        for (file, rival) in [(&options.sheet, ""), (&options.rival, RIVAL)] {
            let Some(file) = file else { continue };
            let text = environment::read_text(file, MAX_SHEET_BYTES)?;
            let options = ImportOptions {
                rival: rival.to_owned(),
                ..ImportOptions::default()
            };
            self.require(Play::ImportSheets { text, options }.into())
                .await?;
        }
        if options.rival.is_some() {
            let region = format!("[[rival]]\nname = '{RIVAL}'\nskill = '{}'", options.skill);
            self.require(Configure::Region(region).into()).await?;
        }
        Ok(Opposition {
            opponent: options
                .rival
                .as_ref()
                .map(|_| RIVAL.to_owned())
                .or(options.opponent.clone()),
            grade: GradeChoice {
                rank: options.generation.rank.clone(),
                level: options.generation.level,
            },
            count: options.count,
        })
    }

    /// Imports the region, and gives the expedition with which to begin.
    async fn enter_region(&mut self, options: &PlayOptions) -> Result<Play> {
        let text = match &options.region {
            Some(Some(file)) => environment::read_text(file, MAX_REGION_BYTES)?,
            _ => SAMPLE_REGION.to_owned(),
        };
        self.require(Configure::Region(text).into()).await?;
        let call = self.call();
        let areas = self.referee.suggest(&call, Suggest::Area, "").await;
        Ok(expedition(
            options.area.clone().or(areas.into_iter().next()),
        ))
    }

    async fn require(&mut self, action: UserAction) -> Result<Reply> {
        let reply = self.perform(action).await;
        match &reply.private {
            Some(why) if reply.is_refusal => bail!(text_of(why)),
            _ => Ok(reply),
        }
    }

    async fn perform(&mut self, action: UserAction) -> Reply {
        let call = self.call();
        self.referee.perform(&call, action).await
    }

    fn call(&mut self) -> Call {
        self.actions += 1;
        let (channel, now) = (ChannelId(1), jiff::Timestamp::now().as_second());
        Call {
            occasion: Occasion {
                server: ServerId(1),
                channel,
                now,
                nonce: self.actions,
                reply_token: None,
            },
            home: channel,
            person: Person {
                user: UserId(1),
                name: "Trainer".to_owned(),
            },
            roles: Vec::new(),
            manages_server: self.is_staff,
        }
    }

    fn show(&mut self, reply: Reply) -> Result<()> {
        for message in reply
            .private
            .into_iter()
            .chain(reply.post.map(|post| post.message))
        {
            say(format_args!("\n{}", text_of(&message)))?;
            let choices = message
                .menu
                .into_iter()
                .flat_map(|menu| menu.options)
                .chain(message.buttons)
                .collect_vec();
            if !choices.is_empty() {
                self.choices = choices;
                say((1..)
                    .zip(&self.choices)
                    .map(|(number, choice): (u32, _)| format!("[{number}] {}", choice.label))
                    .join("  "))?;
            }
        }
        Ok(())
    }

    fn understand(&self, typed: &str) -> Option<UserAction> {
        let press = |choice: &Button| UserAction::Press(choice.press.clone());
        if let Ok(number) = typed.parse::<usize>() {
            return self.choices.get(number.checked_sub(1)?).map(press);
        }
        let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        let rest = Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty());
        let labelled = self
            .choices
            .iter()
            .find(|choice| names::key(&choice.label) == names::key(typed));
        labelled
            .map(press)
            .or_else(|| command(&word.to_lowercase(), rest))
            .or_else(|| {
                let starting =
                    names::find("choice", typed, &self.choices, |choice| &choice.label).ok();
                Some(starting.map_or_else(|| intent(Verb::Choose, Some(typed.to_owned())), press))
            })
    }
}

fn command(word: &str, rest: Option<String>) -> Option<UserAction> {
    Some(match word {
        "status" => Look::Status.into(),
        "party" => Look::Party { player: None }.into(),
        "bag" => Look::Bag { player: None }.into(),
        "sheet" => Look::Sheet {
            player: None,
            pokemon: rest,
        }
        .into(),
        "dex" => Look::Dex {
            name: rest.unwrap_or_default(),
        }
        .into(),
        "odds" => Look::Odds(OddsQuestion {
            move_name: rest,
            ..OddsQuestion::default()
        })
        .into(),
        "rolls" => Look::Rolls(RollFilter::default()).into(),
        "verify" => Look::Verify { battle: None }.into(),
        "export" => Look::Transcript {
            battle: None,
            format: TranscriptFormat::BbCode,
        }
        .into(),
        "proof" => Look::Export {
            battle: None,
            format: ExportFormat::Json,
        }
        .into(),
        "roll" => Play::Roll {
            dice: rest.unwrap_or_default(),
            pokemon: None,
            say: None,
        }
        .into(),
        "battle" => Play::StartBattle(Opposition {
            opponent: rest,
            ..Opposition::default()
        })
        .into(),
        "expedition" => expedition(rest).into(),
        "explore" => Play::Explore.into(),
        "home" => Play::LeaveExpedition.into(),
        "region" => Look::Region { area: rest }.into(),
        "use" => {
            let (item, on) = name_and_target(rest);
            Play::UseItem {
                item: item.unwrap_or_default(),
                on,
            }
            .into()
        }
        "shop" => Look::Shop.into(),
        "buy" | "sell" => {
            let rest = rest.unwrap_or_default();
            let counted = rest
                .split_once(' ')
                .and_then(|(count, item)| Some((count.parse().ok()?, item)));
            let (count, item) =
                counted.map_or((1, rest.clone()), |(count, item)| (count, item.to_owned()));
            match word {
                "buy" => Play::Buy { item, count }.into(),
                _ => Play::Sell { item, count }.into(),
            }
        }
        "progress" => Look::Progress { pokemon: rest }.into(),
        "trainer" => Look::Trainer { player: None }.into(),
        "ledger" => Look::Ledger {
            player: None,
            pokemon: rest,
            item: None,
        }
        .into(),
        "unqueue" => Play::Unqueue.into(),
        "forfeit" => Play::Forfeit.into(),
        verb => intent(verb.parse().ok()?, rest),
    })
}

fn expedition(area: Option<String>) -> Play {
    area.map_or(Play::StartExpedition, |area| Play::StartExpeditionTo {
        area,
    })
}

fn name_and_target(rest: Option<String>) -> (Option<String>, Option<String>) {
    match rest.as_deref().and_then(|rest| rest.split_once(" on ")) {
        Some((name, target)) => (Some(name.to_owned()), Some(target.to_owned())),
        None => (rest, None),
    }
}

fn intent(verb: Verb, rest: Option<String>) -> UserAction {
    let (name, target) = name_and_target(rest);
    Play::Choose {
        intent: Intent { verb, name, target },
        say: None,
    }
    .into()
}

//! `/gm import`: money, items and badges from a spreadsheet, shown first and then applied whole.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Currency, Goods};
use tallgrass_rules::ruleset::{Card, Rules};

use super::rows::{self, Row};
use crate::model::{Block, Button, File, Message, Press, Tone, UserId};
use crate::referee::battle::{Proposal, invitations};
use crate::referee::campaign::rulings;
use crate::referee::collection::{bag, characters};
use crate::referee::context::{Context, Reading, Rights, Writing};
use crate::referee::economy::{Purse, gifts};
use crate::referee::error::{refusal, refuse};
use crate::referee::job::{Task, task};
use crate::referee::text::{self, counted};
use crate::referee::{Error, Person, Result, people, secrets};
use crate::store::{Cause, Character, Trainer};

/// More would hold the database for too long.
const MAX_CHARACTERS: usize = 500;
const MOST_FAULTS_NAMED: usize = 10;
/// A longer preview is a file.
const MOST_LISTED: usize = 20;
/// A spreadsheet keeps this many digits of a number, and makes the rest 0.
const DIGITS_KEPT: usize = 15;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Spreadsheet {
    rules: Rules,
    /// Its counts take the place of what is held, and are not added to it.
    replace: bool,
    reason: Option<String>,
    shares: Vec<Share>,
}

/// What one character gets.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Share {
    /// The first that names them.
    line: usize,
    user: UserId,
    /// Blank for a player's only one.
    character: String,
    counts: Vec<(Asset, u32)>,
}

/// What a row's cells can name.
struct Known {
    /// By the key of each name: people's on the server, or else characters'.
    players: HashMap<String, Vec<UserId>>,
    names: Vec<String>,
    items: Vec<String>,
    badges: Vec<String>,
    currency: Currency,
}

pub async fn read(
    cx: &mut Context<Reading>,
    text: &str,
    replace: bool,
    reason: Option<&str>,
) -> Result<Task<Writing>> {
    let reason = text::reason(reason.unwrap_or_default())?;
    let known = Known::here(cx).await?;
    cx.tx.let_go().await?;
    let unread = |why: String| refusal(format!("{why}\nNothing was imported."));
    let shares = known
        .shares(&rows::read(text).map_err(unread)?)
        .map_err(unread)?;
    let sheet = Spreadsheet {
        rules: cx.rules(),
        replace,
        reason,
        shares,
    };
    Ok(task!(|cx| preview(cx, sheet).await))
}

/// It is done and taken back, so that the preview cannot differ from the deed.
async fn preview(cx: &mut Context<Writing>, sheet: Spreadsheet) -> Result {
    cx.tx.begin_trial().await?;
    let lines = hand_out(cx, &sheet).await?;
    cx.tx.end_trial().await?;
    let how = match sheet.replace {
        true => "Its counts take the place of what is held. What it does not list stays.",
        false => "Its counts are added to what is held. With replace, they take its place.",
    };
    let title = format!(
        "The spreadsheet would change {}",
        counted(lines.len() as u32, "character")
    );
    let card = Card::new(title).section("", format!("Nothing is changed yet. {how}"));
    let text = lines.join("\n");
    let message = match lines.len() <= MOST_LISTED {
        true => Message::from(card.section("", text)),
        false => Message::from(card).and(Block::File(File {
            name: "preview.txt".to_owned(),
            text,
        })),
    };
    let id = invitations::propose(cx, &Proposal::Spreadsheet(sheet)).await?;
    cx.whisper(message.with_buttons([
        Button::new(Tone::Good, "Apply", Press::Accept(id)),
        Button::plain("Cancel", Press::Decline(id)),
    ]))
}

pub async fn apply(cx: &mut Context<Writing>, sheet: &Spreadsheet) -> Result {
    cx.require(Rights::Staff)?;
    let changed = counted(hand_out(cx, sheet).await?.len() as u32, "character");
    let did = format!("imported a spreadsheet of money and items for {changed}");
    rulings::proclaim(cx, None, did, sheet.reason.clone()).await
}

/// Gives a line on each character. It has their name and no token, since they may be taken back.
async fn hand_out(cx: &mut Context<Writing>, sheet: &Spreadsheet) -> Result<Vec<String>> {
    if sheet.rules != cx.rules() {
        refuse!("The campaign has changed games since, so nothing was imported.");
    }
    let origin = cx.by_staff(
        Cause::Spreadsheet,
        sheet.reason.as_deref().unwrap_or_default(),
    );
    let (foes, mut lines) = (secrets::foes(cx).await?, Vec::new());
    for share in &sheet.shares {
        let at_line = |error| match error {
            Error::Refused(mut why) => {
                why.blocks.insert(
                    0,
                    Block::Text(format!(
                        "Nothing was imported, because of line {}.",
                        share.line
                    )),
                );
                Error::Refused(why)
            }
            error => error,
        };
        let (trainer, is_new) = character(cx, share).await.map_err(at_line)?;
        if foes.contains(&trainer.id) {
            secrets::require_charge_of(cx, Some(trainer.id))
                .await
                .map_err(at_line)?;
        }
        let mut purse = Purse::of(cx, &trainer).await?;
        let (before, listed) = (purse.held.clone(), Goods::from(share.counts.clone()));
        let assets = || share.counts.iter().map(|(asset, _)| asset);
        let replaced = assets().filter(|asset| sheet.replace || matches!(asset, Asset::Badge(_)));
        let replaced: Goods = replaced.map(|it| (it.clone(), before.count(it))).collect();
        if sheet.replace {
            purse.pay(cx, &replaced.without(&listed), &origin).await?;
        }
        purse
            .receive(cx, &listed.without(&replaced), &origin)
            .await
            .map_err(at_line)?;
        let change = |asset: &Asset| match (asset, before.count(asset), purse.held.count(asset)) {
            (Asset::Item(name) | Asset::Badge(name), old, new) => format!("{name} {old} → {new}"),
            (_, old, _) => format!(
                "{} → {}",
                purse.economy.currency.amount(old),
                purse.balance(asset)
            ),
        };
        let player = cx.tx.character(trainer.id).await?.player_name;
        let player = player.unwrap_or_else(|| format!("user {}", share.user));
        let new = if is_new { ", new" } else { "" };
        lines.push(format!(
            "{} ({player}{new}): {}",
            trainer.name,
            assets().map(change).join(", ")
        ));
    }
    Ok(lines)
}

/// Says also whether the character was made for it.
async fn character(cx: &mut Context<Writing>, share: &Share) -> Result<(Trainer, bool)> {
    let person = Person {
        user: share.user,
        name: String::new(),
    };
    let any = people::playing(cx, &person).await?;
    let all = cx.tx.characters_beside(&any).await?;
    if share.character.is_empty() {
        return match all.into_iter().filter(|one| !one.retired).at_most_one() {
            Ok(only) => Ok((only.map_or(any, |only| only.trainer), false)),
            Err(several) => refuse!(
                "That player has several characters: {}. Name one.",
                several.map(|it| it.trainer.name).join(", ")
            ),
        };
    }
    match all
        .into_iter()
        .find(|one| names::same(&one.trainer.name, &share.character))
    {
        Some(Character { trainer, .. }) => Ok((trainer, false)),
        None => Ok((characters::add(cx, &any, &share.character).await?, true)),
    }
}

impl Known {
    async fn here(cx: &mut Context<Reading>) -> Result<Self> {
        let people = cx.tx.known_players(cx.occasion.server).await?;
        let characters = cx.tx.all_characters(cx.region().0).await?.into_iter();
        let characters = characters
            .filter_map(|it| Some((it.trainer.user_id?, it.trainer.name)))
            .collect_vec();
        let by_key = |named: &[(UserId, String)]| {
            (named
                .iter()
                .map(|(user, name)| (key_of(name), *user))
                .unique())
            .into_group_map()
        };
        Ok(Self {
            players: by_key(&characters)
                .into_iter()
                .chain(by_key(&people))
                .collect(),
            names: people
                .into_iter()
                .chain(characters)
                .map(|it| it.1)
                .collect(),
            items: bag::item_names(cx, None).await?,
            badges: gifts::badges(cx).await?,
            currency: cx.economy().await?.currency,
        })
    }

    /// Rows about the same thing add up. The error names the first faults, each with its line.
    fn shares(&self, rows: &[Row]) -> Result<Vec<Share>, String> {
        let (mut shares, mut faults) = (BTreeMap::new(), Vec::new());
        for row in rows {
            let cells = || Ok((self.player(&row.player)?, self.amount(row)?));
            match cells() {
                Ok((user, amount)) => {
                    let share = shares.entry((user, key_of(&row.character)));
                    share.or_insert((row, Vec::new())).1.push(amount);
                }
                Err::<_, String>(fault) => faults.push(format!("Line {}: {fault}", row.line)),
            }
            if faults.len() == MOST_FAULTS_NAMED {
                faults.push("The lines after that were not read.".to_owned());
                break;
            }
        }
        if shares.len() > MAX_CHARACTERS {
            faults.push(format!(
                "That is over the limit of {MAX_CHARACTERS} characters. Import it in parts."
            ));
        }
        if !faults.is_empty() {
            return Err(faults.join("\n"));
        }
        let share = |((user, _), (row, amounts)): (_, (&Row, Vec<_>))| {
            let sums = Goods::from(amounts.clone());
            let assets = amounts.into_iter().map(|(asset, _)| asset).unique();
            let counts = assets
                .map(|asset| (asset.clone(), sums.count(&asset)))
                .collect();
            Share {
                line: row.line,
                user,
                character: row.character.clone(),
                counts,
            }
        };
        Ok(shares
            .into_iter()
            .map(share)
            .sorted_by_key(|it| it.line)
            .collect())
    }

    fn player(&self, cell: &str) -> Result<UserId, String> {
        const MENTION: &str =
            "Write their user id as <@123456789012345678>, which a spreadsheet leaves alone.";
        // An apostrophe is how a spreadsheet is told that digits are text.
        let bare = cell
            .trim_start_matches(['<', '@', '!', '\''])
            .trim_end_matches('>');
        let is_rounded = bare == cell
            && bare.len() > DIGITS_KEPT + 1
            && bare.bytes().skip(DIGITS_KEPT).all(|it| it == b'0');
        let is_known = |id| self.players.values().flatten().contains(&UserId(id));
        match (
            bare.parse(),
            self.players.get(&key_of(bare)).map(Vec::as_slice),
        ) {
            _ if cell.is_empty() => Err("It names no player.".to_owned()),
            (Err(_), Some(&[only])) => Ok(only),
            (Err(_), Some(_)) => Err(format!("Several players are called {cell}. {MENTION}")),
            (Ok(id @ 1..), _) if !is_rounded || is_known(id) => Ok(UserId(id)),
            _ if bare
                .replace(',', ".")
                .parse::<f64>()
                .is_ok_and(|it| it > 1e15) =>
            {
                Err(format!(
                    "The spreadsheet has rounded the id {cell:.40}. {MENTION}"
                ))
            }
            _ => {
                let missing = names::whole("player", cell, &self.names, |name| name).err();
                let missing = missing.iter().join("");
                Err(format!(
                    "{missing} The bot knows by name only those who have played. {MENTION}"
                ))
            }
        }
    }

    fn amount(&self, row: &Row) -> Result<(Asset, u32), String> {
        let badge = self.badges.iter().find(|it| names::same(it, &row.item));
        let is_badge = row.item.to_lowercase().ends_with(" badge");
        let asset = match (badge, bag::whole_item(&row.item, &self.items)) {
            _ if row.item.is_empty() => return Err("It names no item.".to_owned()),
            _ if self.currency.is_called(&row.item) => Asset::Money,
            (Some(badge), _) => Asset::Badge(badge.clone()),
            (None, Ok(item)) => Asset::Item(item),
            (None, Err(_)) if is_badge => Asset::Badge(
                names::check(&row.item)
                    .map_err(|it| it.to_string())?
                    .to_owned(),
            ),
            (None, Err(missing)) => return Err(format!("{missing} /setup item adds one.")),
        };
        match rows::count(&row.count, &self.currency) {
            Some(count) if count <= asset.limit() => Ok((asset, count)),
            _ => Err(format!(
                "\"{:.40}\" is no count of {}. Write a whole number from 0 to {}.",
                row.count,
                row.item,
                asset.limit()
            )),
        }
    }
}

/// Names that people would take for one have the same.
fn key_of(name: &str) -> String {
    Some(names::key(name))
        .filter(|key| !key.is_empty())
        .unwrap_or_else(|| name.to_owned())
}

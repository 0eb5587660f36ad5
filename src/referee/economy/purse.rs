//! What a trainer holds, and the four ways in which that changes.
//!
//! What someone asks for is done in full or refused. What a roll or a battle brings is never
//! refused, since that would take the roll back, so it goes as far as it can.

use tallgrass_rules::region::{Asset, Economy, Goods};
use tallgrass_rules::ruleset::Rules;

use crate::model::TrainerKey;
use crate::referee::context::{Context, Mode, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::{Result, people};
use crate::store::{Origin, Trainer};

/// A trainer's money, items and badges in one game, with that game's economy.
pub struct Purse {
    pub trainer: Trainer,
    pub rules: Rules,
    pub held: Goods,
    pub economy: Economy,
}

impl Purse {
    pub async fn of(cx: &mut Context<impl Mode>, trainer: &Trainer) -> Result<Self> {
        Self::in_game(cx, trainer, cx.rules()).await
    }

    pub async fn in_game(
        cx: &mut Context<impl Mode>,
        trainer: &Trainer,
        rules: Rules,
    ) -> Result<Self> {
        Ok(Self {
            trainer: trainer.clone(),
            rules,
            held: cx.tx.holdings(trainer.id, rules).await?,
            economy: (cx.tx.economy((trainer.campaign_id, rules)).await?).unwrap_or_default(),
        })
    }

    /// The author's, or the one that they would begin with.
    pub async fn of_author(cx: &mut Context<Reading>) -> Result<Self> {
        if let Some(me) = cx.me.clone() {
            return Self::of(cx, &me).await;
        }
        let economy = cx.economy().await?;
        Ok(Self {
            trainer: Trainer::default(),
            rules: cx.rules(),
            held: Goods::of(Asset::Money, economy.starting_money),
            economy,
        })
    }

    pub fn whose(&self) -> (TrainerKey, Rules) {
        (self.trainer.id, self.rules)
    }

    pub fn words(&self, goods: &Goods) -> String {
        goods.in_words(&self.economy.currency)
    }

    /// How much of it is held, in words.
    pub fn balance(&self, asset: &Asset) -> String {
        asset.in_words(self.held.count(asset), &self.economy.currency)
    }

    pub async fn pay(
        &mut self,
        cx: &mut Context<Writing>,
        price: &Goods,
        origin: &Origin,
    ) -> Result {
        if let Some((asset, _)) = price.without(&self.held).iter().next() {
            refuse!(
                "That takes {}. {} {}.",
                self.words(price),
                people::who_has(cx, &self.trainer),
                self.balance(asset)
            );
        }
        self.held = self.held.without(price);
        Ok(cx.tx.book_goods(self.whose(), price, -1, origin).await?)
    }

    pub async fn receive(
        &mut self,
        cx: &mut Context<Writing>,
        goods: &Goods,
        origin: &Origin,
    ) -> Result {
        if let Some((asset, _)) = goods.without(&goods.fitting(&self.held)).iter().next() {
            let (who_has, currency) = (people::who_has(cx, &self.trainer), &self.economy.currency);
            match asset {
                Asset::Badge(name) => refuse!("{who_has} the {name} already."),
                _ => refuse!(
                    "{who_has} no room for {}: a bag holds at most {}.",
                    asset.in_words(goods.count(asset), currency),
                    asset.in_words(asset.limit(), currency)
                ),
            }
        }
        self.held.extend(Vec::from(goods.clone()));
        Ok(cx.tx.book_goods(self.whose(), goods, 1, origin).await?)
    }

    /// Gives what there is room for, and posts that the trainer `does` so.
    pub async fn award(
        &mut self,
        cx: &mut Context<Writing>,
        does: &str,
        goods: &Goods,
        origin: &Origin,
    ) -> Result {
        let fitting = goods.fitting(&self.held);
        self.receive(cx, &fitting, origin).await?;
        if !fitting.is_empty() {
            cx.announce(format!("{} {does} {}.", self.trainer, self.words(&fitting)));
        }
        if fitting != *goods {
            let left = self.words(&goods.without(&fitting));
            cx.announce(format!("{} has no room for {left}.", self.trainer));
        }
        Ok(())
    }

    /// Takes what there is of these, and posts that.
    pub async fn lose(
        &mut self,
        cx: &mut Context<Writing>,
        goods: &Goods,
        origin: &Origin,
    ) -> Result {
        let lost = goods.within(&self.held);
        if !lost.is_empty() {
            cx.announce(format!("{} loses {}.", self.trainer, self.words(&lost)));
        }
        self.pay(cx, &lost, origin).await
    }

    /// Counts `count` more of `what` toward a weekly limit. If they do not fit, gives how many would.
    pub async fn tally(
        &self,
        cx: &mut Context<Writing>,
        what: &str,
        count: u32,
        limit: Option<u32>,
    ) -> Result<Result<(), u32>> {
        let (Some(limit), now) = (limit, cx.occasion.now) else {
            return Ok(Ok(()));
        };
        let had = cx
            .tx
            .tallies(self.whose(), now)
            .await?
            .remove(what)
            .unwrap_or(0);
        if count > limit.saturating_sub(had) {
            return Ok(Err(limit.saturating_sub(had)));
        }
        cx.tx
            .set_tally(self.whose(), now, what, had + count)
            .await?;
        Ok(Ok(()))
    }
}

//! What becomes of an offer. A trade is checked when it is made, and is made whole or not at all.

use super::Purse;
use crate::model::{Button, Press, Tone, TradeId, TrainerKey, cast};
use crate::referee::campaign::rulings;
use crate::referee::collection::{characters, keeping, progress};
use crate::referee::context::{Context, Writing};
use crate::referee::error::{refusal, refuse};
use crate::referee::{Result, people, text};
use crate::store::{Cause, Lot, Standing, StoredPokemon, Trade, Trainer};

/// One trainer, with what they are about to hand over.
struct Side<'t> {
    purse: Purse,
    lot: &'t Lot,
    pokemon: Vec<StoredPokemon>,
}

pub async fn accept(cx: &mut Context<Writing>, id: TradeId) -> Result {
    let (trade, [maker, taker]) = load(cx, id).await?;
    if !cx.is_own(&taker) {
        refuse!("That is for {taker} to answer.");
    }
    if trade.accepted {
        refuse!("You have accepted that already, and it waits for staff.");
    }
    if !cx.campaign.settings.moderated {
        cx.announce(format!(
            "{taker} accepts, and the trade is made. {}",
            in_words(&trade)
        ));
        return conclude(cx, &trade).await;
    }
    rehearse(cx, &trade).await?;
    let waiting = cx.tx.accepted_trades(cx.occasion.server).await?;
    // As for sheets, nobody can ping staff at will.
    if waiting.iter().all(|other| other.maker_id != maker.id) {
        cx.call_staff("A trade waits for approval.".to_owned())
            .await?;
    }
    cx.tx.mark_accepted(id).await?;
    cx.announce(format!(
        "{taker} accepts, and the trade waits for staff. {}",
        in_words(&trade)
    ));
    cx.public.buttons = vec![
        Button::new(Tone::Good, "Approve", Press::ApproveTrade(id)),
        Button::new(Tone::Danger, "Reject", Press::RejectTrade(id)),
        Button::plain("Withdraw", Press::DeclineTrade(id)),
    ];
    Ok(())
}

/// Either side may, until the trade is made.
pub async fn decline(cx: &mut Context<Writing>, id: TradeId) -> Result {
    let (_, [maker, taker]) = load(cx, id).await?;
    cx.announce(match (cx.is_own(&maker), cx.is_own(&taker)) {
        (true, _) => format!("{maker} withdraws the offer to {taker}."),
        (_, true) => format!("{taker} declines {maker}'s offer."),
        _ => refuse!("That is for {taker} to answer."),
    });
    Ok(cx.tx.delete_trade(id).await?)
}

pub async fn approve(cx: &mut Context<Writing>, id: TradeId) -> Result {
    let trade = judge(cx, id, "approved", None).await?;
    cx.announce(format!("The trade is made. {}", in_words(&trade)));
    conclude(cx, &trade).await
}

pub async fn reject(cx: &mut Context<Writing>, id: TradeId, reason: String) -> Result {
    judge(cx, id, "rejected", Some(reason)).await?;
    Ok(cx.tx.delete_trade(id).await?)
}

/// The verdict is posted where the offer was.
async fn judge(
    cx: &mut Context<Writing>,
    id: TradeId,
    verdict: &str,
    reason: Option<String>,
) -> Result<Trade> {
    let (trade, [maker, taker]) = load(cx, id).await?;
    if !trade.accepted {
        refuse!("{taker} has not accepted that yet.");
    }
    cx.move_to(trade.channel_id);
    let did = format!("{verdict} the trade of {maker} and {taker}");
    rulings::proclaim(cx, Some(maker.id), did, reason).await?;
    cx.ping(&taker);
    cx.ping(&maker);
    Ok(trade)
}

/// With its maker and its taker. The action goes on in their campaign.
async fn load(cx: &mut Context<Writing>, id: TradeId) -> Result<(Trade, [Trainer; 2])> {
    let trade = cx.tx.trade(cx.occasion.server, id, cx.occasion.now).await?;
    let trade = trade.ok_or_else(|| {
        refusal("That offer was already answered, or has lapsed. /trade makes a new one.")
    })?;
    let sides = [
        cx.tx.trainer(trade.maker_id).await?,
        cx.tx.trainer(trade.taker_id).await?,
    ];
    cx.enter(sides[0].campaign_id).await?;
    Ok((trade, sides))
}

/// "Red gives Rex (Eevee, Starter). Blue gives nothing."
pub fn in_words(trade: &Trade) -> String {
    let side = |trainer, lot: &Lot| {
        let words = if lot.words.is_empty() {
            "nothing"
        } else {
            &lot.words
        };
        format!("{} gives {words}.", cast::token(trainer))
    };
    let (given, taken) = (&trade.terms.given, &trade.terms.taken);
    format!(
        "{} {}",
        side(trade.maker_id, given),
        side(trade.taker_id, taken)
    )
}

pub async fn check_maker(cx: &mut Context<Writing>, trade: &Trade) -> Result {
    let terms = &trade.terms;
    side(cx, trade.maker_id, &terms.given, &terms.taken)
        .await
        .map(drop)
}

/// Refuses whatever making the trade now would refuse, and changes nothing.
pub async fn rehearse(cx: &mut Context<Writing>, trade: &Trade) -> Result {
    cx.tx.begin_trial().await?;
    exchange(cx, trade).await?;
    Ok(cx.tx.end_trial().await?)
}

async fn conclude(cx: &mut Context<Writing>, trade: &Trade) -> Result {
    cx.tx.delete_trade(trade.id).await?;
    for purse in exchange(cx, trade).await? {
        cx.ping(&purse.trainer);
        progress::tell(cx, &purse).await?;
    }
    Ok(())
}

/// All leaves before anything arrives, so that a full party or bag can swap like for like.
async fn exchange(cx: &mut Context<Writing>, trade: &Trade) -> Result<[Purse; 2]> {
    let terms = &trade.terms;
    if terms.rules != cx.rules() {
        refuse!(
            "That offer was made under {}, and the campaign has changed games since.",
            terms.rules.info().name
        );
    }
    let mut sides = [
        side(cx, trade.maker_id, &terms.given, &terms.taken).await?,
        side(cx, trade.taker_id, &terms.taken, &terms.given).await?,
    ];
    let origins = [trade.taker_id, trade.maker_id].map(|other| cx.origin(Cause::Trade).with(other));
    let mut collections = Vec::new();
    for (side, origin) in sides.iter_mut().zip(&origins) {
        side.purse.pay(cx, &side.lot.goods, origin).await?;
        let mut collection = keeping::collection(cx, cx.owner(&side.purse.trainer)).await?;
        side.pokemon
            .iter()
            .for_each(|leaving| collection.vacate(leaving));
        collections.push(collection);
    }
    for (from, to) in [(0, 1), (1, 0)] {
        let goods = &sides[from].lot.goods;
        sides[to].purse.receive(cx, goods, &origins[to]).await?;
        for before in &sides[from].pokemon {
            collections[to].require_room(sides[from].pokemon.len())?;
            let placed = collections[to].place(before.sheet.clone(), Standing::Official, None);
            let after = StoredPokemon {
                id: before.id,
                ..placed
            };
            cx.tx
                .hand_over(before, &after, [&origins[from], &origins[to]])
                .await?;
        }
    }
    for collection in collections {
        keeping::find_a_lead(cx, collection.owner).await?;
    }
    Ok(sides.map(|side| side.purse))
}

/// Checks that a trainer can hand over that lot, in return for the other.
async fn side<'t>(
    cx: &mut Context<Writing>,
    trainer: TrainerKey,
    lot: &'t Lot,
    in_return: &Lot,
) -> Result<Side<'t>> {
    let trainer = cx.tx.trainer(trainer).await?;
    characters::require_active(cx, &trainer).await?;
    let (purse, who_has) = (
        Purse::of(cx, &trainer).await?,
        people::who_has(cx, &trainer),
    );
    // It does not say how much is there, since a bag may be secret.
    if let Some((asset, _)) = lot.goods.without(&purse.held).iter().next() {
        let wanted = asset.in_words(lot.goods.count(asset), &purse.economy.currency);
        refuse!("{who_has} less than {wanted}, so there is no trade.");
    }
    let mut pokemon = Vec::new();
    for offered in &lot.pokemon {
        let (name, (id, digest)) = (&offered.name, offered.sheet.unwrap_or_default());
        let found = cx.tx.pokemon(cx.campaign.id, id).await?;
        let Some(one) = found.filter(|one| one.trainer_id == Some(trainer.id)) else {
            refuse!("{who_has} no {name} to trade.");
        };
        if text::digest(&one.sheet.write()) != digest {
            refuse!(
                "{name} has changed since the offer, so there is no trade. /trade makes a new one."
            );
        }
        if one.standing != Standing::Official || one.proposed.is_some() {
            refuse!(
                "{name} is not official yet, or has an edit that staff have not approved, so it cannot be traded."
            );
        }
        keeping::require_at_home(cx, &trainer, &one).await?;
        pokemon.push(one);
    }
    let owned = cx.tx.collection(cx.owner(&trainer)).await?.len();
    if owned > 0 && owned == pokemon.len() && in_return.pokemon.is_empty() {
        refuse!("{who_has} no other Pokémon, and a trade leaves a trainer at least one.");
    }
    Ok(Side {
        purse,
        lot,
        pokemon,
    })
}

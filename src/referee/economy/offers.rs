//! `/trade`: from two lists as they were typed to an offer that is posted.

use itertools::Itertools;
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Part, read_list};

use super::trades;
use crate::model::{Button, Press, Tone, TradeId};
use crate::referee::collection::{bag, keeping, sheets};
use crate::referee::context::{Context, Writing};
use crate::referee::error::refuse;
use crate::referee::{Person, Result, people, text};
use crate::store::{Listed, Lot, Offered, TRADE_DAYS, Trade, TradeTerms, Trainer};

const MAX_OPEN_OFFERS: u32 = 20;

pub async fn make(cx: &mut Context<Writing>, player: &Person, give: &str, take: &str) -> Result {
    if player.user == cx.author.user {
        refuse!("You cannot trade with yourself, or between your own characters.");
    }
    let (me, taker, now) = (
        cx.me.clone(),
        people::enrol(cx, player).await?,
        cx.occasion.now,
    );
    // Were the other side checked now, a refusal would tell of a secret team. Accepting checks it.
    let is_secret = cx.rules().has_secret_teams();
    let terms = TradeTerms {
        rules: cx.rules(),
        given: lot(cx, &me, give, false).await?,
        taken: lot(cx, &taker, take, is_secret).await?,
    };
    if terms.given.words.is_empty() && terms.taken.words.is_empty() {
        refuse!(
            "That offer is empty. Say what you give or take, as in: Scyther, 2 Potion, 300 money."
        );
    }
    if cx.tx.open_offers(me.id, now).await? >= MAX_OPEN_OFFERS {
        refuse!(
            "You have {MAX_OPEN_OFFERS} offers open, which is the limit. Withdraw one with its Decline button."
        );
    }
    let mut trade = Trade {
        id: TradeId::default(),
        maker_id: me.id,
        taker_id: taker.id,
        channel_id: cx.occasion.channel,
        accepted: false,
        terms,
    };
    match is_secret {
        true => trades::check_maker(cx, &trade).await?,
        false => trades::rehearse(cx, &trade).await?,
    }
    cx.tx.add_trade(&mut trade, now).await?;
    cx.announce(format!(
        "{me} offers {taker} a trade, which stands for {TRADE_DAYS} days. {}",
        trades::in_words(&trade)
    ));
    cx.ping(&taker);
    cx.public.buttons = vec![
        Button::new(Tone::Good, "Accept", Press::AcceptTrade(trade.id)),
        Button::plain("Decline", Press::DeclineTrade(trade.id)),
    ];
    Ok(())
}

/// A name alone is the owner's Pokémon before it is an item. Of a secret team, nothing shows but
/// what was typed.
async fn lot(
    cx: &mut Context<Writing>,
    owner: &Trainer,
    typed: &str,
    is_secret: bool,
) -> Result<Lot> {
    let currency = cx.economy().await?.currency;
    let owned = cx.tx.collection(cx.owner(owner)).await?;
    let items = bag::item_names(cx, (!is_secret).then_some(owner)).await?;
    let (mut lot, mut described) = (Lot::default(), Vec::new());
    for part in read_list(typed, &currency)? {
        let name = match part {
            Part::Money(amount) => {
                lot.goods.extend([(Asset::Money, amount)]);
                continue;
            }
            Part::Counted(count, name) => {
                lot.goods
                    .extend([(Asset::Item(bag::whole_item(&name, &items)?), count)]);
                continue;
            }
            Part::Named(name) => name,
            _ => refuse!("That list cannot be read."),
        };
        let pokemon = names::whole("Pokémon", &name, &owned, |one| &one.name).ok();
        let (offered, words) = match (pokemon, bag::whole_item(&name, &items)) {
            (pokemon, Ok(item)) if pokemon.is_none() || is_secret => {
                lot.goods.extend([(Asset::Item(item), 1)]);
                continue;
            }
            _ if is_secret => unseen(cx, names::check(&name)?, pokemon).await?,
            (Some(listed), _) => {
                let pokemon = keeping::by_id(cx, listed.id).await?;
                let words = format!("{} ({})", pokemon.name, sheets::summary(&pokemon));
                let sheet = Some((pokemon.id, text::digest(&pokemon.sheet.write())));
                (
                    Offered {
                        name: pokemon.name,
                        sheet,
                    },
                    words,
                )
            }
            (None, _) => {
                let known = owned.iter().map(|one| &one.name).chain(&items);
                let what = if cx.is_own(owner) {
                    "item, or Pokémon of yours,"
                } else {
                    "item, or Pokémon of theirs,"
                };
                names::whole(what, &name, known, |name| name)?;
                continue;
            }
        };
        if (lot.pokemon.iter()).any(|other| names::same(&other.name, &offered.name)) {
            refuse!("{} is on that list twice.", offered.name);
        }
        lot.pokemon.push(offered);
        described.push(words);
    }
    described.extend((!lot.goods.is_empty()).then(|| lot.goods.in_words(&currency)));
    lot.words = described.into_iter().join(", ");
    Ok(lot)
}

/// Whoever asks for a species cannot see what they get, so one that is only nicknamed so will not do.
async fn unseen(
    cx: &mut Context<Writing>,
    name: &str,
    found: Option<&Listed>,
) -> Result<(Offered, String)> {
    let mut sheet = None;
    if let Some(listed) = found {
        let (pokemon, dex) = (keeping::by_id(cx, listed.id).await?, cx.dex().await?);
        let is_species = dex.all_species().any(|it| names::same(&it.name, name));
        if !is_species || names::same(&pokemon.sheet.profile().species, name) {
            sheet = Some((pokemon.id, text::digest(&pokemon.sheet.write())));
        }
    }
    Ok((
        Offered {
            name: name.to_owned(),
            sheet,
        },
        name.to_owned(),
    ))
}

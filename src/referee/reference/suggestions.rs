//! What an option can be, for autocomplete.

use itertools::Itertools;
use tallgrass_rules::battle::{Offer, PokemonId, Verb};
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Ware};
use tallgrass_rules::ruleset::{Rules, Scale};

use super::dex;
use crate::model::UserId;
use crate::referee::audit::ledger;
use crate::referee::battle::{opponents, storage};
use crate::referee::campaign::homebrew;
use crate::referee::collection::{approvals, bag, keeping, sheets};
use crate::referee::context::{Context, Reading, Rights};
use crate::referee::economy::{Purse, gifts};
use crate::referee::{Result, people, secrets};

/// What an option takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Suggest {
    /// The moves of the author's Pokémon, at any step and outside a battle.
    OwnMove,
    /// What follows this verb in the author's choices, now or to be queued.
    Offered(Verb),
    /// The labels of every awaited player's choices, for staff.
    AnyChoice,
    /// Those in the channel's battle, or else the author's own.
    PokemonHere,
    /// The same, and then any species.
    PokemonOrSpecies,
    /// The author's party and box.
    OwnPokemon,
    /// What is in the author's bag.
    BagItem,
    /// The balls among that.
    Ball,
    /// Every item of the campaign.
    Item,
    /// Every species of its dex.
    Species,
    /// Those that staff stored, and then any species.
    Opponent,
    /// Every move of the dex.
    Move,
    /// All that `/dex` knows.
    DexEntry,
    /// The games.
    Game,
    /// The game's ranks, if it has any.
    Rank,
    /// The game's options.
    HouseRule,
    /// The values of the house rule that was typed.
    HouseRuleValue(String),
    /// The game's statuses.
    Status,
    /// The stats that can change in battle.
    Stat,
    /// The weathers and terrains.
    Field,
    /// A trainer's scores.
    TrainerSkill,
    /// All that `/setup remove` can name.
    Homebrew,
    /// What waits for approval, for staff.
    Approval,
    /// The region's areas.
    Area,
    /// A player's characters, by default the author's.
    Character(Option<UserId>),
    /// What the shop sells.
    ForSale,
    /// What it buys, of what is in the author's bag.
    Sellable,
    /// The region's badges, for staff.
    Badge,
    /// The moves that a Pokémon can learn now.
    Learnable {
        /// By default the author.
        player: Option<UserId>,
        /// By default their first.
        pokemon: Option<String>,
    },
    /// The Pokémon in the ledger of a player, or in all that the author may read.
    LedgerPokemon(Option<UserId>),
    /// Money, items and badges.
    LedgerItem,
}

pub async fn suggest(cx: &mut Context<Reading>, what: Suggest, typed: &str) -> Result<Vec<String>> {
    if matches!(
        what,
        Suggest::AnyChoice | Suggest::Approval | Suggest::Badge
    ) {
        cx.require(Rights::Staff)?;
    }
    let names = candidates(cx, what).await?;
    cx.reveal(names::complete(typed, names.into_iter().unique()))
        .await
}

async fn candidates(cx: &mut Context<Reading>, what: Suggest) -> Result<Vec<String>> {
    let info = cx.rules().info();
    let own_names = |aliases: &[&[&str]]| strings(aliases.iter().filter_map(|names| names.first()));
    Ok(match what {
        Suggest::OwnMove => own_moves(cx).await?,
        Suggest::Offered(Verb::Choose) => {
            strings(own_offers(cx).await?.iter().map(|offer| &offer.label))
        }
        Suggest::Offered(verb) => strings(
            own_offers(cx)
                .await?
                .iter()
                .filter(|offer| offer.verb == verb)
                .map(|offer| match verb {
                    // A square's label says how far it is from the foe.
                    Verb::Step => &offer.label,
                    _ => &offer.name,
                }),
        ),
        Suggest::AnyChoice => anyones_choices(cx).await?,
        Suggest::PokemonHere => pokemon_here(cx).await?,
        Suggest::PokemonOrSpecies => [pokemon_here(cx).await?, species(cx).await?].concat(),
        Suggest::OwnPokemon => own_pokemon(cx).await?,
        Suggest::BagItem | Suggest::Ball => {
            let me = people::trainer_or_me(cx, None).await?;
            let items = bag::stacks(cx, &me)
                .await?
                .into_iter()
                .map(|stack| stack.item);
            let fitting = items.filter(|it| what != Suggest::Ball || it.kind.ball().is_some());
            strings(fitting.map(|item| item.name))
        }
        Suggest::Item => strings(bag::catalogue(cx).iter().map(|item| &item.name)),
        Suggest::Species => species(cx).await?,
        Suggest::Opponent => {
            // A rival may be on a hidden entry.
            let rivals = cx.tx.rivals(cx.region()).await?.into_iter();
            let rivals = strings(rivals.filter(|_| cx.is_staff()).map(|rival| rival.name));
            [
                opponents::stored_names(cx).await?,
                rivals,
                species(cx).await?,
            ]
            .concat()
        }
        Suggest::Move => strings(cx.dex().await?.all_moves().map(|data| &data.name)),
        Suggest::DexEntry => {
            let dex = cx.dex().await?;
            dex::all_names(cx, &dex)
        }
        Suggest::Game => strings(Rules::all()),
        Suggest::Rank => match info.scale {
            Scale::Ranks(ranks) => strings(ranks),
            Scale::Levels => Vec::new(),
        },
        Suggest::HouseRule => strings(info.house_rules.iter().map(|rule| rule.name)),
        Suggest::HouseRuleValue(name) => {
            strings(names::find("house rule", &name, info.house_rules, |rule| rule.name)?.values)
        }
        Suggest::Status => strings(info.statuses),
        Suggest::Stat => own_names(info.stats),
        Suggest::Field => own_names(info.fields),
        Suggest::TrainerSkill => strings(info.trainer_skills.iter().map(|(name, _)| name)),
        Suggest::Homebrew => homebrew::removable(cx).await?,
        Suggest::Approval => approvals::labels(cx).await?,
        Suggest::Area => cx.tx.area_names(cx.region()).await?,
        Suggest::Character(player) => {
            let any = people::trainer_or_me(cx, player).await?;
            strings(
                cx.tx
                    .characters_beside(&any)
                    .await?
                    .iter()
                    .map(|it| &it.trainer.name),
            )
        }
        Suggest::ForSale | Suggest::Sellable => {
            let Purse { held, economy, .. } = Purse::of_author(cx).await?;
            let fits = |ware: &Ware| match what {
                Suggest::ForSale => ware.price.is_some(),
                _ => ware.sell > 0 && held.count(&Asset::Item(ware.item.clone())) > 0,
            };
            strings(economy.shop.into_iter().filter(fits).map(|ware| ware.item))
        }
        Suggest::Badge => gifts::badges(cx).await?,
        Suggest::Learnable { player, pokemon } => {
            let trainer = secrets::trainer_in_care(cx, player).await?;
            let pokemon = sheets::open_sheet(cx, &trainer, pokemon.as_deref()).await?;
            (pokemon.proposed.unwrap_or(pokemon.sheet)).moves_in_reach(&cx.dex().await?)
        }
        Suggest::LedgerPokemon(player) => {
            let query = ledger::whose(cx, player).await?;
            let known = cx
                .tx
                .pokemon_in_ledger(query.campaign, query.person)
                .await?;
            strings(known.into_iter().map(|(_, name)| name))
        }
        Suggest::LedgerItem => strings(ledger::assets(cx).await?.iter().map(ledger::name_of)),
    })
}

async fn own_offers(cx: &mut Context<Reading>) -> Result<Vec<Offer>> {
    let Some(loaded) = storage::load_here(cx).await? else {
        return Ok(Vec::new());
    };
    let requests = loaded.number_of(cx.own_key()).map(|me| {
        let upcoming = loaded.battle.upcoming(me).into_iter().map(|it| it.request);
        loaded.battle.request(me).into_iter().chain(upcoming)
    });
    Ok(requests
        .into_iter()
        .flatten()
        .flat_map(|it| it.offers)
        .collect())
}

async fn own_moves(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    let in_battle = storage::load_here(cx).await?.and_then(|loaded| {
        let me = loaded.number_of(cx.own_key())?;
        let roster = loaded.battle.roster();
        let own = roster
            .trainers()
            .filter(|&place| roster.speaker(place) == me);
        let known = own
            .filter_map(|place| roster[place].active)
            .flat_map(|it| loaded.battle.sheet(it).profile().moves);
        let offers = loaded
            .battle
            .request(me)
            .map(|request| request.offers)
            .unwrap_or_default();
        let usable = offers
            .into_iter()
            .filter(|offer| offer.verb == Verb::Move)
            .map(|offer| offer.name);
        Some(usable.chain(known).collect())
    });
    if let Some(moves) = in_battle {
        return Ok(moves);
    }
    let me = people::trainer_or_me(cx, None).await?;
    let party = cx.tx.party(cx.owner(&me)).await?;
    Ok(party
        .iter()
        .flat_map(|pokemon| pokemon.sheet.profile().moves)
        .collect())
}

/// With the moves of the Pokémon that the bot plays.
async fn anyones_choices(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    let loaded = storage::require_here(cx).await?;
    let (battle, roster) = (&loaded.battle, loaded.battle.roster());
    let offers = battle
        .awaited()
        .filter(|&trainer| secrets::viewer(cx, &loaded).knows_team(battle, trainer))
        .filter_map(|trainer| battle.request(trainer))
        .flat_map(|request| request.offers);
    let unplayed = roster
        .fighters()
        .filter(|&id| loaded.seat(loaded.answerer(id)).is_none());
    Ok(offers
        .map(|offer| offer.label)
        .chain(unplayed.flat_map(|id| battle.sheet(id).profile().moves))
        .collect())
}

async fn pokemon_here(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    let Some(loaded) = storage::load_here(cx).await? else {
        return own_pokemon(cx).await;
    };
    let (roster, me) = (loaded.battle.roster(), loaded.number_of(cx.own_key()));
    let is_mine = |id: PokemonId| Some(loaded.answerer(id)) == me;
    let known = secrets::viewer(cx, &loaded).pokemon(&loaded.battle);
    let present = known.filter(|&id| roster[id].gone.is_none());
    Ok(strings(
        present
            .sorted_by_key(|&id| is_mine(id))
            .map(|id| &roster[id].name),
    ))
}

async fn own_pokemon(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    let collection = keeping::own_collection(cx).await?;
    Ok(collection.into_iter().map(|one| one.name).collect())
}

async fn species(cx: &mut Context<Reading>) -> Result<Vec<String>> {
    Ok(strings(
        cx.dex().await?.all_species().map(|species| &species.name),
    ))
}

fn strings(names: impl IntoIterator<Item: ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

//! Autocomplete. A suggestion's label is its value, so either is accepted.

use poise::serenity_prelude::{
    AutocompleteChoice, CreateAutocompleteResponse, ResolvedValue, Unresolved,
};
use tallgrass_rules::battle::Verb;

use crate::discord::Context;
use crate::discord::exchange::exchange;
use crate::model::UserId;
use crate::referee::Suggest;

const CHOICES: usize = 25;
const CHOICE_CHARS: usize = 100;

async fn suggest(ctx: Context<'_>, what: Suggest, typed: &str) -> CreateAutocompleteResponse {
    let names = exchange!(ctx.data(), ctx.interaction)
        .suggest(what, typed)
        .await;
    // The start of a name is enough to find it, so a long one is cut with no mark.
    let choice = |name: String| {
        AutocompleteChoice::from(name.chars().take(CHOICE_CHARS).collect::<String>())
    };
    CreateAutocompleteResponse::new()
        .set_choices(names.into_iter().take(CHOICES).map(choice).collect())
}

macro_rules! suggesters {
    ($($name:ident => $what:expr,)*) => {$(
        pub async fn $name(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
            suggest(ctx, $what, typed).await
        }
    )*};
}

suggesters! {
    own_move => Suggest::OwnMove,
    swap => Suggest::Offered(Verb::Swap),
    clash => Suggest::Offered(Verb::Clash),
    square => Suggest::Offered(Verb::Step),
    choice => Suggest::Offered(Verb::Choose),
    any_choice => Suggest::AnyChoice,
    pokemon_here => Suggest::PokemonHere,
    pokemon_or_species => Suggest::PokemonOrSpecies,
    own_pokemon => Suggest::OwnPokemon,
    bag_item => Suggest::BagItem,
    ball => Suggest::Ball,
    item => Suggest::Item,
    species => Suggest::Species,
    opponent => Suggest::Opponent,
    dex_entry => Suggest::DexEntry,
    game => Suggest::Game,
    rank => Suggest::Rank,
    house_rule => Suggest::HouseRule,
    status => Suggest::Status,
    stat => Suggest::Stat,
    field => Suggest::Field,
    trainer_skill => Suggest::TrainerSkill,
    homebrew => Suggest::Homebrew,
    approval => Suggest::Approval,
    area => Suggest::Area,
    own_character => Suggest::Character(None),
    for_sale => Suggest::ForSale,
    sellable => Suggest::Sellable,
    badge => Suggest::Badge,
    ledger_item => Suggest::LedgerItem,
}

pub async fn house_rule_value(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let rule = text_option(ctx, "name").unwrap_or_default();
    suggest(ctx, Suggest::HouseRuleValue(rule), typed).await
}

pub async fn character(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggest(ctx, Suggest::Character(player_option(ctx)), typed).await
}

pub async fn ledger_pokemon(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    suggest(ctx, Suggest::LedgerPokemon(player_option(ctx)), typed).await
}

pub async fn learnable(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let (player, pokemon) = (player_option(ctx), text_option(ctx, "pokemon"));
    suggest(ctx, Suggest::Learnable { player, pokemon }, typed).await
}

/// Another option of the command that is being typed.
fn text_option(ctx: Context<'_>, name: &str) -> Option<String> {
    ctx.args.iter().find_map(|option| match option.value {
        ResolvedValue::String(text) if option.name == name => Some(text.to_owned()),
        _ => None,
    })
}

fn player_option(ctx: Context<'_>) -> Option<UserId> {
    let option = ctx.args.iter().find(|option| option.name == "player")?;
    match option.value {
        ResolvedValue::User(user, _) => Some(UserId(user.id.into())),
        ResolvedValue::Unresolved(Unresolved::User(user)) => Some(UserId(user.into())),
        _ => None,
    }
}

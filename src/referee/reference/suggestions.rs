//! What an option can be, for autocomplete.

use itertools::Itertools;
use tallgrass_rules::battle::{Offer, PokemonId, Verb};
use tallgrass_rules::items::ItemKind;
use tallgrass_rules::names;
use tallgrass_rules::ruleset::{Rules, Scale};

use crate::referee::Result;
use crate::referee::desk::{Desk, Rights};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Suggest {
    /// The moves of the author's Pokémon, at any step and outside a battle.
    OwnMove,
    /// What follows this verb in the author's legal choices.
    Offered(Verb),
    /// The labels of every awaited player's choices, for staff.
    AnyChoice,
    /// Those in the channel's battle, or else the author's own.
    PokemonHere,
    /// The same, and then any species.
    PokemonOrSpecies,
    OwnPokemon,
    BagItem,
    Ball,
    Item,
    Species,
    Opponent,
    Move,
    DexEntry,
    Game,
    Rank,
    HouseRule,
    /// The values of the house rule that was typed.
    HouseRuleValue(String),
    Status,
    Stat,
    Field,
    TrainerSkill,
    Homebrew,
    Approval,
}

impl Desk<'_> {
    pub async fn suggest(&mut self, what: Suggest, typed: &str) -> Result<Vec<String>> {
        let names = self.candidates(what).await?;
        self.reveal(names::complete(typed, names.into_iter().unique()))
            .await
    }

    async fn candidates(&mut self, what: Suggest) -> Result<Vec<String>> {
        let (me, info) = (self.me.clone(), self.rules().info());
        let own_names =
            |aliases: &[&[&str]]| strings(aliases.iter().filter_map(|names| names.first()));
        Ok(match what {
            Suggest::OwnMove => self.own_moves().await?,
            Suggest::Offered(Verb::Choose) => {
                strings(self.own_offers().await?.iter().map(|offer| &offer.label))
            }
            Suggest::Offered(verb) => strings(
                self.own_offers()
                    .await?
                    .iter()
                    .filter(|offer| offer.verb == verb)
                    .map(|offer| match verb {
                        // A square's label says how far it is from the foe.
                        Verb::Step => &offer.label,
                        _ => &offer.name,
                    }),
            ),
            Suggest::AnyChoice => self.anyones_choices().await?,
            Suggest::PokemonHere => self.pokemon_here().await?,
            Suggest::PokemonOrSpecies => {
                [self.pokemon_here().await?, self.species().await?].concat()
            }
            Suggest::OwnPokemon => self.own_pokemon().await?,
            Suggest::BagItem => {
                strings(self.stacks(&me).await?.iter().map(|stack| &stack.item.name))
            }
            Suggest::Ball => {
                let stacks = self.stacks(&me).await?;
                let balls = stacks
                    .iter()
                    .filter(|stack| matches!(stack.item.kind, ItemKind::Ball(_)));
                strings(balls.map(|stack| &stack.item.name))
            }
            Suggest::Item => strings(self.catalogue().iter().map(|item| &item.name)),
            Suggest::Species => self.species().await?,
            Suggest::Opponent => {
                [self.stored_opponent_names().await?, self.species().await?].concat()
            }
            Suggest::Move => strings(self.dex().await?.all_moves().map(|data| &data.name)),
            Suggest::DexEntry => {
                let dex = self.dex().await?;
                self.dex_names(&dex)
            }
            Suggest::Game => strings(Rules::all()),
            Suggest::Rank => match info.scale {
                Scale::Ranks(ranks) => strings(ranks),
                Scale::Levels => Vec::new(),
            },
            Suggest::HouseRule => strings(info.house_rules.iter().map(|rule| rule.name)),
            Suggest::HouseRuleValue(name) => strings(
                names::find("house rule", &name, info.house_rules, |rule| rule.name)?.values,
            ),
            Suggest::Status => strings(info.statuses),
            Suggest::Stat => own_names(info.stats),
            Suggest::Field => own_names(info.fields),
            Suggest::TrainerSkill => strings(info.trainer_skills.iter().map(|(name, _)| name)),
            Suggest::Homebrew => self.homebrew_names().await?,
            Suggest::Approval => self.approval_labels().await?,
        })
    }

    async fn own_offers(&mut self) -> Result<Vec<Offer>> {
        let request = self
            .bout_here()
            .await?
            .and_then(|bout| bout.battle.request(bout.number_of(self.me.id)?));
        Ok(request.map(|request| request.offers).unwrap_or_default())
    }

    async fn own_moves(&mut self) -> Result<Vec<String>> {
        let in_battle = self.bout_here().await?.and_then(|bout| {
            let me = bout.number_of(self.me.id)?;
            let known = bout
                .battle
                .sheet(bout.battle.roster()[me].active?)
                .profile()
                .moves;
            let offers = bout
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
        let party = self.tx.party(self.owner(&self.me)).await?;
        Ok(party
            .iter()
            .flat_map(|pokemon| pokemon.sheet.profile().moves)
            .collect())
    }

    /// With the moves of the Pokémon that the bot plays.
    async fn anyones_choices(&mut self) -> Result<Vec<String>> {
        self.require(Rights::Staff)?;
        let bout = self.expect_bout_here().await?;
        let (battle, roster) = (&bout.battle, bout.battle.roster());
        let offers = battle
            .awaited()
            .filter(|&trainer| self.viewer(&bout).knows_team(battle, trainer))
            .filter_map(|trainer| battle.request(trainer))
            .flat_map(|request| request.offers);
        let unplayed = roster
            .fighters()
            .filter(|&id| bout.seat(roster[id].trainer).is_none());
        Ok(offers
            .map(|offer| offer.label)
            .chain(unplayed.flat_map(|id| battle.sheet(id).profile().moves))
            .collect())
    }

    async fn pokemon_here(&mut self) -> Result<Vec<String>> {
        let Some(bout) = self.bout_here().await? else {
            return self.own_pokemon().await;
        };
        let (roster, me) = (bout.battle.roster(), bout.number_of(self.me.id));
        let is_mine = |id: PokemonId| Some(roster[id].trainer) == me;
        let known = self.viewer(&bout).pokemon(&bout.battle);
        let present = known.filter(|&id| roster[id].gone.is_none());
        Ok(strings(
            present
                .sorted_by_key(|&id| is_mine(id))
                .map(|id| &roster[id].name),
        ))
    }

    async fn own_pokemon(&mut self) -> Result<Vec<String>> {
        Ok(self
            .tx
            .collection(self.owner(&self.me))
            .await?
            .into_iter()
            .map(|one| one.name)
            .collect())
    }

    async fn species(&mut self) -> Result<Vec<String>> {
        Ok(strings(
            self.dex().await?.all_species().map(|species| &species.name),
        ))
    }
}

fn strings(names: impl IntoIterator<Item: ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

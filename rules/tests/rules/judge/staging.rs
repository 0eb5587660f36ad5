//! Plays one of the judge's stagings in Guild.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use tallgrass_rules::battle::{
    Battle, Command, Entrant, Line, Member, Offer, Role, Setup, Step, TrainerId, Verb,
};
use tallgrass_rules::dice::Dice;
use tallgrass_rules::ruleset::Sheet;
use tallgrass_rules::status::Status;

use crate::guild::guild;
use crate::kit;

pub const MAX_HP: u32 = 96_000;

#[derive(Deserialize)]
pub struct Staging {
    pub kind: String,
    pub subject: String,
    pub name: String,
    pub teams: Vec<Vec<Mon>>,
    rounds: Vec<Vec<String>>,
    lucky: bool,
    pub control: Option<String>,
    /// By Showdown.
    pub seen: Vec<Seen>,
}

#[derive(Deserialize)]
pub struct Mon {
    pub species: String,
    level: u8,
    moves: Vec<String>,
    hp: u32,
    ability: Option<String>,
    item: Option<String>,
    status: Option<Status>,
}

#[derive(Debug, Deserialize)]
pub struct Seen {
    pub chose: Vec<String>,
    pub order: Vec<usize>,
    pub pokemon: Vec<SeenPokemon>,
    pub conditions: Vec<BTreeSet<String>>,
}

#[derive(Debug, Deserialize)]
pub struct SeenPokemon {
    pub hp: u32,
    pub out: bool,
    pub conditions: BTreeSet<String>,
    pub stages: Vec<i64>,
    pub types: BTreeSet<String>,
    pub item: String,
}

/// Nothing misses or is critical, nobody wakes early or loses a turn, and the first of several is picked.
struct Loaded {
    lucky: bool,
}

impl Dice for Loaded {
    fn roll(&mut self, sides: u32, faces: &mut [u32]) -> u32 {
        faces.fill(match sides {
            100 if !self.lucky => 100,
            10 => 8,
            4 | 6 => 4,
            _ => 1,
        });
        0
    }
}

impl Staging {
    /// The battle's own numbers go by side, and the staging's by trainer.
    fn seats(&self) -> impl Iterator<Item = usize> {
        (0..self.teams.len()).sorted_by_key(|trainer| trainer % 2)
    }

    fn entrant(&self, trainer: usize) -> Entrant<Sheet> {
        let member = |(place, mon): (usize, &Mon)| {
            let (item, ability) = (
                mon.item.as_deref().unwrap_or("none"),
                mon.ability.as_deref().unwrap_or("none"),
            );
            let (gender, moves) = (["M", "F"][trainer % 2], mon.moves.join(", "));
            let text = format!(
                "P{trainer}x{place} ({})\nItem: {item}\nAbility: {ability}\nGender: {gender}\nLevel: {}\nHP: {MAX_HP}\nMoves: {moves}",
                mon.species, mon.level
            );
            let mut member = Member::fresh(kit::read(guild(), &text));
            member.condition.damage = MAX_HP - (mon.hp * MAX_HP / 48).max(1);
            member.condition.statuses.extend(mon.status);
            member
        };
        Entrant::new(
            trainer.to_string(),
            Role::Player,
            self.teams[trainer].iter().enumerate().map(member).collect(),
        )
    }

    /// What was to be seen at the start and after each round, and all that was said.
    pub fn play(&self, compared: &BTreeSet<String>) -> (Vec<Seen>, String) {
        let side = |side| {
            self.seats()
                .filter(|trainer| trainer % 2 == side)
                .map(|trainer| self.entrant(trainer))
                .collect()
        };
        let mut dice = Loaded { lucky: self.lucky };
        let (mut battle, mut lines) =
            Battle::start(guild(), &Setup::new(side(0), side(1)), &mut dice).unwrap();
        let (mut seen, mut from) = (Vec::new(), 0);
        let mut chose = Vec::new();
        let mut rounds = self.rounds.iter();
        loop {
            while let Some(trainer) = {
                battle
                    .awaited()
                    .find(|&one| battle.step_of(one) == Some(Step::SendOut))
            } {
                let key = battle.request(trainer).unwrap().offers.remove(0).key;
                lines.extend(
                    battle
                        .apply(&Command::Choose { trainer, key }, &mut dice)
                        .unwrap(),
                );
            }
            seen.push(self.look(&battle, chose, &lines[from..], compared));
            from = lines.len();
            let Some(round) = rounds.next().filter(|_| battle.outcome().is_none()) else {
                break;
            };
            let ids = (0..)
                .map(TrainerId)
                .zip(self.seats())
                .sorted_by_key(|&(_, trainer)| trainer);
            let choices =
                ids.map(|(id, trainer)| Some((id, choice(&battle, id, &round[trainer])?)));
            let Some(choices) = choices.collect::<Option<Vec<_>>>() else {
                break;
            };
            chose = choices.iter().map(|(_, (name, _))| name.clone()).collect();
            for (trainer, (_, key)) in choices {
                let command = key.map(|key| Command::Choose { trainer, key });
                lines.extend(
                    command
                        .into_iter()
                        .flat_map(|command| battle.apply(&command, &mut dice).unwrap()),
                );
            }
        }
        (seen, lines.iter().join("\n"))
    }

    fn look(
        &self,
        battle: &Battle,
        chose: Vec<String>,
        lines: &[Line],
        compared: &BTreeSet<String>,
    ) -> Seen {
        let (roster, state) = (
            battle.roster(),
            battle.to_json().unwrap().parse::<Value>().unwrap(),
        );
        let arena = &state["arena"];
        let each = |list: &Value| list.as_array().cloned().unwrap_or_default().into_iter();
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let lingering = |held: &Value| {
            let names = each(held).filter_map(|entry| text(&entry[0]));
            names
                .map(|name| {
                    if name == "Deafened" {
                        "HealBlock".to_owned()
                    } else {
                        name
                    }
                })
                .collect_vec()
        };
        let ids = roster
            .pokemon()
            .sorted_by_key(|&id| roster[id].name.clone())
            .collect_vec();
        let pokemon = ids.iter().map(|&id| {
            let (it, out) = (&arena["combatants"][id.index()], roster.is_fighting(id));
            let own = lingering(&it["stay"]["lingering"]);
            let typing = [
                &it["stay"]["retyped"],
                &it["form_typing"],
                &it["sheet"]["species"]["typing"],
            ];
            let added = [("Forested", "Grass"), ("Haunted", "Ghost")]
                .into_iter()
                .filter(|(kind, _)| own.iter().any(|name| name == kind));
            let types = each(typing.into_iter().find(|one| !one.is_null()).unwrap())
                .filter_map(|kind| text(&kind));
            let statuses = (roster[id].statuses - Status::Flinch)
                .iter()
                .map(|status| format!("{status:?}"));
            let holds = state["members"][id.index()]["holds"].as_u64();
            SeenPokemon {
                hp: roster[id].hp,
                out,
                stages: (0..7)
                    .map(|stat| it["stay"]["stages"][stat].as_i64().unwrap_or(0).signum())
                    .collect(),
                types: types
                    .chain(added.map(|(_, kind)| kind.to_owned()))
                    .filter(|kind| out && kind != "Typeless")
                    .collect(),
                conditions: own
                    .iter()
                    .filter(|name| compared.contains(*name))
                    .cloned()
                    .chain(statuses)
                    .collect(),
                item: holds
                    .and_then(|owner| text(&arena["combatants"][owner as usize]["sheet"]["item"]))
                    .unwrap_or_default(),
            }
        });
        let climate = &arena["commons"]["climate"];
        let climate = [
            text(&climate["weather"]["kind"]),
            text(&climate["terrain"]["kind"]).map(|kind| format!("{kind} Terrain")),
        ];
        let mut conditions =
            [&arena["sides"][0], &arena["sides"][1], &arena["field"]].map(|held| {
                lingering(held)
                    .into_iter()
                    .filter(|name| compared.contains(name))
                    .collect::<BTreeSet<_>>()
            });
        conditions[2].extend(climate.into_iter().flatten());
        let users = lines.iter().filter_map(|line| match line {
            Line::Heading { text, pokemon, .. } if text.contains(" uses ") => {
                ids.iter().position(|&id| Some(id) == *pokemon)
            }
            _ => None,
        });
        Seen {
            chose,
            order: users.unique().collect(),
            pokemon: pokemon.collect(),
            conditions: conditions.into(),
        }
    }
}

/// The first legal one of the choice that is wanted, Splash and Tackle: its name, and its key if it is asked for.
fn choice(battle: &Battle, trainer: TrainerId, wanted: &str) -> Option<(String, Option<String>)> {
    let Some(request) = battle.request(trainer) else {
        return Some(("-".to_owned(), None));
    };
    [wanted, "Splash", "Tackle"].into_iter().find_map(|name| {
        let is_it = |offer: &&Offer| {
            if name == "Switch" {
                offer.verb == Verb::Swap
            } else {
                offer.name == name
            }
        };
        Some((
            name.to_owned(),
            Some(request.offers.iter().find(is_it)?.key.clone()),
        ))
    })
}

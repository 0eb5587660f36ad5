//! Choices, refusals and the state of play in words.

use std::cmp::Reverse;

use itertools::Itertools;

use super::act::{Price, TooDear};
use super::event::in_yards;
use super::grid::{Distance, Footprint, Squares};
use super::instinct::PATIENCE;
use super::routes::Way;
use super::technique::{LUNGE, Range};
use super::turn::CONFUSED_TURNS;
use super::{Manoeuvre, Tactics, Turn};
use crate::battle::{Offer, PokemonId, Square, Verb};
use crate::dex::MoveData;
use crate::levelled::{self, addressable, barred};
use crate::names;
use crate::status::Status;

/// What can be chosen.
impl Tactics {
    pub(super) fn prompt(&self, turn: Turn) -> String {
        let user = turn.pokemon;
        let nearest = self
            .nearest_foe(user, self.unit(user).at)
            .map(|(distance, foe)| {
                format!(
                    " {} is {} away.",
                    self.name(foe),
                    in_yards(distance.yards())
                )
            });
        format!(
            "What will {} do? It has {} AP and {} PP, and moves {} per AP.{}",
            self.name(user),
            turn.ap,
            self.unit(user).pp,
            in_yards(self.speed_now(user)),
            nearest.unwrap_or_default()
        )
    }

    pub(super) fn technique_label(
        &self,
        turn: Turn,
        slot: u8,
        target: Option<PokemonId>,
    ) -> Option<String> {
        let user = turn.pokemon;
        let data = self.arena[user].move_data(slot)?;
        let has_rivals = addressable(self, user, data).nth(1).is_some();
        let aimed = target
            .filter(|_| has_rivals)
            .map(|target| format!(" → {}", self.name(target)));
        let price = match self.price(user, data).ok()? {
            Price { pp, hp: 0 } => format!("{pp} PP"),
            Price { pp, hp } => format!("{pp} PP + {hp} HP Overdraw"),
        };
        let way = match self.way_to_use(turn, data, target, &mut self.routes(user))? {
            Way { moves: 1.., .. } => " · moves first",
            Way { lunge: Some(_), .. } => " · lunges",
            _ => "",
        };
        Some(format!(
            "{}{} · {price}{way}",
            data.name,
            aimed.unwrap_or_default()
        ))
    }

    pub(super) fn offer_manoeuvre(&self, user: PokemonId, manoeuvre: Manoeuvre) -> Offer {
        let name = match manoeuvre {
            Manoeuvre::Step(column, row) => return self.offer_step(user, Square { column, row }),
            Manoeuvre::CloseIn => "Close in",
            Manoeuvre::BackOff => "Back off",
        };
        let Some(turn) = self.turn.filter(|turn| turn.pokemon == user) else {
            return Offer::new(Verb::Choose, name);
        };
        let way = self.way_of(manoeuvre, turn, &mut self.routes(user));
        let ap = way.map_or(0, |way| way.moves);
        Offer::new(Verb::Choose, name).labelled(format!("{name} · {ap} AP"))
    }

    fn offer_step(&self, user: PokemonId, to: Square) -> Offer {
        let offer = Offer::new(Verb::Step, to.to_string());
        let Some((distance, foe)) = self.nearest_foe(user, to) else {
            return offer;
        };
        let label = format!(
            "{} · {} yd from {}",
            offer.name,
            distance.yards(),
            self.name(foe)
        );
        offer.labelled(label)
    }
}

/// What cannot.
impl Tactics {
    pub(super) fn refusal(&self, turn: Turn, verb: Verb, name: Option<&str>) -> Option<String> {
        let (user, trainer) = (turn.pokemon, self.arena.roster[turn.pokemon].trainer);
        let its_name = self.name(user);
        match verb {
            Verb::Move => {
                let asked = self.arena[user]
                    .moves()
                    .filter(|(_, data)| name.is_none_or(|name| name == data.name));
                let mut reasons = asked.filter_map(|(slot, data)| match barred(self, user, slot) {
                    Some(_) => levelled::why_not(self, trainer, verb, Some(&data.name)),
                    None => self
                        .why_too_dear(user, data)
                        .or_else(|| self.why_too_far(turn, data)),
                });
                Some(
                    format!("{} Move, or end the turn.", reasons.join(" "))
                        .trim_start()
                        .to_owned(),
                )
            }
            Verb::Step => Some(match name {
                Some(typed) => format!(
                    "{} Pick a square from the list.",
                    self.why_not_there(user, typed)
                ),
                None => format!("{its_name} is hemmed in, and has no square to go to."),
            }),
            Verb::Hold => Some("To do nothing more, pass: that ends the turn.".to_owned()),
            Verb::Swap | Verb::Item | Verb::Catch | Verb::Run if turn.has_acted => Some(format!(
                "That takes a whole turn, and {its_name} has spent AP in this one. Do it first thing next turn."
            )),
            _ => levelled::why_not(self, trainer, verb, name),
        }
    }

    fn why_too_dear(&self, user: PokemonId, data: &MoveData) -> Option<String> {
        let overdraw = match self.price(user, data).err()? {
            TooDear::PpNotFull => format!(
                "it can Overdraw only at its full {} PP",
                self.figures(user).max_pp()
            ),
            TooDear::WouldFaint(hp) => format!("an Overdraw of {hp} HP would make it faint"),
        };
        let (cost, name, pp) = (
            self.growth(user).pp_cost(data),
            self.name(user),
            self.unit(user).pp,
        );
        Some(format!(
            "{} costs {cost} PP: {name} has {pp}, and {overdraw}.",
            data.name
        ))
    }

    fn why_too_far(&self, turn: Turn, data: &MoveData) -> Option<String> {
        let (user, range) = (turn.pokemon, Range::of(data));
        let nearest = |one: &PokemonId| self.yards_between(user, *one);
        let foe = || {
            self.arena
                .roster
                .foes_of(user)
                .filter(|_| data.target.aims_at_foes())
                .min_by_key(nearest)
        };
        let Some(target) = addressable(self, user, data)
            .min_by_key(nearest)
            .or_else(foe)
        else {
            return Some(format!("{} needs an ally on the field.", data.name));
        };
        let lunge = (range == Range::Melee).then(|| format!(" after a lunge of {LUNGE}"));
        let moves = match turn.ap.saturating_sub(1) {
            0 => "there is no AP to spare for a move".to_owned(),
            spare => format!(
                "{spare} AP at Speed {} cannot get in range",
                self.speed_now(user)
            ),
        };
        Some(format!(
            "{} reaches {}{}: {} is {} away{}, and {moves}.",
            data.name,
            in_yards(range.yards(self.figures(user).span())),
            lunge.unwrap_or_default(),
            self.name(target),
            in_yards(nearest(&target)),
            if self.sees(user, target) {
                ""
            } else {
                " behind a wall"
            },
        ))
    }

    fn why_not_there(&self, user: PokemonId, typed: &str) -> String {
        let (key, (columns, rows)) = (names::key(typed), self.extent());
        let Some(to) = Squares::on_field(1, (columns, rows))
            .into_iter()
            .find(|at| at.to_string().eq_ignore_ascii_case(&key))
        else {
            let last = Square {
                column: columns - 1,
                row: rows - 1,
            };
            return format!("The squares run from A1 to {last}.");
        };
        let (name, Footprint { at, span }) = (self.name(user), self.footprint(user));
        let (yards, speed) = (Distance::between(at, to).yards(), self.speed_now(user));
        if to == at {
            format!("{name} is on {to} already.")
        } else if yards > speed {
            format!(
                "{to} is {} from {at}, and one move of {name}'s is at most {speed}.",
                in_yards(yards)
            )
        } else if let Some(ground) = self.ground(user).filter(|it| !it.allows(at, to, speed)) {
            match ground.blocked.meet(at, to) {
                true => format!("A wall is in the way from {at} to {to}."),
                false => format!(
                    "The way from {at} to {to} is rough, and over rough ground a move goes half as far."
                ),
            }
        } else if self.room_for(user).contains(to) {
            format!("A foe stands in the line from {at} to {to}.")
        } else {
            format!("{name} needs {span} × {span} free squares, and has no room on {to}.")
        }
    }
}

/// How things stand.
impl Tactics {
    pub(super) fn unit_notes(&self, pokemon: PokemonId) -> impl Iterator<Item = String> {
        let (unit, figures, speed) = (
            self.unit(pokemon),
            self.figures(pokemon),
            self.speed_now(pokemon),
        );
        let notes = [
            Some(format!("{}/{} PP", unit.pp, figures.max_pp())),
            Some(format!("on {}", unit.at)),
            (speed != u32::from(figures.speed())).then(|| format!("moves {}", in_yards(speed))),
            (self.arena.has_status(pokemon, Status::Confusion)).then(|| {
                format!(
                    "confused for {} of {CONFUSED_TURNS} turns",
                    unit.confused_turns
                )
            }),
            (unit.harried_turns > 0)
                .then(|| format!("harried for {} of {PATIENCE} turns", unit.harried_turns)),
        ];
        notes.into_iter().flatten()
    }

    pub(super) fn initiative_note(&self) -> String {
        let initiative = |pokemon: PokemonId| self.figures(pokemon).initiative();
        let order = self
            .arena
            .roster
            .fighters()
            .sorted_by_key(|&pokemon| Reverse(initiative(pokemon)));
        format!(
            "Initiative: {}",
            order
                .map(|pokemon| format!("{} {}", self.name(pokemon), initiative(pokemon)))
                .join(", ")
        )
    }
}

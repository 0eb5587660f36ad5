//! The chances of a move, found by using it many times under the real rules.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::battle::{Entrant, Member, PokemonId, Refusal, Role};
use crate::dex::Dex;
use crate::dice::SeededDice;
use crate::games::{Battle, Command, Correction, Rules, Setup, Sheet};
use crate::names;
use crate::ruleset::{Edit, HouseRules, SheetError};

/// Half a percentage point is then at least five standard errors of any share.
pub const SAMPLES: u32 = 250_000;

/// The two Pokémon of a [`face_off`].
pub const ATTACKER: PokemonId = PokemonId(0);
/// See [`ATTACKER`].
pub const DEFENDER: PokemonId = PokemonId(1);

/// What one use of a move is likely to do. Chances are from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Odds {
    /// As the sheet has it.
    #[serde(rename = "move")]
    pub move_name: String,
    /// The chance that it hits.
    pub hit: f64,
    /// The chance that the target faints.
    pub knockout: f64,
    /// The chance of each amount. It is not capped at the target's HP, and a miss counts as 0.
    pub damage: BTreeMap<u32, f64>,
}

impl Odds {
    /// One use of a move as the battle stands, with no reaction. The battle is left as it is, and
    /// the same question always gets the same answer.
    pub fn of(
        battle: &Battle,
        user: PokemonId,
        name: &str,
        target: PokemonId,
    ) -> Result<Self, Refusal> {
        let roster = battle.roster();
        if let Some(absent) = [user, target]
            .into_iter()
            .find(|&id| !roster.is_fighting(id))
        {
            return Err(Refusal::NotNow(format!(
                "{} is not on the field.",
                roster[absent].name
            )));
        }
        let moves = battle.sheet(user).profile().moves;
        let known = (0..=u8::MAX).zip(&moves);
        let (slot, name) = names::find_among("known move", name, known, |(_, name)| name)?;
        let mut dice = SeededDice::new(0);
        let (mut hits, mut knockouts) = (0, 0);
        let mut amounts = BTreeMap::new();
        for _ in 0..SAMPLES {
            let trial = battle.rehearse(user, slot, target, &mut dice);
            hits += u32::from(trial.hit);
            knockouts += u32::from(trial.knockout);
            *amounts.entry(trial.damage).or_insert(0) += 1;
        }
        let share = |count: u32| f64::from(count) / f64::from(SAMPLES);
        Ok(Self {
            move_name: name.clone(),
            hit: share(hits),
            knockout: share(knockouts),
            damage: amounts
                .into_iter()
                .map(|(amount, count)| (amount, share(count)))
                .collect(),
        })
    }

    /// Misses included.
    pub fn mean_damage(&self) -> f64 {
        self.damage
            .iter()
            .map(|(&amount, chance)| f64::from(amount) * chance)
            .sum()
    }
}

/// A battle in which [`ATTACKER`] and [`DEFENDER`] face each other and nobody has moved yet.
pub fn face_off(
    rules: Rules,
    house_rules: &HouseRules,
    sheets: [Sheet; 2],
    conditions: impl IntoIterator<Item = Correction>,
) -> Result<Battle, Refusal> {
    let sides =
        sheets.map(|sheet| vec![Entrant::new("", Role::Player, vec![Member::fresh(sheet)])]);
    let setup = Setup {
        sides,
        house_rules: house_rules.clone(),
        practice: true,
    };
    let mut dice = SeededDice::new(0);
    let (mut battle, _) = Battle::start(rules, &setup, &mut dice)?;
    while battle.roster().fighters().count() < 2 {
        let request = battle
            .awaited()
            .next()
            .and_then(|trainer| battle.request(trainer));
        let request = request.ok_or(Refusal::Over)?;
        let key = request.mildest().ok_or(Refusal::NotOffered)?.key.clone();
        battle.apply(
            &Command::Choose {
                trainer: request.trainer,
                key,
            },
            &mut dice,
        )?;
    }
    for correction in conditions {
        battle.apply(&Command::Correct(correction), &mut dice)?;
    }
    Ok(battle)
}

/// The sheet with that move from the dex in place of its last, unless it knows the move already.
pub fn knowing(sheet: Sheet, name: &str, dex: &Dex) -> Result<Sheet, SheetError> {
    let mut moves = sheet.profile().moves;
    if moves
        .iter()
        .any(|known| names::key(known) == names::key(name))
    {
        return Ok(sheet);
    }
    let learn = Edit::Learn(dex.find_move(name)?.name.clone());
    sheet.edited(&learn, dex).or_else(|refusal| {
        let last = moves.pop().ok_or(refusal)?;
        sheet.edited(&Edit::Forget(last), dex)?.edited(&learn, dex)
    })
}

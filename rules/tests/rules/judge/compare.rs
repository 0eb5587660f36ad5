//! What of two engines' accounts must agree: all that does not depend on their figures.

use std::cmp::Ordering;
use std::fmt::Debug;

use strum::{Display, EnumString};

use super::staging::{MAX_HP, Seen};

const SHARE: i64 = MAX_HP as i64 / 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Aspect {
    /// Which choices are legal, and who is asked.
    Choices,
    /// Who uses a move, and in which order.
    Order,
    /// Who is on the field.
    Switches,
    /// Who is hit or healed, and each share of HP.
    Hp,
    /// Statuses and lingering conditions, of Pokémon, sides and the field.
    Conditions,
    Stages,
    Types,
    Items,
    /// Whether a hit is stronger or weaker than in its control.
    Strength,
    /// An ability or item that makes a difference is named in a line.
    Shown,
}

/// A Pokémon's change of HP in a round, as 48ths of its HP and the points beyond those.
fn change(seen: &[Seen], round: usize, pokemon: usize) -> Option<(i64, i64)> {
    let hp = |round: usize| Some(i64::from(seen.get(round)?.pokemon.get(pokemon)?.hp));
    let change = hp(round)? - hp(round.checked_sub(1)?)?;
    let shares = (change + SHARE / 2).div_euclid(SHARE);
    Some((shares, change - shares * SHARE))
}

/// How a hit compares with the control's, where there is one in both: exactly, and with a point or a few
/// percent counting as equal. Two engines agree if either is the same, since each rounds in its own way.
fn strength(
    seen: &[Seen],
    (round, control_round): (usize, usize),
    control: &[Seen],
    pokemon: usize,
) -> Option<[Ordering; 2]> {
    let ((_, own), (_, usual)) = (
        change(seen, round, pokemon)?,
        change(control, control_round, pokemon)?,
    );
    let is_close = own.abs_diff(usual) <= (usual.unsigned_abs() / 25).max(1);
    let exact = usual.cmp(&own);
    (own < 0 && usual < 0).then_some([exact, if is_close { Ordering::Equal } else { exact }])
}

fn differs<T: PartialEq + Debug>(
    aspect: Aspect,
    [theirs, ours]: [T; 2],
) -> Option<(Aspect, String)> {
    (theirs != ours).then(|| {
        (
            aspect,
            format!("Showdown has {theirs:?}, and Guild {ours:?}"),
        )
    })
}

/// Showdown's account comes first, here and in the control. A control `is_in_step` if it has the
/// same rounds, and else only its first round counts, for the foe.
pub fn first_difference(
    both: [&[Seen]; 2],
    control: Option<&[Vec<Seen>; 2]>,
    is_in_step: bool,
) -> Option<(Aspect, String)> {
    (0..both[0].len().max(both[1].len())).find_map(|round| {
        let [Some(theirs), Some(ours)] = both.map(|seen| seen.get(round)) else {
            return Some((
                Aspect::Choices,
                format!("only one of them plays round {round}"),
            ));
        };
        let now = [theirs, ours];
        let of_pokemon = |at: usize| {
            let it = now.map(|seen| &seen.pokemon[at]);
            let is_compared = is_in_step
                || (at > 0
                    && theirs.chose.first()
                        == control.and_then(|[seen, _]| seen.get(1)?.chose.first()));
            let rounds = (round, if is_in_step { round } else { 1 });
            let strengths = || {
                control
                    .filter(|_| is_compared)
                    .map(|control| [0, 1].map(|by| strength(both[by], rounds, &control[by], at)))
            };
            let (aspect, words) = differs(Aspect::Switches, it.map(|it| it.out))
                .or_else(|| {
                    differs(
                        Aspect::Hp,
                        both.map(|seen| {
                            change(seen, round, at)
                                .map(|(shares, points)| (shares, points.signum()))
                        }),
                    )
                })
                .or_else(|| differs(Aspect::Conditions, it.map(|it| &it.conditions)))
                .or_else(|| differs(Aspect::Stages, it.map(|it| &it.stages)))
                .or_else(|| differs(Aspect::Types, it.map(|it| &it.types)))
                .or_else(|| differs(Aspect::Items, it.map(|it| &it.item)))
                .or_else(|| {
                    let [theirs, ours] = strengths()?;
                    let (theirs, ours) = theirs
                        .zip(ours)
                        .filter(|(theirs, ours)| theirs[1] != ours[1])?;
                    differs(Aspect::Strength, [theirs[0], ours[0]])
                })?;
            Some((aspect, format!("for Pokémon {at}, {words}")))
        };
        let (aspect, words) = differs(Aspect::Choices, now.map(|seen| &seen.chose))
            .or_else(|| (0..theirs.pokemon.len()).find_map(of_pokemon))
            .or_else(|| differs(Aspect::Conditions, now.map(|seen| &seen.conditions)))
            .or_else(|| differs(Aspect::Order, now.map(|seen| &seen.order)))?;
        Some((aspect, format!("after round {round}, {words}")))
    })
}

/// Whether the same choices have led to anything else, but for who holds what.
pub fn plays_out_otherwise(seen: &[Seen], control: &[Seen]) -> bool {
    let rounds = seen
        .iter()
        .zip(control)
        .take_while(|(own, bare)| own.chose == bare.chose);
    rounds.into_iter().any(|(own, bare)| {
        let mut pokemon = own.pokemon.iter().zip(&bare.pokemon);
        (&own.order, &own.conditions) != (&bare.order, &bare.conditions)
            || pokemon.any(|(it, bare)| {
                (it.hp, &it.conditions, &it.stages, &it.types)
                    != (bare.hp, &bare.conditions, &bare.stages, &bare.types)
            })
    })
}

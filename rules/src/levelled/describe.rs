//! Effects in plain words, as the levelled games run them.

use itertools::Itertools;

use super::Variant;
use super::play::power_for;
use crate::dex::MoveData;
use crate::effects::{
    Action, Amount, Chance, Condition, Effect, Exchange, ItemFate, Lingering, Measure, Scope, Who,
    meaning,
};
use crate::status::{Status, Statuses};

/// "+2", "0" or "−1".
pub fn signed(number: impl Into<i32>) -> String {
    match number.into() {
        number @ 1.. => format!("+{number}"),
        0 => "0".to_owned(),
        number => format!("−{}", number.unsigned_abs()),
    }
}

pub(crate) use crate::effects::climate::in_rounds as rounds;

/// What a chance is for, in a word or two.
pub fn label(action: Action) -> String {
    match action {
        Action::Inflict(status) => status.to_string(),
        Action::InflictOneOf(_) => "Status".to_owned(),
        Action::ChangeStats(stats, by) => format!("{} {}", stats.iter().join(", "), signed(by)),
        _ => "Effect".to_owned(),
    }
}

/// The part of a move that is left to staff.
pub(super) fn unrun<V: Variant>(data: &MoveData) -> String {
    let skipped = data.effects.iter().filter(|one| !V::runs(one)).map(effect);
    let unbuilt = data
        .unbuilt
        .then(|| "It does something that the bot cannot run.".to_owned());
    let unbuilt = data.ruling.clone().or(unbuilt);
    skipped.chain(unbuilt).join(" ")
}

/// One sentence, for a game that may turn fixed damage into a power.
pub(super) fn effect_in<V: Variant>(one: &Effect) -> String {
    match power_for::<V>(one.action) {
        Some(power) => sentence(
            one,
            format!("it counts as an attack with the video games' power {power}"),
        ),
        None => effect(one),
    }
}

/// One sentence.
pub(super) fn effect(effect: &Effect) -> String {
    sentence(effect, action(effect.action, effect.who))
}

fn sentence(effect: &Effect, action: String) -> String {
    let chance = match effect.chance {
        Chance::Percent(percent) => Some(format!("{percent}% chance: ")),
        _ => None,
    };
    let when = effect.when.map(|when| format!(", if {}", condition(when)));
    let unless = effect
        .unless
        .map(|unless| format!(", unless {}", condition(unless)));
    let parts = [chance, Some(action), when, unless];
    let mut sentence: String = parts.into_iter().flatten().collect();
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    sentence + "."
}

/// Why an effect that holds changes a move's power, if it is one that does.
pub(super) fn power_cause(effect: &Effect) -> Option<String> {
    match (effect.action, effect.when, effect.unless) {
        (Action::Exploit(percent), ..) => Some(format!("{percent}% where it is super effective")),
        (Action::FixedDamage(_), ..) => Some("in place of fixed damage".to_owned()),
        (Action::PowerFrom(by), ..) => Some(format!("it {}", measure(by))),
        (Action::ScalePower(percent), when, unless) => {
            let cause = match (when, unless) {
                (Some(Condition::Weather(_)), _) => " in this weather".to_owned(),
                (Some(when), _) => format!(" as {}", condition(when)),
                (_, Some(unless)) => format!(" unless {}", condition(unless)),
                _ => String::new(),
            };
            Some(format!("{percent}%{cause}"))
        }
        _ => None,
    }
}

fn subject(who: Who) -> &'static str {
    match who {
        Who::Target => "the target",
        Who::User => "the user",
        Who::Party => "the user's team",
        Who::Everyone => "everyone",
        Who::Attacker => "an attacker that makes contact",
        Who::Readying => "first, the user",
        Who::Thwarted => "a user that hits nobody",
        Who::TargetsAllies => "each of the target's allies",
    }
}

pub(crate) fn any_of(statuses: Statuses) -> String {
    statuses
        .iter()
        .filter(|&status| status != Status::DeadlyBurn)
        .map(|s| s.adjective())
        .join(" or ")
}

pub(crate) fn action(action: Action, who: Who) -> String {
    use Action::*;
    let it = subject(who);
    match action {
        Fail => "it fails".into(),
        Charge(None) => "it charges for a turn first".into(),
        Charge(Some(place)) => format!("the user spends a turn {place} first"),
        Recharge => "the user loses its next turn".into(),
        Rampage => "it is used for three turns, and then the user is confused".into(),
        Repeat(turns) => format!("it is used for {turns} turns, or until it fails"),
        Intercept => "it strikes before a target that has chosen to switch can leave".into(),
        CopyLastMove => "it repeats the last move that anyone used".into(),
        SelfDestruct => "the user faints".into(),
        UseType(kind) => format!("its type is {kind}"),
        UseOwnType => "it has the user's first type".into(),
        NeverMiss => "it cannot miss".into(),
        Reaches(place) => format!("it reaches a target {place}"),
        Hits { min, max } if min == max => format!("it hits {min} times"),
        Hits { min, max } => format!("it hits {min} to {max} times"),
        HighCritical => "it has a high critical chance".into(),
        AlwaysCritical => "it is always a critical hit".into(),
        ScalePower(percent) => format!("its power is {percent}%"),
        AddDice(dice) => format!("its damage has {} dice", signed(dice)),
        PowerFrom(by) => format!("its power {}", measure(by)),
        RandomPower => "a d20 sets its power, from 10 to 150".into(),
        FixedDamage(points) => format!("the target takes exactly {}", amount(points)),
        Counter(category, percent) => {
            let category = category
                .map(|category| format!("{category} "))
                .unwrap_or_default();
            format!("it returns {percent}% of the last {category}hit that the user took this round")
        }
        OneHitKnockOut => "it knocks the target out in one hit".into(),
        AttackWith(stat) => format!("it attacks with {it}'s {stat}"),
        DefendWith(stat) => format!("the target defends with its {stat}"),
        IgnoreStatChanges => "the target's stages do not count".into(),
        IgnoreDefense => "the target's defence does not count".into(),
        StrongAgainst(kind) => format!("it is super effective against {kind}"),
        Spare => "it leaves the target at least 1 HP".into(),
        Inflict(status) => format!("{it} is {}", status.adjective()),
        InflictOneOf(statuses) => format!("{it} is {}", any_of(statuses)),
        Cure(statuses) => format!("{it} is no longer {}", any_of(statuses)),
        ChangeStats(..) => format!("{} for {it}", label(action)),
        ResetStats => format!("{it} loses all stat changes"),
        ResetDrops => format!("{it} recovers all lowered stats"),
        CopyStats => "the user copies the target's stat changes".into(),
        Heal(points) => format!("{it} regains {}", amount(points)),
        Hurt(points) => format!("{it} loses {}", amount(points)),
        Drain(share) => format!("the user regains {share} of the damage"),
        Recoil(share) => format!("the user takes {share} of the damage"),
        Faint => format!("{it} faints"),
        Start(kind) => match kind.scope() {
            Scope::Pokemon => format!("{it} {}", meaning::in_shares(kind)),
            Scope::Side => format!("{it}'s side {}", meaning::in_shares(kind)),
            Scope::Field => format!("everyone {}", meaning::in_shares(kind)),
        },
        End(kinds) => format!("it ends {} for {it}", kinds.iter().join(", ")),
        Shield(points) => format!("hits on {it} do {points} less this round"),
        SetWeather(weather) => format!("the weather becomes {weather}"),
        SetTerrain(Some(terrain)) => format!("the field becomes {terrain} Terrain"),
        SetTerrain(None) => "it clears the terrain".into(),
        BecomeType(kind) => format!("{it} becomes pure {kind}"),
        LoseType(kind) => format!("{it} loses its {kind} type"),
        SwitchOut => "the user switches out, even if trapped".into(),
        BatonPass => {
            "the user switches out, even if trapped, and passes on its stat changes".into()
        }
        ForceSwitch => "the target is forced out, even if trapped".into(),
        Item(fate) => item_fate(fate).into(),
        UseAccuracy(percent) => format!("its accuracy is {percent}%"),
        Exploit(percent) => format!("its power is {percent}% where it is super effective"),
        ChangeOneOf(stats, by) => format!(
            "one of {} at random changes by {} for {it}",
            stats.iter().join(", "),
            signed(by)
        ),
        Exchange(self::Exchange::Stages(stats)) => {
            format!("the two trade their stages of {}", stats.iter().join(", "))
        }
        UseLastType | UseItemType | Call(_) | Delay | Roll(_) | Hasten(_) | Spread(_)
        | Withhold | HitsPerMate | AlsoType(_) | HitsFliers | Harmless | StealRaises
        | Ability(_) | InvertStats | Exchange(_) | Retype(_) | Mimic | Transform | Revive
        | DrainPp(_) | PassSubstitute | Lasts(_) | DicePer(..) => meaning::action(action),
    }
}

fn item_fate(fate: ItemFate) -> &'static str {
    match fate {
        ItemFate::KnockOff => "the target loses its held item",
        ItemFate::Steal => "an empty-handed user takes the target's held item",
        ItemFate::EatBerry => "the user eats the target's berry",
        ItemFate::BurnBerry => "the target's berry is destroyed",
        ItemFate::Swap => "the two trade held items",
        ItemFate::Restore => "the user gets back the held item that it used up",
        ItemFate::Give => "an empty-handed target gets the user's held item",
        ItemFate::Throw => "the user's held item is thrown, and acts on the target",
        ItemFate::EatOwn => "a held berry is eaten at once",
        ItemFate::Spend => "the held item is used up",
        ItemFate::PickUp => "the user gets the item that the target has just used up",
    }
}

fn amount(amount: Amount) -> String {
    match amount {
        Amount::Hp(points) => format!("{points} HP"),
        Amount::OfMaxHp(share) if share.0 == share.1 => "all its HP".to_owned(),
        Amount::OfMaxHp(share) => format!("{share} of its maximum HP"),
        Amount::OfCurrentHp(share) => format!("{share} of the HP that it has left"),
        Amount::Level => "the user's level in HP".to_owned(),
        Amount::DownToUser => "the HP that it has more than the user".to_owned(),
        Amount::LevelTimes(multiple) => format!("{multiple} of the user's level in HP"),
        Amount::UserHp => "the HP that the user has left".to_owned(),
    }
}

fn measure(measure: Measure) -> String {
    match measure {
        Measure::Of(gauge) => return gauge.to_string(),
        Measure::UserWounds => "grows as the user's HP falls",
        Measure::UserHealth => "falls with the user's HP",
        Measure::TargetHealth => "falls with the target's HP",
        Measure::SpeedLead => "grows the faster the user is than the target",
        Measure::SpeedLag => "grows the slower the user is than the target",
        Measure::TargetWeight => "grows with the target's weight",
        Measure::WeightLead => "grows the heavier the user is than the target",
        Measure::UserRaises => "grows by 20 for each of the user's raised stages",
        Measure::DoublingStreak(_) => "doubles with each hit in a row",
        Measure::GrowingStreak => "grows with each hit in a row",
        Measure::Stockpile => "is 100 for each Stockpile",
    }
    .to_owned()
}

pub(crate) fn condition(condition: Condition) -> String {
    use Condition::*;
    match condition {
        HasStatus(who, statuses) => format!("{} is {}", subject(who), any_of(statuses)),
        Has(who, Lingering::Substitute) => {
            format!("{} has a substitute", subject(who))
        }
        Has(who, kind) => format!("{} is marked {kind}", subject(who)),
        IsType(who, kind) => format!("{} has the {kind} type", subject(who)),
        HpAtMost(who, share) => format!("{} has at most {share} of its HP", subject(who)),
        FullHp(who) => format!("{} has all its HP", subject(who)),
        HoldsItem(who) => format!("{} holds an item", subject(who)),
        HurtThisRound(who) => format!("{} has just been hit", subject(who)),
        TargetHasActed => "the target has acted this round".into(),
        TargetAboutToAttack => "the target is about to attack".into(),
        TargetSwitchingOut => "the target is switching out".into(),
        TargetHiding(place) => format!("the target is {place}"),
        TargetFainted => "the target faints".into(),
        FirstTurn => "this is the user's first turn out".into(),
        LastMoveFailed => "the user's last move failed".into(),
        AllyFaintedLastRound => "an ally fainted last round".into(),
        Stockpiled(layers) => format!("the user has stockpiled {layers}"),
        Follows(flag) => format!("it follows a {flag} move"),
        Weather(any) => format!("the weather is {}", any.iter().join(" or ")),
        Terrain(terrain) => format!("there is {terrain} Terrain"),
        AnyTerrain => "there is a terrain".into(),
        That(who, fact) => format!("{} {fact}", subject(who)),
    }
}

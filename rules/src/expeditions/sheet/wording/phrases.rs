//! Our own words for each action and condition. The standard effects go by the rulebook's names.

use std::fmt::Display;

use itertools::Itertools;

use crate::effects::{
    Action, Amount, Condition, Exchange, ItemFate, Lingering, LingeringSet, Measure, Scope, Stat,
    Who, meaning,
};
use crate::expeditions::sheet::convert::{
    FULL_HEAL, HEAL, RECOIL, STATUSES, accuracy_for, scaled_dice,
};
use crate::status::Statuses;

/// All that breaking a shield ends.
pub const SHIELDS: LingeringSet = enumset::enum_set!(
    Lingering::Protect
        | Lingering::Barricade
        | Lingering::QuickGuard
        | Lingering::WideGuard
        | Lingering::CraftyShield
        | Lingering::MatBlock
);

pub fn who(who: Who) -> &'static str {
    match who {
        Who::Target => "the target",
        Who::User => "the user",
        Who::Party => "the user's team",
        Who::Everyone => "everyone",
        Who::Attacker => "a blocked attacker",
        Who::Readying => "the preparing user",
        Who::Thwarted => "a thwarted user",
        Who::TargetsAllies => "each ally of the target",
    }
}

pub fn stat(stat: Stat) -> &'static str {
    match stat {
        Stat::Attack => "Str",
        Stat::Defense => "DEF",
        Stat::SpecialAttack => "Special",
        Stat::SpecialDefense => "SDEF",
        Stat::Speed => "Dex",
        Stat::Vitality => "Vit",
        Stat::Insight => "Ins",
        Stat::Accuracy | Stat::Evasion => stat.into(),
    }
}

/// A clause in lower case. It is `after_to` when it follows "roll 1 chance dice to".
pub fn action(action: Action, on: Who, after_to: bool) -> String {
    use Action::*;
    let it = who(on);
    let s = if after_to { "" } else { "s" };
    match action {
        Fail => "fails".into(),
        Charge(None) => "Charge".into(),
        Charge(Some(place)) => format!("Charge, out of reach {place}"),
        Recharge => "Recharge".into(),
        Rampage => "Rampage".into(),
        Repeat(turns) => format!("repeats for {turns} turns, or until it misses"),
        Intercept => "strikes before the target can swap out".into(),
        CopyLastMove => "copies the last move that anyone used".into(),
        SelfDestruct => "the user faints, hit or miss".into(),
        UseType(kind) => format!("counts as the {kind} type"),
        UseOwnType => "counts as the user's first type".into(),
        NeverMiss => "High Accuracy".into(),
        Reaches(place) => format!("can hit a target that is {place}"),
        Hits { min: 2, max: 2 } => "Double Hit".into(),
        Hits { min: 2, max: 5 } => "Successive Hits".into(),
        Hits { min, max } if min == max => format!("hits {max} times"),
        Hits { min, max } => format!("hits {min} to {max} times"),
        HighCritical => "High Critical".into(),
        AlwaysCritical => "always a Critical Hit".into(),
        ScalePower(percent) => format!("has {percent}% power"),
        AddDice(dice @ ..0) => format!("remove {} from the damage pool", count_dice(dice)),
        AddDice(dice) => format!("add {} to the damage pool", count_dice(dice)),
        PowerFrom(measure) => extra_dice(measure),
        RandomPower => "its power is rolled on a d20".into(),
        FixedDamage(Amount::Hp(points)) => format!("deals exactly {points} damage"),
        FixedDamage(points) => format!("deals damage equal to {}", amount(points, "the target")),
        Counter(sort, percent) => {
            let sort = sort.map(|sort| format!("{sort} ")).unwrap_or_default();
            format!("deals {percent}% of the last {sort}hit that the user took this round")
        }
        OneHitKnockOut => "knocks the target out".into(),
        AttackWith(with) => format!("rolls damage with {it}'s {}", stat(with)),
        DefendWith(with) => format!("the target defends with {}", stat(with)),
        IgnoreStatChanges => "ignores the target's stat changes".into(),
        IgnoreDefense => "ignores the target's defenses".into(),
        StrongAgainst(kind) => format!("super effective against the {kind} type"),
        Spare => "leaves the target at least 1 HP".into(),
        Inflict(status) => format!("inflict {status} on {it}"),
        InflictOneOf(any) => format!("inflict one of {} on {it}", list(any, "or")),
        Cure(any) => format!("cure{s} {it} of {}", statuses(any, "and")),
        ChangeStats(stats, by) => {
            let verb = if by < 0 { "lower" } else { "raise" };
            let stats = list(stats.iter().map(stat), "and");
            format!("{verb}{s} {it}'s {stats} by {}", by.unsigned_abs())
        }
        ResetStats => format!("reset{s} {it}'s stat changes"),
        ResetDrops => format!("reset{s} {it}'s lowered stats"),
        CopyStats => "copy the target's stat changes".into(),
        Heal(HEAL) => format!("Heal {it}"),
        Heal(FULL_HEAL) => format!("Full Heal {it}"),
        Heal(points) => format!("heal{s} {it} by {}", amount(points, "it")),
        Hurt(points) => format!("hurt{s} {it} by {}", amount(points, "it")),
        Drain(share) => format!("heal{s} the user by {share} of the damage dealt"),
        RECOIL => "Recoil".into(),
        Recoil(share) => format!("hurt{s} the user by {share} of the damage dealt"),
        Faint => format!("{it} faints"),
        Start(Lingering::Trapped) => format!("Trap {it}"),
        Start(kind) => match kind.scope() {
            Scope::Pokemon => format!("apply {kind} to {it}"),
            Scope::Side => format!("apply {kind} to {it}'s side"),
            Scope::Field => format!("apply {kind} around {it}, for everyone"),
        },
        End(SHIELDS) => format!("break{s} {it}'s shields"),
        End(kinds) => format!("clear{s} {} from {it}", list(kinds, "and")),
        Shield(points) if on == Who::User => format!("Shield {points}"),
        Shield(points) => format!("Shield {points} for {it}"),
        SetWeather(weather) => format!("change{s} the weather to {weather}"),
        SetTerrain(Some(terrain)) => format!("start{s} {terrain} Terrain"),
        SetTerrain(None) => format!("clear{s} the terrain"),
        BecomeType(kind) => format!("change{s} {it} to the {kind} type"),
        LoseType(kind) => format!("{it} loses the {kind} type"),
        SwitchOut => "Switch".into(),
        BatonPass => "Switch, passing on stat changes".into(),
        ForceSwitch => format!("force{s} {it} to swap out"),
        UseAccuracy(percent) => format!("has Accuracy {} instead", accuracy_for(percent)),
        Exploit(percent) => format!(
            "gains {} where super effective",
            count_dice(scaled_dice(percent))
        ),
        ChangeOneOf(stats, by) => format!(
            "{} by {} for {it}, a random one among {}",
            if by < 0 { "lower" } else { "raise" },
            by.unsigned_abs(),
            list(stats.iter().map(stat), "and")
        ),
        Exchange(self::Exchange::Stages(stats)) => format!(
            "the two trade changes to {}",
            list(stats.iter().map(stat), "and")
        ),
        UseLastType | UseItemType | Call(_) | Delay | Roll(_) | Hasten(_) | Spread(_)
        | Withhold | HitsPerMate | AlsoType(_) | HitsFliers | Harmless | StealRaises
        | Ability(_) | InvertStats | Exchange(_) | Retype(_) | Mimic | Transform | Revive
        | DrainPp(_) | PassSubstitute | Lasts(_) | DicePer(..) => meaning::action(action),
        Item(fate) => match fate {
            ItemFate::KnockOff => "knock off the target's item",
            ItemFate::Steal => "steal the target's item",
            ItemFate::EatBerry => "eat the target's berry",
            ItemFate::BurnBerry => "destroy the target's berry",
            ItemFate::Swap => "trade items with the target",
            ItemFate::Restore => "bring back the user's spent item",
            ItemFate::Give => "give the user's item to the target",
            ItemFate::Throw => "throw the user's item",
            ItemFate::EatOwn => return format!("{it} eats a held berry"),
            ItemFate::Spend => return format!("{it} spends its item"),
            ItemFate::PickUp => "pick up the target's spent item",
        }
        .into(),
    }
}

/// A clause that follows "if" or "unless".
pub fn condition(condition: Condition) -> String {
    use Condition::*;
    match condition {
        HasStatus(it, any) => format!("{} has {}", who(it), statuses(any, "or")),
        Has(it, kind) => format!("{} is {kind}", who(it)),
        IsType(it, kind) => format!("{} is of the {kind} type", who(it)),
        HpAtMost(it, share) => format!("{} has {share} of its HP or less", who(it)),
        FullHp(it) => format!("{} has full HP", who(it)),
        HoldsItem(it) => format!("{} holds an item", who(it)),
        HurtThisRound(it) => format!("{} has taken damage this round", who(it)),
        TargetHasActed => "the target has acted this round".into(),
        TargetAboutToAttack => "the target is about to use a damaging move".into(),
        TargetSwitchingOut => "the target is swapping out".into(),
        TargetHiding(place) => format!("the target is {place}"),
        TargetFainted => "the target faints".into(),
        FirstTurn => "this is the user's first turn in battle".into(),
        LastMoveFailed => "the user's last move failed".into(),
        AllyFaintedLastRound => "a team-mate fainted last round".into(),
        Stockpiled(layers) => format!("the user has stockpiled {layers}"),
        Follows(flag) => format!("it follows a {flag} move this round"),
        Weather(any) => format!("the weather is {}", list(any, "or")),
        Terrain(terrain) => format!("there is {terrain} Terrain"),
        AnyTerrain => "there is any terrain".into(),
        That(it, fact) => format!("{} {fact}", who(it)),
    }
}

/// What [`extra_dice`](crate::expeditions::sheet::extra_dice) works out.
fn extra_dice(measure: Measure) -> String {
    let add = |each: &str, most: u8| format!("add 1 die for each {each}, up to {most}");
    let remove = |it: &str| format!("remove 1 die for each HP that {it} is missing, up to 5");
    match measure {
        Measure::UserWounds => add("HP that the user is missing", 5),
        Measure::UserHealth => remove("the user"),
        Measure::TargetHealth => remove("the target"),
        Measure::SpeedLead => add("point of Dex above the target's", 5),
        Measure::SpeedLag => add("point of Dex below the target's", 5),
        Measure::TargetWeight => "add up to 4 dice the heavier the target is".into(),
        Measure::WeightLead => "add up to 4 dice the more the user outweighs the target".into(),
        Measure::UserRaises => add("point of the user's raised stats", 5),
        Measure::DoublingStreak(most) => add("earlier hit in a row", most),
        Measure::GrowingStreak => add("earlier use in a row", 4),
        Measure::Stockpile => "add 2 dice for each time that the user has stockpiled".into(),
        Measure::Of(gauge) => format!("its power {gauge}"),
    }
}

fn amount(amount: Amount, it: &str) -> String {
    let its = if it == "it" {
        "its".to_owned()
    } else {
        format!("{it}'s")
    };
    match amount {
        Amount::Hp(points) => format!("{points} HP"),
        Amount::OfMaxHp(share) => format!("{share} of {its} maximum HP"),
        Amount::OfCurrentHp(share) => format!("{share} of {its} remaining HP"),
        Amount::Level => "the user's rank, counting Starter as 1".into(),
        Amount::DownToUser => format!("{its} lead in HP over the user"),
        Amount::LevelTimes(multiple) => format!("{} halves of the user's rank", multiple.of(2)),
        Amount::UserHp => "the user's remaining HP".into(),
    }
}

fn count_dice(dice: i8) -> String {
    match dice.unsigned_abs() {
        1 => "1 die".into(),
        dice => format!("{dice} dice"),
    }
}

fn statuses(any: Statuses, conjunction: &str) -> String {
    if any == STATUSES {
        "any Status Effect".into()
    } else {
        list(any, conjunction)
    }
}

fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = items.into_iter().collect_vec();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.iter().join(", ")),
        _ => items.iter().join(""),
    }
}

//! Every wording that is understood: our own, and the others that people use.
//!
//! A wording is an example in plain English, where `@` stands for whoever the effect falls on. In
//! a *pattern*, the example's numbers, stats, statuses and types are blanks that any others can fill.

use std::collections::HashMap;
use std::sync::LazyLock;

use enumset::{EnumSet, EnumSetType};
use itertools::Itertools;
use strum::IntoEnumIterator;

use super::phrases::{self, SHIELDS};
use super::tokens::{Token, Values, fold_lists, tokens};
use crate::dex::Dex;
use crate::effects::{
    Action, Amount, Category, Condition, Effect, Fact, Flag, Fraction, Hiding, ItemFate, Lingering,
    Measure, Tally, Terrain, Who,
};
use crate::expeditions::sheet::Move;
use crate::expeditions::sheet::convert::{FULL_HEAL, HEAL, PROTECT, RECOIL};

const EVERY_WHO: [Who; 8] = {
    use Who::*;
    [
        Target,
        User,
        Party,
        Everyone,
        Attacker,
        Readying,
        Thwarted,
        TargetsAllies,
    ]
};
const MAX_POINTS: i32 = 999;
const MAX_ROUNDS: i32 = 99;
/// The most that a move can count, by [`Action::DicePer`].
pub const MOST_DICE: i8 = 10;

type Build<T> = fn(&Values, Who) -> Option<T>;

/// Wordings are separated by `|`.
#[rustfmt::skip]
const ACTIONS: &[(Action, &str)] = {
    use Action::*;
    &[
        (Fail, ""), (Rampage, ""), (Intercept, ""), (UseOwnType, ""), (RandomPower, ""),
        (Lasts(None), "lasts for the rest of the scene | lasts for a scene | lasts for a whole scene | lasts for a day \
          | whole scene duration | for the rest of the scene | until the end of the scene"),
        (UseAccuracy(100), ""), (CopyStats, ""), (ResetDrops, ""), (BatonPass, ""), (SetTerrain(None), ""),
        (Charge(None), "charges | charges for one turn | the user charges"),
        (Recharge, "must recharge | the user must recharge | needs to recharge"),
        (CopyLastMove, "copies the last move used"),
        (SelfDestruct, "self-destruct"),
        (NeverMiss, "never misses | never fails | cannot miss | always hits"),
        (Hits { min: 2, max: 2 }, "double action | hits twice"),
        (Hits { min: 3, max: 3 }, "triple action"),
        (Hits { min: 2, max: 5 }, "successive actions | multi-hit"),
        (HighCritical, "high critical ratio | high critical rate | high critical chance | has High Critical"),
        (AlwaysCritical, "is always a critical hit | always crits | always lands a critical hit"),
        (ScalePower(200), "double power | has double power | power is doubled | power doubles"),
        (ScalePower(50), "half power | has half power | power is halved"),
        (OneHitKnockOut, "one-hit KO | one-hit knock-out | OHKO"),
        (FixedDamage(Amount::Level), "deals damage equal to the user's level | deals damage equal to the user's rank"),
        (FixedDamage(Amount::DownToUser), ""),
        (Counter(Some(Category::Physical), 200), ""), (Counter(Some(Category::Special), 200), ""),
        (Counter(None, 150), ""),
        (IgnoreStatChanges, "ignores stat changes"),
        (IgnoreDefense, "ignores defenses | ignores Defense | ignores the target's Defense"),
        (Spare, "the target cannot go below 1 HP | cannot knock the target out"),
        (ResetStats, "clear @ stat changes | remove @ stat changes | reset @ stats"),
        (Heal(HEAL), "heal | basic heal"),
        (Heal(FULL_HEAL), "full heal"),
        (Drain(Fraction::HALF), "drain | drains"),
        (RECOIL, "has recoil | causes recoil | the user takes recoil | the user takes recoil damage"),
        (Faint, ""),
        (Start(Lingering::Trapped), "trap | @ cannot escape | @ cannot switch out | @ cannot flee"),
        (End(SHIELDS), "destroys shields"),
        (PROTECT, "shield"),
        (SwitchOut, "the user switches out | the user switches back | switcher move for the user | switch out | switches the user out | the user is swapped out"),
        (ForceSwitch, "@ is forced to switch out | forces @ out | switcher move for @"),
        (Item(ItemFate::KnockOff), "the target loses its item"), (Item(ItemFate::Steal), ""),
        (Item(ItemFate::EatBerry), ""), (Item(ItemFate::BurnBerry), ""), (Item(ItemFate::Swap), ""),
        (Item(ItemFate::Restore), ""),
        (PowerFrom(Measure::UserWounds), "add 1 die to the damage pool for every missing HP the user has"),
        (PowerFrom(Measure::UserHealth), "remove 1 die from the damage pool for every missing HP the user has"),
        (PowerFrom(Measure::TargetHealth), ""), (PowerFrom(Measure::SpeedLead), ""),
        (PowerFrom(Measure::SpeedLag), ""), (PowerFrom(Measure::TargetWeight), ""),
        (PowerFrom(Measure::WeightLead), ""), (PowerFrom(Measure::UserRaises), ""),
        (PowerFrom(Measure::DoublingStreak(2)), ""), (PowerFrom(Measure::DoublingStreak(4)), ""),
        (PowerFrom(Measure::GrowingStreak), ""), (PowerFrom(Measure::Stockpile), ""),
    ]
};

#[rustfmt::skip]
const ACTION_PATTERNS: &[(Build<Action>, &str)] = {
    use Action::*;
    &[
        (|v, _| Some(Inflict(only(v.statuses)?)),
         "inflict Burn on @ | inflict Burn to @ | inflict @ with Burn | inflict Burn | Burn @ | Burn | @ is burned \
          | put @ to Sleep | make @ Flinch | cause @ to Flinch | @ flinches | leaves @ burned | @ has the Sleep condition"),
        (|v, _| Some(InflictOneOf(v.statuses)), "inflict one of Burn on @"),
        (|v, _| Some(Cure(v.statuses)), "cure @ of Burn | cure Burn on @ | cure Burn | heal @ Burn | the user cures @ from Burn | @ is cured of Burn"),
        (|v, _| Some(ChangeStats(v.stats, v.number(10)?)),
         "raise @ Str by 1 | raise @ Str | raise the Str of @ | raise the Str of @ by 1 | raise Str | raise Str by 1 \
          | @ raises its Str | @ raises its Str by 1 | @ Str rises by 1 | @ Str is raised by 1 | @ gains 1 Str \
          | raise by 1 @ Str | raise by 1 the Str of @ \
          | +1 Str | Str +1 | +1 Str to @ | +1 to @ Str | @ gets +1 Str | @ gains +1 Str | give @ +1 Str"),
        (|v, _| Some(ChangeStats(v.stats, -v.number::<i8>(10)?)),
         "lower @ Str by 1 | lower @ Str | lower the Str of @ | lower the Str of @ by 1 | lower Str | lower Str by 1 \
          | @ lowers its Str | @ lowers its Str by 1 | @ Str falls by 1 | @ Str is lowered by 1 | @ loses 1 Str \
          | lower by 1 @ Str | lower by 1 the Str of @"),
        (|v, _| Some(Lasts(Some(v.number(MAX_ROUNDS)?))), "lasts 4 rounds | duration 4 rounds | for the next 4 rounds"),
        (|v, _| Some(AddDice(v.number(10)?)),
         "add 2 dice to the damage pool | add 2 dice | add 2 damage dice | add 2 dice of damage | add 2 to the damage pool \
          | add +2 to the damage pool | add +2 dice to the damage pool | +2 dice | +2 damage dice | +2 to the damage pool \
          | +2 dice to the damage pool | gets +2 to its damage pool"),
        (|v, _| Some(AddDice(-v.number::<i8>(10)?)), "remove 2 dice from the damage pool | remove 2 dice"),
        (|v, _| Some(ScalePower(v.number(MAX_POINTS)?)), "has 150% power"),
        (|v, _| Some(Repeat(v.number(10)?)), "repeats for 3 turns, or until it misses"),
        (|v, _| hits(v), "hits 3 times | hits 2 to 4 times | hits 2-4 times"),
        (|v, _| Some(UseType(v.kind?)), "counts as the Fire type"),
        (|v, _| Some(StrongAgainst(v.kind?)), "super effective against the Fire type | is super effective against Fire types"),
        (|v, _| Some(BecomeType(v.kind?)), "change @ to the Fire type | @ becomes Fire type"),
        (|v, _| Some(LoseType(v.kind?)), "@ loses the Fire type"),
        (|v, _| Some(AttackWith(only(v.stats)?)), "rolls damage with @ Str"),
        (|v, _| Some(DefendWith(only(v.stats)?)), "the target defends with DEF"),
        (|v, _| Some(FixedDamage(hp(v)?)), "deals exactly 2 damage | always deals 2 damage | always inflicts 2 damage"),
        (|v, _| Some(FixedDamage(Amount::OfCurrentHp(v.share?))), "deals damage equal to 1/2 of the target's remaining HP"),
        (|v, _| Some(Heal(hp(v)?)), "heal @ by 2 HP | heal @ for 2 HP | heal @ 2 HP | @ recovers 2 HP | heal 2 HP | restore 2 HP to @"),
        (|v, _| Some(Heal(Amount::OfMaxHp(v.share?))),
         "heal @ by 1/2 of its maximum HP | heal 1/2 of @ HP | heal 1/2 of @ maximum HP | @ recovers 1/2 of its HP \
          | @ recovers 1/2 of its maximum HP"),
        (|v, _| Some(Hurt(hp(v)?)), "hurt @ by 2 HP | @ loses 2 HP | @ takes 2 damage"),
        (|v, _| Some(Hurt(Amount::OfMaxHp(v.share?))), "hurt @ by 1/2 of its maximum HP | @ loses 1/2 of its maximum HP"),
        (|v, _| Some(Drain(v.share?)),
         "heal the user by 1/2 of the damage dealt | heal the user for 1/2 of the damage dealt | drains 1/2 of the damage dealt \
          | the user recovers 1/2 of the damage dealt | the user recovers HP equal to 1/2 of the damage dealt"),
        (|v, _| Some(Recoil(v.share?)), "hurt the user by 1/4 of the damage dealt | 1/4 recoil"),
        (|v, _| Some(Shield(v.number(10)?)), "Shield 2 | Shield 2 for @"),
        (|v, _| Some(Start(only(v.lingering)?)),
         "apply Taunt to @ | inflict Taunt on @ | apply Mist to @ side | apply Gravity around @, for everyone | Taunt @ \
          | @ is Trapped | apply Taunt"),
        (|v, _| Some(End(v.lingering)), "clear Mist from @ | remove Mist from @"),
        (|v, _| Some(SetWeather(only(v.weather)?)), "change the weather to Rain | start Rain"),
    ]
};

#[rustfmt::skip]
const CONDITIONS: &[(Condition, &str)] = {
    use Condition::*;
    &[
        (TargetHasActed, "the target has already moved | the target has moved this round | the target has acted"),
        (TargetAboutToAttack, ""), (TargetSwitchingOut, "the target is switching out"),
        (TargetFainted, "this knocks the target out"),
        (FirstTurn, "it is the user's first turn | it is the user's first round in battle"),
        (LastMoveFailed, ""), (AllyFaintedLastRound, "an ally fainted last round"),
        (That(Who::User, Fact::FullyEvolved), "the user is at its final stage of evolution"),
        (That(Who::Target, Fact::Uncharmed), ""), (That(Who::Target, Fact::Airborne), ""),
        (That(Who::Target, Fact::OnLastHp), ""),
        (Stockpiled(0), ""), (Follows(Flag::Chorus), ""), (Follows(Flag::FusionFlare), ""),
        (Follows(Flag::FusionBolt), ""),
    ]
};

#[rustfmt::skip]
const CONDITION_PATTERNS: &[(Build<Condition>, &str)] = {
    use Condition::*;
    &[
        (|v, who| Some(HasStatus(who, v.statuses)), "@ has Burn"),
        (|v, who| Some(Has(who, only(v.lingering)?)), "@ is Trapped"),
        (|v, who| Some(IsType(who, v.kind?)), "@ is a Fire type"),
        (|v, who| Some(HpAtMost(who, v.share?)),
         "@ has 1/2 of its HP or less | @ is at 1/2 HP or less | @ has 1/2 or less HP | @ is at or below 1/2 HP \
          | @ is at 1/2 or less of its maximum HP"),
        (|_, who| Some(FullHp(who)), "@ has full HP | @ is at full HP"),
        (|_, who| Some(HoldsItem(who)), "@ holds an item | @ has an item | @ is holding an item"),
        (|_, who| Some(HurtThisRound(who)), "@ has taken damage this round | @ took damage this round | @ was hurt this round \
          | @ has received damage this round | @ received damage this round"),
        (|v, _| Some(Stockpiled(v.number(3)?)), "the user has stockpiled 2"),
        (|v, _| Some(Weather(v.weather)), "the weather is Rain | there is Rain | performed under Rain | used in Rain | Rain is in effect"),
    ]
};

pub static ACTION_BOOK: LazyLock<Book<Action>> = LazyLock::new(|| {
    let hidden =
        Hiding::iter().flat_map(|place| [Action::Charge(Some(place)), Action::Reaches(place)]);
    let terrains = Terrain::iter().map(|terrain| Action::SetTerrain(Some(terrain)));
    let mut book = Book::new(ACTIONS, ACTION_PATTERNS);
    for action in ACTIONS
        .iter()
        .map(|row| row.0)
        .chain(hidden)
        .chain(terrains)
    {
        for who in EVERY_WHO {
            book.add_exact(&phrases::action(action, who, false), action, Some(who));
        }
    }
    for (tally, most) in Tally::iter().cartesian_product(-MOST_DICE..=MOST_DICE) {
        let action = Action::DicePer(tally, most);
        book.add_exact(&phrases::action(action, Who::Target, false), action, None);
    }
    for Effect { action, who, .. } in dex_effects() {
        let words = phrases::action(action, who, false);
        if book.look_up(&tokens(&words)).is_none() {
            book.add_exact(&words, action, Some(who));
        }
    }
    book
});

pub static CONDITION_BOOK: LazyLock<Book<Condition>> = LazyLock::new(|| {
    let hidden = Hiding::iter().map(Condition::TargetHiding);
    let terrains = Terrain::iter().map(Condition::Terrain);
    let facts = dex_effects()
        .flat_map(|effect| [effect.when, effect.unless])
        .flatten();
    let facts =
        facts.filter(|condition| matches!(condition, Condition::That(..) | Condition::AnyTerrain));
    let mut book = Book::new(CONDITIONS, CONDITION_PATTERNS);
    for condition in CONDITIONS
        .iter()
        .map(|row| row.0)
        .chain(hidden)
        .chain(terrains)
        .chain(facts)
    {
        book.add_exact(&phrases::condition(condition), condition, None);
    }
    book
});

/// Our own words for whatever a built-in move does need no row above.
fn dex_effects() -> impl Iterator<Item = Effect> {
    Dex::builtin_moves()
        .iter()
        .flat_map(|data| Move::convert(data).effects)
}

/// Each entry also has whom its wording names, if anyone.
pub struct Book<T> {
    exact: HashMap<Vec<Token>, (T, Option<Who>)>,
    patterns: HashMap<Vec<Token>, (Build<T>, Option<Who>)>,
}

impl<T: Copy> Book<T> {
    fn new(exact: &[(T, &str)], patterns: &[(Build<T>, &str)]) -> Self {
        let mut book = Self {
            exact: HashMap::new(),
            patterns: HashMap::new(),
        };
        for &(meaning, wordings) in exact {
            examples(wordings).for_each(|(text, who)| book.add_exact(&text, meaning, who));
        }
        for &(build, wordings) in patterns {
            for (text, who) in examples(wordings) {
                let pattern = fold_lists(&tokens(&text))
                    .iter()
                    .map(Token::blank)
                    .collect();
                book.patterns.entry(pattern).or_insert((build, who));
            }
        }
        book
    }

    fn add_exact(&mut self, text: &str, meaning: T, who: Option<Who>) {
        self.exact
            .entry(fold_lists(&tokens(text)))
            .or_insert((meaning, who));
    }

    pub fn look_up(&self, clause: &[Token]) -> Option<(T, Option<Who>)> {
        let clause = fold_lists(clause);
        self.exact.get(&clause).copied().or_else(|| {
            let (build, who) = self
                .patterns
                .get(&clause.iter().map(Token::blank).collect_vec())?;
            Some((build(&Values::of(&clause), who.unwrap_or_default())?, *who))
        })
    }
}

/// Each wording, once for each Pokémon that its `@` could be.
fn examples(wordings: &str) -> impl Iterator<Item = (String, Option<Who>)> {
    wordings.split_terminator('|').flat_map(|wording| {
        let named = EVERY_WHO.map(|who| (wording.replace('@', phrases::who(who)), Some(who)));
        if wording.contains('@') {
            named.to_vec()
        } else {
            vec![(wording.to_owned(), None)]
        }
    })
}

fn only<T: EnumSetType>(set: EnumSet<T>) -> Option<T> {
    set.iter().exactly_one().ok()
}

fn hp(values: &Values) -> Option<Amount> {
    values.number(MAX_POINTS).map(Amount::Hp)
}

fn hits(values: &Values) -> Option<Action> {
    let (min, max) = (
        values.number(10)?,
        u8::try_from(*values.numbers.last()?).ok()?,
    );
    (min..=10)
        .contains(&max)
        .then_some(Action::Hits { min, max })
}

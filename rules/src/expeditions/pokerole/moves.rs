//! A file of the `Moves` folder.
//!
//! A move runs as written when all of its text is understood. Otherwise one that the dex can run
//! keeps the dex's effects, with the damage, target and timing that go with them, and takes only its
//! other figures from the file. So an import never turns an automated move into one that waits.

use std::mem::discriminant;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::fields::{Fields, figure};
use super::report::{ADDED, NEEDS_RULING, OWN_MEANING};
use super::{Entry, new_name};
use crate::dex::{Dex, MoveData};
use crate::effects::{Action, Category, Condition, Effect, Flag, Lingering, Target, Timing, Who};
use crate::expeditions::sheet::text::{one_of, target};
use crate::expeditions::sheet::wording::Dialect;
use crate::expeditions::sheet::{Move, Own, Pool};
use crate::names;

/// As much of a text as a card shows.
const MAX_SHOWN_CHARS: usize = 700;
const MAX_FROM_FIELDS: usize = 4;
/// What the data has in place of a damage pool, where the text gives the damage.
const BY_TEXT: [&str; 3] = ["", "varies", "setdamage"];

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Record {
    name: String,
    r#type: String,
    /// Older versions of the data call it `DmgType`.
    #[serde(alias = "DmgType")]
    category: String,
    power: Value,
    damage1: String,
    #[serde(default)]
    damage2: String,
    accuracy1: String,
    accuracy2: String,
    target: String,
    #[serde(default)]
    effect: String,
    #[serde(flatten)]
    fields: Fields,
}

pub fn block(record: &Record) -> Entry<Own<Move, MoveData>> {
    let dex = Dex::builtin();
    let Some(data) = dex.move_named(&record.name) else {
        return added(record);
    };
    let converted = Move::convert(data);
    let (mut written, unfit) = record.as_written(&converted, true);
    let kept = |field| format!("its {field} does not fit this game, so the dex's is kept");
    let mut remarks = unfit.iter().map(kept).collect_vec();
    let is_lacking = loses_something(&written, &converted);
    written.keep_needs_of(&converted);
    let mut own = Own::new(written, None);
    let is_settled = converted.is_automated() || converted.lacks().is_some();
    if is_lacking || (!own.figures.is_automated() && is_settled) {
        own.figures = own.figures.with_effects_of(converted);
        own.unrun = Some(record.shown_text());
    }
    if !own.figures.is_automated() && own.figures.lacks().is_none() {
        remarks.push(NEEDS_RULING.to_owned());
    } else if own.unrun.is_some() {
        remarks.push(OWN_MEANING.to_owned());
    }
    Ok((own, remarks))
}

/// With nothing to fall back on, whatever does not fit is left to a ruling.
fn added(record: &Record) -> Entry<Own<Move, MoveData>> {
    let blank = Move::convert(&MoveData::blank(new_name(&record.name)?));
    let (mut written, unfit) = record.as_written(&blank, false);
    written.flags = Flag::usual(written.sort, written.target) | record.fields.flags();
    let is_idle = written.effects.is_empty() && !written.is_damaging();
    if !unfit.is_empty() || is_idle {
        let lacking = (!unfit.is_empty()).then(|| format!("Its {}.", unfit.join(", ")));
        let ruling = lacking.into_iter().chain([record.shown_text()]).join(" ");
        (written.effects, written.ruling) = (Vec::new(), Some(ruling));
    }
    let remarks = [ADDED]
        .into_iter()
        .chain((!written.is_automated()).then_some(NEEDS_RULING));
    let (remarks, basis) = (remarks.map(str::to_owned).collect(), written.estimate());
    Ok((Own::new(written, Some(basis)), remarks))
}

impl Record {
    /// The block, and the fields for which it has the figure of `usual`, as its own does not fit.
    fn as_written(&self, usual: &Move, is_known: bool) -> (Move, Vec<&'static str>) {
        let mut unfit = Vec::new();
        let aim = match (self.aim(), usual.target) {
            (Some(Target::Foe), Target::Any) => Some(Target::Any),
            (aim, _) if !is_known || usual.has(Action::CopyLastMove) => aim,
            (aim, own) => aim.filter(|&aim| is_plausible(aim, own)),
        };
        let to_hit = pool(&[&self.accuracy1, &self.accuracy2]);
        let sort = or_usual(
            one_of(&self.category).ok(),
            usual.sort,
            "category",
            &mut unfit,
        );
        let damage = self.damage(sort);
        let mut block = Move {
            sort,
            kind: or_usual(one_of(&self.r#type).ok(), usual.kind, "type", &mut unfit),
            to_hit: or_usual(to_hit, usual.to_hit, "To-Hit pool", &mut unfit),
            damage: or_usual(damage, usual.damage, "damage pool", &mut unfit),
            target: or_usual(aim, usual.target, "target", &mut unfit),
            accuracy: self.fields.accuracy(),
            priority: self.fields.priority(),
            ..usual.clone()
        };
        if block.read_effects(&self.effect, Dialect::Pokerole).is_err() || damage.is_none() {
            (block.effects, block.ruling) = (Vec::new(), Some(self.shown_text()));
        } else if block.ruling.is_none() {
            block.add_unsaid(&self.fields);
        }
        block.settle_aim();
        (block, unfit)
    }

    fn aim(&self) -> Option<Target> {
        match names::key(&self.target).as_str() {
            "allysbattlefield" => Some(Target::UserSide),
            "foesbattlefield" => Some(Target::FoeSide),
            _ => target(&self.target).ok(),
        }
    }

    fn damage(&self, sort: Category) -> Option<Pool> {
        let power = figure(&self.power);
        // The text counts Happiness, and a pool that named it too would count it twice.
        let extra = Some(&*self.damage2).filter(|it| !names::key(it).ends_with("happiness"));
        match sort {
            Category::Support => Some(Pool::NONE),
            _ if BY_TEXT.contains(&&*names::key(&self.damage1)) => {
                Some(Pool::NONE).filter(|_| power == Some(0))
            }
            _ => pool(&[&self.damage1, extra.unwrap_or(""), &power?.to_string()]),
        }
    }

    fn shown_text(&self) -> String {
        let words = self.effect.split_whitespace().join(" ");
        match words.contains(char::is_alphanumeric) {
            true => words
                .chars()
                .take(MAX_SHOWN_CHARS)
                .collect::<String>()
                .trim()
                .to_owned(),
            false => "Its file has no text.".to_owned(),
        }
    }
}

fn or_usual<T>(own: Option<T>, usual: T, field: &'static str, unfit: &mut Vec<&'static str>) -> T {
    unfit.extend(own.is_none().then_some(field));
    own.unwrap_or(usual)
}

/// Version 3.0 calls the skill Allure Charm.
fn pool(terms: &[&str]) -> Option<Pool> {
    let sum = terms.iter().filter(|term| !term.is_empty()).join("+");
    sum.to_lowercase().replace("charm", "allure").parse().ok()
}

/// The data has a few attacks aimed at their user, boosts aimed at a foe, and hazards at everyone.
fn is_plausible(given: Target, own: Target) -> bool {
    let is_hazard = |target| target == Target::FoeSide;
    given == Target::Ally
        || (given.aims_at_foes(), is_hazard(given)) == (own.aims_at_foes(), is_hazard(own))
}

/// Whether the text, though understood, leaves a move with nothing to do that it is meant for.
fn loses_something(written: &Move, converted: &Move) -> bool {
    let is_idle = match written.sort {
        Category::Support => written.effects.is_empty() && !converted.effects.is_empty(),
        _ => !written.is_damaging(),
    };
    (is_idle && written.is_automated()) || converted.has(Action::Withhold)
}

impl Move {
    /// The fields say nothing of conditions, so they count only where the text is silent.
    fn add_unsaid(&mut self, fields: &Fields) {
        let is_said = |more: Action| {
            self.effects.iter().any(|own| match (own.action, more) {
                (Action::IgnoreStatChanges, Action::IgnoreDefense) => true,
                (Action::InflictOneOf(_) | Action::Start(_), _) => {
                    self.sort == Category::Support || more.timing() == Timing::Outcome
                }
                _ => discriminant(&own.action) == discriminant(&more),
            })
        };
        let unsaid = fields.effects(self.target).filter(|it| !is_said(it.action));
        let unsaid = unsaid.take(MAX_FROM_FIELDS).collect_vec();
        self.effects.splice(..0, unsaid);
    }

    /// The data aims a shield for all at the whole side, and a switch at whoever comes in.
    fn settle_aim(&mut self) {
        for effect in &mut self.effects {
            if let (Action::Shield(_), Target::UserAndAllies) = (effect.action, self.target) {
                effect.who = Who::Target;
            }
        }
        if self.target == Target::Ally && self.has(Action::SwitchOut) {
            self.target = Target::User;
        }
    }

    /// Takes from the dex what a text leaves unsaid, since other moves' texts say it or its effects
    /// are useless without it: where it hides and reaches, the marks that it leaves, and its timing.
    fn keep_needs_of(&mut self, converted: &Self) {
        for effect in &converted.effects {
            match effect.action {
                Action::Reaches(_) | Action::Start(Lingering::Stockpile | Lingering::Curled)
                    if !self.has(effect.action) =>
                {
                    self.effects.insert(0, effect.settled(self.target));
                }
                Action::Charge(Some(_)) => {
                    let hides = |own: &&mut Effect| matches!(own.action, Action::Charge(Some(_)));
                    self.effects
                        .iter_mut()
                        .filter(hides)
                        .for_each(|own| own.action = effect.action);
                }
                _ => {}
            }
        }
        let is_timed = |effect: &Effect| {
            effect.action.is_guard()
                || matches!(effect.action, Action::Start(kind) if kind.is_brief())
                || effect.unless == Some(Condition::TargetAboutToAttack)
        };
        if self.priority == 0 && self.effects.iter().any(is_timed) {
            self.priority = converted.priority;
        }
    }

    /// The file's priority counts only if it leaves the move as early or late as its effects need.
    fn with_effects_of(self, converted: Self) -> Self {
        let is_in_time = [0, self.priority.signum()].contains(&converted.priority.signum());
        Self {
            kind: self.kind,
            to_hit: self.to_hit,
            accuracy: self.accuracy,
            priority: if is_in_time {
                self.priority
            } else {
                converted.priority
            },
            ..converted
        }
    }
}

//! `/gm give` and `/gm pay`.

use tallgrass_rules::battle::{Correction, TrainerId};
use tallgrass_rules::items::ItemKind;
use tallgrass_rules::names;
use tallgrass_rules::region::{Asset, Goods};

use super::Purse;
use crate::referee::battle::storage;
use crate::referee::campaign::rulings;
use crate::referee::collection::{bag, keeping, progress};
use crate::referee::context::{Context, Mode, Writing};
use crate::referee::error::refuse;
use crate::referee::{Gift, GradeChoice, Person, Result, people};
use crate::store::{Cause, Trainer};

pub async fn give(
    cx: &mut Context<Writing>,
    player: &Person,
    gift: Gift,
    reason: String,
) -> Result {
    let trainer = people::enrol(cx, player).await?;
    let mut purse = Purse::of(cx, &trainer).await?;
    let (asset, change, item) = match gift {
        Gift::Pokemon { species, grade } => {
            return give_pokemon(cx, &trainer, &species, &grade, reason).await;
        }
        Gift::Money(amount) => (Asset::Money, amount, None),
        Gift::Badge { name, count } => {
            let known = badges(cx).await?;
            let known = known.iter().map(String::as_str).chain(purse.held.badges());
            let name = known
                .into_iter()
                .find(|it| names::same(it, &name))
                .unwrap_or(names::check(&name)?);
            (Asset::Badge(name.to_owned()), count.into(), None)
        }
        Gift::Item { name, count } => {
            let item = bag::find_item(cx, &name)?;
            (
                Asset::Item(item.name.clone()),
                count.into(),
                Some((item, count)),
            )
        }
    };
    let goods = checked(&purse, asset, change)?;
    let did = match change {
        1.. => format!("gave {trainer} {}", purse.words(&goods)),
        _ => format!("took {} from {trainer}", purse.words(&goods)),
    };
    // As a step of the battle here it can be undone. Any other battle of theirs finds it in the bag.
    if let Some((item, count)) = item.filter(|(item, _)| item.kind != ItemKind::Keepsake)
        && let Some(loaded) = storage::load_here(cx).await?
    {
        let roster = loaded.battle.roster();
        let counts = |&number: &TrainerId| {
            !roster.practice && loaded.row.rules == purse.rules && roster[number].exit.is_none()
        };
        if let Some(trainer) = loaded.number_of(trainer.id).filter(counts) {
            let gift = Correction::Give {
                trainer,
                item,
                count,
            };
            return rulings::correct(cx, loaded, did, reason, gift).await;
        }
    }
    let origin = cx.by_staff(Cause::Staff, &reason);
    match change {
        1.. => purse.receive(cx, &goods, &origin).await?,
        _ => purse.pay(cx, &goods, &origin).await?,
    }
    rulings::proclaim(cx, Some(trainer.id), did, Some(reason)).await?;
    progress::tell(cx, &purse).await
}

/// What is to be given or taken, if the trainer would then hold what can be held.
fn checked(purse: &Purse, asset: Asset, change: i64) -> Result<Goods> {
    let (held, most) = (purse.held.count(&asset), asset.limit());
    let after = change.saturating_add(held.into());
    let balance = purse.balance(&asset);
    match (&asset, change.unsigned_abs().try_into()) {
        (_, Ok(count @ 1..)) if (0..=most.into()).contains(&after) => Ok(Goods::of(asset, count)),
        (Asset::Item(_), _) => refuse!(
            "They hold {balance}, and a bag holds from 0 to {most} of an item. Give another count."
        ),
        (Asset::Badge(name), _) if held > 0 => {
            refuse!("They have the {name} already. A count of -1 takes it away.")
        }
        (Asset::Badge(name), _) => refuse!("They do not have the {name}. A count of 1 gives it."),
        _ => refuse!(
            "They hold {balance}, and a bag holds from 0 to {}. Give another amount.",
            purse.economy.currency.amount(most)
        ),
    }
}

async fn give_pokemon(
    cx: &mut Context<Writing>,
    trainer: &Trainer,
    species: &str,
    grade: &GradeChoice,
    reason: String,
) -> Result {
    let (rules, origin) = (cx.rules(), cx.by_staff(Cause::Staff, &reason));
    let grade = cx.grade(grade)?.unwrap_or(rules.info().scale.first());
    let dex = cx.dex().await?;
    let sheet = rules.generate(&dex, species, grade)?;
    let (species, grade) = (sheet.profile().species, rules.info().scale.name(grade));
    let did = |name: &str| {
        let article = if name == species { "" } else { "a " };
        format!("gave {trainer} {article}{name} ({grade})")
    };
    rulings::proclaim_about(cx, (trainer.id, rules, &species), did, Some(reason)).await?;
    let notes = rules.missing_signatures(&dex, &sheet);
    keeping::receive(cx, trainer, sheet, &origin).await?;
    cx.whisper_notes(notes);
    Ok(())
}

/// Those that the region's rivals give.
pub async fn badges(cx: &mut Context<impl Mode>) -> Result<Vec<String>> {
    let rivals = cx.tx.rivals(cx.region()).await?;
    let badges = rivals.iter().flat_map(|rival| rival.reward.goods.badges());
    Ok(badges.map(str::to_owned).collect())
}

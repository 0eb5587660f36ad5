//! What a win and a homecoming pay.

use tallgrass_rules::battle::{Exit, Role, Roster, TrainerId};
use tallgrass_rules::region::{Asset, Reward, Rival};

use super::Purse;
use crate::referee::Result;
use crate::referee::context::{Context, Writing};
use crate::referee::text::counted;
use crate::store::Origin;

/// A win over someone who gave up is no deed, or two friends could take turns at it.
pub fn is_earned(roster: &Roster, winner: TrainerId) -> bool {
    !roster.practice && foes(roster, winner).all(|foe| roster[foe].exit != Some(Exit::Forfeited))
}

pub async fn pay_win(
    cx: &mut Context<Writing>,
    purse: &mut Purse,
    (roster, winner): (&Roster, TrainerId),
    origin: Origin,
) -> Result {
    let Some(foe) = foes(roster, winner).next().map(|foe| &roster[foe]) else {
        return Ok(());
    };
    let economy = &purse.economy;
    let (reward, deed) = match foe.role {
        Role::Wild => (economy.wild_win.clone(), "a win in the wild".to_owned()),
        Role::Player => (economy.duel_win.clone(), "a duel".to_owned()),
        Role::Rival => {
            let rivals = cx.tx.rivals((cx.campaign.id, purse.rules)).await?;
            let is_held = |badge: &str| purse.held.count(&Asset::Badge(badge.to_owned())) > 0;
            let is_due =
                |it: &&Rival| !it.reward.goods.is_empty() && !it.reward.goods.badges().any(is_held);
            match Rival::among(&rivals, &foe.name).filter(is_due) {
                Some(rival) => (rival.reward.clone(), format!("beating {}", rival.name)),
                None => (economy.rival_win.clone(), "beating a rival".to_owned()),
            }
        }
    };
    pay(cx, purse, &reward, &origin.about(deed)).await
}

/// The origin's detail names the deed, and each deed has a weekly count of its own.
pub async fn pay(
    cx: &mut Context<Writing>,
    purse: &mut Purse,
    reward: &Reward,
    origin: &Origin,
) -> Result {
    let (deed, limit) = (&origin.detail, reward.weekly_limit);
    if purse
        .tally(cx, &format!("reward:{deed}"), 1, limit)
        .await?
        .is_ok()
    {
        return purse.award(cx, "earns", &reward.goods, origin).await;
    }
    let had = counted(limit.unwrap_or_default(), "reward");
    cx.announce(format!(
        "{} has had this week's {had} for {deed}, so this pays nothing.",
        purse.trainer
    ));
    Ok(())
}

fn foes(roster: &Roster, trainer: TrainerId) -> impl Iterator<Item = TrainerId> {
    (roster.trainers()).filter(move |&other| roster[other].side != roster[trainer].side)
}

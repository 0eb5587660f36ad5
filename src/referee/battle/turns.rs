//! A player's answer to a battle's question, by command or by button.

use itertools::Itertools;
use tallgrass_rules::battle::{Command, Intent, Offer, Refusal, Step, TrainerId, Verb};

use super::{LoadedBattle, queueing, storage};
use crate::model::{LogId, Press};
use crate::referee::context::{Context, Reading, Writing};
use crate::referee::error::refuse;
use crate::referee::reference::dex;
use crate::referee::{Result, secrets, text};
use crate::store::PlannedChoice;

pub async fn choose(cx: &mut Context<Writing>, intent: Intent, say: Option<&str>) -> Result {
    let say = text::narration(say)?;
    let loaded = storage::load_here(cx).await?;
    let is_playing = (loaded.as_ref()).is_some_and(|loaded| loaded.number_of(cx.me.id).is_some());
    if let (false, Verb::Move, Some(name)) = (is_playing, intent.verb, &intent.name) {
        return dex::show_move(cx, name).await;
    }
    let loaded = &mut match loaded {
        Some(loaded) => loaded,
        None => storage::require_here(cx).await?,
    };
    let me = loaded.expect_number(cx.me.id)?;
    match loaded.battle.resolve(me, &intent) {
        Ok(offer) => answer(cx, loaded, me, &[offer], say).await,
        Err(Refusal::WhichOne(offers)) => {
            let buttons = offers.iter().map(|offer| loaded.button(me, offer));
            Err(loaded.which_one(me, intent.verb, buttons.collect()).into())
        }
        Err(why) => {
            let choice = PlannedChoice { intent, say };
            queueing::by_command(cx, loaded, me, choice, &why.to_string()).await
        }
    }
}

/// One [`Press::Choose`], or as many as the question picks at once.
pub async fn press(cx: &mut Context<Writing>, presses: &[Press]) -> Result {
    let Some(&Press::Choose { battle, seat, .. }) = presses.first() else {
        refuse!("Pick from one of the battle's menus.");
    };
    let mut loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.me.id)?;
    let offers = loaded.battle.request(me).map_or(Vec::new(), |it| it.offers);
    let pressed =
        |press: &Press| (offers.iter()).find(|offer| loaded.button(me, offer).press == *press);
    let picked: Option<Vec<_>> = presses.iter().map(|it| pressed(it).cloned()).collect();
    let why = match picked {
        _ if me != TrainerId(seat) => "That button is another player's.",
        Some(picked) if picked.len() <= loaded.battle.picks(me) => {
            return answer(cx, &mut loaded, me, &picked, None).await;
        }
        _ => "That button is from an earlier step, so it did nothing.",
    };
    let state = loaded.state_for(secrets::viewer(cx, &loaded));
    Err(loaded.pointer(why, me).and_all(state).into())
}

pub async fn show_choices(
    cx: &mut Context<Reading>,
    battle: LogId,
    verb: Option<Verb>,
    page: u32,
) -> Result {
    let loaded = storage::load_running(cx, battle).await?;
    let me = loaded.expect_number(cx.own_key())?;
    let question = match loaded.battle.expect_request(me) {
        Ok(request) => request.text,
        Err(why) if loaded.battle.upcoming(me).is_empty() => return Err(why.into()),
        Err(why) => format!("{why} You can queue your next choices."),
    };
    let text = loaded
        .queue_in_words(me)
        .into_iter()
        .chain([question])
        .join("\n");
    cx.whisper(match verb {
        Some(verb) => loaded.menu(&text, me, verb, page),
        None => loaded.pointer(&text, me),
    })
}

/// A player with one battle can give it up from anywhere in the campaign, since its thread may be gone.
pub async fn forfeit(cx: &mut Context<Writing>) -> Result {
    let Some(mut loaded) = storage::load_meant(cx, &cx.me.clone()).await? else {
        refuse!("You are not in a battle in this campaign.");
    };
    let trainer = loaded.expect_number(cx.me.id)?;
    loaded.apply(Command::Forfeit { trainer })?;
    storage::save(cx, &mut loaded).await
}

pub async fn answer(
    cx: &mut Context<Writing>,
    loaded: &mut LoadedBattle,
    me: TrainerId,
    offers: &[Offer],
    mut say: Option<String>,
) -> Result {
    if loaded.is_held() {
        refuse!("This battle waits for staff to make a ruling. You are pinged when it goes on.");
    }
    if let Some(seat) = loaded.seat_mut(me) {
        (seat.details.missed, seat.pace.pinged_for) = (0, None);
    }
    let was_preparing = loaded.battle.step_of(me) == Some(Step::Prepare);
    for offer in offers {
        loaded.choose(me, offer.key.clone(), say.take())?;
    }
    if let [offer] = offers {
        confirm_secret(cx, loaded, me, offer)?;
    }
    storage::save(cx, loaded).await?;
    // A set of moves is picked in private, and a one-line post leaves the map out.
    let has_brief_post = loaded.is_brief() && loaded.battle.view().board.is_some();
    let chose = (offers.len() > 1).then(|| format!("You chose {}.", offers.iter().join(", ")));
    match loaded.battle.request(me) {
        Some(next) if was_preparing && next.step == Step::Prepare => {
            let text = chose.into_iter().chain([next.text]).join("\n");
            cx.whisper(loaded.pointer(&text, me))
        }
        Some(_) if has_brief_post => cx.whisper(loaded.controls(me).and_all(loaded.state())),
        // Else Discord would show the command and its options in public.
        _ => chose.map_or(Ok(()), |chose| cx.whisper(chose)),
    }
}

/// In doubles it has a question for each Pokémon.
pub async fn pass_the_trainers_step(
    cx: &mut Context<Writing>,
    loaded: &mut LoadedBattle,
    me: TrainerId,
) -> Result {
    let pass = loaded.battle.resolve(me, &Intent::bare(Verb::Pass))?;
    let roster = loaded.battle.roster();
    if (roster.trainers()).any(|place| place != me && roster.speaker(place) == me) {
        let (round, mut trial) = (roster.round, loaded.clone());
        trial.choose(me, pass.key.clone(), None)?;
        if trial.battle.step_of(me) == Some(Step::Trainer) && trial.battle.roster().round == round {
            *loaded = trial;
        }
    }
    answer(cx, loaded, me, &[pass], None).await
}

/// Confirms in private a choice that the post does not tell. That also keeps Discord from
/// showing the command and its options in public.
pub fn confirm_secret(
    cx: &mut Context<Writing>,
    loaded: &LoadedBattle,
    trainer: TrainerId,
    offer: &Offer,
) -> Result {
    let chose = format!("You chose {}.", offer.label);
    if loaded.battle.has_secret(trainer) {
        let next = loaded
            .battle
            .request(trainer)
            .map(|it| format!("\nNow: {}", it.text));
        let kept = chose + " It stays secret until it is played." + &next.unwrap_or_default();
        return match loaded.number_of(cx.me.id) == Some(trainer) {
            true => cx.whisper(loaded.pointer(&kept, trainer)),
            false => cx.whisper(kept),
        };
    }
    let told = loaded.entries.iter().join("\n");
    let mut named = std::iter::once(&offer.name).chain(&offer.target);
    let is_telling = matches!(offer.verb, Verb::Move | Verb::Swap | Verb::Item);
    if loaded.battle.keeps_secrets() && is_telling && !named.all(|name| told.contains(name)) {
        return cx.whisper(chose);
    }
    Ok(())
}

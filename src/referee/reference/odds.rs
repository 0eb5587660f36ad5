//! `/odds`, and the encounter check for staff. Both run the real rules on copies, with other dice.

use std::time::{Duration, Instant};

use itertools::Itertools;
use tallgrass_rules::battle::{Battle, PokemonId, Setup, Skill, Staging};
use tallgrass_rules::items::Item;
use tallgrass_rules::names;
use tallgrass_rules::odds::{self, Odds};
use tallgrass_rules::ruleset::{Card, Grade, Sheet};
use tallgrass_rules::simulation::{Simulation, Tally};

use crate::model::{Block, UserId};
use crate::picture::chart::{Bar, BarChart};
use crate::referee::battle::{opponents, starting, storage};
use crate::referee::collection::{bag, keeping};
use crate::referee::context::{Context, Reading};
use crate::referee::error::{refusal, refuse};
use crate::referee::region::areas;
use crate::referee::{OddsQuestion, Opposition, Result, people, secrets};

const MAX_BARS: u32 = 16;
/// An encounter check stops at whichever comes first.
const CHECK_BATTLES: u64 = 2_000;
const CHECK_TIME: Duration = Duration::from_secs(2);
/// An expert takes about a second over one battle.
const CHECK_TIME_FOR_AN_EXPERT: Duration = Duration::from_secs(10);

/// In the author's battle as it stands, or else between two fresh Pokémon.
pub async fn show(cx: &mut Context<Reading>, question: OddsQuestion) -> Result {
    let here = storage::load_here(cx).await?.and_then(|loaded| {
        Some((
            loaded.number_of(cx.own_key())?,
            secrets::viewer(cx, &loaded),
            loaded.battle,
        ))
    });
    let (battle, user, target) = match here {
        Some((me, viewer, battle)) => {
            let roster = battle.roster();
            let find = |name: &Option<String>| {
                name.as_deref()
                    .map(|name| viewer.find_pokemon(&battle, name))
                    .transpose()
            };
            let is_mine = |&it: &PokemonId| roster.speaker(roster[it].trainer) == me;
            let is_asked_for =
                |name: &String| (question.move_name.iter()).any(|typed| names::same(name, typed));
            let knows_it =
                |&it: &PokemonId| battle.sheet(it).profile().moves.iter().any(is_asked_for);
            let user = find(&question.attacker)?
                .or_else(|| roster.fighters().filter(is_mine).find_or_first(knows_it));
            let user = user.ok_or_else(|| refusal("You have no Pokémon on the field."))?;
            let is_secret = battle.rules().info().secret_choices || battle.keeps_secrets();
            if is_secret && !is_mine(&user) {
                refuse!("In this battle you can ask only about your own Pokémon's moves.");
            }
            let target = find(&question.target)?.or_else(|| roster.foes_of(user).next());
            let target = target.ok_or_else(|| refusal("No foe is on the field. Name a target."))?;
            (viewer.copy_of(&battle), user, target)
        }
        None => (
            stage_face_off(cx, &question).await?,
            odds::ATTACKER,
            odds::DEFENDER,
        ),
    };
    let Some(name) = question.move_name else {
        return show_catch_odds(cx, &battle, target, question.ball.as_deref());
    };
    cx.tx.let_go().await?;
    let odds = Odds::of(&battle, user, &name, target)?;
    let roster = battle.roster();
    let title = format!(
        "{}'s {} on {}",
        roster[user].name, odds.move_name, roster[target].name
    );
    let text = format!("{title}, with no reaction.\n{}", odds_in_words(&odds));
    cx.whisper(Block::Chart {
        text,
        chart: damage_chart(&odds),
    })
}

async fn stage_face_off(cx: &mut Context<Reading>, question: &OddsQuestion) -> Result<Battle> {
    let Some(target) = &question.target else {
        refuse!("You are not in a battle here, so name a target: any species will do.");
    };
    let grade = cx.grade(&question.grade)?;
    let attacker = match &question.attacker {
        Some(name) => own_or_species(cx, name, grade).await?,
        None => {
            let me = people::trainer_or_me(cx, None).await?;
            keeping::by_name(cx, &me, None).await?.sheet
        }
    };
    let defender = own_or_species(cx, target, grade.or(Some(attacker.profile().grade))).await?;
    let (rules, dex) = (cx.rules(), cx.dex().await?);
    let attacker = match &question.move_name {
        Some(name) => odds::knowing(attacker, name, &dex)?,
        None => attacker,
    };
    Ok(odds::face_off(
        rules,
        &cx.settings().game(rules).house_rules,
        [attacker, defender],
        [],
    )?)
}

async fn own_or_species(
    cx: &mut Context<Reading>,
    name: &str,
    grade: Option<Grade>,
) -> Result<Sheet> {
    let mut own = keeping::own_collection(cx).await?.into_iter();
    match own.find(|one| one.name.eq_ignore_ascii_case(name.trim())) {
        Some(own) => Ok(keeping::by_id(cx, own.id).await?.sheet),
        None => cx.generate(name, grade).await,
    }
}

fn show_catch_odds(
    cx: &mut Context<Reading>,
    battle: &Battle,
    target: PokemonId,
    ball: Option<&str>,
) -> Result {
    let items = match ball {
        Some(ball) => vec![bag::find_item(cx, ball)?],
        None => cx.settings().catalogue(battle.rules()),
    };
    let bar = |item: Item| {
        Some(share_bar(
            item.name,
            battle.catch_chance(item.kind.ball()?, target),
        ))
    };
    let bars = items
        .into_iter()
        .filter_map(bar)
        .take(MAX_BARS as usize)
        .collect_vec();
    if bars.is_empty() {
        refuse!("That is not a ball.");
    }
    let title = format!("Catching {} as it is now", battle.roster()[target].name);
    let chances = bars
        .iter()
        .map(|bar| format!("{} {:.1}%", bar.label, bar.value))
        .join(" · ");
    let text = format!("{title}: {chances}.\nFor the odds of an attack, name a move.");
    cx.whisper(Block::Chart {
        text,
        chart: BarChart {
            title,
            bars,
            reference: None,
        },
    })
}

/// Plays a party against an encounter many times, with both sides picking as wild Pokémon do.
pub async fn check_encounter(
    cx: &mut Context<Reading>,
    player: Option<UserId>,
    opposition: &Opposition,
) -> Result {
    let (rules, trainer) = (cx.rules(), secrets::trainer_in_care(cx, player).await?);
    let contender = starting::muster(cx, &trainer).await?;
    let grade = cx
        .grade(&opposition.grade)?
        .or(contender.lead_grade())
        .unwrap_or(rules.info().scale.first());
    let (name, count) = (
        opposition.opponent.as_deref().unwrap_or_default(),
        opposition.count.unwrap_or(1),
    );
    let foes = opponents::named(cx, name, grade, count).await?;
    let title = format!(
        "{}'s party against {}",
        trainer.name,
        foes.iter().map(|foe| &foe.name).join(", ")
    );
    let mut entrant = contender.entrant;
    entrant.name.clone_from(&trainer.name);
    let mut staging = Staging::default();
    let skill = opponents::skill_of(cx, &foes).await?;
    staging.layout = areas::field_here(cx, &trainer, None).await?;
    let setup = Setup {
        house_rules: cx.settings().game(rules).house_rules,
        ..Setup::new(vec![entrant], foes)
    };
    cx.tx.let_go().await?;
    let mut rates_against = |skill, time| -> Result<String> {
        staging.skills = [Skill::Sensible, skill];
        let simulation = Simulation::staged(rules, &setup, &staging, 0)?;
        let (started, mut tally) = (Instant::now(), Tally::default());
        while tally.battles() < CHECK_BATTLES && started.elapsed() < time {
            tally = tally + simulation.run(tally.battles()..tally.battles() + 1);
        }
        Ok(tally.in_words(["The party", "The encounter"]))
    };
    let card = match skill {
        // Its few battles leave a wide margin, so a surer figure goes with them.
        Skill::Expert => Card::new(title)
            .section("", rates_against(skill, CHECK_TIME_FOR_AN_EXPERT)?)
            .section(
                "If it were only sensible, which is easier",
                rates_against(Skill::Sensible, CHECK_TIME)?,
            ),
        _ => Card::new(title).section("", rates_against(skill, CHECK_TIME)?),
    };
    let method = format!(
        "The party plays as a sensible rival would, with its bag's medicine. The encounter plays {}.",
        match skill {
            Skill::List => "by rolls on its list".to_owned(),
            skill => format!("with its skill, {skill}"),
        }
    );
    cx.whisper(card.section("How", method))
}

/// The headline figures, for the bot and the command line alike.
pub fn odds_in_words(odds: &Odds) -> String {
    let (hit, knockout) = (odds.hit * 100.0, odds.knockout * 100.0);
    format!(
        "Hits {hit:.1}% · knocks out {knockout:.1}% · {:.1} damage on average",
        odds.mean_damage()
    )
}

fn share_bar(label: String, share: f64) -> Bar {
    let percent = share * 100.0;
    let caption = if percent > 0.0 && percent < 0.5 {
        "<1%".to_owned()
    } else {
        format!("{percent:.0}%")
    };
    Bar {
        label,
        value: percent,
        caption,
    }
}

/// One bar per amount, or per band of amounts where there are many.
fn damage_chart(odds: &Odds) -> BarChart {
    let most = odds.damage.keys().max().copied().unwrap_or(0);
    let band = if odds.damage.len() <= MAX_BARS as usize {
        1
    } else {
        most.div_ceil(MAX_BARS)
    };
    let bands = odds
        .damage
        .iter()
        .chunk_by(|&(&amount, _)| amount.div_ceil(band));
    let bar = |(place, shares): (u32, itertools::Group<_, _, _>)| {
        let last = place * band;
        let label = if band == 1 || place == 0 {
            last.to_string()
        } else {
            format!("{}–{last}", last - band + 1)
        };
        share_bar(label, shares.map(|(_, share): (&u32, &f64)| share).sum())
    };
    BarChart {
        title: format!("Damage of {}", odds.move_name),
        bars: bands.into_iter().map(bar).collect(),
        reference: None,
    }
}

//! The slash twin of each button in a battle.

use tallgrass_rules::battle::{Intent, Verb};

use super::{Command, Done, answer, suggest};
use crate::discord::Context;
use crate::model::Reaction;
use crate::referee::Play;

pub fn all() -> Vec<Command> {
    vec![
        use_move(),
        catch(),
        swap(),
        item(),
        run(),
        hold(),
        pass(),
        evade(),
        clash(),
        step(),
        choose(),
        orders(),
    ]
}

async fn act(
    ctx: Context<'_>,
    verb: Verb,
    name: Option<String>,
    target: Option<String>,
    say: Option<String>,
) -> Done {
    answer(
        ctx,
        Play::Choose {
            intent: Intent { verb, name, target },
            say,
        },
    )
    .await
}

/// Use a move. Outside a battle, show it
#[poise::command(slash_command, rename = "move")]
async fn use_move(
    ctx: Context<'_>,
    #[description = "The move"]
    #[autocomplete = "suggest::own_move"]
    name: String,
    #[description = "Whom to aim at, where there is a choice"]
    #[autocomplete = "suggest::pokemon_here"]
    target: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Move, Some(name), target, say).await
}

/// Throw a ball at a wild Pokémon
#[poise::command(slash_command)]
async fn catch(
    ctx: Context<'_>,
    #[description = "By default, your commonest kind"]
    #[autocomplete = "suggest::ball"]
    ball: Option<String>,
    #[description = "Which one of a pack"]
    #[autocomplete = "suggest::pokemon_here"]
    target: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Catch, ball, target, say).await
}

/// Send out another Pokémon
#[poise::command(slash_command)]
async fn swap(
    ctx: Context<'_>,
    #[description = "Who comes in"]
    #[autocomplete = "suggest::swap"]
    pokemon: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Swap, pokemon, None, say).await
}

/// Use an item in a battle
#[poise::command(slash_command)]
async fn item(
    ctx: Context<'_>,
    #[description = "The item"]
    #[autocomplete = "suggest::bag_item"]
    name: Option<String>,
    #[description = "Which of your Pokémon gets it"]
    #[autocomplete = "suggest::own_pokemon"]
    target: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Item, name, target, say).await
}

/// Try to get away from a wild Pokémon
#[poise::command(slash_command)]
async fn run(
    ctx: Context<'_>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Run, None, None, say).await
}

/// Have your Pokémon use no move this round
#[poise::command(slash_command)]
async fn hold(
    ctx: Context<'_>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Hold, None, None, say).await
}

/// Pass: take no trainer action, take the hit, or end your turn
#[poise::command(slash_command)]
async fn pass(
    ctx: Context<'_>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Pass, None, None, say).await
}

/// Try to evade the move that is coming
#[poise::command(slash_command)]
async fn evade(
    ctx: Context<'_>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Evade, None, None, say).await
}

/// Meet the move that is coming with one of your own
#[poise::command(slash_command)]
async fn clash(
    ctx: Context<'_>,
    #[description = "The move to clash with"]
    #[autocomplete = "suggest::clash"]
    name: Option<String>,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Clash, name, None, say).await
}

/// Go to a square, in a game with a map
#[poise::command(slash_command)]
async fn step(
    ctx: Context<'_>,
    #[description = "Such as D7"]
    #[autocomplete = "suggest::square"]
    square: String,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Step, Some(square), None, say).await
}

/// Press any button of your battle by its label
#[poise::command(slash_command)]
async fn choose(
    ctx: Context<'_>,
    #[description = "The label"]
    #[autocomplete = "suggest::choice"]
    option: String,
    #[description = "A line of your own narration, shown with the rolls"]
    #[max_length = 1000]
    say: Option<String>,
) -> Done {
    act(ctx, Verb::Choose, Some(option), None, say).await
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum ReactionOrder {
    #[name = "ask"]
    Ask,
    #[name = "evade"]
    Evade,
    #[name = "clash"]
    Clash,
    #[name = "never"]
    Never,
}

#[derive(Clone, Copy, PartialEq, poise::ChoiceParameter)]
enum TrainerStepOrder {
    #[name = "ask"]
    Ask,
    #[name = "pass"]
    Pass,
}

/// Show or set your standing orders, which answer routine questions for you
#[poise::command(slash_command)]
async fn orders(
    ctx: Context<'_>,
    #[description = "What your Pokémon does when it can react to a move"] reaction: Option<
        ReactionOrder,
    >,
    #[description = "What you do at the trainer step"] trainer_step: Option<TrainerStepOrder>,
) -> Done {
    let reaction = reaction.map(|order| match order {
        ReactionOrder::Ask => Reaction::Ask,
        ReactionOrder::Evade => Reaction::Evade,
        ReactionOrder::Clash => Reaction::Clash,
        ReactionOrder::Never => Reaction::Never,
    });
    let pass_trainer_step = trainer_step.map(|order| order == TrainerStepOrder::Pass);
    answer(
        ctx,
        Play::SetOrders {
            reaction,
            pass_trainer_step,
        },
    )
    .await
}

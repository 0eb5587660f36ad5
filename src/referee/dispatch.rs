//! For each action, the function that does it and the kind of job that it is.

use super::job::{Job, task};
use super::{Action, Configure, Look, Opposition, Play};
use crate::model::Press;

/// One row: the kind of job, and the call.
macro_rules! job {
    ($kind:ident, $($call:tt)*) => {
        Job::$kind(task!(|desk| desk.$($call)*))
    };
}

#[rustfmt::skip]
pub fn job(action: Action) -> Job {
    match action {
        Action::Play(action) => play(action),
        Action::Look(action) => look(action),
        Action::Press(action) => press(action),
        Action::Rule { ruling, reason } => job!(Change, rule(ruling, &reason)),
        Action::Configure(action) => configure(action),
    }
}

#[rustfmt::skip]
fn play(play: Play) -> Job {
    match play {
        Play::StartBattle(opposition) => job!(Change, start_battle(opposition)),
        Play::StartInThread { proposal, proposed_in } => job!(Change, start_in_thread(proposal, proposed_in)),
        Play::Challenge(person) => job!(Change, challenge(&person)),
        Play::Join => job!(Change, ask_to_join()),
        Play::Forfeit => job!(Change, forfeit()),
        Play::Choose { intent, say } => job!(Change, choose(intent, say.as_deref())),
        Play::SetOrders { reaction, pass_trainer_step } => job!(Change, set_orders(reaction, pass_trainer_step)),
        Play::ImportSheets { text, options } => job!(LookThenChange, read_sheets(&text, options)),
        Play::NewSheet { species, grade, nickname } => job!(Change, new_sheet(&species, &grade, nickname)),
        Play::EditSheet { player, pokemon, edits, grade } => job!(Change, edit_sheet(player, &pokemon, edits, &grade)),
        Play::EditTrainer { player, name, skill } => job!(Change, edit_trainer(player, name, skill)),
        Play::ArrangeParty { pokemon, change } => job!(Change, arrange_party(&pokemon, change)),
        Play::UseItem { item, on } => job!(Change, use_item(item, on)),
        Play::StartExpedition => job!(Change, start_expedition()),
        Play::Explore => job!(Change, explore()),
        Play::LeaveExpedition => job!(Change, leave_expedition()),
        Play::EndExpedition => job!(Change, end_expedition()),
        Play::Roll { dice, pokemon, say } => job!(Change, roll(&dice, pokemon.as_deref(), say.as_deref())),
        Play::ExportDiceLog(format) => job!(ChangeThenLook, close_dice_log(format)),
        Play::ForgetMe => job!(Erase, forget_me()),
    }
}

#[rustfmt::skip]
fn look(look: Look) -> Job {
    match look {
        Look::Status => job!(Look, show_status()),
        Look::Waiting => job!(Look, show_waiting()),
        Look::Transcript { battle, format } => job!(HeavyLook, export_transcript(battle, format)),
        Look::Party { player } => job!(Look, show_party(player, 0)),
        Look::Bag { player } => job!(Look, show_bag(player)),
        Look::Trainer { player } => job!(Look, show_trainer(player)),
        Look::Sheet { player, pokemon } => job!(Look, show_sheet(player, pokemon.as_deref())),
        Look::ExportSheets { player, pokemon, bbcode } => job!(HeavyLook, export_sheets(player, pokemon.as_deref(), bbcode)),
        Look::Release { player, pokemon } => job!(Look, ask_to_release(player, &pokemon)),
        Look::Dex { name } => job!(Look, look_up(&name)),
        Look::Help => job!(Look, show_help()),
        Look::Odds(question) => job!(HeavyLook, show_odds(question)),
        Look::Rolls(filter) => job!(Look, audit_rolls(filter, 0)),
        Look::Story { battle } => job!(HeavyLook, audit_battle(battle, 0)),
        Look::History { player } => job!(Look, audit_history(player, 0)),
        Look::Fairness { filter, sides } => job!(HeavyLook, audit_dice(filter, sides)),
        Look::Export { battle, format } => job!(HeavyLook, export_record(battle, format)),
        Look::Verify { battle } => job!(HeavyLook, verify_record(battle)),
        Look::Settings => job!(Look, show_settings()),
        Look::ApprovalQueue => job!(Look, show_approval_queue(0)),
        Look::Approval { pokemon } => job!(Look, show_approval(&pokemon)),
        Look::Backlog => job!(Look, show_backlog()),
        Look::CheckEncounter { player, opposition } => job!(HeavyLook, check_encounter(player, &opposition)),
    }
}

#[rustfmt::skip]
fn press(press: Press) -> Job {
    match press {
        Press::Choose { battle, seat, prompt, key } => job!(Change, press_choice(battle, seat, prompt, key)),
        Press::Choices { battle, verb, page } => job!(Look, show_choices(battle, verb.0, page)),
        Press::Starter { proposal, place } => job!(Change, pick_starter(proposal, place)),
        Press::Accept(proposal) | Press::Thread(proposal) => job!(Change, accept(proposal)),
        Press::Decline(proposal) => job!(Change, decline(proposal)),
        Press::HoldFirst(proposal) => job!(Change, hold_first(proposal)),
        Press::BattleAgain => job!(Change, start_battle(Opposition::default())),
        Press::Explore => job!(Change, explore()),
        Press::Release(sheet) => job!(Change, release(sheet)),
        Press::Judge { sheet, digest, approve } => job!(Change, press_judge(sheet, digest, approve)),
        Press::Queue { place } => job!(Look, show_approval_queue(place)),
        Press::BoxPage { player, page } => job!(Look, show_party(Some(player), page)),
        Press::RollsPage { filter, page } => job!(Look, audit_rolls(filter, page)),
        Press::StoryPage { battle, page } => job!(HeavyLook, audit_battle(Some(battle), page)),
        Press::HistoryPage { player, page } => job!(Look, audit_history(player.0, page)),
    }
}

#[rustfmt::skip]
fn configure(change: Configure) -> Job {
    /// The call says what it did, which is saved with the settings and posted.
    macro_rules! setting {
        ($($call:tt)*) => {
            job!(Change, configure(task!(|desk| desk.$($call)*)))
        };
    }
    match change {
        Configure::Rules(name) => setting!(set_rules(&name)),
        Configure::HouseRule { name, value } => setting!(set_house_rule(&name, &value)),
        Configure::Play { moderated, approve_catches } => setting!(set_play(moderated, approve_catches)),
        Configure::Deadline { hours, default_action } => setting!(set_deadline(hours, default_action)),
        Configure::StaffRole(role) => setting!(set_staff_role(role)),
        Configure::Link(channel) => setting!(link(channel)),
        Configure::Unlink => setting!(unlink()),
        Configure::Starters(typed) => setting!(set_starters(&typed)),
        Configure::Kit { item, count } => setting!(set_kit(&item, count)),
        Configure::Encounter { opposition, weight } => setting!(set_encounter(opposition, weight)),
        Configure::Item(item) => setting!(add_item(item)),
        Configure::Medicine { name, hp, cures, revives } => setting!(add_medicine(&name, hp, &cures, revives)),
        Configure::Homebrew(text) => job!(LookThenChange, read_homebrew(&text)),
        Configure::Remove(name) => setting!(remove_homebrew(&name)),
        Configure::Forget(user) => job!(Erase, forget(user)),
        Configure::Purge => job!(Erase, purge()),
    }
}

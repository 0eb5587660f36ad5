//! For each action: the kind of job that it is, the rights that it takes, and what does it.

use super::audit::{ledger, proofs, rolls, stories, transcript};
use super::battle::{away, invitations, matches, orders, queueing, starting, status, turns};
use super::campaign::{expeditions, homebrew, inbox, privacy, rolling, rulings, setup, undo};
use super::collection::{
    approvals, bag, characters, importing, keeping, party, progress, sheets, submitting, trainer,
};
use super::context::Rights;
use super::economy::{offers, shop, trades};
use super::job::{Job, task};
use super::moving::{export, import, spreadsheet};
use super::reference::{dex, help, odds};
use super::region::{SAMPLE_REGION, areas, atlas, exploring, file};
use super::{Configure, ImportOptions, Look, Play, UserAction};
use crate::model::Press;

/// One row. The function gets the action's context first.
macro_rules! job {
    ($kind:ident, $rights:ident, $module:ident::$function:ident($($argument:expr),*)) => {
        Job::$kind(task!(|cx| {
            cx.require(Rights::$rights)?;
            $module::$function(cx, $($argument),*).await
        }))
    };
}

#[rustfmt::skip]
pub fn job(action: UserAction) -> Job {
    match action {
        UserAction::Play(action) => play(action),
        UserAction::Look(action) => look(action),
        UserAction::Press(action) => press(action),
        UserAction::Rule { ruling, reason } => job!(Change, Staff, rulings::rule(ruling, &reason)),
        UserAction::Configure(action) => configure(action),
        UserAction::About { character, action } => job(*action).about(character),
    }
}

#[rustfmt::skip]
fn play(play: Play) -> Job {
    match play {
        Play::StartBattle(opposition) => job!(Change, Player, starting::start(opposition, None)),
        Play::StartBattleIn { area, opposition } => job!(Change, Player, starting::start(opposition, Some(area))),
        Play::StartInThread { proposal, proposed_in } => job!(Change, Player, invitations::start_in_thread(proposal, proposed_in)),
        Play::Challenge(person) => job!(Change, Player, invitations::challenge(&person)),
        Play::ChallengeOn { trainer, terms } => job!(Change, Player, matches::challenge(trainer, terms)),
        Play::Join => job!(Change, Player, invitations::ask_to_join()),
        Play::Forfeit => job!(Change, Player, turns::forfeit()),
        Play::Choose { intent, say } => job!(Change, Player, turns::choose(intent, say.as_deref())),
        Play::ChooseSeveral(presses) => job!(Change, Player, turns::press(&presses)),
        Play::Unqueue => job!(Change, Player, queueing::clear()),
        Play::Away { days } => job!(Change, Player, away::set(days)),
        Play::SetOrders { reaction, pass_trainer_step } => job!(Change, Player, orders::set(reaction, pass_trainer_step)),
        Play::ImportSheets { text, options } if options.is_for_staff() => job!(LookThenChange, Staff, importing::read(&text, options, None)),
        Play::ImportSheets { text, options } => job!(LookThenChange, Player, importing::read(&text, options, None)),
        Play::ImportSheetsFor { player, text, replace } => job!(LookThenChange, Staff, importing::read(&text, ImportOptions { replace, ..ImportOptions::default() }, Some(player))),
        Play::NewSheet { species, grade, nickname } => job!(Change, Player, sheets::create(&species, &grade, nickname)),
        Play::EditSheet { player, pokemon, edits, grade } => job!(Change, Player, sheets::edit(player, &pokemon, edits, &grade)),
        Play::EditTrainer { player, name, skill } => job!(Change, Player, trainer::edit(player, name, skill)),
        Play::ArrangeParty { pokemon, change } => job!(Change, Player, party::arrange(&pokemon, change)),
        Play::UseItem { item, on } => job!(Change, Player, bag::use_item(item, on)),
        Play::StartExpedition => job!(Change, Player, expeditions::start(None)),
        Play::StartExpeditionTo { area } => job!(Change, Player, expeditions::start(Some(area))),
        Play::Explore => job!(Change, Player, exploring::explore()),
        Play::LeaveExpedition => job!(Change, Player, expeditions::leave()),
        Play::EndExpedition => job!(Change, Player, expeditions::end()),
        Play::Roll { dice, pokemon, say } => job!(Change, Player, rolling::roll(&dice, pokemon.as_deref(), say.as_deref())),
        Play::ExportDiceLog(format) => job!(ChangeThenLook, Staff, proofs::close_dice_log(format)),
        Play::NewCharacter { name, image } => job!(Change, Player, characters::create(&name, image)),
        Play::SwitchCharacter { name } => job!(Change, Player, characters::switch(&name)),
        Play::RetireCharacter { name } => job!(Change, Player, characters::retire(&name)),
        Play::PictureCharacter { image } => job!(Change, Player, characters::picture(image)),
        Play::Buy { item, count } => job!(Change, Player, shop::buy(&item, count)),
        Play::Sell { item, count } => job!(Change, Player, shop::sell(&item, count)),
        Play::Trade { player, give, take } => job!(Change, Player, offers::make(&player, &give, &take)),
        Play::ForgetMe => job!(Erase, Player, privacy::forget_me()),
    }
}

#[rustfmt::skip]
fn look(look: Look) -> Job {
    match look {
        Look::Status => job!(Look, Player, status::show()),
        Look::Waiting => job!(Look, Player, status::show_waiting()),
        Look::Transcript { battle, format } => job!(HeavyLook, Player, transcript::export(battle, format)),
        Look::Party { player } => job!(Look, Player, party::show(player, 0)),
        Look::Bag { player } => job!(Look, Player, bag::show(player)),
        Look::Trainer { player } => job!(Look, Player, trainer::show(player)),
        Look::Sheet { player, pokemon } => job!(Look, Player, sheets::show(player, pokemon.as_deref())),
        Look::ExportSheets { player, pokemon, bbcode } => job!(HeavyLook, Player, sheets::export(player, pokemon.as_deref(), bbcode)),
        Look::Release { player, pokemon } => job!(Look, Player, keeping::ask_to_release(player, &pokemon)),
        Look::Dex { name } => job!(Look, Player, dex::look_up(&name)),
        Look::Help => job!(Look, Player, help::show()),
        Look::Odds(question) => job!(HeavyLook, Player, odds::show(question)),
        Look::Rolls(filter) => job!(Look, Player, rolls::list(filter, 0)),
        Look::Story { battle } => job!(HeavyLook, Player, stories::show_battle(battle, 0)),
        Look::History { player } => job!(Look, Player, stories::show_history(player, 0)),
        Look::Fairness { filter, sides } => job!(HeavyLook, Player, rolls::show_fairness(filter, sides)),
        Look::Export { battle, format } => job!(HeavyLook, Player, proofs::export(battle, format)),
        Look::Verify { battle } => job!(HeavyLook, Player, proofs::verify(battle)),
        Look::Ledger { player, pokemon, item } => job!(Look, Player, ledger::show(player, pokemon.as_deref(), item.as_deref())),
        Look::VerifyLedger => job!(HeavyLook, Player, ledger::verify()),
        Look::Characters { player } => job!(Look, Player, characters::list(player)),
        Look::Progress { pokemon } => job!(Look, Player, progress::show(pokemon.as_deref())),
        Look::Shop => job!(Look, Player, shop::list()),
        Look::Region { area } => job!(HeavyLook, Player, atlas::show(area.as_deref())),
        Look::ExportRegion => job!(HeavyLook, Staff, file::export()),
        Look::SampleRegion => job!(Look, Staff, file::offer_sample()),
        Look::ExportCampaign => job!(HeavyLook, Staff, export::give_file()),
        Look::Settings => job!(Look, Player, setup::show()),
        Look::ApprovalQueue => job!(Look, Staff, approvals::show_queue(0)),
        Look::Approval { pokemon } => job!(Look, Staff, approvals::show_entry(&pokemon)),
        Look::Inbox => job!(Look, Staff, inbox::show(0)),
        Look::UndoPreview { steps } => job!(Look, Staff, undo::preview(steps)),
        Look::Backlog => job!(Look, Staff, stories::show_backlog()),
        Look::CheckEncounter { player, opposition } => job!(HeavyLook, Staff, odds::check_encounter(player, &opposition)),
    }
}

#[rustfmt::skip]
fn press(press: Press) -> Job {
    match press {
        Press::Choose { .. } => job!(Change, Player, turns::press(&[press])),
        Press::Ahead { battle, .. } => job!(Change, Player, queueing::by_button(battle, press)),
        Press::Unqueue => job!(Change, Player, queueing::clear()),
        Press::Board => job!(Look, Player, status::show()),
        Press::Choices { battle, verb, page } => job!(Look, Player, turns::show_choices(battle, verb.0, page)),
        Press::Starter { proposal, place } => job!(Change, Player, starting::pick_starter(proposal, place)),
        Press::Accept(proposal) | Press::Thread(proposal) => job!(Change, Player, invitations::accept(proposal)),
        Press::Bring { proposal, picked } => job!(Change, Player, matches::agree(proposal, &picked)),
        Press::Decline(proposal) => job!(Change, Player, invitations::decline(proposal)),
        Press::HoldFirst(proposal) => job!(Change, Player, queueing::hold_first(proposal)),
        Press::BattleAgain => job!(Change, Player, starting::start_another()),
        Press::Explore => job!(Change, Player, exploring::explore()),
        Press::GoHome => job!(Change, Player, expeditions::leave_here()),
        Press::SampleRegion => job!(LookThenChange, Staff, file::read_first(SAMPLE_REGION)),
        Press::Advance { sheet, digest } => job!(Change, Player, progress::advance_as_seen(sheet, digest)),
        Press::AcceptTrade(trade) => job!(Change, Player, trades::accept(trade)),
        Press::DeclineTrade(trade) => job!(Change, Player, trades::decline(trade)),
        Press::ApproveTrade(trade) => job!(Change, Staff, trades::approve(trade)),
        Press::Release(sheet) => job!(Change, Player, keeping::release(sheet)),
        Press::Judge { sheet, digest, approve } => job!(Change, Staff, approvals::judge_as_seen(sheet, digest, approve, None)),
        Press::ApproveAll { sheet, digest } => job!(Change, Staff, approvals::approve_all(Some((sheet, digest)), None)),
        Press::Review(sheet) => job!(Look, Staff, approvals::show_sheet(sheet)),
        Press::DropEdit(sheet) => job!(Change, Player, submitting::drop_edit(sheet)),
        Press::Inbox { page } => job!(Look, Staff, inbox::show(page)),
        Press::Settle(ruling) => job!(Change, Staff, inbox::settle(ruling)),
        Press::Remind(battle) => job!(Change, Staff, inbox::remind(battle)),
        Press::End(_) | Press::Reject { .. } | Press::Repost | Press::Undo { .. } | Press::RejectTrade(_) => job!(Look, Staff, rulings::ask_for_a_reason()),
        Press::Queue { place } => job!(Look, Staff, approvals::show_queue(place)),
        Press::BoxPage { player, page } => job!(Look, Player, party::show(Some(player), page)),
        Press::CharacterBox { character, page } => job!(Look, Player, party::turn_page(character, page)),
        Press::LedgerPage { player, pokemon, asset, page } => job!(Look, Player, ledger::turn_page(player.0, pokemon.0, asset.0, page)),
        Press::RollsPage { filter, page } => job!(Look, Player, rolls::list(filter, page)),
        Press::StoryPage { battle, page } => job!(HeavyLook, Player, stories::show_battle(Some(battle), page)),
        Press::HistoryPage { player, page } => job!(Look, Player, stories::show_history(player.0, page)),
    }
}

#[rustfmt::skip]
fn configure(change: Configure) -> Job {
    /// The function says what it did, which is saved with the settings and posted.
    macro_rules! setting {
        ($rights:ident, $module:ident::$function:ident($($argument:expr),*) $(.$wait:tt)?) => {
            Job::Change(task!(|cx| {
                cx.require(Rights::$rights)?;
                let did = $module::$function(cx, $($argument),*)$(.$wait)??;
                setup::save(cx, did).await
            }))
        };
    }
    match change {
        Configure::Rules(name) => setting!(Staff, setup::set_rules(&name)),
        Configure::HouseRule { name, value } => setting!(Staff, setup::set_house_rule(&name, &value)),
        Configure::Play { moderated, approve_catches } => setting!(Staff, setup::set_play(moderated, approve_catches)),
        Configure::Deadline { hours, default_action } => setting!(Staff, setup::set_deadline(hours, default_action)),
        Configure::StaffRole(role) => setting!(Manager, setup::set_staff_role(role).await),
        Configure::InboxChannel(channel) => setting!(Staff, setup::set_inbox(channel).await),
        Configure::WaitForRulings(waits) => setting!(Staff, setup::set_wait(waits)),
        Configure::AwayLimit(days) => setting!(Staff, setup::set_away_limit(days).await),
        Configure::Link(channel) => setting!(Staff, setup::link(channel).await),
        Configure::Unlink => setting!(Staff, setup::unlink().await),
        Configure::Starters(typed) => setting!(Staff, setup::set_starters(&typed).await),
        Configure::Kit { item, count } => setting!(Staff, setup::set_kit(&item, count)),
        Configure::Encounter { opposition, weight } => setting!(Staff, setup::set_encounter(opposition, weight).await),
        Configure::Item(item) => setting!(Staff, homebrew::add_item(item)),
        Configure::Medicine { name, hp, cures, revives } => setting!(Staff, homebrew::add_medicine(&name, hp, &cures, revives)),
        Configure::Homebrew(text) => job!(LookThenChange, Staff, homebrew::read(&text)),
        Configure::Remove(name) => setting!(Staff, homebrew::remove(&name).await),
        Configure::Characters(limit) => setting!(Staff, setup::set_characters(limit)),
        Configure::Region(text) => job!(LookThenChange, Staff, file::read(&text)),
        Configure::Place { area } => setting!(Staff, areas::place(area.as_deref()).await),
        Configure::Spreadsheet { text, replace, reason } => job!(LookThenChange, Staff, spreadsheet::read(&text, replace, reason.as_deref())),
        Configure::Campaign(file) => job!(LookThenChange, Staff, import::read(file)),
        Configure::Forget(user) => job!(Erase, Staff, privacy::forget(user)),
        Configure::Purge => job!(Erase, Manager, privacy::purge()),
    }
}

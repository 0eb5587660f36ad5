//! Sends each action to the function that does it.

use super::desk::Desk;
use super::{Action, Look, Opposition, Play, Result};
use crate::model::Press;

impl Desk<'_> {
    pub(super) async fn dispatch(&mut self, action: Action) -> Result {
        match action {
            Action::Play(play) => self.play(play).await,
            Action::Look(look) => self.look(look).await,
            Action::Rule { ruling, reason } => self.rule(ruling, &reason).await,
            Action::Configure(change) => self.configure(change).await,
            Action::Press(press) => self.press(press).await,
        }
    }

    async fn play(&mut self, play: Play) -> Result {
        match play {
            Play::StartBattle(opposition) => self.start_battle(opposition).await,
            Play::StartInThread {
                proposal,
                proposed_in,
            } => self.start_in_thread(proposal, proposed_in).await,
            Play::Challenge(person) => self.challenge(&person).await,
            Play::Join => self.ask_to_join().await,
            Play::Forfeit => self.forfeit().await,
            Play::Choose { intent, say } => self.choose(intent, say.as_deref()).await,
            Play::SetOrders {
                reaction,
                pass_trainer_step,
            } => self.set_orders(reaction, pass_trainer_step).await,
            Play::ImportSheets { text, options } => self.import_sheets(&text, &options).await,
            Play::NewSheet {
                species,
                grade,
                nickname,
            } => self.new_sheet(&species, &grade, nickname).await,
            Play::EditSheet {
                player,
                pokemon,
                edits,
                grade,
            } => self.edit_sheet(player, &pokemon, edits, &grade).await,
            Play::EditTrainer {
                player,
                name,
                skill,
            } => self.edit_trainer(player, name, skill).await,
            Play::ArrangeParty { pokemon, change } => self.arrange_party(&pokemon, change).await,
            Play::UseItem { item, on } => self.use_item(item, on).await,
            Play::StartExpedition => self.start_expedition().await,
            Play::Explore => self.explore().await,
            Play::LeaveExpedition => self.leave_expedition().await,
            Play::EndExpedition => self.end_expedition().await,
            Play::Roll { dice, pokemon, say } => {
                self.roll(&dice, pokemon.as_deref(), say.as_deref()).await
            }
            Play::ExportDiceLog(format) => self.export_dice_log(format).await,
        }
    }

    async fn look(&mut self, look: Look) -> Result {
        match look {
            Look::Status => self.show_status().await,
            Look::Waiting => self.show_waiting().await,
            Look::Transcript { battle, format } => self.export_transcript(battle, format).await,
            Look::Party { player } => self.show_party(player, 0).await,
            Look::Bag { player } => self.show_bag(player).await,
            Look::Trainer { player } => self.show_trainer(player).await,
            Look::Sheet { player, pokemon } => self.show_sheet(player, pokemon.as_deref()).await,
            Look::ExportSheets {
                player,
                pokemon,
                bbcode,
            } => self.export_sheets(player, pokemon.as_deref(), bbcode).await,
            Look::Release { player, pokemon } => self.ask_to_release(player, &pokemon).await,
            Look::Dex { name } => self.look_up(&name).await,
            Look::Help => self.show_help(),
            Look::Odds(question) => self.show_odds(question).await,
            Look::Rolls(filter) => self.audit_rolls(filter, 0).await,
            Look::Story { battle } => self.audit_battle(battle, 0).await,
            Look::History { player } => self.audit_history(player, 0).await,
            Look::Fairness { filter, sides } => self.audit_dice(filter, sides).await,
            Look::Export { battle, format } => self.export_record(battle, format).await,
            Look::Verify { battle } => self.verify_record(battle).await,
            Look::Settings => self.show_settings().await,
            Look::ApprovalQueue => self.show_approval_queue(0).await,
            Look::Approval { pokemon } => self.show_approval(&pokemon).await,
            Look::Backlog => self.show_backlog().await,
            Look::CheckEncounter { player, opposition } => {
                self.check_encounter(player, &opposition).await
            }
        }
    }

    async fn press(&mut self, press: Press) -> Result {
        match press {
            Press::Choose {
                battle,
                seat,
                prompt,
                key,
            } => self.press_choice(battle, seat, prompt, key).await,
            Press::Choices { battle, verb, page } => self.show_choices(battle, verb.0, page).await,
            Press::Starter { proposal, place } => self.pick_starter(proposal, place).await,
            Press::Accept(proposal) | Press::Thread(proposal) => self.accept(proposal).await,
            Press::Decline(proposal) => self.decline(proposal).await,
            Press::HoldFirst(proposal) => self.hold_first(proposal).await,
            Press::BattleAgain => self.start_battle(Opposition::default()).await,
            Press::Explore => self.explore().await,
            Press::Release(sheet) => self.release(sheet).await,
            Press::Judge {
                sheet,
                digest,
                approve,
            } => self.press_judge(sheet, digest, approve).await,
            Press::Queue { place } => self.show_approval_queue(place).await,
            Press::BoxPage { player, page } => self.show_party(Some(player), page).await,
            Press::RollsPage { filter, page } => self.audit_rolls(filter, page).await,
            Press::StoryPage { battle, page } => self.audit_battle(Some(battle), page).await,
            Press::HistoryPage { player, page } => self.audit_history(player.0, page).await,
        }
    }
}

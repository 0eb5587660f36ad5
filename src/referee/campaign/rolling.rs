//! `/roll`: ordinary dice, or a pool from a sheet.

use tallgrass_rules::battle::{RollKind, RollWords};
use tallgrass_rules::expression::Expression;
use tallgrass_rules::ruleset::Pool;

use crate::model::{Block, Story};
use crate::referee::Result;
use crate::referee::desk::Desk;

impl Desk<'_> {
    pub async fn roll(&mut self, dice: &str, pokemon: Option<&str>, say: Option<&str>) -> Result {
        let me = self.me.clone();
        if let Some(said) = self.said(say)? {
            self.public.blocks.push(Block::Story(Story {
                entries: vec![said],
                ..Story::default()
            }));
        }
        if Expression::is_meant(dice) {
            let expression: Expression = dice.parse()?;
            return self
                .journal(me.person_id, |journal| {
                    expression.roll(&me.token(), journal)
                })
                .await;
        }
        let pokemon = self.pokemon_of(&me, pokemon).await?;
        let Pool {
            count,
            sides,
            success_from,
            terms,
        } = pokemon.sheet.pool(dice, pokemon.condition)?;
        let read = |faces: &[u32]| {
            let outcome = match faces.iter().filter(|&&face| face >= success_from).count() {
                1 => "1 success".to_owned(),
                successes => format!("{successes} successes"),
            };
            (
                (),
                RollWords::new("Roll", outcome)
                    .pool(terms)
                    .success_from(success_from),
            )
        };
        let who = format!("{}'s {}", me.token(), pokemon.name);
        self.journal(me.person_id, |journal| {
            journal.roll(&who, RollKind::Free, count, sides, read)
        })
        .await
    }
}

//! Whether a move hits: it misses once in ten for each stage against it.

use super::{Event, Guild, GuildTable};
use crate::battle::{PokemonId, RollKind};
use crate::effects::{Bonus, Stat, Trait, ignores_evasion};
use crate::levelled::{Mechanics, Strike};

/// In ten.
const MOST_MISSES: u32 = 9;

impl Guild {
    #[inline]
    pub(super) fn hits(&mut self, strike: &Strike, table: &mut GuildTable) -> bool {
        let stage = |of: PokemonId, stat| self.arena[of].stage(stat);
        let may_miss = stage(strike.user, Stat::Accuracy) != 0
            || stage(strike.target, Stat::Evasion) != 0
            || self.arena.census.admits(Bonus::Evasion.kind());
        !may_miss || self.roll_to_hit(strike, table)
    }

    #[cold]
    fn roll_to_hit(&mut self, strike: &Strike, table: &mut GuildTable) -> bool {
        let blow = strike.blow();
        let accuracy = self
            .counted_stage(strike.user, Stat::Accuracy, &blow.for_target(), table)
            .min(0);
        let mut evasion = 0;
        if !strike.ignores_stages && !ignores_evasion(self, &blow) {
            let veil = self
                .play(table)
                .interpret()
                .add_up(Bonus::Evasion, &blow.for_target());
            evasion = (self.counted_stage(strike.target, Stat::Evasion, &blow.for_user(), table)
                + veil)
                .max(0);
        } else if self.arena[strike.target].stage(Stat::Evasion) > 0 {
            self.play(table)
                .interpret()
                .invokes(Trait::KeenEyed, &blow.for_user());
        }
        let misses = u32::from(evasion.abs_diff(accuracy)).min(MOST_MISSES);
        if misses == 0 {
            return true;
        }
        let hit = table.die(strike.user, RollKind::Accuracy, 10) > misses;
        table.tell(|| Event::AccuracyRoll {
            target: strike.target,
            accuracy,
            evasion,
            misses,
            hit,
        });
        hit
    }
}

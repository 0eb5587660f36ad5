//! Players who act at a fixed rate, whether or not the bot keeps up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tokio::task::JoinSet;

use crate::standin::{Member, Message, PATIENCE};

/// Discord's, after which an interaction is dead.
const DEADLINE: Duration = Duration::from_secs(3);
const ROLL_SHARE: f64 = 0.2;

#[derive(Clone)]
pub struct Player {
    pub member: Member,
    /// The answer to their latest action in battle.
    seen: Option<Arc<Message>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Move,
    Roll,
    /// A button, or a `/move` that had to be refused.
    Other,
    /// The bot said that it was overloaded.
    TurnedAway,
}

pub struct Traffic {
    idle: Vec<Player>,
    rng: StdRng,
}

pub struct Report {
    /// From the quickest. One that was never answered counts as the deadline.
    times: Vec<(Duration, Kind)>,
    pub elapsed: Duration,
}

impl Player {
    pub fn new(member: Member) -> Self {
        Self { member, seen: None }
    }

    async fn act(mut self, rolls: bool) -> (Self, (Duration, Kind)) {
        // After a refusal or the battle's end, the last button is the way on.
        let is_stopped =
            |seen: &&Arc<Message>| seen.ephemeral || seen.button("Another battle").is_some();
        let way_on = self
            .seen
            .as_ref()
            .filter(is_stopped)
            .and_then(|seen| Some((seen, seen.buttons.last()?)));
        let (kind, action) = match way_on {
            _ if rolls => (Kind::Roll, self.member.slash("roll").with("dice", "2d6+1")),
            Some((seen, button)) => (Kind::Other, self.member.click_id(seen, &button.custom_id)),
            None => (Kind::Move, self.member.slash("move").with("name", "Tackle")),
        };
        let Some(reply) = action.try_reply(PATIENCE).await else {
            return (self, (DEADLINE, kind));
        };
        if reply.ephemeral && reply.text().contains("overloaded") {
            return (self, (reply.latency, Kind::TurnedAway));
        }
        if !rolls {
            self.seen = Some(reply.message().clone());
        }
        (
            self,
            (
                reply.latency,
                if reply.ephemeral && !reply.deferred {
                    Kind::Other
                } else {
                    kind
                },
            ),
        )
    }
}

impl Traffic {
    pub fn new(players: Vec<Player>) -> Self {
        Self {
            idle: players,
            rng: StdRng::seed_from_u64(0),
        }
    }

    pub async fn run(&mut self, rate: u32, length: Duration) -> Report {
        let (started, mut acting, mut times) = (Instant::now(), JoinSet::new(), Vec::new());
        let mut ticks = tokio::time::interval(Duration::from_secs(1) / rate);
        for _ in 0..u64::from(rate) * length.as_secs() {
            ticks.tick().await;
            while let Some(Ok((player, time))) = acting.try_join_next() {
                self.idle.push(player);
                times.push(time);
            }
            let player = self
                .idle
                .swap_remove(self.rng.random_range(0..self.idle.len()));
            acting.spawn(player.act(self.rng.random_bool(ROLL_SHARE)));
        }
        for (player, time) in acting.join_all().await {
            self.idle.push(player);
            times.push(time);
        }
        times.sort_by_key(|&(time, _)| time);
        Report {
            times,
            elapsed: started.elapsed(),
        }
    }
}

impl Report {
    pub fn percentile(&self, percent: usize) -> Duration {
        self.times[(self.times.len() - 1) * percent / 100].0
    }

    pub fn median(&self, kind: Kind) -> Duration {
        let times: Vec<_> = self.times.iter().filter(|time| time.1 == kind).collect();
        times[times.len() / 2].0
    }
}

impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [median, p99, slowest] = [50, 99, 100].map(|percent| self.percentile(percent));
        let [moves, turned_away] = [Kind::Move, Kind::TurnedAway]
            .map(|kind| self.times.iter().filter(|time| time.1 == kind).count());
        let late = self.times.iter().filter(|time| time.0 >= DEADLINE).count();
        let actions = self.times.len();
        write!(
            f,
            "{actions} actions ({moves} moves), median {median:.2?}, p99 {p99:.1?}, slowest {slowest:.1?}, {late} late, {turned_away} turned away"
        )
    }
}

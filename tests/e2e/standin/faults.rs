//! Deciding which REST calls go wrong.

use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{Call, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A 429 with this `retry_after`.
    RateLimit(Duration),
    /// A 500. The call has no effect.
    ServerError,
    /// The connection drops and the call has no effect.
    DropBefore,
    /// The call takes effect, but the connection drops before the answer.
    DropAfter,
    /// The interaction's token is dead from now on. Calls without such a token are not hurt.
    ExpiredToken,
    /// Nothing goes wrong, so that a script can skip a call.
    Spared,
    /// The call takes effect late.
    Delay(Duration),
    /// The call takes effect at once, and its answer comes late.
    DelayAnswer(Duration),
}

impl Fault {
    /// What a bad day on the network brings.
    pub const NETWORK: &[Self] = &[
        Self::RateLimit(Duration::from_millis(50)),
        Self::ServerError,
        Self::DropBefore,
        Self::DropAfter,
    ];
}

struct Scripted {
    remaining: usize,
    calls: Vec<Call>,
    channel: Option<Id>,
    fault: Fault,
}

struct Scattered {
    share: f64,
    rng: StdRng,
    calls: Vec<Call>,
    faults: Vec<Fault>,
}

#[derive(Default)]
pub struct Faults {
    scripted: Vec<Scripted>,
    scattered: Option<Scattered>,
    pub injected: usize,
}

impl Faults {
    pub fn script(&mut self, times: usize, calls: &[Call], channel: Option<Id>, fault: Fault) {
        self.scripted.push(Scripted {
            remaining: times,
            calls: calls.to_vec(),
            channel,
            fault,
        });
    }

    pub fn scatter(&mut self, share: f64, seed: u64, calls: &[Call], faults: &[Fault]) {
        self.scattered = Some(Scattered {
            share,
            rng: StdRng::seed_from_u64(seed),
            calls: calls.to_vec(),
            faults: faults.to_vec(),
        });
    }

    pub fn heal(&mut self) {
        self.scripted.clear();
        self.scattered = None;
    }

    /// The fault that this call meets, if any. Scripts go first, in the order they were given.
    pub fn draw(&mut self, call: Call, channel: Option<Id>) -> Option<Fault> {
        let scripted = self.draw_scripted(call, channel);
        let fault = scripted.or_else(|| self.draw_scattered(call))?;
        self.injected += 1;
        Some(fault)
    }

    fn draw_scripted(&mut self, call: Call, channel: Option<Id>) -> Option<Fault> {
        self.scripted.retain(|script| script.remaining > 0);
        let script = self.scripted.iter_mut().find(|script| {
            script.calls.contains(&call) && (script.channel.is_none() || script.channel == channel)
        })?;
        script.remaining -= 1;
        Some(script.fault)
    }

    fn draw_scattered(&mut self, call: Call) -> Option<Fault> {
        let plan = self.scattered.as_mut()?;
        let strikes = plan.calls.contains(&call) && plan.rng.random_bool(plan.share);
        strikes.then(|| plan.faults.choose(&mut plan.rng).copied())?
    }
}

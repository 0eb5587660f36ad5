//! Checks a record: every die against the secret, then the whole battle against the rules.

use itertools::{EitherOrBoth, Itertools};
use tallgrass_rules::battle::{Battle, Line, RollLine, Staging};
use thiserror::Error;

use super::{ProvableDice, Record, RecordedBattle, RecordedRoll, Secret};
use crate::model::StepInput;

/// A record whose dice all follow from its secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verified {
    /// To compare with the one that was posted.
    pub commitment: String,
    /// How many were checked.
    pub rolls: usize,
    /// Whether the rules give the same battle.
    pub replay: Replay,
}

/// The outcome of playing a record's steps again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Replay {
    /// Every roll and the end are the same.
    Matches,
    /// The record holds dice alone.
    NoBattle,
    /// It does not replay, and was played under this other version of the rules, or these several.
    OtherRules(String),
}

/// Why a record does not verify. Its text is written for players.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum Flaw {
    /// It has this format, which is too new.
    #[error("This export has format {0}, which needs a newer Tallgrass.")]
    NewerFormat(u32),
    /// Its log is still open.
    #[error("The secret is not out yet: a battle can be verified once it is over.")]
    NoSecret,
    /// Its secret does not hash to this commitment.
    #[error("The secret does not match the commitment {0}.")]
    WrongSecret(String),
    /// It lacks the roll of this number.
    #[error("Roll #{0} is missing.")]
    Missing(u32),
    /// Its rolls are shuffled.
    #[error("Roll #{expected} is out of order: #{found} stands in its place.")]
    OutOfOrder {
        /// The number that should come next.
        expected: u32,
        /// The one that does.
        found: u32,
    },
    /// This roll's faces do not follow from the secret.
    #[error("Roll #{0} was changed: its faces are not those that the secret gives.")]
    WrongFaces(u32),
    /// A roll's words or dice are not those of the replay.
    #[error("Roll #{number} was changed: in the replay it reads \"{replayed}\".")]
    Differs {
        /// The roll's.
        number: u32,
        /// How it should read.
        replayed: String,
    },
    /// This roll is put in the wrong step.
    #[error("Roll #{0} was changed: its nonce or its void mark is not that of its step.")]
    WrongStep(u32),
    /// The replay does not make this roll.
    #[error("Roll #{0} was added: the battle does not roll it.")]
    Extra(u32),
    /// The rules refuse a step.
    #[error("Step {step} does not replay: {reason}")]
    BadStep {
        /// Counted from 1.
        step: usize,
        /// The refusal.
        reason: String,
    },
    /// The replay ends otherwise.
    #[error("The outcome was changed: the replay ends otherwise.")]
    WrongOutcome,
}

/// `commitment` is the one that was posted when the battle began, if the caller has it.
pub fn verify(record: &Record, commitment: Option<&str>) -> Result<Verified, Flaw> {
    let secret = check_dice(record, commitment, 0)?;
    let replay = match &record.battle {
        None => Replay::NoBattle,
        Some(battle) => match check_replay(secret, battle, &record.rolls) {
            Ok(()) => Replay::Matches,
            Err(flaw) if battle.rules_version == tallgrass_rules::VERSION => return Err(flaw),
            Err(_) => Replay::OtherRules(battle.rules_version.clone()),
        },
    };
    Ok(Verified {
        commitment: secret.commitment(),
        rolls: record.rolls.len(),
        replay,
    })
}

impl Verified {
    /// Checks the next part of a dice log that is too long for one file.
    pub(crate) fn followed_by(self, part: &Record) -> Result<Self, Flaw> {
        check_dice(part, Some(&self.commitment), self.rolls as u32)?;
        if let (Replay::Matches, Some(roll)) = (&self.replay, part.rolls.first()) {
            return Err(Flaw::Extra(roll.line.number));
        }
        Ok(Self {
            rolls: self.rolls + part.rolls.len(),
            ..self
        })
    }
}

/// The record's rolls must follow on roll number `before`. Gives the secret.
fn check_dice(record: &Record, commitment: Option<&str>, before: u32) -> Result<Secret, Flaw> {
    if record.format > Record::FORMAT {
        return Err(Flaw::NewerFormat(record.format));
    }
    let (secret, rolls) = (record.secret.ok_or(Flaw::NoSecret)?, &record.rolls);
    for claimed in [record.commitment.as_str()].into_iter().chain(commitment) {
        if !claimed.trim().eq_ignore_ascii_case(&secret.commitment()) {
            return Err(Flaw::WrongSecret(claimed.to_owned()));
        }
    }
    for (expected, RecordedRoll { line, nonce, .. }) in (before + 1..).zip(rolls) {
        if line.number != expected {
            let elsewhere = rolls.iter().any(|roll| roll.line.number == expected);
            let misplaced = Flaw::OutOfOrder {
                expected,
                found: line.number,
            };
            return Err(if elsewhere {
                misplaced
            } else {
                Flaw::Missing(expected)
            });
        }
        let is_true = |(index, &face)| face == secret.face(nonce, expected, index, line.sides);
        if line.sides == 0 || !line.faces.iter().enumerate().all(is_true) {
            return Err(Flaw::WrongFaces(expected));
        }
    }
    Ok(secret)
}

fn check_replay(
    secret: Secret,
    battle: &RecordedBattle,
    rolls: &[RecordedRoll],
) -> Result<(), Flaw> {
    let mut replayer = Replayer::default();
    let finished = (0..battle.steps.len()).try_for_each(|step| {
        let failed = |reason| Flaw::BadStep {
            step: step + 1,
            reason,
        };
        replayer.step(secret, battle, step).map_err(failed)
    });
    // A roll that differs says more than the step that fails because of it, so rolls go first.
    for pair in replayer.rolls.iter().zip_longest(rolls) {
        match pair {
            EitherOrBoth::Both((_, line), recorded) if *line != recorded.line => {
                let replayed = Line::Roll(line.clone()).to_string();
                return Err(Flaw::Differs {
                    number: line.number,
                    replayed,
                });
            }
            EitherOrBoth::Both((step, line), recorded) => {
                let void = replayer.undone.contains(step);
                let fits = battle.steps[*step].nonce == recorded.nonce && void == recorded.void;
                if !fits && finished.is_ok() {
                    return Err(Flaw::WrongStep(line.number));
                }
            }
            EitherOrBoth::Left((_, line)) => return Err(Flaw::Missing(line.number)),
            EitherOrBoth::Right(recorded) => {
                return finished.and(Err(Flaw::Extra(recorded.line.number)));
            }
        }
    }
    finished?;
    let outcome = replayer.battle.and_then(|battle| battle.outcome());
    if outcome == battle.outcome {
        Ok(())
    } else {
        Err(Flaw::WrongOutcome)
    }
}

#[derive(Default)]
struct Replayer {
    battle: Option<Battle>,
    /// Each step that still stands, with the battle as it was before.
    standing: Vec<(usize, Battle)>,
    undone: Vec<usize>,
    /// Each roll with its step.
    rolls: Vec<(usize, RollLine)>,
}

impl Replayer {
    fn step(&mut self, secret: Secret, record: &RecordedBattle, at: usize) -> Result<(), String> {
        let step = &record.steps[at];
        let mut dice = ProvableDice::new(secret, &step.nonce, self.rolls.len() as u32);
        let (mut battle, commands) = match (&step.deed, self.battle.take()) {
            (
                StepInput::Start { setup, commands }
                | StepInput::Stage {
                    setup, commands, ..
                },
                None,
            ) => {
                let mut plain = Staging::default();
                plain.starts_at_edges = true;
                let staging = match &step.deed {
                    StepInput::Stage { staging, .. } => staging,
                    _ => &plain,
                };
                let started = Battle::stage(record.rules, setup, staging, &mut dice);
                let (battle, lines) = started.map_err(|refusal| refusal.to_string())?;
                self.keep_rolls(at, lines);
                (battle, commands)
            }
            (StepInput::Play { commands }, Some(battle)) => {
                self.standing.push((at, battle.clone()));
                (battle, commands)
            }
            (StepInput::Undo { steps }, Some(_)) => {
                for _ in 0..*steps {
                    let (undone, before) =
                        self.standing.pop().ok_or("there is nothing to undo.")?;
                    self.undone.push(undone);
                    self.battle = Some(before);
                }
                return Ok(());
            }
            _ => return Err("a battle starts once, in its first step.".to_owned()),
        };
        for command in commands {
            let lines = battle
                .apply(command, &mut dice)
                .map_err(|refusal| refusal.to_string())?;
            self.keep_rolls(at, lines);
        }
        self.battle = Some(battle);
        Ok(())
    }

    fn keep_rolls(&mut self, step: usize, lines: Vec<Line>) {
        self.rolls
            .extend(lines.into_iter().filter_map(|line| match line {
                Line::Roll(roll) => Some((step, roll)),
                _ => None,
            }));
    }
}

impl std::fmt::Display for Verified {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(
            f,
            "Verified: all {} rolls follow from the secret.",
            self.rolls
        )?;
        match &self.replay {
            Replay::Matches => writeln!(
                f,
                "The battle replays from its sheets and choices to the same end."
            )?,
            Replay::NoBattle => {
                writeln!(f, "The record holds dice alone, so nothing was replayed.")?
            }
            Replay::OtherRules(version) => {
                writeln!(
                    f,
                    "It was played under other rules ({version}), so it does not replay here."
                )?;
            }
        }
        writeln!(f, "Commitment: {}", self.commitment)?;
        write!(
            f,
            "Compare the commitment and the number of rolls with those that were posted."
        )
    }
}

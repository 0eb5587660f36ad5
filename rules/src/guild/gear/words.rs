//! An ability or a held item in words. They are made from its clauses, so they say what is run.

use itertools::Itertools;

use super::{Ability, HeldItem};
use crate::dex::{Dex, ZMove};
use crate::effects::{
    AbilityFate, Action, Bonus, Clause, Extra, Feat, Flag, Fraction, Gauge, Hook, Moves, Portion,
    Reach, Response, Scale, Test, Trait, Trigger, Who,
};
use crate::levelled::describe::{action, any_of, condition, signed};

pub(in crate::guild) fn describe(kind: Extra, name: &str) -> String {
    let (passive, is_idle) = match kind {
        Extra::Abilities => (Ability::named(name).map(Ability::passive), false),
        _ => (
            HeldItem::named(name).map(HeldItem::passive),
            Dex::held_figures(name).is_some_and(|item| item.inert),
        ),
    };
    let clauses = passive.iter().flat_map(|passive| passive.clauses);
    match unlocks(name).chain(clauses.map(sentence)).join("\n") {
        text if !text.is_empty() => text,
        _ if passive.is_some() || is_idle => {
            "By itself it does nothing in this game's battles.".to_owned()
        }
        _ => "It is not automated, so it needs a ruling.".to_owned(),
    }
}

/// What a Mega Stone or a Z-Crystal is for.
fn unlocks(item: &str) -> impl Iterator<Item = String> {
    let dex = Dex::builtin();
    let stones = dex.mega_stones().iter().filter(move |it| it.name == item);
    let crystals = dex.z_crystals().iter().filter(move |it| it.name == item);
    let megas = stones.map(|stone| format!("{} can become {}.", stone.holder, stone.mega));
    megas.chain(crystals.map(|crystal| match &crystal.unlocks {
        ZMove::Type { kind, z_move } => {
            format!("One {kind} move can be a Z-Move. An attack becomes {z_move}.")
        }
        ZMove::Signature {
            users,
            base_move,
            z_move,
        } => {
            format!(
                "For {}, {base_move} can become {} once.",
                users.join(" or "),
                z_move.name
            )
        }
    }))
}

fn sentence(clause: &Clause) -> String {
    let reached = match clause.reach {
        Reach::Own => None,
        Reach::Side => Some("each of its side"),
        Reach::Allies => Some("each ally"),
        Reach::Foes => Some("each foe"),
        Reach::Others => Some("each other Pokémon"),
        Reach::Everyone => Some("each Pokémon"),
    };
    let mut other = "the target";
    let main = match clause.hook {
        Hook::On(trigger, response) => {
            let (moment, cause) = moment(trigger);
            other = match response {
                // Only the first takes.
                Response::Do(effect)
                    if clause.reach == Reach::Foes && is_copying(effect.action) =>
                {
                    "a foe"
                }
                _ => reached.unwrap_or(cause),
            };
            format!("{moment}, {}", answer(response))
        }
        Hook::Has(one) => quality(one).to_owned(),
        Hook::Scales(what, Fraction(above, below)) => {
            format!(
                "{} {}%",
                scaled(what),
                100 * u32::from(above) / u32::from(below.max(1))
            )
        }
        Hook::Adds(what, by) => added(what, by),
        Hook::Retypes(kind) => format!("its move is of the {kind} type"),
    };
    let holds_for = reached.filter(|_| !matches!(clause.hook, Hook::On(..)));
    let tests = [(true, "if", " and "), (false, "unless", " or ")].map(|(wanted, word, and)| {
        let tests = clause
            .tests
            .iter()
            .flatten()
            .filter(|(_, holds)| *holds == wanted);
        let all = tests.map(|&(one, _)| test(one)).join(and);
        (!all.is_empty()).then(|| format!("{word} {all}"))
    });
    let parts = (holds_for.map(|whom| format!("for {whom}")).into_iter())
        .chain([main])
        .chain(tests.into_iter().flatten())
        .chain(
            clause
                .chance
                .map(|percent| format!("{percent}% of the time")),
        );
    let mut text = { parts }.join(", ");
    for (theirs, ours) in [
        ("the user's", "its"),
        ("the user", "it"),
        ("the target", other),
    ] {
        text = text.replace(theirs, ours);
    }
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text + "."
}

fn is_copying(action: Action) -> bool {
    matches!(
        action,
        Action::Transform | Action::Ability(AbilityFate::Copy)
    )
}

/// When it is, and who the other Pokémon is then.
fn moment(trigger: Trigger) -> (&'static str, &'static str) {
    use Trigger::*;
    let moment = match trigger {
        Begin => "as it begins",
        Expiry => "as it ends",
        Entry | Landing => "when it comes in",
        Exit => "when it is called back",
        RoundStart => "as a round starts",
        RoundEnd | RoundClose => "as a round ends",
        Update => "at once",
        BelowHalf => "when it falls below half its HP",
        Readies => "as it uses a move",
        Strikes => "when its move does damage",
        KnocksOut => "when it knocks a Pokémon out",
        Used => "after its move has hit",
        Misses => "when its move misses",
        Hit => "when a move damages it",
        Contact => "when a move makes contact with it",
        KnockedOut => "when a move knocks it out",
        Witnesses => "when another Pokémon faints",
        Affected => "when something is done to it",
        FoeAffected => "when a foe's stat changes",
        Foiled => "when that happens",
        Flinches => "when it flinches",
        Unladen => "when its item is gone",
        Eats => "when it eats a berry",
    };
    let other = match trigger {
        Strikes | Readies => "the target",
        Hit | Contact | KnockedOut => "the attacker",
        _ => "the other Pokémon",
    };
    (moment, other)
}

fn answer(response: Response) -> String {
    use Response::*;
    match response {
        Do(effect) | Dismiss(effect) => action(effect.action, effect.who),
        DoAll(all) | ByLayers(all) => all.iter().map(|&one| action(one, Who::User)).join(" and "),
        Echo(Who::User) => "it gets the same".into(),
        Echo(_) => "the target gets the same".into(),
        Lose(share) | Feed(share) => format!("it loses {}", portion(share)),
        Regain(share) => format!("it regains {}", portion(share)),
        Harm(share) => format!("the target loses {}", portion(share)),
        Refresh => "it is healed and cured".into(),
        BringDown => "it comes down".into(),
        TakeMovesType => "it takes the move's type".into(),
        Announce => "this is announced".into(),
        Perform(Feat::Become(form)) => format!("it becomes {form}"),
        Perform(Feat::Frisk) => "it tells of the target's item".into(),
        Perform(Feat::Forewarn) => "it tells of the target's strongest move".into(),
        Perform(Feat::Anticipate) => "it tells whether a foe has a move to fear".into(),
        Perform(Feat::Waver) => "one of its stats rises by 2, and another falls by 1".into(),
    }
}

fn portion(portion: Portion) -> String {
    match portion {
        Portion::OfDamage(Fraction::ALL) => "as much HP as the hit took".into(),
        Portion::OfDamage(share) => format!("{share} of the damage"),
        _ => format!("{} of its HP", portion.share()),
    }
}

fn scaled(what: Scale) -> &'static str {
    match what {
        Scale::Power => "its move's power is",
        Scale::Damage => "the damage that it takes is",
        Scale::Weight => "its weight is",
        Scale::Chance => "the chance of its move's side effects is",
        Scale::Drain => "what it regains by draining is",
        Scale::Grip => "the damage of its binding moves is",
        Scale::Burn => "what a burn costs it is",
        Scale::Changes => "each change of its stats is",
    }
}

fn added(what: Bonus, by: i8) -> String {
    let place = if by > 0 { "first" } else { "last" };
    match what {
        Bonus::Priority => format!("its move has priority {}", signed(by)),
        Bonus::Pace => format!("it goes {place} among moves of equal priority"),
        Bonus::Turn => format!("it goes {place}"),
        Bonus::Speed => format!("it has Speed {}", signed(by)),
        Bonus::Evasion => format!("it has Evasion {}", signed(by)),
        Bonus::Focus => format!("its chance of a critical hit has stage {}", signed(by)),
        Bonus::Weakness => "the move is more effective against it".into(),
        Bonus::Hits => format!("a move that rolls for its hits has at least {by}"),
        Bonus::Rounds => format!("what it starts lasts {by} rounds longer"),
    }
}

fn test(test: Test) -> String {
    use Test::*;
    match test {
        Is(one) => condition(one),
        Move(moves) => format!("the move {}", class(moves)),
        OwnType => "the move has one of its types".into(),
        Against(kind) => format!("that type is {kind}"),
        Does(deed) => format!(
            "by that {}",
            action(deed, Who::User).replace("the target", "it")
        ),
        Inflicts(any) => format!("that makes it {}", any_of(any)),
        Lowers(stats) if stats.len() > 2 => "that lowers a stat".into(),
        Lowers(stats) => format!("that lowers {}", stats.iter().join(" or ")),
        Raises => "that raises a stat".into(),
        Heals => "that heals it".into(),
        Starts(kinds) => format!("that is {}", kinds.iter().join(" or ")),
        SetsTerrain => "that is a terrain".into(),
        TakesItem => "that takes its item".into(),
        From(name) => format!("that comes from {name}"),
        ByFoe => "the other is a foe".into(),
        ByOther => "another Pokémon is involved".into(),
        Infiltrated => "the other has Infiltrator".into(),
        OtherIsPowderProof => "the target is proof against powder".into(),
        OtherIsNew => "the target came in this round".into(),
        New => "it came in this round".into(),
        FoesAreFrail => "the foes' Defense is below their Special Defense".into(),
        SpentBerry => "that was a berry".into(),
        SameGender => "the target has its gender".into(),
        AnyType(types) => format!("it has the {} type", types.iter().join(" or ")),
        Bears(one) => quality(one).into(),
        Ability(name) => format!("it has {name}"),
        Species(names) => format!("it is {}", names.join(" or ")),
        CanEvolve => "it can still evolve".into(),
        Best(stat) => format!("{stat} is its best stat"),
        Reads(Gauge::Fallen, mates) => format!("{mates} of its team have fainted"),
        Reads(gauge, reading) => format!("a power that {gauge} is at {reading}"),
        Streak(turns) => format!("the move's run of hits is {turns}"),
    }
}

/// Finishes "the move …".
fn class(moves: Moves) -> String {
    use Moves::*;
    match moves {
        All => "is any".into(),
        Damaging => "is an attack".into(),
        Support => "is a Support move".into(),
        Sorted(category) => format!("is {category}"),
        Of(kind) | Natively(kind) => format!("is {kind}"),
        AttacksOf(kind) => format!("is an attack of the {kind} type"),
        Flagged(Flag::Contact) => "makes contact".into(),
        Flagged(flag) => format!("is marked {flag}"),
        Named(name) => format!("is {name}"),
        RaisedPriority => "has raised priority".into(),
        Spread => "has several targets".into(),
        Healing => "heals".into(),
        OneHit => "is a one-hit knock-out".into(),
        Weak(most) => format!("has power {most} or less"),
        Reckless => "can hurt its user".into(),
        MultiHit => "hits several times".into(),
        Charging => "charges first".into(),
        SuperEffective => "is super effective".into(),
        Resisted => "is not very effective".into(),
        Critical => "is a critical hit".into(),
    }
}

fn quality(one: Trait) -> &'static str {
    use Trait::*;
    match one {
        Prevents => "an effect on it is stopped",
        Blocks => "a move does not affect it",
        Bounces => "it sends back Support moves that can be reflected",
        Cushions => "a hit does it no damage",
        Endures => "a hit leaves it at least 1 HP",
        Resists => "a move is not very effective against it",
        DrawsMoves => "a move with one target goes to it",
        Floats => "it is off the ground, so Ground moves cannot hit it",
        NoCriticals => "no hit on it is critical",
        NoSideEffects => "a hit's side effects do not fall on it",
        Unaware => "the other's stat changes do not count in a hit",
        Contrary => "its raises are drops, and its drops raises",
        Oozes => "whoever drains it is hurt instead",
        NeverMisses => "its moves cannot miss",
        SureCriticals => "its hits are critical",
        Forbids => "it cannot choose a move",
        Fizzles => "its move fails",
        Fixates => "it keeps to its first move until it leaves",
        SkipsCharge => "its move needs no turn to charge",
        Infiltrates => "screens, substitutes, Safeguard and Mist do not stop its moves",
        PassesProtection => "protection does not stop its move",
        BreaksMolds => "its move ignores abilities that would shield the target",
        Unerring => "nothing draws its moves away",
        KeenEyed => "its target's Evasion does not count",
        Unveils => "a type's immunity does not stop its moves",
        Corrodes => "it can poison any type",
        NoContact => "its move makes no contact",
        NoRecoil => "it takes no recoil",
        ShedsSideEffects => "its moves have no side effects",
        StrikesTwice => "its move's effects have two chances",
        Grounds => "it is on the ground",
        Unguarded => "moves cannot miss it",
        Unevasive => "its Evasion does not count",
        Unveiled => "its types' immunities do not count",
        Unharmed => "only hits cost it HP",
        Weatherproof => "the weather does not hurt it",
        AvoidsHazards => "hazards do nothing to it",
        ThrivesOnPoison => "poison does not hurt it",
        WakesEarly => "its sleep passes twice as fast",
        Snared => "it cannot switch or run",
        SlipsTraps => "it cannot be trapped",
        Escapes => "it always gets away from wild Pokémon",
        Nervous => "it is too nervous to eat a berry",
        BreaksAuras => "auras are reversed",
        Polar => "it counts as having Plus or Minus",
        SuppressesWeather => "the weather has no effect",
        Neutralizes => "others' abilities do nothing",
        Clumsy => "its held item does nothing",
        GuardsAbility => "nothing changes, suppresses or ignores its ability",
        Unbreakable => "no move ignores this",
        Innate => "this cannot be copied, replaced or suppressed",
        Inimitable => "this cannot be copied",
        OncePerStay => "this acts once each time that it comes in",
        Gendered => "a gender that the sheet leaves open is rolled",
        Bonded => "this cannot be taken away",
        SingleUse => "this acts once in a battle",
    }
}

//! The abilities that Guild runs.

use super::Row;
use super::shorthand::*;

pub(super) const ROWS: [&[Row]; 7] = [
    IDLE, FIELD, ATTACKING, DEFENDING, IMMUNITIES, ANSWERS, OWN_COURSE,
];

const SUN: Test = during(Weather::SUNNY);
const RAIN: Test = during(Weather::RAINY);
const SAND: Test = during(enum_set!(Weather::Sandstorm));
const SNOW: Test = during(enum_set!(Weather::Hail | Weather::Snow));
const ANNOUNCED: Hook = On(Entry, Announce);
const UNDAUNTED: Clause = Has(Prevents).when(INTIMIDATED);

const fn brings(weather: Weather) -> Hook {
    gets(Entry, SetWeather(weather))
}

const fn lays(terrain: Terrain) -> Hook {
    gets(Entry, SetTerrain(Some(terrain)))
}

const fn becomes(trigger: Trigger, form: &'static str) -> Hook {
    On(trigger, Perform(Feat::Become(form)))
}

/// In a game with no PP, base stats or accuracy figures, or in any battle.
const IDLE: &[Row] = &[
    (
        "Pressure, Compound Eyes, Victory Star, Wonder Skin, Ball Fetch, Honey Gather",
        &[],
    ),
    ("Schooling, Multitype, RKS System", clauses![Has(Innate)]),
    // The berries ask for it.
    ("Gluttony", &[]),
];

const fn ruin(name: &'static str, hook: Hook, moves: Moves) -> [Clause; 3] {
    *clauses![
        ANNOUNCED,
        hook.on(moves).unless(Test::Ability(name)).to(Others),
        Has(Unbreakable)
    ]
}

const fn aura(kind: Type) -> [Clause; 3] {
    let (stronger, weaker) = (power(4, 3).on(Of(kind)), power(3, 4).on(Of(kind)));
    *clauses![
        ANNOUNCED,
        stronger.unless(Bears(BreaksAuras)).to(Everyone),
        weaker.when(Bears(BreaksAuras)).to(Everyone)
    ]
}

const fn paradox(source: Test) -> [Clause; 3] {
    *clauses![
        gets(Update, Start(Lingering::Energised))
            .when(source)
            .unless(marked(Lingering::Boosted)),
        gets(Update, End(enum_set!(Lingering::Energised))).unless(source),
        Has(Inimitable),
    ]
}

#[rustfmt::skip]
const FIELD: &[Row] = &[
    ("Drought", clauses![brings(Weather::Sun)]),
    ("Drizzle", clauses![brings(Weather::Rain)]),
    ("Sand Stream", clauses![brings(Weather::Sandstorm)]),
    ("Snow Warning", clauses![brings(Weather::Snow)]),
    ("Desolate Land", clauses![brings(Weather::HarshSun)]),
    ("Primordial Sea", clauses![brings(Weather::HeavyRain)]),
    ("Delta Stream", clauses![brings(Weather::StrongWinds)]),
    ("Sand Spit", clauses![gets(Hit, SetWeather(Weather::Sandstorm))]),
    ("Orichalcum Pulse", clauses![brings(Weather::Sun), power(4, 3).on(PHYSICAL).when(SUN)]),
    ("Air Lock, Cloud Nine", clauses![Has(SuppressesWeather)]),
    ("Electric Surge", clauses![lays(Terrain::Electric)]),
    ("Grassy Surge", clauses![lays(Terrain::Grassy)]),
    ("Misty Surge", clauses![lays(Terrain::Misty)]),
    ("Psychic Surge", clauses![lays(Terrain::Psychic)]),
    ("Seed Sower", clauses![gets(Hit, SetTerrain(Some(Terrain::Grassy)))]),
    ("Hadron Engine", clauses![lays(Terrain::Electric), power(4, 3).on(SPECIAL).when(amid(Terrain::Electric))]),

    ("Chlorophyll", clauses![Adds(Bonus::Speed, 2).when(SUN)]),
    ("Swift Swim", clauses![Adds(Bonus::Speed, 2).when(RAIN)]),
    ("Sand Rush", clauses![Adds(Bonus::Speed, 2).when(SAND), Has(Weatherproof).when(SAND)]),
    ("Slush Rush", clauses![Adds(Bonus::Speed, 2).when(SNOW)]),
    ("Surge Surfer", clauses![Adds(Bonus::Speed, 2).when(amid(Terrain::Electric))]),
    ("Sand Veil", clauses![Adds(Bonus::Evasion, 1).when(SAND), Has(Weatherproof).when(SAND)]),
    ("Snow Cloak", clauses![Adds(Bonus::Evasion, 1).when(SNOW), Has(Weatherproof).when(SNOW)]),
    ("Sand Force", clauses![
        power(13, 10).on(Of(Rock)).when(SAND), power(13, 10).on(Of(Ground)).when(SAND), power(13, 10).on(Of(Steel)).when(SAND),
        Has(Weatherproof).when(SAND),
    ]),
    ("Solar Power", clauses![power(3, 2).on(SPECIAL).when(SUN), On(RoundEnd, Lose(share(8))).when(SUN)]),
    ("Rain Dish", clauses![On(RoundEnd, Regain(share(16))).when(RAIN)]),
    ("Ice Body", clauses![On(RoundEnd, Regain(share(16))).when(SNOW), Has(Weatherproof).when(SNOW)]),
    ("Hydration", clauses![gets(RoundEnd, Cure(MAJOR)).when(RAIN)]),
    ("Leaf Guard", clauses![Has(Prevents).when(Inflicts(MAJOR)).when(SUN)]),
    ("Grass Pelt", clauses![taken(2, 3).on(PHYSICAL).when(amid(Terrain::Grassy))]),
    ("Flower Gift", clauses![power(3, 2).on(PHYSICAL).when(SUN).to(Side), taken(2, 3).on(SPECIAL).when(SUN).to(Side), Has(Inimitable)]),
    ("Forecast", clauses![
        becomes(Update, "Castform-Sunny").when(SUN), becomes(Update, "Castform-Rainy").when(RAIN),
        becomes(Update, "Castform-Snowy").when(SNOW), becomes(Update, "Castform").unless(SUN).unless(RAIN).unless(SNOW),
        Has(Inimitable),
    ]),
    ("Protosynthesis", &paradox(during(enum_set!(Weather::Sun)))),
    ("Quark Drive", &paradox(amid(Terrain::Electric))),

    ("Sword of Ruin", &ruin("Sword of Ruin", taken(4, 3), PHYSICAL)),
    ("Beads of Ruin", &ruin("Beads of Ruin", taken(4, 3), SPECIAL)),
    ("Tablets of Ruin", &ruin("Tablets of Ruin", power(3, 4), PHYSICAL)),
    ("Vessel of Ruin", &ruin("Vessel of Ruin", power(3, 4), SPECIAL)),
    ("Dark Aura", &aura(Dark)),
    ("Fairy Aura", &aura(Fairy)),
    ("Aura Break", clauses![ANNOUNCED, Has(BreaksAuras).to(Everyone)]),
    ("Neutralizing Gas", clauses![ANNOUNCED, Has(Neutralizes), Has(Inimitable)]),
    ("Damp", clauses![Has(Fizzles).on(Flagged(Flag::Explosive)).to(Everyone)]),
    ("Unnerve", clauses![ANNOUNCED, Has(Nervous).to(Foes)]),
    ("Shadow Tag", clauses![Has(Snared).unless(Test::Ability("Shadow Tag")).to(Foes)]),
    ("Arena Trap", clauses![Has(Snared).unless(Is(Condition::That(Who::User, Fact::Airborne))).to(Foes)]),
    ("Magnet Pull", clauses![Has(Snared).when(AnyType(enum_set!(Steel))).to(Foes)]),
    ("Battery", clauses![power(13, 10).on(SPECIAL).to(Allies)]),
    ("Power Spot", clauses![power(13, 10).to(Allies)]),
    ("Steely Spirit", clauses![power(3, 2).on(Of(Steel)).to(Side)]),
    ("Friend Guard", clauses![taken(3, 4).to(Allies)]),
    ("Plus, Minus", clauses![Has(Polar), power(3, 2).on(SPECIAL).when(Bears(Polar)).to(Allies)]),
];

const fn pinch(kind: Type) -> [Clause; 1] {
    [power(3, 2).on(Of(kind)).when(hp_at_most(3))]
}

const fn skin(kind: Type) -> [Clause; 2] {
    [
        Retypes(kind).on(Moves::Natively(Normal)),
        power(6, 5).on(Moves::Natively(Normal)),
    ]
}

const fn fallen(mates: u8) -> Clause {
    power(10 + mates, 10).when(Test::Reads(Gauge::Fallen, mates as u16))
}

const fn best(stat: Stat, stats: Stats) -> Clause {
    gains(KnocksOut, stats, 1).when(Best(stat))
}

const KEEN: [Clause; 2] = [
    Has(KeenEyed).clause(),
    Has(Prevents)
        .when(Lowers(enum_set!(Stat::Accuracy)))
        .when(ByOther),
];
const SEES_GHOSTS: Clause = Has(Unveils).when(Against(Ghost));

#[rustfmt::skip]
const ATTACKING: &[Row] = &[
    ("Overgrow", &pinch(Grass)),
    ("Blaze", &pinch(Fire)),
    ("Torrent", &pinch(Water)),
    ("Swarm", &pinch(Bug)),
    ("Pixilate", &skin(Fairy)),
    ("Aerilate", &skin(Flying)),
    ("Refrigerate", &skin(Ice)),
    ("Galvanize", &skin(Electric)),
    ("Normalize", clauses![Retypes(Normal), power(6, 5)]),
    ("Liquid Voice", clauses![Retypes(Water).on(Flagged(Flag::Sound))]),
    ("Huge Power, Pure Power", clauses![power(2, 1).on(PHYSICAL)]),
    ("Hustle", clauses![power(3, 2).on(PHYSICAL)]),
    ("Gorilla Tactics", clauses![power(3, 2).on(PHYSICAL), Has(Fixates)]),
    ("Guts", clauses![power(3, 2).on(PHYSICAL).when(ailing(MAJOR))]),
    ("Toxic Boost", clauses![power(3, 2).on(PHYSICAL).when(ailing(POISON))]),
    ("Flare Boost", clauses![power(3, 2).on(SPECIAL).when(ailing(BURN))]),
    ("Defeatist", clauses![power(1, 2).when(hp_at_most(2))]),
    ("Adaptability", clauses![power(4, 3).when(Test::OwnType)]),
    ("Technician", clauses![power(3, 2).on(Moves::Weak(60))]),
    ("Iron Fist", clauses![power(6, 5).on(Flagged(Flag::Punch))]),
    ("Strong Jaw", clauses![power(3, 2).on(Flagged(Flag::Bite))]),
    ("Sharpness", clauses![power(3, 2).on(Flagged(Flag::Slicing))]),
    ("Mega Launcher", clauses![power(3, 2).on(Flagged(Flag::Pulse))]),
    ("Tough Claws", clauses![power(13, 10).on(TOUCHING)]),
    ("Punk Rock", clauses![power(13, 10).on(Flagged(Flag::Sound)), taken(1, 2).on(Flagged(Flag::Sound))]),
    ("Reckless", clauses![power(6, 5).on(Moves::Reckless)]),
    ("Steelworker", clauses![power(3, 2).on(Of(Steel))]),
    ("Dragon's Maw", clauses![power(3, 2).on(Of(Dragon))]),
    ("Rocky Payload", clauses![power(3, 2).on(Of(Rock))]),
    ("Transistor", clauses![power(13, 10).on(Of(Electric))]),
    ("Tinted Lens", clauses![power(2, 1).on(Moves::Resisted)]),
    ("Neuroforce", clauses![power(5, 4).on(SuperEffective)]),
    ("Sniper", clauses![power(3, 2).on(Moves::Critical)]),
    ("Analytic", clauses![power(13, 10).when(Is(Condition::TargetHasActed))]),
    ("Stakeout", clauses![power(2, 1).when(Test::OtherIsNew)]),
    ("Supreme Overlord", clauses![fallen(1), fallen(2), fallen(3), fallen(4), fallen(5)]),
    ("Rivalry", clauses![
        power(5, 4).when(Test::SameGender), power(3, 4).unless(Is(Condition::That(Who::Target, Fact::Uncharmed))), Has(Gendered),
    ]),
    ("Sheer Force", clauses![power(13, 10).on(Flagged(Flag::SideEffects)), Has(ShedsSideEffects)]),
    ("Parental Bond", clauses![
        power(5, 4).unless(Move(Moves::MultiHit)).unless(Move(Moves::Charging)), Has(StrikesTwice).on(Damaging).unless(Move(Moves::MultiHit)).unless(Move(Moves::Charging)),
    ]),
    ("Serene Grace", clauses![Scales(Scale::Chance, Fraction(2, 1))]),
    ("Skill Link", clauses![Adds(Bonus::Hits, 5)]),
    ("Super Luck", clauses![Adds(Bonus::Focus, 1)]),
    ("Merciless", clauses![Has(SureCriticals).when(Is(Condition::HasStatus(Who::Target, POISON)))]),
    ("No Guard", clauses![Has(NeverMisses), Has(Unguarded)]),
    ("Keen Eye, Illuminate", &KEEN),
    ("Mind's Eye", clauses![KEEN[0], KEEN[1], SEES_GHOSTS]),
    ("Scrappy", clauses![SEES_GHOSTS, UNDAUNTED]),
    ("Mold Breaker, Teravolt, Turboblaze", clauses![ANNOUNCED, Has(BreaksMolds)]),
    ("Mycelium Might", clauses![Has(BreaksMolds).on(Support), Adds(Bonus::Pace, -1).on(Support)]),
    ("Infiltrator", clauses![Has(Infiltrates)]),
    ("Unseen Fist", clauses![Has(PassesProtection).on(TOUCHING)]),
    ("Stalwart, Propeller Tail", clauses![Has(Unerring)]),
    ("Long Reach", clauses![Has(NoContact)]),
    ("Rock Head", clauses![Has(NoRecoil)]),
    ("Corrosion", clauses![Has(Corrodes)]),
    ("Protean, Libero", clauses![
        On(Readies, TakeMovesType).on(Support),
        On(Readies, TakeMovesType).on(Damaging).when(ByOther).unless(Move(Named("Struggle"))),
        Has(OncePerStay),
    ]),

    ("Prankster", clauses![Adds(Bonus::Priority, 1).on(Support)]),
    ("Gale Wings", clauses![Adds(Bonus::Priority, 1).on(Of(Flying)).when(UNHURT)]),
    ("Triage", clauses![Adds(Bonus::Priority, 3).on(Moves::Healing)]),
    ("Stall", clauses![Adds(Bonus::Pace, -1)]),
    ("Quick Draw", clauses![gets(RoundStart, Start(Lingering::Quickened)).on(Damaging).percent(30)]),
    ("Quick Feet", clauses![Adds(Bonus::Speed, 1).when(ailing(MAJOR))]),

    ("Stench", clauses![gives(Strikes, Inflict(Status::Flinch)).percent(10)]),
    ("Poison Touch", clauses![gives(Strikes, Inflict(Status::Poison)).on(TOUCHING).percent(30)]),
    ("Toxic Chain", clauses![gives(Strikes, Inflict(Status::BadPoison)).percent(30)]),
    ("Magician", clauses![gives(Strikes, Item(ItemFate::Steal))]),
    ("Moxie, Chilling Neigh", clauses![gains(KnocksOut, ATTACK, 1)]),
    ("Grim Neigh", clauses![gains(KnocksOut, SP_ATTACK, 1)]),
    ("As One (Glastrier)", clauses![ANNOUNCED, Has(Nervous).to(Foes), gains(KnocksOut, ATTACK, 1), Has(Innate)]),
    ("As One (Spectrier)", clauses![ANNOUNCED, Has(Nervous).to(Foes), gains(KnocksOut, SP_ATTACK, 1), Has(Innate)]),
    ("Battle Bond", clauses![
        gains(KnocksOut, enum_set!(ATTACK | SP_ATTACK | SPEED), 1).when(Species(&["Greninja"])), Has(SingleUse), Has(Innate),
    ]),
    ("Beast Boost", clauses![
        best(Stat::Attack, ATTACK), best(Stat::Defense, DEFENSE), best(Stat::SpecialAttack, SP_ATTACK),
        best(Stat::SpecialDefense, SP_DEFENSE), best(Stat::Speed, SPEED),
    ]),
    ("Soul-Heart", clauses![gains(Witnesses, SP_ATTACK, 1)]),
];

#[rustfmt::skip]
const DEFENDING: &[Row] = &[
    ("Thick Fat", clauses![taken(1, 2).on(Of(Fire)), taken(1, 2).on(Of(Ice))]),
    ("Heatproof", clauses![taken(1, 2).on(Of(Fire)), Scales(Scale::Burn, Fraction::HALF)]),
    ("Fur Coat", clauses![taken(1, 2).on(PHYSICAL)]),
    ("Ice Scales", clauses![taken(1, 2).on(SPECIAL)]),
    ("Fluffy", clauses![taken(1, 2).on(TOUCHING), taken(2, 1).on(Of(Fire))]),
    ("Marvel Scale", clauses![taken(2, 3).on(PHYSICAL).when(ailing(MAJOR))]),
    ("Multiscale", clauses![taken(1, 2).when(UNHURT)]),
    ("Shadow Shield", clauses![taken(1, 2).when(UNHURT), Has(Unbreakable)]),
    ("Filter, Solid Rock", clauses![taken(3, 4).on(SuperEffective)]),
    ("Prism Armor", clauses![taken(3, 4).on(SuperEffective), Has(Unbreakable)]),
    ("Tera Shell", clauses![Has(Resists).on(Damaging).when(UNHURT), Has(Inimitable)]),
    ("Sturdy", clauses![Has(Endures).when(UNHURT), Has(Blocks).on(Moves::OneHit)]),
    ("Disguise", clauses![Has(Cushions).when(Species(&["Mimikyu"])), On(Foiled, Lose(share(8))), Has(SingleUse), Has(Innate)]),
    ("Battle Armor, Shell Armor", clauses![Has(NoCriticals)]),
    ("Shield Dust", clauses![Has(NoSideEffects)]),
    ("Unaware", clauses![Has(Unaware)]),
    ("Magic Guard", clauses![Has(Unharmed)]),
    ("Magic Bounce", clauses![Has(Bounces)]),
    ("Liquid Ooze", clauses![Has(Oozes)]),
    ("Tangled Feet", clauses![Adds(Bonus::Evasion, 1).when(ailing(CONFUSION))]),
    ("Heavy Metal", clauses![Scales(Scale::Weight, Fraction(2, 1))]),
    ("Light Metal", clauses![Scales(Scale::Weight, Fraction::HALF)]),
];

const fn absorbs(moves: Moves, response: Response) -> [Clause; 2] {
    [Has(Blocks).on(moves), On(Foiled, response).clause()]
}

const fn draws(kind: Type) -> [Clause; 3] {
    *clauses![
        Has(Blocks).on(Of(kind)),
        gains(Foiled, SP_ATTACK, 1),
        Has(DrawsMoves).on(Of(kind))
    ]
}

const fn raises(stats: Stats, by: i8) -> Response {
    Do(own(ChangeStats(stats, by)))
}

/// It cannot get these, and loses any that it has.
const fn proof(any: Statuses) -> [Clause; 2] {
    [
        Has(Prevents).when(Inflicts(any)),
        gets(Update, Cure(any)).clause(),
    ]
}

const fn keeps(stats: Stats) -> Clause {
    Has(Prevents).when(Lowers(stats)).when(ByOther)
}

const ANCHORED: Clause = Has(Prevents).when(Test::Does(Action::ForceSwitch));
const GRASSY: Test = AnyType(enum_set!(Grass));

#[rustfmt::skip]
const IMMUNITIES: &[Row] = &[
    ("Levitate", clauses![Has(Floats)]),
    ("Water Absorb", &absorbs(Of(Water), Regain(share(4)))),
    ("Volt Absorb", &absorbs(Of(Electric), Regain(share(4)))),
    ("Earth Eater", &absorbs(Of(Ground), Regain(share(4)))),
    ("Flash Fire", &absorbs(Of(Fire), Do(own(Start(Lingering::FlashFire))))),
    ("Sap Sipper", &absorbs(Of(Grass), raises(ATTACK, 1))),
    ("Motor Drive", &absorbs(Of(Electric), raises(SPEED, 1))),
    ("Well-Baked Body", &absorbs(Of(Fire), raises(DEFENSE, 2))),
    ("Lightning Rod", &draws(Electric)),
    ("Storm Drain", &draws(Water)),
    ("Dry Skin", clauses![
        Has(Blocks).on(Of(Water)), On(Foiled, Regain(share(4))), taken(5, 4).on(Of(Fire)),
        On(RoundEnd, Regain(share(8))).when(RAIN), On(RoundEnd, Lose(share(8))).when(SUN),
    ]),
    ("Wind Rider", clauses![
        Has(Blocks).on(Flagged(Flag::Wind)), gains(Foiled, ATTACK, 1), gains(Entry, ATTACK, 1).when(marked(Lingering::Tailwind)),
        gains(Affected, ATTACK, 1).when(Starts(enum_set!(Lingering::Tailwind))),
    ]),
    ("Soundproof", clauses![Has(Blocks).on(Flagged(Flag::Sound))]),
    ("Bulletproof", clauses![Has(Blocks).on(Flagged(Flag::Bullet))]),
    ("Overcoat", clauses![Has(Blocks).on(Flagged(Flag::Powder)), Has(Weatherproof)]),
    ("Good as Gold", clauses![Has(Blocks).on(Support).when(ByOther)]),
    ("Wonder Guard", clauses![Has(Blocks).on(Damaging).unless(Move(SuperEffective)).unless(Move(Of(Typeless))), Has(Inimitable)]),
    ("Telepathy", clauses![Has(Blocks).on(Damaging).unless(ByFoe)]),
    ("Armor Tail, Dazzling, Queenly Majesty", clauses![Has(Blocks).on(Moves::RaisedPriority).when(ByFoe).to(Side)]),

    ("Immunity", &proof(POISON)),
    ("Limber", &proof(PARALYSIS)),
    ("Insomnia, Vital Spirit", &proof(SLEEP)),
    ("Water Veil", &proof(BURN)),
    ("Magma Armor", &proof(FREEZE)),
    ("Own Tempo", clauses![proof(CONFUSION)[0], proof(CONFUSION)[1], UNDAUNTED]),
    ("Oblivious", clauses![proof(INFATUATION)[0], Has(Prevents).when(Starts(enum_set!(Lingering::Taunt))), UNDAUNTED]),
    ("Inner Focus", clauses![Has(Prevents).when(Inflicts(enum_set!(Status::Flinch))), UNDAUNTED]),
    ("Water Bubble", clauses![proof(BURN)[0], proof(BURN)[1], power(2, 1).on(Of(Water)), taken(1, 2).on(Of(Fire))]),
    ("Thermal Exchange", clauses![proof(BURN)[0], proof(BURN)[1], gains(Hit, ATTACK, 1).on(Of(Fire))]),
    ("Purifying Salt", clauses![proof(MAJOR)[0], taken(1, 2).on(Of(Ghost))]),
    ("Shields Down", clauses![proof(MAJOR)[0].when(Species(&["Minior"])).unless(hp_at_most(2)), Has(Unbreakable), Has(Innate)]),
    ("Sweet Veil", clauses![proof(SLEEP)[0].to(Side)]),
    ("Pastel Veil", clauses![proof(POISON)[0].to(Side), gives(Entry, Cure(POISON)).to(Side)]),
    ("Aroma Veil", clauses![proof(INFATUATION)[0].to(Side), Has(Prevents).when(Starts(MIND_GAMES)).to(Side)]),
    ("Flower Veil", clauses![keeps(Stat::STAGED).when(GRASSY).to(Side), proof(MAJOR)[0].when(ByOther).when(GRASSY).to(Side)]),

    ("Clear Body, White Smoke", clauses![keeps(Stat::STAGED)]),
    ("Full Metal Body", clauses![keeps(Stat::STAGED), Has(Unbreakable)]),
    ("Hyper Cutter", clauses![keeps(ATTACK)]),
    ("Big Pecks", clauses![keeps(DEFENSE)]),
    ("Mirror Armor", clauses![keeps(Stat::STAGED).unless(From("Mirror Armor")), On(Foiled, Echo(Who::Target))]),
    ("Suction Cups", clauses![ANCHORED]),
    ("Guard Dog", clauses![ANCHORED, UNDAUNTED, gains(Foiled, ATTACK, 1).when(INTIMIDATED)]),
    ("Sticky Hold", clauses![Has(Prevents).when(Test::TakesItem).when(ByOther)]),
];

const SHELL_CRACKS: &[Action] = &[
    ChangeStats(enum_set!(ATTACK | SP_ATTACK | SPEED), 1),
    ChangeStats(enum_set!(DEFENSE | SP_DEFENSE), -1),
];

const fn on_contact(status: Status) -> Clause {
    gives(Contact, Inflict(status)).percent(30)
}

#[rustfmt::skip]
const ANSWERS: &[Row] = &[
    ("Static", clauses![on_contact(Status::Paralysis)]),
    ("Flame Body", clauses![on_contact(Status::Burn)]),
    ("Poison Point", clauses![on_contact(Status::Poison)]),
    ("Cute Charm", clauses![on_contact(Status::Infatuation), Has(Gendered)]),
    ("Effect Spore", clauses![
        gives(Contact, Action::InflictOneOf(enum_set!(Status::Poison | PARALYSIS | SLEEP))).unless(Test::OtherIsPowderProof).percent(30),
    ]),
    ("Rough Skin, Iron Barbs", clauses![On(Contact, Harm(share(8)))]),
    ("Gooey, Tangling Hair", clauses![gives(Contact, ChangeStats(SPEED, -1))]),
    ("Mummy, Lingering Aroma", clauses![gives(Contact, Action::Ability(AbilityFate::Give))]),
    ("Wandering Spirit", clauses![gives(Contact, Action::Ability(AbilityFate::Swap))]),
    ("Pickpocket", clauses![gives(Contact, Item(ItemFate::Steal))]),
    ("Perish Body", clauses![gives(Contact, Start(Lingering::PerishSong)), gets(Contact, Start(Lingering::PerishSong))]),
    ("Aftermath", clauses![On(KnockedOut, Harm(share(4))).on(TOUCHING)]),
    ("Innards Out", clauses![On(KnockedOut, Harm(Portion::OfDamage(Fraction::ALL)))]),
    ("Cursed Body", clauses![gives(Hit, Start(Lingering::Disable)).percent(30)]),
    ("Cotton Down", clauses![gives(Hit, ChangeStats(SPEED, -1)).to(Others)]),
    ("Toxic Debris", clauses![gives(Hit, Start(Lingering::ToxicSpikes)).on(PHYSICAL).when(ByFoe)]),
    ("Color Change", clauses![On(Hit, TakeMovesType).unless(Test::OwnType).unless(Move(Of(Typeless)))]),
    ("Stamina", clauses![gains(Hit, DEFENSE, 1)]),
    ("Justified", clauses![gains(Hit, ATTACK, 1).on(Of(Dark))]),
    ("Water Compaction", clauses![gains(Hit, DEFENSE, 2).on(Of(Water))]),
    ("Steam Engine", clauses![gains(Hit, SPEED, 6).on(Of(Fire)), gains(Hit, SPEED, 6).on(Of(Water))]),
    ("Anger Point", clauses![gains(Hit, ATTACK, 12).on(Moves::Critical)]),
    ("Weak Armor", clauses![On(Hit, DoAll(&[ChangeStats(DEFENSE, -1), ChangeStats(SPEED, 2)])).on(PHYSICAL)]),
    ("Rattled", clauses![
        gains(Hit, SPEED, 1).on(Of(Bug)), gains(Hit, SPEED, 1).on(Of(Dark)), gains(Hit, SPEED, 1).on(Of(Ghost)),
        gains(Affected, SPEED, 1).when(INTIMIDATED),
    ]),
    ("Electromorphosis", clauses![gets(Hit, Start(Lingering::Charged))]),
    ("Wind Power", clauses![
        gets(Hit, Start(Lingering::Charged)).on(Flagged(Flag::Wind)),
        gets(Affected, Start(Lingering::Charged)).when(Starts(enum_set!(Lingering::Tailwind))),
    ]),
    ("Berserk", clauses![gains(BelowHalf, SP_ATTACK, 1).when(Is(Condition::HurtThisRound(Who::User)))]),
    ("Anger Shell", clauses![On(BelowHalf, DoAll(SHELL_CRACKS)).when(Is(Condition::HurtThisRound(Who::User)))]),
    ("Wimp Out, Emergency Exit", clauses![gets(BelowHalf, Action::SwitchOut)]),
    ("Steadfast", clauses![gains(Flinches, SPEED, 1)]),
    ("Defiant", clauses![gains(Affected, ATTACK, 2).when(ANY_DROP).when(ByFoe)]),
    ("Competitive", clauses![gains(Affected, SP_ATTACK, 2).when(ANY_DROP).when(ByFoe)]),
    ("Opportunist", clauses![On(FoeAffected, Echo(Who::User)).when(Raises).unless(From("Opportunist")).unless(From("Mirror Herb"))]),
    ("Synchronize", clauses![
        On(Affected, Echo(Who::Target)).when(Inflicts(enum_set!(BURN | POISON | PARALYSIS))).when(ByOther).unless(From("Toxic Spikes")),
    ]),
    ("Receiver, Power of Alchemy", clauses![gives(Witnesses, Action::Ability(AbilityFate::Copy)).unless(ByFoe), Has(Inimitable)]),
];

const fn menaces(stats: Stats) -> Clause {
    gives(Entry, ChangeStats(stats, -1))
        .unless(Is(Condition::Has(Who::Target, Lingering::Substitute)))
        .to(Foes)
}

const fn once(stats: Stats) -> [Clause; 2] {
    *clauses![gains(Entry, stats, 1), Has(SingleUse)]
}

const GALARIAN: Test = Species(&["Darmanitan-Galar"]);

#[rustfmt::skip]
const OWN_COURSE: &[Row] = &[
    ("Intimidate", clauses![menaces(ATTACK)]),
    ("Supersweet Syrup", clauses![menaces(enum_set!(Stat::Evasion)), Has(SingleUse)]),
    ("Intrepid Sword", &once(ATTACK)),
    ("Dauntless Shield", &once(DEFENSE)),
    ("Download", clauses![gains(Entry, ATTACK, 1).when(Test::FoesAreFrail), gains(Entry, SP_ATTACK, 1).unless(Test::FoesAreFrail)]),
    ("Trace", clauses![gives(Entry, Action::Ability(AbilityFate::Copy)).to(Foes), Has(Inimitable)]),
    ("Imposter", clauses![gives(Entry, Action::Transform).to(Foes), Has(Inimitable)]),
    ("Anticipation", clauses![On(Entry, Perform(Feat::Anticipate))]),
    ("Frisk", clauses![On(Entry, Perform(Feat::Frisk)).to(Foes)]),
    ("Forewarn", clauses![On(Entry, Perform(Feat::Forewarn)).to(Foes)]),
    ("Slow Start", clauses![gets(Entry, Start(Lingering::SlowStart))]),
    ("Screen Cleaner", clauses![gives(Entry, End(Lingering::SCREENS)).to(Everyone)]),
    ("Hospitality", clauses![gives(Entry, Action::Heal(Amount::OfMaxHp(Fraction(1, 4)))).to(Allies)]),
    ("Costar", clauses![gives(Entry, Action::CopyStats).to(Allies)]),
    ("Curious Medicine", clauses![gives(Entry, Action::ResetStats).to(Allies)]),
    ("Natural Cure", clauses![gets(Exit, Cure(MAJOR))]),
    ("Regenerator", clauses![On(Exit, Regain(share(3)))]),
    ("Run Away", clauses![Has(Escapes)]),

    ("Shed Skin", clauses![gets(RoundEnd, Cure(MAJOR)).percent(33)]),
    ("Healer", clauses![gives(RoundEnd, Cure(MAJOR)).to(Allies).percent(30)]),
    ("Poison Heal", clauses![Has(ThrivesOnPoison), On(RoundEnd, Regain(share(8))).when(ailing(POISON))]),
    ("Early Bird", clauses![Has(WakesEarly)]),
    ("Speed Boost", clauses![gains(RoundClose, SPEED, 1).unless(Test::New)]),
    ("Moody", clauses![On(RoundClose, Perform(Feat::Waver))]),
    ("Bad Dreams", clauses![On(RoundClose, Harm(share(8))).when(Is(Condition::HasStatus(Who::Target, SLEEP))).to(Foes)]),
    ("Truant", clauses![gets(Readies, Start(Lingering::Loafing))]),
    ("Contrary", clauses![Has(Contrary)]),
    ("Simple", clauses![Scales(Scale::Changes, Fraction(2, 1))]),

    ("Klutz", clauses![Has(Clumsy)]),
    ("Unburden", clauses![gets(Unladen, Start(Lingering::Unburdened))]),
    ("Cheek Pouch", clauses![On(Eats, Regain(share(3)))]),
    ("Pickup", clauses![gives(RoundClose, Item(ItemFate::PickUp)).to(Others)]),
    ("Harvest", clauses![
        gets(RoundClose, Item(ItemFate::Restore)).when(Test::SpentBerry).when(SUN),
        gets(RoundClose, Item(ItemFate::Restore)).when(Test::SpentBerry).unless(SUN).percent(50),
    ]),

    ("Stance Change", clauses![
        becomes(Readies, "Aegislash-Blade").on(Damaging), becomes(Readies, "Aegislash").on(Named("King's Shield")), Has(Innate),
    ]),
    ("Zero to Hero", clauses![becomes(Exit, "Palafin-Hero"), Has(Innate)]),
    ("Tera Shift", clauses![becomes(Entry, "Terapagos-Terastal"), Has(Innate)]),
    ("Hunger Switch", clauses![gets(RoundClose, Start(Lingering::Hangry)).when(Species(&["Morpeko"])), Has(Inimitable)]),
    ("Zen Mode", clauses![
        becomes(RoundClose, "Darmanitan-Zen").when(hp_at_most(2)).unless(GALARIAN),
        becomes(RoundClose, "Darmanitan").unless(hp_at_most(2)).unless(GALARIAN),
        becomes(RoundClose, "Darmanitan-Galar-Zen").when(hp_at_most(2)).when(GALARIAN),
        becomes(RoundClose, "Darmanitan-Galar").unless(hp_at_most(2)).when(GALARIAN),
        Has(Innate),
    ]),
];

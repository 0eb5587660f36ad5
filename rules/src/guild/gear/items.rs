//! The held items that Guild runs, but for Z-Crystals, Mega Stones and those that do nothing in a battle.

use super::Row;
use super::shorthand::*;

pub(super) const ROWS: [&[Row]; 5] = [BY_TYPE, BY_SPECIES, BERRIES, SINGLE_USE, LASTING];

/// What answers only once the move is over has been knocked off by then.
const KNOCKED_OFF: Test = Move(Named("Knock Off"));
const ONCE: Clause = Has(SingleUse).clause();

const fn booster(kind: Type) -> [Clause; 1] {
    [power(6, 5).on(Of(kind))]
}

const fn gem(kind: Type) -> [Clause; 2] {
    [power(13, 10).on(Of(kind)), ONCE]
}

/// It gives its type to a move, and to a bearer with this ability.
const fn attuned(
    kind: Type,
    used: &'static str,
    ability: &'static str,
    species: &'static [&'static str],
) -> [Clause; 3] {
    [
        Retypes(kind).on(Named(used)),
        gets(Entry, BecomeType(kind)).when(Test::Ability(ability)),
        Has(Bonded).when(Species(species)),
    ]
}

const fn plate(kind: Type) -> [Clause; 4] {
    let [typed, worn, bonded] = attuned(kind, "Judgment", "Multitype", &["Arceus"]);
    [booster(kind)[0], typed, worn, bonded]
}

const fn memory(kind: Type) -> [Clause; 3] {
    attuned(kind, "Multi-Attack", "RKS System", &["Silvally"])
}

const fn drive(kind: Type) -> [Clause; 2] {
    [
        Retypes(kind).on(Named("Techno Blast")),
        Has(Bonded).when(Species(&["Genesect"])),
    ]
}

const fn shelter(kind: Type) -> [Clause; 2] {
    berry(taken(1, 2).on(Of(kind)).on(SuperEffective))
}

#[rustfmt::skip]
const BY_TYPE: &[Row] = &[
    ("Silk Scarf", &booster(Normal)), ("Normal Gem", &gem(Normal)),
    ("Charcoal", &booster(Fire)), ("Fire Gem", &gem(Fire)), ("Flame Plate", &plate(Fire)),
    ("Fire Memory", &memory(Fire)), ("Occa Berry", &shelter(Fire)),
    ("Mystic Water, Sea Incense, Wave Incense", &booster(Water)), ("Water Gem", &gem(Water)), ("Splash Plate", &plate(Water)),
    ("Water Memory", &memory(Water)), ("Passho Berry", &shelter(Water)),
    ("Magnet", &booster(Electric)), ("Electric Gem", &gem(Electric)), ("Zap Plate", &plate(Electric)),
    ("Electric Memory", &memory(Electric)), ("Wacan Berry", &shelter(Electric)),
    ("Miracle Seed, Rose Incense", &booster(Grass)), ("Grass Gem", &gem(Grass)), ("Meadow Plate", &plate(Grass)),
    ("Grass Memory", &memory(Grass)), ("Rindo Berry", &shelter(Grass)),
    ("Never-Melt Ice", &booster(Ice)), ("Ice Gem", &gem(Ice)), ("Icicle Plate", &plate(Ice)),
    ("Ice Memory", &memory(Ice)), ("Yache Berry", &shelter(Ice)),
    ("Black Belt", &booster(Fighting)), ("Fighting Gem", &gem(Fighting)), ("Fist Plate", &plate(Fighting)),
    ("Fighting Memory", &memory(Fighting)), ("Chople Berry", &shelter(Fighting)),
    ("Poison Barb", &booster(Poison)), ("Poison Gem", &gem(Poison)), ("Toxic Plate", &plate(Poison)),
    ("Poison Memory", &memory(Poison)), ("Kebia Berry", &shelter(Poison)),
    ("Soft Sand", &booster(Ground)), ("Ground Gem", &gem(Ground)), ("Earth Plate", &plate(Ground)),
    ("Ground Memory", &memory(Ground)), ("Shuca Berry", &shelter(Ground)),
    ("Sharp Beak", &booster(Flying)), ("Flying Gem", &gem(Flying)), ("Sky Plate", &plate(Flying)),
    ("Flying Memory", &memory(Flying)), ("Coba Berry", &shelter(Flying)),
    ("Twisted Spoon, Odd Incense", &booster(Psychic)), ("Psychic Gem", &gem(Psychic)), ("Mind Plate", &plate(Psychic)),
    ("Psychic Memory", &memory(Psychic)), ("Payapa Berry", &shelter(Psychic)),
    ("Silver Powder", &booster(Bug)), ("Bug Gem", &gem(Bug)), ("Insect Plate", &plate(Bug)),
    ("Bug Memory", &memory(Bug)), ("Tanga Berry", &shelter(Bug)),
    ("Hard Stone, Rock Incense", &booster(Rock)), ("Rock Gem", &gem(Rock)), ("Stone Plate", &plate(Rock)),
    ("Rock Memory", &memory(Rock)), ("Charti Berry", &shelter(Rock)),
    ("Spell Tag", &booster(Ghost)), ("Ghost Gem", &gem(Ghost)), ("Spooky Plate", &plate(Ghost)),
    ("Ghost Memory", &memory(Ghost)), ("Kasib Berry", &shelter(Ghost)),
    ("Dragon Fang", &booster(Dragon)), ("Dragon Gem", &gem(Dragon)), ("Draco Plate", &plate(Dragon)),
    ("Dragon Memory", &memory(Dragon)), ("Haban Berry", &shelter(Dragon)),
    ("Black Glasses", &booster(Dark)), ("Dark Gem", &gem(Dark)), ("Dread Plate", &plate(Dark)),
    ("Dark Memory", &memory(Dark)), ("Colbur Berry", &shelter(Dark)),
    ("Metal Coat", &booster(Steel)), ("Steel Gem", &gem(Steel)), ("Iron Plate", &plate(Steel)),
    ("Steel Memory", &memory(Steel)), ("Babiri Berry", &shelter(Steel)),
    ("Fairy Feather", &booster(Fairy)), ("Fairy Gem", &gem(Fairy)), ("Pixie Plate", &plate(Fairy)),
    ("Fairy Memory", &memory(Fairy)), ("Roseli Berry", &shelter(Fairy)),
    ("Chilan Berry", &berry(taken(1, 2).on(Of(Normal)))),
    ("Pink Bow, Polkadot Bow", clauses![power(11, 10).on(Of(Normal))]),
    ("Burn Drive", &drive(Fire)), ("Douse Drive", &drive(Water)), ("Shock Drive", &drive(Electric)), ("Chill Drive", &drive(Ice)),
];

const fn orb(species: &'static [&'static str], first: Type, second: Type) -> [Clause; 2] {
    [
        booster(first)[0].when(Species(species)),
        booster(second)[0].when(Species(species)),
    ]
}

/// It belongs to one species, and brings out a form of it.
const fn relic(species: &'static [&'static str], form: &'static str) -> [Clause; 2] {
    [
        Has(Bonded).when(Species(species)),
        On(Entry, Perform(Feat::Become(form))).clause(),
    ]
}

const fn origin(species: &'static [&'static str], kind: Type, form: &'static str) -> [Clause; 4] {
    let ([first, second], [bonded, worn]) = (orb(species, Dragon, kind), relic(species, form));
    [first, second, bonded, worn]
}

const fn mask(form: &'static str) -> [Clause; 3] {
    let [bonded, worn] = relic(&["Ogerpon"], form);
    [power(6, 5).when(Species(&["Ogerpon"])), bonded, worn]
}

const TRANSFORMED: Test = marked(Lingering::Transformed);

#[rustfmt::skip]
const BY_SPECIES: &[Row] = &[
    ("Light Ball", clauses![power(2, 1).when(Species(&["Pikachu"]))]),
    ("Thick Club", clauses![power(2, 1).on(PHYSICAL).when(Species(&["Cubone", "Marowak"]))]),
    ("Deep Sea Tooth", clauses![power(2, 1).on(SPECIAL).when(Species(&["Clamperl"]))]),
    ("Deep Sea Scale", clauses![taken(1, 2).on(SPECIAL).when(Species(&["Clamperl"]))]),
    ("Metal Powder", clauses![taken(1, 2).on(PHYSICAL).when(Species(&["Ditto"])).unless(TRANSFORMED)]),
    ("Quick Powder", clauses![Adds(Bonus::Speed, 2).when(Species(&["Ditto"])).unless(TRANSFORMED)]),
    ("Leek, Stick", clauses![Adds(Bonus::Focus, 2).when(Species(&["Farfetch", "Sirfetch"]))]),
    ("Lucky Punch", clauses![Adds(Bonus::Focus, 2).when(Species(&["Chansey"]))]),
    ("Soul Dew", &orb(&["Latias", "Latios"], Dragon, Psychic)),
    ("Adamant Orb", &orb(&["Dialga"], Dragon, Steel)),
    ("Lustrous Orb", &orb(&["Palkia"], Dragon, Water)),
    ("Griseous Orb", &orb(&["Giratina"], Dragon, Ghost)),
    ("Adamant Crystal", &origin(&["Dialga"], Steel, "Dialga-Origin")),
    ("Lustrous Globe", &origin(&["Palkia"], Water, "Palkia-Origin")),
    ("Griseous Core", &origin(&["Giratina"], Ghost, "Giratina-Origin")),
    ("Rusted Sword", &relic(&["Zacian"], "Zacian-Crowned")),
    ("Rusted Shield", &relic(&["Zamazenta"], "Zamazenta-Crowned")),
    ("Cornerstone Mask", &mask("Ogerpon-Cornerstone")),
    ("Hearthflame Mask", &mask("Ogerpon-Hearthflame")),
    ("Wellspring Mask", &mask("Ogerpon-Wellspring")),
    // The sheet works out their Reversion.
    ("Red Orb", clauses![Has(Bonded).when(Species(&["Groudon"]))]),
    ("Blue Orb", clauses![Has(Bonded).when(Species(&["Kyogre"]))]),
];

const fn berry(clause: Clause) -> [Clause; 2] {
    [clause.unless(Bears(Nervous)), ONCE]
}

const fn remedy(any: Statuses) -> [Clause; 2] {
    berry(gets(Update, Cure(any)).clause())
}

/// It is eaten at a quarter of the HP, or by a glutton at half.
const fn pinch(hook: Hook) -> [Clause; 3] {
    [
        berry(hook.when(hp_at_most(4)))[0],
        berry(hook.when(hp_at_most(2)).when(Test::Ability("Gluttony")))[0],
        ONCE,
    ]
}

const fn snack(points: u16) -> Clause {
    gets(Update, Action::Heal(Amount::Hp(points))).when(hp_at_most(2))
}

#[rustfmt::skip]
const BERRIES: &[Row] = &[
    ("Cheri Berry, PRZ Cure Berry", &remedy(PARALYSIS)),
    ("Pecha Berry, PSN Cure Berry", &remedy(POISON)),
    ("Rawst Berry, Ice Berry", &remedy(BURN)),
    ("Chesto Berry, Mint Berry", &remedy(SLEEP)),
    ("Aspear Berry, Burnt Berry", &remedy(FREEZE)),
    ("Persim Berry, Bitter Berry", &remedy(CONFUSION)),
    ("Lum Berry, Miracle Berry", &remedy(enum_set!(MAJOR | CONFUSION))),
    ("Oran Berry, Berry", &berry(snack(10))),
    ("Gold Berry", &berry(snack(30))),
    ("Berry Juice", &[snack(20), ONCE]),
    ("Sitrus Berry", &berry(On(Update, Regain(share(4))).when(hp_at_most(2)))),
    ("Figy Berry, Wiki Berry, Mago Berry, Aguav Berry, Iapapa Berry", &pinch(On(Update, Regain(share(3))))),
    ("Liechi Berry", &pinch(gains(Update, ATTACK, 1))),
    ("Ganlon Berry", &pinch(gains(Update, DEFENSE, 1))),
    ("Petaya Berry", &pinch(gains(Update, SP_ATTACK, 1))),
    ("Apicot Berry", &pinch(gains(Update, SP_DEFENSE, 1))),
    ("Salac Berry", &pinch(gains(Update, SPEED, 1))),
    ("Starf Berry", &pinch(gets(Update, ChangeOneOf(Stat::BASIC, 2)))),
    ("Lansat Berry", &pinch(gets(Update, Start(Lingering::FocusEnergy)))),
    ("Custap Berry", &pinch(gets(RoundStart, Start(Lingering::Quickened)))),
    ("Kee Berry", &berry(gains(Hit, DEFENSE, 1).on(PHYSICAL).unless(KNOCKED_OFF))),
    ("Maranga Berry", &berry(gains(Hit, SP_DEFENSE, 1).on(SPECIAL))),
    ("Jaboca Berry", &berry(On(Hit, Harm(share(8))).on(PHYSICAL))),
    ("Rowap Berry", &berry(On(Hit, Harm(share(8))).on(SPECIAL))),
    ("Enigma Berry", &berry(On(Hit, Regain(share(4))).on(SuperEffective))),
    // There is no PP to restore, and no accuracy figure to raise.
    ("Leppa Berry, Mystery Berry, Micle Berry", &[]),
];

const fn seed(terrain: Terrain, stats: Stats) -> [Clause; 2] {
    [gains(Update, stats, 1).when(amid(terrain)), ONCE]
}

const fn boosts(ability: &'static str) -> Clause {
    gets(Update, Start(Lingering::Boosted))
        .when(Test::Ability(ability))
        .unless(marked(Lingering::Energised))
}

#[rustfmt::skip]
const SINGLE_USE: &[Row] = &[
    ("Focus Sash", clauses![Has(Endures).when(UNHURT), ONCE]),
    ("Power Herb", clauses![Has(SkipsCharge), ONCE]),
    ("White Herb", clauses![gets(Update, Action::ResetDrops), ONCE]),
    ("Mental Herb", clauses![On(Update, DoAll(&[Cure(INFATUATION), End(MIND_GAMES)])), ONCE]),
    ("Mirror Herb", clauses![On(FoeAffected, Echo(Who::User)).when(Raises).unless(From("Opportunist")).unless(From("Mirror Herb")), ONCE]),
    ("Booster Energy", clauses![
        boosts("Protosynthesis"), boosts("Quark Drive"), ONCE,
        Has(Bonded).when(Test::Ability("Protosynthesis")), Has(Bonded).when(Test::Ability("Quark Drive")),
    ]),
    ("Electric Seed", &seed(Terrain::Electric, DEFENSE)),
    ("Grassy Seed", &seed(Terrain::Grassy, DEFENSE)),
    ("Misty Seed", &seed(Terrain::Misty, SP_DEFENSE)),
    ("Psychic Seed", &seed(Terrain::Psychic, SP_DEFENSE)),
    ("Room Service", clauses![gains(Update, SPEED, -1).when(marked(Lingering::TrickRoom)), ONCE]),
    ("Weakness Policy", clauses![gains(Hit, enum_set!(ATTACK | SP_ATTACK), 2).on(SuperEffective), ONCE]),
    ("Absorb Bulb", clauses![gains(Hit, SP_ATTACK, 1).on(AttacksOf(Water)), ONCE]),
    ("Luminous Moss", clauses![gains(Hit, SP_DEFENSE, 1).on(AttacksOf(Water)), ONCE]),
    ("Cell Battery", clauses![gains(Hit, ATTACK, 1).on(AttacksOf(Electric)), ONCE]),
    ("Snowball", clauses![gains(Hit, ATTACK, 1).on(AttacksOf(Ice)), ONCE]),
    ("Throat Spray", clauses![gains(Used, SP_ATTACK, 1).on(Flagged(Flag::Sound)), ONCE]),
    ("Blunder Policy", clauses![gains(Misses, SPEED, 2), ONCE]),
    ("Adrenaline Orb", clauses![gains(Affected, SPEED, 1).when(INTIMIDATED), ONCE]),
    ("Red Card", clauses![On(Hit, Dismiss(Effect::new(Action::ForceSwitch))).unless(KNOCKED_OFF), ONCE]),
    ("Eject Button", clauses![On(Hit, Dismiss(own(Action::SwitchOut))).unless(KNOCKED_OFF), ONCE]),
    ("Eject Pack", clauses![On(Affected, Dismiss(own(Action::SwitchOut))).when(ANY_DROP), ONCE]),
    ("Air Balloon", clauses![Has(Floats), On(Entry, Announce), gets(Hit, Item(ItemFate::Spend))]),
];

const fn lengthens(test: Test) -> Clause {
    Adds(Bonus::Rounds, 3).when(test)
}

const fn rock(weather: Weather) -> Clause {
    lengthens(Test::Does(SetWeather(weather)))
}

const fn beat(turns: u8) -> Clause {
    power(5 + turns, 5).when(Test::Streak(turns))
}

const LIFE_COST: Clause = On(Used, Lose(share(10))).on(Damaging);
const POISONOUS: Test = AnyType(enum_set!(Poison));

#[rustfmt::skip]
const LASTING: &[Row] = &[
    ("Choice Band", clauses![power(3, 2).on(PHYSICAL), Has(Fixates)]),
    ("Choice Specs", clauses![power(3, 2).on(SPECIAL), Has(Fixates)]),
    ("Choice Scarf", clauses![Adds(Bonus::Speed, 1), Has(Fixates)]),
    ("Life Orb", clauses![
        power(13, 10), LIFE_COST.unless(Bears(ShedsSideEffects)),
        LIFE_COST.when(Bears(ShedsSideEffects)).unless(Move(Flagged(Flag::SideEffects))),
    ]),
    ("Expert Belt", clauses![power(6, 5).on(SuperEffective)]),
    ("Muscle Band", clauses![power(11, 10).on(PHYSICAL)]),
    ("Wise Glasses", clauses![power(11, 10).on(SPECIAL)]),
    ("Punching Glove", clauses![power(11, 10).on(Flagged(Flag::Punch)), Has(NoContact).on(Flagged(Flag::Punch))]),
    ("Metronome", clauses![beat(1), beat(2), beat(3), beat(4), beat(5)]),
    ("Scope Lens, Razor Claw", clauses![Adds(Bonus::Focus, 1)]),
    ("Loaded Dice", clauses![Adds(Bonus::Hits, 4)]),
    ("King's Rock, Razor Fang", clauses![gives(Strikes, Inflict(Status::Flinch)).percent(10)]),
    ("Shell Bell", clauses![On(Used, Regain(Portion::OfDamage(Fraction(1, 8))))]),
    ("Big Root", clauses![Scales(Scale::Drain, Fraction(13, 10))]),
    ("Binding Band", clauses![Scales(Scale::Grip, Fraction(4, 3))]),
    ("Protective Pads", clauses![Has(NoContact)]),
    // Guild has no accuracy figures.
    ("Wide Lens, Zoom Lens", &[]),

    ("Assault Vest", clauses![taken(2, 3).on(SPECIAL), Has(Forbids).on(Support)]),
    ("Eviolite", clauses![taken(2, 3).when(Test::CanEvolve)]),
    ("Focus Band", clauses![Has(Endures).percent(10)]),
    ("Rocky Helmet", clauses![On(Contact, Harm(share(6)))]),
    ("Bright Powder, Lax Incense", clauses![Adds(Bonus::Evasion, 1)]),
    ("Heavy-Duty Boots", clauses![Has(AvoidsHazards)]),
    ("Covert Cloak", clauses![Has(NoSideEffects)]),
    ("Clear Amulet", clauses![Has(Prevents).when(ANY_DROP).when(ByOther)]),
    ("Safety Goggles", clauses![Has(Blocks).on(Flagged(Flag::Powder)), Has(Weatherproof)]),
    ("Ability Shield", clauses![Has(GuardsAbility)]),
    ("Shed Shell", clauses![Has(SlipsTraps)]),
    ("Destiny Knot", clauses![On(Affected, Echo(Who::Target)).when(Inflicts(INFATUATION))]),
    ("Ring Target", clauses![Has(Unveiled)]),

    ("Leftovers", clauses![On(RoundEnd, Regain(share(16)))]),
    ("Black Sludge", clauses![On(RoundEnd, Regain(share(16))).when(POISONOUS), On(RoundEnd, Lose(share(8))).unless(POISONOUS)]),
    ("Flame Orb", clauses![gets(RoundClose, Inflict(Status::Burn))]),
    ("Toxic Orb", clauses![gets(RoundClose, Inflict(Status::BadPoison))]),
    ("Sticky Barb", clauses![On(RoundClose, Lose(share(8))), gives(Contact, Item(ItemFate::Give))]),

    ("Quick Claw", clauses![gets(RoundStart, Start(Lingering::Quickened)).percent(20)]),
    ("Lagging Tail, Full Incense", clauses![Adds(Bonus::Pace, -1)]),
    ("Iron Ball", clauses![Adds(Bonus::Speed, -2), Has(Grounds)]),
    ("Macho Brace, Power Anklet, Power Band, Power Belt, Power Bracer, Power Lens, Power Weight", clauses![Adds(Bonus::Speed, -2)]),
    ("Float Stone", clauses![Scales(Scale::Weight, Fraction::HALF)]),

    ("Light Clay", clauses![lengthens(Starts(Lingering::SCREENS))]),
    ("Grip Claw", clauses![lengthens(Starts(enum_set!(Lingering::Bound)))]),
    ("Terrain Extender", clauses![lengthens(Test::SetsTerrain)]),
    ("Heat Rock", clauses![rock(Weather::Sun)]),
    ("Damp Rock", clauses![rock(Weather::Rain)]),
    ("Smooth Rock", clauses![rock(Weather::Sandstorm)]),
    ("Icy Rock", clauses![rock(Weather::Hail), rock(Weather::Snow)]),
];

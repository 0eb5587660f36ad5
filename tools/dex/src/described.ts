// Our own description of the moves that do more than their data says.
//
// A move listed here counts as fully built: these effects come first, then those that its plain
// data gives. Any other move with callbacks needs a row in missing.ts.

import {
  ALL, HALF, QUARTER, act, chance, change, end, fail, heal, hurt, inflict, on, scale, start, unless, user, when,
  type Effect, type Fraction, type Variant, type Who,
} from "./vocabulary.ts";

const SUN = ["Sun", "HarshSun"];
const RAIN = ["Rain", "HeavyRain"];
const OVERCAST = [...RAIN, "Sandstorm", "Hail", "Snow"];
const POISON = ["Poison", "BadPoison"];
const MAJOR = ["Burn", "DeadlyBurn", ...POISON, "Paralysis", "Sleep", "Frozen"];
const HAZARDS = ["StealthRock", "Spikes", "ToxicSpikes", "StickyWeb"];
const SCREENS = ["Reflect", "LightScreen", "AuroraVeil"];
const ATTACKS = ["Attack", "SpecialAttack"];
const DEFENSES = ["Defense", "SpecialDefense"];
const STAGED = ["Attack", "Defense", "SpecialAttack", "SpecialDefense", "Speed", "Accuracy", "Evasion"];
const TERRAIN_TYPES = Object.entries({ Electric: "Electric", Grassy: "Grass", Misty: "Fairy", Psychic: "Psychic" });

const weather = (kinds: string[]): Variant => ({ Weather: kinds });
const hasStatus = (who: Who, statuses: string[]): Variant => ({ HasStatus: [who, statuses] });
const stockpiled = (layers: number): Variant => ({ Stockpiled: layers });
const decoyed = { Has: ["Target", "Substitute"] };
const ghost: Variant = { IsType: ["User", "Ghost"] };

const doubled = (condition: Variant): Effect => when(condition, scale(200));
const powerFrom = (measure: Variant): Effect => act({ PowerFrom: measure });
const item = (fate: string): Effect => act({ Item: fate });
const charge = (hiding: string | null = null): Effect => act({ Charge: hiding });
const reaches = (hiding: string): Effect => act({ Reaches: hiding });
const punishes = (hiding: string): Effect[] => [reaches(hiding), doubled({ TargetHiding: hiding })];
const terrain = (kind: string | null): Effect => user(act({ SetTerrain: kind }));
const spikedBy = (guard: string, sting: Effect): Effect[] => [start(guard), on("Attacker", sting)];
const needsHp = (share: Fraction): Effect[] => [when({ HpAtMost: ["User", share] }, fail), hurt(share)];

const that = (who: Who, fact: Variant): Variant => ({ That: [who, fact] });
const isType = (who: Who, type: string): Variant => ({ IsType: [who, type] });
const standsOn = (who: Who, kind: string): Variant => that(who, { StandsOn: kind });
const rolled = (from: number, to: number): Variant => that("User", { Rolled: [from, to] });
const gauge = (kind: string): Effect => powerFrom({ Of: kind });
const call = (pick: string): Effect => act({ Call: pick });
const ability = (fate: string): Effect => act({ Ability: fate });
const exchange = (what: Variant): Effect => act({ Exchange: what });
const first = (effect: Effect): Effect => on("Readying", effect);
const crash = on("Thwarted", hurt(HALF));
const spending = (held: string): Effect[] => [
  unless(that("User", held), fail),
  on("Thwarted", when(that("User", held), item("Spend"))),
];
const whileAsleep = unless(hasStatus("User", ["Sleep"]), fail);
const physicalIf = (condition: Variant): Effect[] =>
  [user(act({ AttackWith: "Attack" })), act({ DefendWith: "Defense" })].map((effect) => when(condition, effect));
const softenedByGrass = when({ Terrain: "Grassy" }, scale(50));
const sureInRain = when(weather(RAIN), act("NeverMiss"));
const spinsFree = user(end("LeechSeed", "Bound", ...HAZARDS));
const losesStockpile = [
  ...[1, 2, 3].map((layers) => user(when(stockpiled(layers), change(-layers, "Defense", "SpecialDefense")))),
  user(end("Stockpile")),
];

/** Rows of move names, separated by commas, and the effects that they share. */
const ROWS: [string, ...Effect[]][] = [
  // Nothing that a battle would notice.
  ["Splash, Celebrate, Happy Hour"],
  // The plain data is all there is, in games without limits on a move's uses.
  ["Teleport, Baton Pass, Hidden Power, Chilly Reception"],
  // Their other forms need what no game here has: Terastallization, Commander or Ash-Greninja.
  ["Tera Blast, Tera Starstorm, Order Up, Water Shuriken"],
  // A flag says the rest.
  ["Hydro Steam, Snipe Shot"],
  // Their hits are summed, and accuracy is rolled once.
  ["Population Bomb, Triple Axel, Triple Kick"],
  ["Struggle", act({ UseType: "Typeless" }), user(hurt(QUARTER))],

  // Protection.
  ["Protect, Detect", start("Protect")],
  ["Endure", start("Endure")],
  ["Quick Guard", start("QuickGuard")],
  ["Wide Guard", start("WideGuard")],
  ["Crafty Shield", start("CraftyShield")],
  ["Mat Block", unless("FirstTurn", fail), start("MatBlock")],
  ["Spiky Shield", ...spikedBy("Protect", hurt([1, 8]))],
  ["Baneful Bunker", ...spikedBy("Protect", inflict("Poison"))],
  ["King's Shield", ...spikedBy("Barricade", change(-1, "Attack"))],
  ["Obstruct", ...spikedBy("Barricade", change(-2, "Defense"))],
  ["Silk Trap", ...spikedBy("Barricade", change(-1, "Speed"))],
  ["Burning Bulwark", ...spikedBy("Barricade", inflict("Burn"))],

  // Lingering conditions.
  ["Focus Energy, Dragon Cheer", start("FocusEnergy")],
  ["Helping Hand", start("HelpingHand")],
  ["Charge", start("Charged")],
  ["Defense Curl", start("Curled")],
  ["Minimize", start("Minimized")],
  ["Lock-On, Mind Reader", user(start("LockOn"))],
  ["Follow Me, Spotlight", start("FollowMe")],
  ["Aqua Ring", start("AquaRing")],
  ["Ingrain", start("Ingrain")],
  ["Magnet Rise", start("MagnetRise")],
  ["Roost", when({ FullHp: "User" }, fail), start("Roosting")],
  ["Imprison", start("Imprison")],
  ["Taunt", start("Taunt")],
  ["Torment", start("Torment")],
  ["Disable", start("Disable")],
  ["Encore", start("Encore")],
  ["Throat Chop", start("Silenced")],
  ["Leech Seed, Sappy Seed", unless({ IsType: ["Target", "Grass"] }, start("LeechSeed"))],
  ["Yawn", unless(hasStatus("Target", MAJOR), start("Drowsy"))],
  ["Smack Down", reaches("Air"), start("Grounded")],
  ["Gastro Acid", start("AbilitySuppressed")],
  ["Worry Seed", start("Insomnia")],
  ["Mean Look, Block, Spider Web, Spirit Shackle, Anchor Shot, Thousand Waves", start("Trapped")],
  ["Jaw Lock", start("Trapped"), user(unless(decoyed, start("Trapped")))],
  ["No Retreat", when({ Has: ["User", "NoRetreat"] }, fail), start("NoRetreat")],
  ["Octolock", start("Trapped"), start("Octolock")],
  ["Fairy Lock", start("FairyLock")],
  ["Substitute", when({ Has: ["User", "Substitute"] }, fail), ...needsHp(QUARTER), start("Substitute")],
  ["Shed Tail", when({ Has: ["User", "Substitute"] }, fail), ...needsHp(HALF), start("Substitute"), act("PassSubstitute")],
  ["Destiny Bond", when(that("User", "Repeats"), fail), start("DestinyBond")],
  ["Grudge", start("Grudge")],
  ["Perish Song", on("Everyone", start("PerishSong"))],
  ["Rage", user(start("Rage"))],
  ["Glaive Rush", user(start("Exposed"))],
  ["Nightmare", when(hasStatus("Target", ["Sleep"]), start("Nightmare"))],
  ["Syrup Bomb", start("Syrup")],
  ["Salt Cure", start("SaltCure")],
  ["Tar Shot", start("Tarred")],
  ["Powder", start("Powdered")],
  ["Foresight, Odor Sleuth", start("Identified")],
  ["Miracle Eye", start("MiracleEye")],
  ["Telekinesis", start("Telekinesis")],
  ["Heal Block", start("HealBlock")],
  ["Psychic Noise", start("Deafened")],
  ["Blood Moon, Gigaton Hammer", first(start("Winded"))],
  ["Laser Focus", start("LaserFocus")],
  ["Lucky Chant", start("LuckyChant")],
  ["Autotomize", start("Lightened")],
  ["Magic Coat", start("MagicCoat")],
  ["Snatch", start("Snatch")],
  ["Rage Powder", start("RagePowder")],
  ["Ally Switch", start("AllySwitch")],
  ["After You", start("AfterYou")],
  ["Quash", start("Quashed")],
  ["Mud Sport", start("MudSport")],
  ["Water Sport", start("WaterSport")],
  ["Wonder Room", start("WonderRoom")],
  ["Thousand Arrows", reaches("Air"), act("HitsFliers"), start("Grounded")],
  ["Reflect, Baddy Bad", user(start("Reflect"))],
  ["Light Screen, Glitzy Glow", user(start("LightScreen"))],
  ["Aurora Veil", unless(weather(["Hail", "Snow"]), fail), start("AuroraVeil")],
  ["Safeguard", start("Safeguard")],
  ["Mist", start("Mist")],
  ["Tailwind", start("Tailwind")],
  ["Wish", start("Wish")],
  ["Healing Wish, Lunar Dance", start("HealingWish")],
  ["Stealth Rock, Stone Axe", start("StealthRock")],
  ["Spikes, Ceaseless Edge", start("Spikes")],
  ["Toxic Spikes", start("ToxicSpikes")],
  ["Sticky Web", start("StickyWeb")],
  ["Gravity", start("Gravity")],
  ["Trick Room", start("TrickRoom")],
  ["Uproar", act({ Repeat: 3 }), user(start("Uproar"))],
  ["Rapid Spin, Mortal Spin", spinsFree],
  ["Brick Break, Psychic Fangs", end(...SCREENS)],
  ["Raging Bull", when(that("User", { Species: 128 }), act("UseLastType")), end(...SCREENS)],
  ["Tidy Up", on("Everyone", end("Substitute", ...HAZARDS)), change(1, "Attack", "Speed")],
  [
    "Defog", unless(decoyed, change(-1, "Evasion")), end(...SCREENS, "Safeguard", "Mist", ...HAZARDS),
    user(end(...HAZARDS)), terrain(null),
  ],
  [
    "Curse", user(when(ghost, hurt(HALF))), when(ghost, start("Cursed")),
    user(unless(ghost, change(1, "Attack", "Defense"))), user(unless(ghost, change(-1, "Speed"))),
  ],
  ["Stockpile", when(stockpiled(3), fail), change(1, "Defense", "SpecialDefense"), start("Stockpile")],
  ["Spit Up", when(stockpiled(0), fail), powerFrom("Stockpile"), ...losesStockpile],
  [
    "Swallow", when(stockpiled(0), fail),
    ...[QUARTER, HALF, ALL].map((share, index) => when(stockpiled(index + 1), heal(share))), ...losesStockpile,
  ],

  // Two turns, and the moves that reach a Pokémon in between.
  ["Fly, Bounce", charge("Air")],
  ["Dig", charge("Underground")],
  ["Dive", charge("Underwater")],
  ["Phantom Force, Shadow Force", charge("Shadows")],
  ["Sky Attack, Razor Wind, Freeze Shock, Ice Burn, Geomancy", charge()],
  ["Solar Beam, Solar Blade", unless(weather(SUN), charge()), when(weather(OVERCAST), scale(50))],
  ["Meteor Beam", first(change(1, "SpecialAttack")), charge()],
  ["Electro Shot", first(change(1, "SpecialAttack")), unless(weather(RAIN), charge())],
  ["Skull Bash", first(change(1, "Defense")), charge()],
  ["Future Sight, Doom Desire", act("Delay")],
  ["Gust, Twister", ...punishes("Air")],
  ["Sky Uppercut", reaches("Air")],
  ["Thunder, Hurricane", reaches("Air"), sureInRain, when(weather(SUN), act({ UseAccuracy: 50 }))],
  ["Fissure", reaches("Underground")],
  ["Earthquake", ...punishes("Underground"), softenedByGrass],
  ["Magnitude", act("RandomPower"), ...punishes("Underground"), softenedByGrass],
  ["Bulldoze", softenedByGrass],
  ["Surf, Whirlpool", ...punishes("Underwater")],

  // Weather and terrain.
  ["Blizzard", when(weather(["Hail", "Snow"]), act("NeverMiss"))],
  ["Bleakwind Storm, Wildbolt Storm, Sandsear Storm", sureInRain],
  [
    "Synthesis, Moonlight, Morning Sun", unless(weather([...SUN, ...OVERCAST]), heal(HALF)),
    when(weather(SUN), heal([2, 3])), when(weather(OVERCAST), heal(QUARTER)),
  ],
  ["Shore Up", unless(weather(["Sandstorm"]), heal(HALF)), when(weather(["Sandstorm"]), heal([2, 3]))],
  [
    "Weather Ball", doubled(weather([...SUN, ...OVERCAST])),
    when(weather(SUN), act({ UseType: "Fire" })), when(weather(RAIN), act({ UseType: "Water" })),
    when(weather(["Sandstorm"]), act({ UseType: "Rock" })), when(weather(["Hail", "Snow"]), act({ UseType: "Ice" })),
  ],
  ["Electric Terrain", terrain("Electric")],
  ["Grassy Terrain", terrain("Grassy")],
  ["Misty Terrain", terrain("Misty")],
  ["Psychic Terrain, Genesis Supernova", terrain("Psychic")],
  ["Ice Spinner, Splintered Stormshards", terrain(null)],
  ["Steel Roller", unless("AnyTerrain", fail), terrain(null)],
  ["Rising Voltage", doubled(standsOn("Target", "Electric"))],
  ["Misty Explosion", when(standsOn("User", "Misty"), scale(150))],
  ["Grassy Glide", when(standsOn("User", "Grassy"), act({ Hasten: 1 }))],
  ["Expanding Force", ...[act({ Spread: 255 }), scale(150)].map((effect) => when(standsOn("User", "Psychic"), effect))],
  ["Floral Healing", unless({ Terrain: "Grassy" }, heal(HALF)), when({ Terrain: "Grassy" }, heal([2, 3]))],
  [
    "Terrain Pulse",
    doubled(that("User", "StandsOnTerrain")),
    ...TERRAIN_TYPES.map(([kind, type]) => when(standsOn("User", kind), act({ UseType: type }))),
  ],
  [
    "Camouflage",
    unless("AnyTerrain", act({ BecomeType: "Normal" })),
    ...TERRAIN_TYPES.map(([kind, type]) => when({ Terrain: kind }, act({ BecomeType: type }))),
  ],
  [
    "Secret Power",
    ...[
      when({ Terrain: "Electric" }, inflict("Paralysis")),
      when({ Terrain: "Grassy" }, inflict("Sleep")),
      when({ Terrain: "Misty" }, change(-1, "SpecialAttack")),
      when({ Terrain: "Psychic" }, change(-1, "Speed")),
    ].map((effect) => chance(30, effect)),
  ],
  ["Psyblade", when({ Terrain: "Electric" }, scale(150))],

  // Moves that need the moment.
  ["Fake Out, First Impression", unless("FirstTurn", fail)],
  ["Sucker Punch, Thunderclap", unless("TargetAboutToAttack", fail)],
  ["Focus Punch", when({ HurtThisRound: "User" }, fail)],
  ["Dream Eater", unless(hasStatus("Target", ["Sleep"]), fail)],
  ["Poltergeist", unless({ HoldsItem: "Target" }, fail)],
  ["Burn Up", unless({ IsType: ["User", "Fire"] }, fail), user(act({ LoseType: "Fire" }))],
  ["Double Shock", unless({ IsType: ["User", "Electric"] }, fail), user(act({ LoseType: "Electric" }))],
  ["Pursuit", act("Intercept"), doubled("TargetSwitchingOut")],
  ["Upper Hand", unless(that("Target", "AboutToRush"), fail)],
  ["Shell Trap", unless(that("User", "HitPhysically"), fail)],
  ["Beak Blast", on("Attacker", inflict("Burn"))],
  ["Last Resort", unless(that("User", "UsedAllOthers"), fail)],
  ["Synchronoise", unless(that("Target", "SharesType"), fail)],
  ["Snore", whileAsleep],
  ["Dark Void", unless(that("User", { Species: 491 }), fail)],
  ["Hyperspace Fury", unless(that("User", { Species: 720 }), fail)],
  ["Aura Wheel", unless(that("User", { Species: 877 }), fail), when({ Has: ["User", "Hangry"] }, act({ UseType: "Dark" }))],
  ["Sheer Cold", when(isType("Target", "Ice"), fail)],
  ["Toxic", when(isType("User", "Poison"), act("NeverMiss"))],
  ["High Jump Kick, Jump Kick, Axe Kick, Supercell Slam", crash],

  // Calling and copying.
  ["Copycat", act("CopyLastMove")],
  ["Metronome", call("Any")],
  ["Sleep Talk", whileAsleep, call("Own")],
  ["Assist", call("Mates")],
  ["Mirror Move", call("TargetsLast")],
  ["Me First", first(start("MeFirst")), call("TargetsNext")],
  ["Nature Power", call("Terrain")],
  ["Mimic, Sketch", act("Mimic")],
  ["Transform", act("Transform")],

  // Swapping and splitting.
  ["Power Swap", exchange({ Stages: ATTACKS })],
  ["Guard Swap", exchange({ Stages: DEFENSES })],
  ["Heart Swap", exchange({ Stages: STAGED })],
  ["Pain Split", exchange("Hp")],
  ["Court Change", exchange("Sides")],
  ["Psycho Shift", exchange("Status")],
  ["Power Trick, Power Shift", start("PowerTrick")],
  ["Power Split", start("PowerSplit")],
  ["Guard Split", start("GuardSplit")],
  ["Speed Swap", start("SpeedSwap")],
  ["Topsy-Turvy", act("InvertStats")],
  ["Spectral Thief", act("StealRaises")],

  // Types.
  ["Magic Powder", act({ BecomeType: "Psychic" })],
  ["Forest's Curse", start("Forested")],
  ["Trick-or-Treat", start("Haunted")],
  ["Conversion", act({ Retype: "FirstMove" })],
  ["Conversion 2", act({ Retype: "Resistance" })],
  ["Reflect Type", act({ Retype: "Target" })],
  ["Electrify", start("Electrified")],
  ["Ion Deluge, Plasma Fists", user(start("IonDeluge"))],
  ["Flying Press", act({ AlsoType: "Flying" })],
  ["Ivy Cudgel", when(that("User", { Species: 1017 }), act("UseLastType"))],
  // A held Drive gives it its type.
  ["Techno Blast"],

  // Power that depends on something.
  ["Assurance", doubled({ HurtThisRound: "Target" })],
  ["Revenge, Avalanche", doubled({ HurtThisRound: "User" })],
  ["Payback", doubled("TargetHasActed")],
  ["Bolt Beak, Fishious Rend", unless("TargetHasActed", scale(200))],
  ["Hex, Infernal Parade", doubled(hasStatus("Target", MAJOR))],
  ["Venoshock, Barb Barrage", doubled(hasStatus("Target", POISON))],
  ["Facade", doubled(hasStatus("User", ["Burn", "DeadlyBurn", ...POISON, "Paralysis"]))],
  ["Wake-Up Slap", doubled(hasStatus("Target", ["Sleep"])), act({ Cure: ["Sleep"] })],
  ["Smelling Salts", doubled(hasStatus("Target", ["Paralysis"])), act({ Cure: ["Paralysis"] })],
  ["Brine", doubled({ HpAtMost: ["Target", HALF] })],
  ["Acrobatics", unless({ HoldsItem: "User" }, scale(200))],
  ["Retaliate", doubled("AllyFaintedLastRound")],
  ["Stomping Tantrum, Temper Flare", doubled("LastMoveFailed")],
  ["Round", doubled({ Follows: "Chorus" })],
  ["Fusion Flare", doubled({ Follows: "FusionBolt" })],
  ["Fusion Bolt", doubled({ Follows: "FusionFlare" })],
  ["Flail, Reversal", powerFrom("UserWounds")],
  ["Eruption, Water Spout, Dragon Energy", powerFrom("UserHealth")],
  ["Wring Out, Crush Grip, Hard Press", powerFrom("TargetHealth")],
  ["Electro Ball", powerFrom("SpeedLead")],
  ["Gyro Ball", powerFrom("SpeedLag")],
  ["Low Kick, Grass Knot", powerFrom("TargetWeight")],
  ["Heavy Slam, Heat Crash", powerFrom("WeightLead")],
  ["Stored Power, Power Trip", powerFrom("UserRaises")],
  ["Fury Cutter", powerFrom({ DoublingStreak: 2 })],
  ["Echoed Voice", powerFrom("GrowingStreak")],
  ["Rollout, Ice Ball", act({ Repeat: 5 }), powerFrom({ DoublingStreak: 4 }), doubled({ Has: ["User", "Curled"] })],
  ["Return, Pika Papow, Veevee Volley", gauge("Friendship")],
  ["Frustration", gauge("Resentment")],
  ["Last Respects", gauge("Fallen")],
  ["Rage Fist", gauge("HitsTaken")],
  ["Punishment", gauge("TargetRaises")],
  ["Lash Out", doubled(that("User", "StatsFell"))],
  ["Grav Apple", when({ Has: ["User", "Gravity"] }, scale(150))],
  ["Collision Course, Electro Drift", act({ Exploit: 133 })],
  ["Fickle Beam", act({ Roll: 10 }), doubled(rolled(8, 10))],
  [
    "Present",
    act({ Roll: 10 }),
    doubled(rolled(5, 7)),
    when(rolled(8, 8), scale(300)),
    ...[act("Harmless"), heal(QUARTER)].map((effect) => when(rolled(9, 10), effect)),
  ],
  ["Pollen Puff", ...[act("Harmless"), heal(HALF)].map((effect) => when(that("Target", "IsAlly"), effect))],
  ["Beat Up", act("HitsPerMate")],
  ["Dragon Darts", when(that("User", "FacesSeveral"), act({ Spread: 2 }))],
  ["Photon Geyser, Light That Burns the Sky", ...physicalIf(that("User", "FavoursAttack"))],
  ["Shell Side Arm", ...physicalIf(that("Target", "OpenToBlows"))],
  ["Freeze-Dry", act({ StrongAgainst: "Water" })],
  ["Multi-Attack, Judgment, Revelation Dance", act("UseOwnType")],
  ["False Swipe, Hold Back", act("Spare")],

  // Fixed damage.
  ["Counter", act({ Counter: ["Physical", 200] })],
  ["Mirror Coat", act({ Counter: ["Special", 200] })],
  ["Metal Burst, Comeuppance", act({ Counter: [null, 150] })],
  ["Final Gambit", act({ FixedDamage: "UserHp" })],
  [
    "Psywave",
    act({ Roll: 3 }),
    ...[1, 2, 3].map((face) => when(rolled(face, face), act({ FixedDamage: face === 2 ? "Level" : { LevelTimes: [face, 2] } }))),
  ],
  ["Endeavor", act({ FixedDamage: "DownToUser" })],
  ["Super Fang, Nature's Madness, Ruination", act({ FixedDamage: { OfCurrentHp: HALF } })],
  ["Guardian of Alola", act({ FixedDamage: { OfCurrentHp: [3, 4] } })],

  // Statuses, stats and HP.
  ["Attract", inflict("Infatuation")],
  ["Tri Attack", chance(20, act({ InflictOneOf: ["Burn", "Paralysis", "Frozen"] }))],
  ["Dire Claw", chance(50, act({ InflictOneOf: ["Poison", "Paralysis", "Sleep"] }))],
  ["Rest", when({ FullHp: "User" }, fail), act({ Cure: MAJOR }), heal(ALL), inflict("Sleep")],
  ["Aromatherapy, Heal Bell, Sparkly Swirl", on("Party", act({ Cure: MAJOR }))],
  ["Refresh", act({ Cure: ["Burn", "DeadlyBurn", ...POISON, "Paralysis"] })],
  ["Take Heart", act({ Cure: MAJOR }), change(1, "SpecialAttack", "SpecialDefense")],
  ["Jungle Healing, Lunar Blessing", heal(QUARTER), act({ Cure: MAJOR })],
  ["Sparkling Aria", act({ Cure: ["Burn", "DeadlyBurn"] })],
  ["Heal Pulse", heal(HALF)],
  ["Growth", when(weather(SUN), change(2, "Attack", "SpecialAttack"))],
  ["Belly Drum", ...needsHp(HALF), change(12, "Attack")],
  ["Fillet Away", ...needsHp(HALF)],
  ["Clangorous Soul", ...needsHp([1, 3])],
  ["Fell Stinger", user(when("TargetFainted", change(3, "Attack")))],
  ["Venom Drench", when(hasStatus("Target", POISON), change(-1, "Attack", "SpecialAttack", "Speed"))],
  ["Parting Shot", change(-1, "Attack", "SpecialAttack")],
  ["Haze, Freezy Frost", on("Everyone", act("ResetStats"))],
  ["Clear Smog", act("ResetStats")],
  ["Psych Up", act("CopyStats")],
  ["Steel Beam, Mind Blown", user(hurt(HALF)), crash],
  ["Chloroblast", user(hurt(HALF))],
  ["Flame Burst", on("TargetsAllies", hurt([1, 16]))],
  ["Acupressure", act({ ChangeOneOf: [STAGED, 2] })],
  ["Alluring Voice", when(that("Target", "StatsRose"), inflict("Confusion"))],
  ["Burning Jealousy", when(that("Target", "StatsRose"), inflict("Burn"))],
  ["Captivate"],
  ["Flower Shield", on("Everyone", when(isType("Target", "Grass"), change(1, "Defense")))],
  ["Rototiller", on("Everyone", when(isType("Target", "Grass"), unless(that("Target", "Airborne"), change(1, ...ATTACKS))))],
  ["Purify", unless(hasStatus("Target", MAJOR), fail), act({ Cure: MAJOR }), user(heal(HALF))],
  ["Strength Sap", change(-1, "Attack"), user(heal(HALF))],
  ["Revival Blessing", act("Revive")],
  ["Soak", act({ BecomeType: "Water" })],

  // Held items.
  ["Knock Off", when(that("Target", "HoldsLooseItem"), scale(150)), item("KnockOff")],
  ["Covet, Thief", item("Steal")],
  ["Bug Bite, Pluck", item("EatBerry")],
  ["Incinerate", item("BurnBerry")],
  ["Trick, Switcheroo", item("Swap")],
  ["Recycle", item("Restore")],
  ["Bestow", item("Give")],
  ["Corrosive Gas", item("KnockOff")],
  ["Embargo", start("Embargo")],
  ["Magic Room", start("MagicRoom")],
  ["Belch", unless(that("User", "AteBerry"), fail)],
  ["Teatime", on("Everyone", item("EatOwn"))],
  ["Stuff Cheeks", unless(that("User", "HoldsBerry"), fail), change(2, "Defense"), item("EatOwn")],
  ["Fling", ...spending("HoldsLooseItem"), gauge("Thrown"), item("Throw")],
  ["Natural Gift", ...spending("HoldsBerry"), act("UseItemType"), gauge("Gift"), user(item("Spend"))],

  // Abilities.
  ["Role Play", ability("Copy")],
  ["Doodle", ability("Share")],
  ["Entrainment", ability("Give")],
  ["Skill Swap", ability("Swap")],
  ["Simple Beam", ability("Simplify")],
  ["Core Enforcer", when("TargetHasActed", start("AbilitySuppressed"))],
  ["Gear Up", when(that("Target", "Polarised"), change(1, ...ATTACKS))],
  ["Magnetic Flux", when(that("Target", "Polarised"), change(1, ...DEFENSES))],

  // PP.
  ["Spite", act({ DrainPp: 4 })],
  ["Eerie Spell", act({ DrainPp: 3 })],
  ["Trump Card", gauge("PpLeft")],
];

export const DESCRIBED = new Map<string, Effect[]>(
  ROWS.flatMap(([names, ...effects]) => names.split(", ").map((name): [string, Effect[]] => [name, effects])),
);

/** When a move's plain effects give way to its described ones. */
export const PLAIN_UNLESS: Record<string, Variant> = {
  Growth: weather(SUN),
  Captivate: that("Target", "Uncharmed"),
  "Secret Power": "AnyTerrain",
  "Dragon Darts": that("User", "FacesSeveral"),
};

const aimed = (target: string, names: string): Record<string, { target: string }> =>
  Object.fromEntries(names.split(", ").map((name) => [name, { target }]));

/** Figures that the packages keep inside a callback, or that suit only the video games' menus. */
export const FIGURES: Record<string, { power?: number; target?: string }> = {
  "Wring Out": { power: 120 },
  "Crush Grip": { power: 120 },
  "Hard Press": { power: 100 },
  Present: { power: 40 },
  // The mean of their hits.
  "Beat Up": { power: 15 },
  "Triple Kick": { power: 20 },
  "Triple Axel": { power: 40 },
  // The packages aim these at anyone, or at a side. They help whoever they reach.
  ...aimed("Ally", "Heal Pulse, Floral Healing, Decorate, After You, Instruct, Ally Switch"),
  ...aimed("UserAndAllies", "Gear Up, Magnetic Flux"),
  // These are as often meant for an ally as for a foe.
  ...aimed("Any", "Pollen Puff, Purify, Spotlight, Bestow, Psych Up, Transform, Skill Swap, Role Play, Entrainment, Simple Beam"),
  ...aimed("Any", "Swagger, Flatter, Spicy Extract, Soak, Power Swap, Guard Swap, Heart Swap, Speed Swap, Power Split, Guard Split"),
};

/** Marks for the moves that other moves look for. */
export const MARKS: Record<string, string> = {
  Round: "Chorus",
  "Fusion Flare": "FusionFlare",
  "Fusion Bolt": "FusionBolt",
  "Hydro Steam": "ThrivesInSun",
  ...Object.fromEntries(["Explosion", "Self-Destruct", "Mind Blown", "Misty Explosion"].map((name) => [name, "Explosive"])),
};

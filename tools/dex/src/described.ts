// Our own description of the moves that do more than their data says.
//
// A move listed here counts as fully built: these effects come first, then those that its plain
// data gives. Any other move with callbacks is marked as having an unbuilt part.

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
const SCREENS = ["Reflect", "LightScreen"];

const weather = (kinds: string[]): Variant => ({ Weather: kinds });
const hasStatus = (who: Who, statuses: string[]): Variant => ({ HasStatus: [who, statuses] });
const stockpiled = (layers: number): Variant => ({ Stockpiled: layers });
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
  ["Focus Energy", start("FocusEnergy")],
  ["Helping Hand", start("HelpingHand")],
  ["Charge", start("Charged")],
  ["Defense Curl", start("Curled")],
  ["Minimize", start("Minimized")],
  ["Lock-On, Mind Reader", user(start("LockOn"))],
  ["Follow Me", start("FollowMe")],
  ["Aqua Ring", start("AquaRing")],
  ["Ingrain", start("Ingrain")],
  ["Magnet Rise", start("MagnetRise")],
  ["Roost", start("Roosting")],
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
  ["Jaw Lock", start("Trapped"), user(start("Trapped"))],
  ["No Retreat", when({ Has: ["User", "Trapped"] }, fail), start("Trapped")],
  ["Reflect, Baddy Bad", user(start("Reflect"))],
  ["Light Screen, Glitzy Glow", user(start("LightScreen"))],
  ["Aurora Veil", unless(weather(["Hail", "Snow"]), fail), ...SCREENS.map(start)],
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
  [
    "Defog", change(-1, "Evasion"), end(...SCREENS, "Safeguard", "Mist", ...HAZARDS), user(end(...HAZARDS)),
    terrain(null),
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
  ["Gust, Twister", ...punishes("Air")],
  ["Sky Uppercut", reaches("Air")],
  ["Thunder, Hurricane", reaches("Air"), sureInRain],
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
  ["Copycat", act("CopyLastMove")],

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
  ["Freeze-Dry", act({ StrongAgainst: "Water" })],
  ["Multi-Attack, Judgment, Revelation Dance", act("UseOwnType")],
  ["False Swipe, Hold Back", act("Spare")],

  // Fixed damage.
  ["Counter", act({ Counter: ["Physical", 200] })],
  ["Mirror Coat", act({ Counter: ["Special", 200] })],
  ["Metal Burst, Comeuppance", act({ Counter: [null, 150] })],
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
  ["Steel Beam, Mind Blown, Chloroblast", user(hurt(HALF))],
  ["Soak", act({ BecomeType: "Water" })],

  // Held items.
  ["Knock Off", when({ HoldsItem: "Target" }, scale(150)), item("KnockOff")],
  ["Covet, Thief", item("Steal")],
  ["Bug Bite, Pluck", item("EatBerry")],
  ["Incinerate", item("BurnBerry")],
  ["Trick, Switcheroo", item("Swap")],
  ["Recycle", item("Restore")],
];

export const DESCRIBED = new Map<string, Effect[]>(
  ROWS.flatMap(([names, ...effects]) => names.split(", ").map((name): [string, Effect[]] => [name, effects])),
);

/** When a move's plain effects give way to its described ones. */
export const PLAIN_UNLESS: Record<string, Variant> = { Growth: weather(SUN) };

/** Figures that the packages keep inside a callback, or that suit only the video games' menus. */
export const FIGURES: Record<string, { power?: number; target?: string }> = {
  "Wring Out": { power: 120 },
  "Crush Grip": { power: 120 },
  "Hard Press": { power: 100 },
  "Heal Pulse": { target: "Ally" },
};

/** Marks for the moves that other moves look for. */
export const MARKS: Record<string, string> = {
  Round: "Chorus",
  "Fusion Flare": "FusionFlare",
  "Fusion Bolt": "FusionBolt",
};

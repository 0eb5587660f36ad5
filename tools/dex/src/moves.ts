// Turns a move's plain data into our figures and effects, and notices whatever is left over.

import type { Dex } from "@pkmn/sim";

import { DESCRIBED, FIGURES, MARKS, PLAIN_UNLESS } from "./described.ts";
import { PARTLY_MISSING, WITHHELD } from "./missing.ts";
import {
  ALL, PROTECTIONS, act, chance, change, end, heal, inflict, on, start, unless, user, when,
  type Effect, type Fraction,
} from "./vocabulary.ts";

export type Move = ReturnType<typeof Dex.moves.get>;
type Boosts = NonNullable<Move["boosts"]>;
type Hit = NonNullable<Move["secondary"]>;

const STATS: Record<string, string> = {
  atk: "Attack", def: "Defense", spa: "SpecialAttack", spd: "SpecialDefense", spe: "Speed",
  accuracy: "Accuracy", evasion: "Evasion",
};
const STATUSES: Record<string, string> = {
  brn: "Burn", psn: "Poison", tox: "BadPoison", par: "Paralysis", slp: "Sleep", frz: "Frozen",
};
const VOLATILES: Record<string, Effect> = {
  confusion: inflict("Confusion"), flinch: inflict("Flinch"), partiallytrapped: start("Bound"),
  mustrecharge: act("Recharge"), lockedmove: act("Rampage"),
};
const WEATHERS: Record<string, string> = {
  sunnyday: "Sun", raindance: "Rain", sandstorm: "Sandstorm", hail: "Hail", snowscape: "Snow",
};
const TARGETS: Record<string, string> = {
  normal: "Foe", any: "Foe", adjacentFoe: "Foe", scripted: "Foe", randomNormal: "RandomFoe",
  allAdjacentFoes: "AllFoes", allAdjacent: "AllOthers", self: "User", adjacentAlly: "Ally",
  adjacentAllyOrSelf: "UserOrAlly", allies: "UserAndAllies", allySide: "UserSide", allyTeam: "UserSide",
  foeSide: "FoeSide", all: "Field",
};
const FLAGS: Record<string, string> = {
  contact: "Contact", sound: "Sound", powder: "Powder", punch: "Punch", bite: "Bite", bullet: "Bullet",
  defrost: "Defrost", protect: "Protectable", gravity: "Airborne", minimize: "Flattens", failcopycat: "Uncopyable",
  slicing: "Slicing",
  pulse: "Pulse",
  wind: "Wind",
  bypasssub: "Pierces",
  reflectable: "Reflectable",
  snatch: "Snatchable",
  metronome: "Drawable",
  mirror: "Mirrorable",
  nosleeptalk: "NotInSleep",
  noassist: "NotLent",
  failmimic: "Inimitable",
  failencore: "NoEncore",
};
const GHOST = { IsType: ["User", "Ghost"] };
const Z_EFFECTS: Record<string, Effect[]> = {
  clearnegativeboost: [act("ResetDrops")],
  crit2: [start("FocusEnergy")],
  heal: [heal(ALL)],
  redirect: [start("FollowMe")],
  healreplacement: [start("HealingWish")],
  curse: [when(GHOST, heal(ALL)), unless(GHOST, change(1, "Attack"))],
};

/** Fields that are translated below, or that play no part in a battle here. */
const HANDLED = new Set(
  `name id fullname effectType exists num gen kind shortDesc desc isNonstandard realMove contestType maxMove
  noPPBoosts isZ zMove baseMoveType type target basePower accuracy critRatio category pp priority flags secondary
  secondaries self selfBoost boosts status volatileStatus chance drain recoil heal multihit weather damage ohko
  selfSwitch forceSwitch selfdestruct breaksProtect willCrit ignoreDefensive ignoreEvasion ignoreImmunity
  ignoreAbility thawsTarget overrideOffensiveStat overrideOffensivePokemon overrideDefensiveStat`.split(/\s+/),
);
function lookUp<T>(table: Record<string, T>, key: string): T {
  const found = table[key];
  if (found === undefined) throw new Error(`No translation for "${key}"`);
  return found;
}

function hasUntranslated(part: Move | Hit | undefined): boolean {
  if (!part) return false;
  const unknownField = Object.entries(part).some(([field, value]) => Boolean(value) && !HANDLED.has(field));
  const unknownVolatile = part.volatileStatus !== undefined && !(part.volatileStatus in VOLATILES);
  return unknownField || unknownVolatile || hasUntranslated(part.self);
}

/** What of a move is left to a ruling. */
function missingPart(move: Move): string | undefined {
  const missing = PARTLY_MISSING[move.name] ?? WITHHELD[move.name];
  const doesMore = [move, ...(move.secondaries ?? [])].some(hasUntranslated) || move.flags.cantusetwice === 1;
  if (doesMore && !missing && !DESCRIBED.has(move.name)) throw new Error(`${move.name} does more than its data says`);
  return missing;
}

/** One effect for each size of change, so that stats which move together share one roll. */
function statChanges(boosts: Boosts | undefined | null): Effect[] {
  const entries = Object.entries(boosts ?? {});
  return [...new Set(entries.map(([, by]) => by))].map((by) =>
    change(by, ...entries.filter(([, other]) => other === by).map(([stat]) => lookUp(STATS, stat))),
  );
}

function hitEffects(hit: Move | Hit): Effect[] {
  const effects = statChanges(hit.boosts);
  if (hit.status) effects.push(inflict(lookUp(STATUSES, hit.status)));
  const volatile = VOLATILES[hit.volatileStatus ?? ""];
  if (volatile) effects.push(volatile);
  if (hit.self) effects.push(...hitEffects(hit.self).map(user));
  return effects.map((effect) => chance("chance" in hit ? hit.chance : undefined, effect));
}

function fraction([above = 1, below = 1]: number[]): Fraction {
  return above === 33 && below === 100 ? [1, 3] : [above, below];
}

function plainEffects(move: Move): Effect[] {
  const [min, max = min] = [move.multihit ?? []].flat();
  const { overrideOffensiveStat: attackStat, overrideDefensiveStat: defenseStat } = move;
  const effects: (Effect | false | undefined | null | "" | 0)[] = [
    move.selfdestruct === "always" && act("SelfDestruct"),
    min && act({ Hits: { min, max } }),
    (move.critRatio ?? 1) > 1 && act("HighCritical"),
    move.willCrit && act("AlwaysCritical"),
    move.damage && act({ FixedDamage: move.damage === "level" ? "Level" : { Hp: move.damage } }),
    move.ohko && act("OneHitKnockOut"),
    attackStat && user(act({ AttackWith: lookUp(STATS, attackStat) })),
    move.overrideOffensivePokemon && act({ AttackWith: "Attack" }),
    defenseStat && act({ DefendWith: lookUp(STATS, defenseStat) }),
    move.ignoreDefensive && act("IgnoreStatChanges"),
    move.drain && user(act({ Drain: fraction(move.drain) })),
    move.recoil && user(act({ Recoil: fraction(move.recoil) })),
    move.heal && heal(fraction(move.heal)),
    move.breaksProtect && end(...PROTECTIONS),
    ...hitEffects(move),
    ...statChanges(move.selfBoost?.boosts).map(user),
    ...(move.secondaries ?? []).flatMap(hitEffects),
    move.weather && user(act({ SetWeather: lookUp(WEATHERS, move.weather.toLowerCase()) })),
    move.forceSwitch && act("ForceSwitch"),
    // Revival Blessing only borrows the menu of a switch.
    move.selfSwitch === true && !move.slotCondition && user(act("SwitchOut")),
    move.selfSwitch === "copyvolatile" && user(act("BatonPass")),
    move.selfdestruct === "ifHit" && user(act("Faint")),
  ];
  const exception = PLAIN_UNLESS[move.name];
  return effects.flatMap((effect) => (effect ? [exception ? unless(exception, effect) : effect] : []));
}

function flags(move: Move): string[] {
  const marks = [
    ...Object.entries(FLAGS).map(([theirs, ours]) => theirs in move.flags && ours),
    move.thawsTarget && "ThawsTarget",
    move.ignoreAbility && "IgnoresAbility",
    move.category === "Status" && !move.ignoreImmunity && "TypeChecked",
    (move.secondaries?.length ?? move.hasSheerForceBoost) && "SideEffects",
    move.tracksTarget && "Unerring",
    move.sleepUsable && "WhileAsleep",
    MARKS[move.name],
  ];
  return marks.filter((mark) => typeof mark === "string");
}

function zEffects({ zMove }: Move): Effect[] {
  return (zMove?.effect ? lookUp(Z_EFFECTS, zMove.effect) : statChanges(zMove?.boost)).map(user);
}

export function moveRecord(move: Move): object {
  const target = FIGURES[move.name]?.target ?? lookUp(TARGETS, move.target);
  const aimsAtNobody = ["User", "UserSide", "Field"].includes(target);
  const missing = missingPart(move);
  const effects = move.name in WITHHELD ? [act("Withhold")] : [...(DESCRIBED.get(move.name) ?? []), ...plainEffects(move)];
  return {
    name: move.name,
    type: move.type,
    category: move.category === "Status" ? "Support" : move.category,
    power: FIGURES[move.name]?.power ?? move.basePower,
    accuracy: move.accuracy === true ? undefined : move.accuracy,
    priority: move.priority,
    target: target === "Foe" ? undefined : target,
    flags: flags(move),
    effects: effects.map((effect) => (aimsAtNobody ? on(effect.who ?? "User", effect) : effect)),
    z_power: move.zMove?.basePower,
    z_effects: zEffects(move),
    unbuilt: missing !== undefined,
    ruling: missing && `Not run: ${missing}.`,
  };
}

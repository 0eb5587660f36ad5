// The situations in which each move, ability and item is staged.

import { Dex } from "@pkmn/sim";

/** Its HP is counted in 48ths, of which every common share is a whole number. */
export interface Mon {
  species: string;
  level: number;
  moves: string[];
  hp: number;
  ability?: string;
  item?: string;
  status?: string;
}

/** `teams` are the trainers', of whom the even ones are on the first side. */
export interface Staging {
  name: string;
  teams: Mon[][];
  /** For each round and trainer, a move or "Switch". Where that is not legal, Splash or else Tackle is used. */
  rounds: string[][];
  /** Whether all that has a chance happens, or none of it. */
  lucky: boolean;
  /** The staging whose damage this one's is compared with. */
  control?: string;
}

/** It has one type and either gender. */
const PLAIN = "Hypno";
const IDLE = ["Splash", "Splash"];
const idle = (rounds: number): string[][] => Array.from({ length: rounds }, () => IDLE);

/**
 * Each knows what it is to use, and in its spare slots Splash and Tackle. The first is a level faster.
 * Levels 15 to 17 do the same damage in Showdown, as in Guild.
 */
function stage(name: string, rounds: string[][], ...changes: Partial<Mon>[]): Staging {
  const count = rounds[0]?.length ?? 0;
  const teams = Array.from({ length: count }, (_, trainer) => {
    const used = rounds.map((round) => round[trainer] ?? "Splash").filter((choice) => choice !== "Switch");
    const moves = [...new Set([...used, "Splash", "Tackle"])].slice(0, 4);
    const level = [17, 16, 14, 13][trainer] ?? 1;
    const lead = { species: PLAIN, level, moves, hp: 36, ability: "Honey Gather", ...changes[trainer] };
    return count > 2 ? [lead] : [lead, { species: PLAIN, level, moves: ["Splash", "Tackle"], hp: 36 }];
  });
  return { name, teams, rounds, lucky: true };
}

const SLOWER = { level: 15 };
const FOES = ["Gengar", "Skarmory", "Torterra", "Umbreon", "Snorlax", "Rotom-Heat", "Glalie"];
const OWNERS: Record<string, string> = {
  "Dark Void": "Darkrai", "Hyperspace Fury": "Hoopa-Unbound", "Aura Wheel": "Morpeko", "Ivy Cudgel": "Ogerpon",
  "Raging Bull": "Tauros-Paldea-Aqua", "Burn Up": "Arcanine", "Double Shock": "Pawmot", Curse: "Gengar",
  Disguise: "Mimikyu", Forecast: "Castform", "Stance Change": "Aegislash", "Zero to Hero": "Palafin",
  "Tera Shift": "Terapagos", "Tera Shell": "Terapagos-Terastal", "Zen Mode": "Darmanitan", "Hunger Switch": "Morpeko",
  "Battle Bond": "Greninja-Bond", "Shields Down": "Minior", "Flower Gift": "Cherrim", Eviolite: "Eevee",
  "Flower Veil": "Shaymin", "Black Sludge": "Muk", Judgment: "Arceus", "Multi-Attack": "Silvally",
};

export function forMove(move: string): Staging[] {
  const user = { species: OWNERS[move] ?? PLAIN };
  const once = [[move, "Splash"]];
  const compared = [
    { ...stage("unlucky", once, user), lucky: false },
    stage("repeated", [[move, "Cut"], [move, "Splash"], [move, "Ember"]], user),
    { ...stage("slower", [[move, "Tackle"], ...idle(4)], { ...user, ...SLOWER }), lucky: false },
    stage("protected", [[move, "Protect"], [move, "Splash"]], user),
    stage("substitute", [["Splash", "Substitute"], ...once], user),
    stage("raised", [["Swords Dance", "Amnesia"], ...once], user),
    stage("equipped", [...once, IDLE], { ...user, item: "Cheri Berry", ability: "Run Away" }, { item: "Aspear Berry" }),
    stage("ailing", [...once, IDLE], { ...user, status: "Poison" }, { status: "Sleep" }),
    stage("asleep", once, { ...user, status: "Sleep" }),
    stage("unhurt", once, { ...user, hp: 48 }, { hp: 48 }),
    stage("switched", [[move, "Switch"], ["Splash", "Switch"], ["Switch", "Splash"]], user),
    stage("sun and grass", [["Grassy Terrain", "Sunny Day"], ...once], user),
    stage("rain and sparks", [["Electric Terrain", "Rain Dance"], ...once], user),
    stage("screens and hazards", [["Stealth Rock", "Reflect"], ["Splash", "Spikes"], ...once], user),
    stage("flying", [["Splash", "Fly"], [move, "Fly"]], user),
  ];
  return [
    stage("plain", [...once, ...idle(5)], user),
    ...compared.map((staging) => ({ ...staging, control: "plain" })),
    ...FOES.map((species) => stage(species, once, user, { species })),
    stage("doubles", [[move, "Splash", "Splash", "Splash"], ["Splash", "Tackle", "Splash", "Splash"]], user),
  ];
}

const ATTACKS = [
  ["Tackle", "Ember", "Water Gun", "Thunder Shock"],
  ["Vine Whip", "Ice Punch", "Mach Punch", "Poison Sting"],
  ["Mud Shot", "Gust", "Psycho Cut", "Bug Buzz"],
  ["Rock Blast", "Shadow Ball", "Dragon Pulse", "Bite"],
  ["Metal Claw", "Draining Kiss", "Double-Edge", "Low Kick"],
];
const PLOYS = [
  "Thunder Wave", "Will-O-Wisp", "Toxic", "Spore", "Confuse Ray", "Attract", "Taunt", "Growl", "Screech", "Sand Attack",
  "Roar", "Knock Off", "Fake Out", "Leech Seed", "Fissure", "Explosion", "Storm Throw", "Swords Dance", "Trick Room",
  "Gastro Acid", "Skill Swap", "Trick",
];
const FIELDS = [
  "Sunny Day", "Rain Dance", "Sandstorm", "Hail", "Electric Terrain", "Grassy Terrain", "Misty Terrain", "Psychic Terrain",
];

/** A species that the ability or item works for: its own, or for a berry one that is weak to the berry's type. */
export function bearerOf(name: string): string {
  const { itemUser, naturalGift, onSourceModifyDamage } = Dex.items.get(name) as ReturnType<typeof Dex.items.get> & {
    onSourceModifyDamage?: unknown;
  };
  const type = onSourceModifyDamage ? naturalGift?.type : undefined;
  const weak = Dex.species.all().find(({ types, forme }) => type && !forme && Dex.getImmunity(type, types) && Dex.getEffectiveness(type, types) > 0);
  return OWNERS[name] ?? weak?.name ?? itemUser?.[0] ?? PLAIN;
}

export function forGear(bearer: Partial<Mon>): Staging[] {
  const slower = { ...bearer, ...SLOWER };
  const exchanges = ATTACKS.flatMap((moves, set) => {
    const [own, theirs] = [moves.map((move) => [move, "Splash"]), moves.map((move) => ["Splash", move])];
    return [
      stage(`attacks ${set}`, own, bearer),
      stage(`attacks ${set} in a pinch`, own, { ...slower, hp: 11 }),
      stage(`is hit ${set}`, theirs, bearer),
    ];
  });
  return [
    ...exchanges,
    stage("unhurt", [["Splash", "Feint Attack"], ["Splash", "Feint Attack"]], { ...bearer, hp: 48 }),
    stage("unhurt by Fissure", [["Gust", "Fissure"]], { ...slower, hp: 48 }),
    { ...stage("unlucky", [["Bite", "Body Slam"]], bearer), lucky: false },
    ...PLOYS.map((move) => stage(move, [["Tackle", move], ["Tackle", "Splash"]], slower)),
    ...FIELDS.map((move) => stage(move, [["Splash", move], ["Ember", "Splash"], ["Splash", "Tackle"]], slower)),
    stage("lasts", [["Reflect", "Splash"], ["Sunny Day", "Splash"], ["Misty Terrain", "Splash"], ...idle(7)], bearer),
    stage("switches", [["Splash", "Stealth Rock"], ["Switch", "Splash"], ["Switch", "Switch"]], { ...bearer, status: "Paralysis" }),
    stage("ailing", [["Tackle", "Splash"], ["Splash", "Tackle"]], { ...slower, status: "Poison" }, { status: "Paralysis" }),
    stage("intimidated", [IDLE], bearer, { ability: "Intimidate" }),
    stage("knocks out", [["Tackle", "Splash"], ["Tackle", "Splash"]], bearer, { hp: 0 }),
    stage("is knocked out", [["Splash", "Tackle"]], { ...bearer, hp: 0 }),
    stage("charges", [["Solar Beam", "Splash"], ["Solar Beam", "Splash"]], bearer),
    stage("guarded", [["Tackle", "Protect"], ["Tackle", "Substitute"], ["Thunder Wave", "Splash"]], bearer),
    stage("a Ghost", [["Tackle", "Splash"], ["Toxic", "Splash"], ["Earthquake", "Splash"]], bearer, { species: "Gengar", ability: "Levitate" }),
    stage("doubles", [["Splash", "Water Gun", "Earthquake", "Splash"], ["Tackle", "Splash", "Ember", "Quick Attack"]], bearer),
  ];
}

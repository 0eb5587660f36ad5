// Plays a staging in Pokémon Showdown with loaded dice, and says what was to be seen after each round.

import { Battle, Dex, type Pokemon, type PokemonSet, type Side, toID } from "@pkmn/sim";

import type { Mon, Staging } from "./situations.ts";

/** So many that a share of them dwarfs any hit, and the two can be told apart. */
const MAX_HP = 96_000;
const STATUSES: Record<string, string> = {
  brn: "Burn", psn: "Poison", tox: "BadPoison", par: "Paralysis", slp: "Sleep", frz: "Frozen",
};
const WEATHERS: Record<string, string> = {
  sunnyday: "Sun", raindance: "Rain", sandstorm: "Sandstorm", hail: "Hail", snowscape: "Snow",
  desolateland: "HarshSun", primordialsea: "HeavyRain", deltastream: "StrongWinds",
};
const STAGES = ["atk", "def", "spa", "spd", "spe", "accuracy", "evasion"] as const;

/** Showdown's names for what outlasts a round, where Tallgrass has one too. */
const CONDITIONS: Record<string, string | string[]> = {
  ...Object.fromEntries(
    `Confusion Substitute LeechSeed Taunt Torment Encore Disable Ingrain AquaRing MagnetRise Nightmare PerishSong
     Embargo HealBlock Telekinesis SaltCure Imprison Stockpile FocusEnergy LaserFocus PowerTrick NoRetreat
     MiracleEye DestinyBond FlashFire Reflect LightScreen AuroraVeil Safeguard Mist Tailwind LuckyChant StealthRock
     Spikes ToxicSpikes StickyWeb Gravity TrickRoom MagicRoom WonderRoom MudSport WaterSport FairyLock`
      .split(/\s+/)
      .map((name) => [toID(name), name]),
  ),
  attract: "Infatuation", curse: "Cursed", yawn: "Drowsy", partiallytrapped: "Bound", trapped: "Trapped",
  foresight: "Identified", tarshot: "Tarred", gastroacid: "AbilitySuppressed", smackdown: "Grounded", charge: "Charged",
  dragoncheer: "FocusEnergy", powershift: "PowerTrick", throatchop: "Silenced", minimize: "Minimized",
  octolock: ["Octolock", "Trapped"],
};

export interface SeenPokemon {
  hp: number;
  out: boolean;
  conditions: string[];
  /** The sign of each. */
  stages: number[];
  types: string[];
  item: string;
}

export interface Seen {
  /** What each trainer chose, or "-" for one that had no choice. The staging ends where one has nothing to choose. */
  chose: string[];
  /** The Pokémon in the order in which they first used a move. */
  order: number[];
  pokemon: SeenPokemon[];
  /** Of the two sides, and then of the field. */
  conditions: string[][];
}

export const COMPARED_CONDITIONS = [...new Set(Object.values(CONDITIONS).flat())];

function setOf(mon: Mon, trainer: number, place: number): PokemonSet {
  const stats = { hp: 0, atk: 0, def: 0, spa: 0, spd: 0, spe: 0 };
  const { species, level, moves, ability = "No Ability", item = "" } = mon;
  const gender = Dex.species.get(species).gender || (trainer % 2 === 0 ? "M" : "F");
  return { name: `${trainer}.${place}`, species, level, moves, ability, item, gender, nature: "", evs: stats, ivs: stats };
}

function loadDice(battle: Battle, lucky: boolean): void {
  // The longest sleep, confusion and rampage, and the shortest bind, as Guild's dice are loaded.
  const spans: Record<string, number> = { "2,5": 6, "2,6": 5, "3,6": 5, "2,4": 3, "5,7": 5 };
  battle.prng.random = (from?: number, to?: number): number => {
    if (to !== undefined) return spans[`${from},${to}`] ?? from ?? 0;
    if (from === 100) return lucky ? 0 : 99;
    return from === 10 ? 9 : 0;
  };
  battle.randomChance = (above: number, below: number): boolean =>
    above >= below || (lucky && ["Ability", "Item"].includes(battle.effect.effectType));
}

/** Takes out the figures in which Guild's rulebook differs from the video games. */
function useGuildsFigures(battle: Battle): void {
  const { format } = battle;
  battle.onEvent("Accuracy", format, () => true);
  battle.onEvent("ModifySTAB", format, { priority: -200 }, (bonus: number) => Math.max(1, bonus / 1.5));
  // A burn hurts at the end of its bearer's own turn, so not in a round in which that is over.
  const burnedLate = new Map<Pokemon, number>();
  battle.onEvent("AfterSetStatus", format, (_status: unknown, on: Pokemon) => {
    if (!battle.queue.willMove(on) && battle.activePokemon !== on) burnedLate.set(on, battle.turn);
  });
  battle.onEvent("Damage", format, { priority: 200 }, (damage: number, on: Pokemon, _by: Pokemon, { id }: { id: string }) => {
    if (id === "brn" && burnedLate.get(on) === battle.turn) return false;
    return id === "psn" ? damage / 2 : damage;
  });
  battle.onEvent("ModifySpe", format, { priority: -200 }, (speed: number, pokemon: Pokemon) =>
    pokemon.status === "par" && !pokemon.hasAbility("quickfeet") ? speed * 2 : speed,
  );
  battle.onEvent("ModifyDamage", format, (damage: number, by: Pokemon, _on: Pokemon, move: { category: string; id: string }) =>
    by.status === "brn" && move.category === "Physical" && move.id !== "facade" && !by.hasAbility("guts") ? damage * 2 : damage,
  );
}

/** Species' stats and PP play no part in Guild, and the higher level is the faster. */
function prepare(pokemon: Pokemon, mon: Mon): void {
  const setSpecies = pokemon.setSpecies.bind(pokemon) as (...given: unknown[]) => unknown;
  pokemon.setSpecies = (...given: unknown[]): unknown => {
    const species = setSpecies(...given);
    pokemon.storedStats = { atk: 400, def: 100, spa: 400, spd: 100, spe: 200 + mon.level };
    return species;
  };
  pokemon.setSpecies(pokemon.species);
  pokemon.deductPP = (): number => 1;
  pokemon.updateMaxHp = (): void => undefined;
  pokemon.maxhp = pokemon.baseMaxhp = MAX_HP;
  pokemon.hp = Math.max(1, (mon.hp * MAX_HP) / 48);
  const status = Object.keys(STATUSES).find((id) => STATUSES[id] === mon.status);
  if (status) {
    pokemon.status = toID(status);
    pokemon.statusState = { id: status, target: pokemon, effectOrder: 0, time: 6, startTime: 6 };
  }
}

const named = (ids: string[]): string[] => ids.flatMap((id) => CONDITIONS[id] ?? []);

function look(pokemon: Pokemon): SeenPokemon {
  const out = pokemon.isActive && pokemon.hp > 0;
  // Showdown keeps these two until the turn after their last.
  const { confusion, partiallytrapped } = pokemon.volatiles;
  const spent = [confusion?.["time"] === 1 && "confusion", partiallytrapped?.duration === 1 && "partiallytrapped"];
  const own = out ? named(Object.keys(pokemon.volatiles).filter((id) => !spent.includes(id))) : [];
  return {
    hp: pokemon.hp,
    out,
    conditions: [...new Set([...own, ...[STATUSES[pokemon.status] ?? []].flat()])].sort(),
    stages: STAGES.map((stat) => (out ? Math.sign(pokemon.boosts[stat]) : 0)),
    types: out ? pokemon.getTypes().filter((type) => type !== "???").sort() : [],
    item: pokemon.getItem().name,
  };
}

/** The first legal one of the choice that was wanted, Splash and Tackle, as its name and in Showdown's words. */
function choose(side: Side, slot: number, wanted: string): [string, string] | undefined {
  const pokemon = side.active[slot];
  if (!pokemon || pokemon.fainted) return ["-", "pass"];
  if (pokemon.getLockedMove()) return ["-", "move 1"];
  if (wanted === "Switch" && !pokemon.trapped && side.pokemon[1]?.hp) return [wanted, "switch 2"];
  const legal = pokemon.getMoves().filter(({ disabled }) => !disabled);
  const found = [wanted, "Splash", "Tackle"].map((one) => Dex.moves.get(one)).find(({ id }) => legal.some((one) => one.id === id));
  if (!found) return undefined;
  const { id: move, name, target } = found;
  const aim = { adjacentAlly: slot === 0 ? -2 : -1, adjacentAllyOrSelf: -1 - slot }[target as string] ?? 1;
  const isAimed = side.active.length > 1 && side.battle.actions.targetTypeChoices(pokemon.getMoves().find(({ id }) => id === move)?.target ?? target);
  return [name, isAimed ? `move ${move} ${aim}` : `move ${move}`];
}

/** The first entry is of the start. */
export function play({ teams, rounds, lucky }: Staging): Seen[] {
  const battle = new Battle({ formatid: toID(teams.length > 2 ? "gen9doublescustomgame" : "gen9customgame") });
  loadDice(battle, lucky);
  useGuildsFigures(battle);
  const sets = teams.map((team, trainer) => team.map((mon, place) => setOf(mon, trainer, place)));
  battle.setPlayer("p1", { team: sets.filter((_, trainer) => trainer % 2 === 0).flat() });
  battle.setPlayer("p2", { team: sets.filter((_, trainer) => trainer % 2 === 1).flat() });
  const everyone = battle.getAllPokemon();
  const all = teams.flatMap((team, trainer) =>
    team.flatMap((mon, place) => {
      const pokemon = everyone.filter(({ name }) => name === `${trainer}.${place}`);
      pokemon.forEach((one) => {
        prepare(one, mon);
      });
      return pokemon;
    }),
  );
  const seen: Seen[] = [];
  const record = (chose: string[], from: number): void => {
    while (!battle.ended && battle.requestState === "switch") {
      for (const side of battle.sides.filter((one) => one.requestState === "switch")) battle.choose(side.id, "default");
    }
    const users = battle.log.slice(from).flatMap((line) => /^\|(?:move|cant(?=.*Focus Punch))\|p\w+: ([\d.]+)\|/.exec(line)?.[1] ?? []);
    const { weather, terrain, pseudoWeather } = battle.field;
    const climate = [WEATHERS[weather] ?? [], terrain ? battle.field.getTerrain().name : []].flat();
    const held = [...battle.sides.map((side) => named(Object.keys(side.sideConditions))), [...named(Object.keys(pseudoWeather)), ...climate]];
    const order = [...new Set(users)].map((name) => all.findIndex((one) => one.name === name));
    seen.push({ chose, order, pokemon: all.map(look), conditions: held.map((names) => names.sort()) });
  };
  battle.makeChoices("default", "default");
  record([], 0);
  for (const round of rounds) {
    const choices = round.map((wanted, trainer) => choose(trainer % 2 === 0 ? battle.p1 : battle.p2, trainer >> 1, wanted));
    const made = choices.filter((choice) => choice !== undefined);
    if (battle.ended || made.length < round.length) break;
    const from = battle.log.length;
    const words = [0, 1].map((side) => made.filter((_, trainer) => trainer % 2 === side).map(([, said]) => said).join(", "));
    battle.makeChoices(...words);
    record(made.map(([name]) => name), from);
  }
  return seen;
}

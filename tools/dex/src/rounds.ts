// Prints the rounds a second of Pokémon Showdown's engine, for rules/benches/rounds.rs.
// Its arguments are a level and then species, two for each pairing.

import { Battle, Dex, type ID, type PokemonSet, toID } from "@pkmn/sim";

const WARM_UP_MS = 4000;
const MEASURE_MS = 5000;
const MAX_ROUNDS = 200;
const MOVES_KNOWN = 4;

/** The last moves that the species learns by that level, as a generated sheet has them. */
function movesAt(species: ID, level: number): string[] {
  const sources = Object.entries(Dex.species.getLearnsetData(species).learnset ?? {}).flatMap(([move, all]) =>
    all
      .filter((source) => source[1] === "L")
      .map((source) => ({ move, generation: Number(source[0]), level: Number(source.slice(2)) })),
  );
  const newest = Math.max(...sources.map((source) => source.generation));
  return sources
    .filter((source) => source.generation === newest && source.level <= level)
    .sort((a, b) => a.level - b.level)
    .slice(-MOVES_KNOWN)
    .map((source) => source.move);
}

function setOf(species: string, level: number): PokemonSet {
  const stats = { hp: 0, atk: 0, def: 0, spa: 0, spd: 0, spe: 0 };
  const moves = movesAt(toID(species), level);
  const ability = Dex.species.get(species).abilities[0];
  return { name: species, species, level, moves, ability, item: "", nature: "", gender: "", evs: stats, ivs: stats };
}

function play(first: PokemonSet, second: PokemonSet): number {
  const battle = new Battle({
    formatid: toID("gen9customgame"),
    p1: { team: [{ ...first }] },
    p2: { team: [{ ...second }] },
  });
  while (!battle.ended && battle.turn <= MAX_ROUNDS) {
    for (const side of battle.sides.filter((side) => side.requestState !== "")) {
      const slot = 1 + Math.floor(Math.random() * MOVES_KNOWN);
      const isChosen = side.requestState === "move" && side.choose(`move ${String(slot)}`);
      if (!isChosen) side.autoChoose();
    }
    battle.commitChoices();
  }
  return battle.turn;
}

function roundsPerSecond(sets: PokemonSet[], milliseconds: number): number {
  const started = performance.now();
  let rounds = 0;
  while (performance.now() - started < milliseconds) {
    for (let at = 0; at < sets.length; at += 2) {
      const [first, second] = sets.slice(at);
      if (first && second) rounds += play(first, second);
    }
  }
  return rounds / ((performance.now() - started) / 1000);
}

const [level, ...species] = process.argv.slice(2);
const sets = species.map((name) => setOf(name, Number(level)));
roundsPerSecond(sets, WARM_UP_MS);
console.log(roundsPerSecond(sets, MEASURE_MS));

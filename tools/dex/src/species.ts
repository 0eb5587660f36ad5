// A species' figures, its family and its level-up moves.

import { Dex } from "@pkmn/sim";

export type Species = ReturnType<typeof Dex.species.get>;
type Learned = [level: number, move: string];

/** Leaves out fan-made entries, and those of games that the packages do not simulate yet. */
export function isReal(entry: { num: number; isNonstandard?: string | null }): boolean {
  return entry.num > 0 && !["CAP", "Future", "Custom"].includes(entry.isNonstandard ?? "");
}

const named = (name: string): Species => Dex.species.get(name);

/** Showdown keeps apart the Rockruff that has Own Tempo, and gives both Shellos one Gastrodon. */
const EVOLUTIONS = new Map([
  ["Rockruff", ["Lycanroc", "Lycanroc-Midnight", "Lycanroc-Dusk"]],
  ["Shellos-East", ["Gastrodon-East"]],
]);
const evolutions = (species: Species): Species[] =>
  (EVOLUTIONS.get(species.name) ?? species.evos).map(named).filter(isReal);

/** The form that this one changes from, or itself. */
function origin(species: Species): Species {
  const from = species.changesFrom ?? [species.battleOnly ?? []].flat()[0];
  return from && from !== species.name ? origin(named(from)) : species;
}

function stage(species: Species): number {
  return species.prevo ? 1 + stage(named(species.prevo)) : 1;
}

function evolutionsAhead(species: Species): number {
  return Math.max(0, ...evolutions(species).map((next) => 1 + evolutionsAhead(next)));
}

/** The level-up moves of the newest generation that has any. Level 0 is on evolving. */
function ownLearnset(species: Species): Learned[] {
  const sources = Object.entries(Dex.species.getLearnsetData(species.id).learnset ?? {}).flatMap(([move, ways]) =>
    ways
      .filter((way) => way[1] === "L")
      .map((way) => ({ generation: Number(way[0]), level: parseInt(way.slice(2)), move: Dex.moves.get(move).name })),
  );
  const newest = Math.max(...sources.map(({ generation }) => generation));
  return sources
    .filter(({ generation }) => generation === newest)
    .sort((a, b) => a.level - b.level)
    .filter(({ move }, index, sorted) => sorted.findIndex((other) => other.move === move) === index)
    .map(({ level, move }) => [level, move]);
}

function learnset(species: Species): Learned[] {
  const candidates = [species, origin(species), named(species.baseSpecies)];
  return candidates.map(ownLearnset).find((moves) => moves.length > 0) ?? [];
}

export function speciesRecord(species: Species): object {
  const base = named(species.baseSpecies);
  const isTemporary = Boolean(species.battleOnly) || /Gmax|Totem|Eternamax/.test(species.forme);
  const { hp, atk, def, spa, spd, spe } = species.baseStats;
  return {
    name: species.name,
    number: species.num,
    form_of: base.name === species.name ? undefined : base.name,
    typing: [species.types[0], species.types[1] ?? null],
    stats: [hp, atk, def, spa, spd, spe],
    weight: species.weighthg || base.weighthg,
    abilities: Object.values(species.abilities),
    female_eighths: species.gender === "N" ? undefined : species.genderRatio.F * 8,
    stage: stage(species.prevo ? species : origin(species)),
    evolves_from: species.prevo || undefined,
    evolves_to: evolutions(species).map(({ name }) => name),
    evolutions_ahead: evolutionsAhead(species),
    legendary: base.tags.some((tag) => tag.includes("Legendary")),
    mythical: base.tags.includes("Mythical"),
    battle_only: isTemporary,
    learnset: learnset(species),
  };
}

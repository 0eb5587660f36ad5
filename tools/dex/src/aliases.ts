// The other names that species and moves go by, each as Rust looks it up.

import { Dex as Reference } from "@pkmn/dex";
import { Dex, toID } from "@pkmn/sim";

import type { Species } from "./species.ts";

type Alias = [alias: string, name: string];

/** An end as short as in "Rotom-W" counts only when it is set apart: "Deoxyss" is a typing mistake. */
const SHORT_END = /^[a-z]{1,2}$/;

const RENAMED_MOVES: Alias[] = [
  ["faintattack", "Feint Attack"],
  ["hijumpkick", "High Jump Kick"],
  ["smellingsalt", "Smelling Salts"],
  ["vicegrip", "Vise Grip"],
];

/** Default forms spelt out, cosmetic forms, and whatever else Showdown takes after a species' name. */
export function speciesAliases(all: Species[]): Alias[] {
  const known = new Set<string>(all.map(({ id }) => id));
  const own = all.flatMap(({ name, baseSpecies, baseForme, cosmeticFormes }) =>
    name === baseSpecies ? [name + baseForme, ...(cosmeticFormes ?? [])].map((form): Alias => [toID(form), name]) : [],
  );
  const aliases = new Map([...Object.entries<string>(Reference.data.Aliases), ...own]);
  return [...aliases].flatMap(([alias, meant]): Alias[] => {
    const { id, name, baseSpecies } = Dex.species.get(meant);
    const start = toID(baseSpecies);
    if (known.has(alias) || !known.has(id) || !alias.startsWith(start)) return [];
    const end = alias.slice(start.length);
    return [[SHORT_END.test(end) ? `${start}-${end}` : alias, name]];
  });
}

export function moveAliases(all: { name: string }[]): Alias[] {
  const typed = all.filter(({ name }) => name.startsWith("Hidden Power "));
  return [...RENAMED_MOVES, ...typed.map(({ name }): Alias => [toID(name.replace("Hidden Power", "HP")), name])];
}

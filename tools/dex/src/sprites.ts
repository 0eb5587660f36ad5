// The numbers under which PokeAPI keeps the sprites of forms.
//
// pokeapi-forms.csv has two columns of data/v2/csv/pokemon.csv in PokeAPI/pokeapi, at commit 022a418.

import { readFileSync } from "node:fs";

import { toID } from "@pkmn/sim";

import type { Species } from "./species.ts";

/** Words that PokeAPI's names have and Showdown's lack. */
const EXTRA_WORDS = /-(cap|breed|plumage|mask|standard|amped|single-strike|battle)(?=-|$)/;

/** Forms that Showdown names in another way. */
const OTHER_NAMES = new Map([
  ["Minior", "minior-red"],
  ["Necrozma-Dawn-Wings", "necrozma-dawn"],
  ["Necrozma-Dusk-Mane", "necrozma-dusk"],
  ["Rockruff-Dusk", "rockruff-own-tempo"],
  ["Maushold", "maushold-family-of-three"],
]);

const key = (identifier: string): string => toID(identifier.replace(EXTRA_WORDS, "").replace("-female", "-f"));

const rows = readFileSync(new URL("../pokeapi-forms.csv", import.meta.url), "utf8").trim().split("\n").slice(1);
const numbers = new Map(rows.map((row) => row.split(",")).map(([id, identifier = ""]) => [key(identifier), Number(id)]));

/** A Totem or a Tera form shows the form that it is a version of. */
export function spriteNumber({ name }: Species): number | undefined {
  return numbers.get(key(OTHER_NAMES.get(name) ?? name.replace(/-(Totem|Tera)$/, "")));
}

// Writes the tables in rules/data, one record a line, so that an upgrade makes a readable diff.

import { writeFileSync } from "node:fs";

import { Dex as Reference } from "@pkmn/dex";
import { Dex } from "@pkmn/sim";

import { moveAliases, speciesAliases } from "./aliases.ts";
import { DESCRIBED } from "./described.ts";
import { moveRecord } from "./moves.ts";
import { isReal, speciesRecord } from "./species.ts";
import { spriteNumber } from "./sprites.ts";

/** Fields whose 0 means something. Every other 0, false and empty list is Rust's default. */
const KEPT = new Set(["female_eighths"]);

function compact(record: object): string {
  const isDefault = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);
  const entries = Object.entries(record).filter(([field, value]) => KEPT.has(field) || !isDefault(value));
  return JSON.stringify(Object.fromEntries(entries));
}

function write(file: string, lines: string[]): void {
  const text = lines.map((line) => `${line.normalize()}\n`).join("");
  writeFileSync(new URL(`../../../rules/data/${file}`, import.meta.url), text);
  console.log(`${file}: ${lines.length}`);
}

const nameOf = ({ name }: { name: string }): string => name;
const inOrder = (a: { name: string }, b: { name: string }): number => Number(a.name > b.name) - Number(a.name < b.name);

const unknown = [...DESCRIBED.keys()].filter((name) => Dex.moves.get(name).name !== name || !Dex.moves.get(name).exists);
if (unknown.length > 0) throw new Error(`Described, but not a move: ${unknown.join(", ")}`);

const species = Dex.species.all().filter(isReal).sort((a, b) => a.num - b.num || inOrder(a, b));
write("species.jsonl", species.map(speciesRecord).map(compact));

const sprites = species.map((form) => ({ name: form.name, number: form.num, sprite: spriteNumber(form) }));
write("form-sprites.jsonl", sprites.filter(({ sprite }) => sprite).map(compact));

const moves = Dex.moves.all().filter((move) => isReal(move) && !move.isZ && !move.isMax);
write("moves.jsonl", moves.sort(inOrder).map(moveRecord).map(compact));

write("species-aliases.jsonl", speciesAliases(species).map((alias) => JSON.stringify(alias)).sort());
write("move-aliases.jsonl", moveAliases(moves).map((alias) => JSON.stringify(alias)).sort());

const items = Dex.items.all().filter(isReal).sort(inOrder);
write(
  "items.jsonl",
  items.map((item) => {
    const acts = Object.entries(item).some(([field, value]) => /^on[A-Z]/.test(field) && Boolean(value));
    const gift = item.naturalGift && [item.naturalGift.type, item.naturalGift.basePower];
    return `[${JSON.stringify(item.name)},${compact({ thrown: item.fling?.basePower, gift, inert: !acts })}]`;
  }),
);
write("abilities.txt", Dex.abilities.all().filter(isReal).sort(inOrder).map(nameOf));

const crystals = items.flatMap(({ name, id, zMove, zMoveType, zMoveFrom, itemUser }) => {
  const z = Dex.moves.all().find(({ isZ }) => isZ === id);
  if (!zMove || !z) return [];
  const signature = { users: itemUser, base_move: zMoveFrom, z_move: JSON.parse(compact(moveRecord(z))) as unknown };
  return [{ name, unlocks: zMoveType ? { Type: { kind: zMoveType, z_move: z.name } } : { Signature: signature } }];
});
write("z-crystals.jsonl", crystals.map(compact));

const stones = items.flatMap(({ name, megaStone }) =>
  Object.entries(megaStone ?? {}).map(([holder, mega]) => ({ name, holder, mega })),
);
write("mega-stones.jsonl", stones.map(compact));

// Only a test reads this: it checks the chart in types.rs against it.
const types = Reference.types.all().filter(({ name }) => name !== "Stellar").sort(inOrder);
const FACTORS = [1, 2, 0.5, 0];
const chart = types.map((attack) => {
  const factors = types.map(({ name, damageTaken }) => [name, FACTORS[damageTaken[attack.name] ?? 0]]);
  return JSON.stringify([attack.name, factors]);
});
write("type-chart.jsonl", chart);

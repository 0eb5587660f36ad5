// Writes to the file that it is given what Showdown makes of every staging, one a line, for the
// rules' tests to compare with Guild. A staging's control comes before it. The first line lists the
// conditions that are compared.

import { closeSync, openSync, writeSync } from "node:fs";

import { Dex } from "@pkmn/sim";

import { isReal } from "../species.ts";
import { COMPARED_CONDITIONS, play } from "./showdown.ts";
import { type Staging, bearerOf, forGear, forMove } from "./situations.ts";

const [path, ...only] = process.argv.slice(2);
if (!path) throw new Error("Usage: npm run judge -- FILE [NAME…]");
const file = openSync(path, "w");
const write = (line: unknown): number => writeSync(file, `${JSON.stringify(line)}\n`);
const isWanted = ({ name }: { name: string }): boolean => only.length === 0 || only.includes(name);

function judge(kind: string, subject: string, stagings: Staging[]): void {
  for (const staging of stagings) write({ kind, subject, ...staging, seen: play(staging) });
}

const bare = new Set<string>();
function judgeGear(kind: "ability" | "item", name: string): void {
  const species = bearerOf(name);
  if (!bare.has(species)) judge("bare", species, forGear({ species }));
  bare.add(species);
  judge(kind, name, forGear({ species, [kind]: name }).map((staging) => ({ ...staging, control: staging.name })));
}

write(COMPARED_CONDITIONS);
for (const { name } of Dex.moves.all().filter((move) => isReal(move) && !move.isZ && !move.isMax && isWanted(move))) {
  judge("move", name, forMove(name));
}
for (const { name } of Dex.abilities.all().filter(isReal).filter(isWanted)) judgeGear("ability", name);
// Balls, fossils and the like do nothing, and a crystal or a stone is Guild's own rule.
const hasAnEffect = (item: ReturnType<typeof Dex.items.get>): boolean =>
  !item.zMove && !item.megaStone && !item.isPokeball && !/^TR\d|Fossil/.test(item.name);
for (const { name } of Dex.items.all().filter(isReal).filter(hasAnEffect).filter(isWanted)) judgeGear("item", name);
closeSync(file);

// Builders for the JSON form of `rules/src/effects`. The Rust types are the authority: a table
// that names something they lack fails the dex's tests.

export type Who = "Target" | "User" | "Party" | "Everyone" | "Attacker" | "Readying" | "Thwarted" | "TargetsAllies";
export type Fraction = readonly [number, number];
/** A Rust enum value: a bare variant, or a variant with its data. */
export type Variant = string | Record<string, unknown>;

export interface Effect {
  do: Variant;
  who?: Who;
  chance?: { Percent: number };
  when?: Variant;
  unless?: Variant;
}

export const ALL: Fraction = [1, 1];
export const HALF: Fraction = [1, 2];
export const QUARTER: Fraction = [1, 4];

export const act = (action: Variant): Effect => ({ do: action });
export const on = (who: Who, effect: Effect): Effect => ({ ...effect, who });
export const user = (effect: Effect): Effect => on("User", effect);
export const when = (condition: Variant, effect: Effect): Effect => ({ ...effect, when: condition });
export const unless = (condition: Variant, effect: Effect): Effect => ({ ...effect, unless: condition });
export const chance = (percent: number | undefined, effect: Effect): Effect =>
  percent === undefined || percent >= 100 ? effect : { ...effect, chance: { Percent: percent } };

export const fail = act("Fail");
export const start = (lingering: string): Effect => act({ Start: lingering });
export const end = (...lingering: string[]): Effect => act({ End: lingering });
export const inflict = (status: string): Effect => act({ Inflict: status });
export const change = (by: number, ...stats: string[]): Effect => act({ ChangeStats: [stats, by] });
export const heal = (share: Fraction): Effect => act({ Heal: { OfMaxHp: share } });
export const hurt = (share: Fraction): Effect => act({ Hurt: { OfMaxHp: share } });
export const scale = (percent: number): Effect => act({ ScalePower: percent });

export const PROTECTIONS = ["Protect", "Barricade", "QuickGuard", "WideGuard", "CraftyShield", "MatBlock"];

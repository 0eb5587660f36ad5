// What is not run of each move that has an unbuilt part, in our own words, for whoever rules on it.

const PLEDGE = "combining with an ally's Pledge in the same round";

/** The rest of these is right by itself, and is played. */
export const PARTLY_MISSING: Record<string, string> = {
  "Fire Pledge": PLEDGE,
  "Grass Pledge": PLEDGE,
  "Water Pledge": PLEDGE,
  "Relic Song": "changing Meloetta's form",
  Sketch: "keeping the copied move for good",
};

/** Any part of these alone would be wrong, so none is played. */
export const WITHHELD: Record<string, string> = {
  Bide: "waiting two rounds to return double the damage taken",
  Instruct: "making the target repeat its last move at once",
  "Sky Drop": "carrying its target into the air for a round, and then the hit",
};

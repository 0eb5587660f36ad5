// Recomputes each die on the page by the formula of docs/dice-proof.md.

/** @type {(selector: string, within?: ParentNode) => string} */
const textOf = (selector, within = document) => within.querySelector(selector)?.textContent ?? "";

/** @type {(element: Element | null, isGood: boolean | null, text?: string) => void} */
const mark = (element, isGood, text) => {
  element?.classList.toggle("good", isGood === true);
  element?.classList.toggle("bad", isGood === false);
  if (element && text !== undefined) element.textContent = text;
};

/**
 * @param {CryptoKey} key
 * @param {HTMLElement} roll
 * @param {number} number What it must be, by its place on the page.
 * @returns {Promise<boolean>}
 */
async function isTrue(key, roll, number) {
  const faces = [...roll.querySelectorAll(".face")].map((face) => face.textContent);
  const [, count, sides] = /^(\d+)d([1-9]\d*)$/.exec(textOf(".dice", roll)) ?? [];
  if (!sides || Number(count) !== faces.length || textOf(".number", roll) !== String(number)) return false;
  for (const [index, face] of faces.entries()) {
    const message = new TextEncoder().encode(`${roll.dataset.nonce}:${number}:${index}`);
    const digest = new DataView(await crypto.subtle.sign("HMAC", key, message));
    if (face !== String(1n + (digest.getBigUint64(0) % BigInt(sides)))) return false;
  }
  return true;
}

/** @type {(secret: BufferSource) => Promise<void>} */
const checkRolls = async (secret) => {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const rolls = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".roll"));
  let wrong = 0;
  for (const [place, roll] of rolls.entries()) {
    const isGood = await isTrue(key, roll, place + 1);
    mark(roll, isGood);
    if (!isGood) wrong += 1;
  }
  const verdict = wrong
    ? `The secret does not give ${wrong} of the ${rolls.length} rolls. Look for red below.`
    : `All ${rolls.length} rolls follow from the secret.`;
  mark(document.querySelector("#verdict"), wrong === 0, verdict);
};

/** @type {(secret: BufferSource, input: HTMLInputElement) => Promise<void>} */
const watchCommitment = async (secret, input) => {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", secret));
  const commitment = [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  input.oninput = () => {
    // The whole footer may be pasted, and a phone may have broken its line.
    const pasted = input.value.replace(/\s/g, "").toLowerCase();
    const fits = pasted ? pasted.includes(commitment) : null;
    const words = fits ? "That commitment fits the secret." : "That is not the commitment of this secret.";
    mark(document.querySelector("#comparison"), fits, pasted && words);
  };
  input.dispatchEvent(new Event("input"));
};

const secret = Uint8Array.from(textOf("#secret").match(/../g) ?? [], (pair) => parseInt(pair, 16));
const input = document.querySelector("input");
if (secret.length === 0) {
  mark(document.querySelector("#verdict"), null, "The battle is still running, so its dice cannot be checked yet.");
} else if (!isSecureContext) {
  mark(document.querySelector("#verdict"), null, "This browser does not let a page here check dice. Save the file, and open it from there.");
} else if (input) {
  await watchCommitment(secret, input);
  await checkRolls(secret);
}

import { listFeatures, MAX_PIECE_FEATURES } from './features.js';
import { pieceEnd } from './pieces.js';
import { GENERAL_WEIGHTS, SEQUENCE_STEP, SEQUENCE_WEIGHTS } from './weights.js';

/** Weights are in hundredths of a token. */
const TOKEN = 100;

/** The letter that stands for a weight of zero. */
const ZERO = /* @__PURE__ */ 'm'.charCodeAt(0);

const WEIGHTS = /* @__PURE__ */ unpackWeights();
const pieceFeatures = /* @__PURE__ */ new Uint16Array(MAX_PIECE_FEATURES);

/** Estimates a text's o200k tokens: each piece costs what its features add up to, and at least one. */
export function estimateText(text: string): number {
  let total = 0;
  for (let start = 0; start < text.length; ) {
    const end = pieceEnd(text, start);
    const count = listFeatures(text, start, end, pieceFeatures);
    let cost = 0;
    for (let index = 0; index < count; index++) cost += WEIGHTS[pieceFeatures[index] ?? 0] ?? 0;
    total += Math.max(cost, TOKEN);
    start = end;
  }
  return Math.round(total / TOKEN);
}

function unpackWeights(): Int16Array {
  const sequences = Array.from(
    SEQUENCE_WEIGHTS,
    (letter) => (letter.charCodeAt(0) - ZERO) * SEQUENCE_STEP,
  );
  return Int16Array.from([...GENERAL_WEIGHTS, ...sequences]);
}

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import {
  blockFeature,
  FEATURES,
  GENERAL_FEATURES,
} from '../../../packages/cost/src/context/estimate-text.js';
import type { Example } from './example.js';
import { seededRandom, shuffled } from './random.js';

/** The weights of sequences are stored as letters, so they move in steps of this many tokens. */
export const STEP = 0.1;
const MAX_STEPS = 12;

const EPOCHS = 24;
const BATCH = 32;
const LEARNING_RATE = 0.006;

/** A text's total is what matters, but the error on each piece stops that from being memorised. */
const PIECE_ERROR_SHARE = 0.035;
const SEQUENCE_DECAY = 0.02;

/** Fits the weights by Adam, in tokens. The last third of the run sees them rounded as stored. */
export function fitWeights(examples: readonly Example[]): number[] {
  const random = seededRandom(1);
  const parameters = initialWeights().map((value) => ({ value, mean: 0, variance: 0 }));
  const current = (isRounded: boolean): Float64Array =>
    Float64Array.from(parameters, ({ value }, feature) =>
      isRounded ? stored(value, feature) : value,
    );

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const order = shuffled(examples, random);
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS) ** 2;
    for (let first = 0; first < order.length; first += BATCH) {
      const gradient = gradientOn(
        order.slice(first, first + BATCH),
        current(epoch >= (EPOCHS * 2) / 3),
      );
      parameters.forEach((parameter, feature) => {
        const isSequence = feature >= GENERAL_FEATURES;
        // The general weights get the last word, to make up for the rounding of the others.
        if (isSequence && epoch >= EPOCHS - 3) return;
        const slope = gradient[feature] ?? 0;
        parameter.mean += 0.1 * (slope - parameter.mean);
        parameter.variance += 0.002 * (slope ** 2 - parameter.variance);
        const decay = isSequence ? SEQUENCE_DECAY * parameter.value : 0;
        parameter.value -= rate * (parameter.mean / (Math.sqrt(parameter.variance) + 1e-6) + decay);
      });
    }
  }
  return [...current(true)];
}

function stored(weight: number, feature: number): number {
  if (feature < GENERAL_FEATURES) return Math.round(weight * 100) / 100;
  return STEP * Math.max(-MAX_STEPS, Math.min(MAX_STEPS, Math.round(weight / STEP)));
}

function gradientOn(batch: readonly Example[], weights: Float64Array): Float64Array {
  const gradient = new Float64Array(FEATURES);
  for (const { pieces, tokens } of batch) {
    const costs = pieces.map(({ features }) => {
      let cost = 0;
      for (const feature of features) cost += weights[feature] ?? 0;
      return cost;
    });
    const totalError = costs.reduce((sum, cost) => sum + Math.max(cost, 1), 0) / tokens - 1;
    pieces.forEach((piece, index) => {
      const cost = costs[index] ?? 0;
      const pieceError = PIECE_ERROR_SHARE * (Math.max(cost, 1) - piece.tokens);
      // Below one token the cost is flat, so only a piece that is too cheap has anything to learn.
      const slope = (cost > 1 ? totalError + pieceError : pieceError) / tokens;
      if (slope === 0) return;
      for (const feature of piece.features) gradient[feature] = (gradient[feature] ?? 0) + slope;
    });
  }
  return gradient;
}

/** A script that no text covers keeps what its characters cost one by one. */
function initialWeights(): number[] {
  const costs = Array.from({ length: FEATURES }, (): number[] => []);
  for (let code = 0x80; code < 0x1fb00; code++) {
    const character = String.fromCodePoint(code);
    if (/\P{C}/u.test(character)) costs[blockFeature(code)]?.push(countTokens(character));
  }
  return costs.map(
    (counts) => counts.reduce((sum, count) => sum + count, 0) / (counts.length || 1),
  );
}

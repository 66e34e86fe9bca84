import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import {
  listFeatures,
  MAX_PIECE_FEATURES,
  pieceEnd,
} from '../../../packages/cost/src/context/estimate-text.js';

/** A text as the estimator sees it, with the true count of each piece. */
export interface Example {
  readonly pieces: readonly Piece[];
  readonly tokens: number;
}

interface Piece {
  readonly features: Uint16Array;
  readonly tokens: number;
}

const knownPieces = new Map<string, Piece>();
const scratch = new Uint16Array(MAX_PIECE_FEATURES);

export function exampleOf(text: string): Example {
  const pieces: Piece[] = [];
  for (let start = 0; start < text.length; ) {
    const end = pieceEnd(text, start);
    pieces.push(pieceOf(text.slice(start, end)));
    start = end;
  }
  return { pieces, tokens: pieces.reduce((sum, piece) => sum + piece.tokens, 0) };
}

function pieceOf(text: string): Piece {
  const piece = knownPieces.get(text) ?? {
    features: scratch.slice(0, listFeatures(text, 0, text.length, scratch)),
    tokens: countTokens(text),
  };
  knownPieces.set(text, piece);
  return piece;
}

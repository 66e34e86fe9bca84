import type { FormatName, StreamAccumulator, WireFormat } from '../wire-format.js';
import { accumulate as anthropic } from './anthropic/stream.js';
import { accumulate as bedrock } from './bedrock/stream.js';
import { accumulate as gemini } from './gemini/stream.js';
import { accumulate as ollama } from './ollama/stream.js';
import { accumulate as openai } from './openai-chat/stream.js';
import { accumulate as openaiResponses } from './openai-responses/stream.js';

/** Kept out of `WireFormat`, so that a bundle that reads only whole responses has none of them. */
const ACCUMULATORS: Record<FormatName, () => StreamAccumulator> = {
  openai,
  'openai-responses': openaiResponses,
  anthropic,
  gemini,
  bedrock,
  ollama,
};

/** A new accumulator, for one stream in this format. */
export function accumulatorFor({ name }: WireFormat): StreamAccumulator {
  return ACCUMULATORS[name]();
}

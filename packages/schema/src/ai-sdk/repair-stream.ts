import { PART_READERS } from '@agentrig/internal/ai-sdk/parts';
import type { Params, Part } from '@agentrig/internal/ai-sdk/types';
import { continuesRun } from './continues-run.js';
import { Preview } from './preview.js';
import { type Draft, type RepairRules, repairAnswer, schemaOf } from './repair-answer.js';
import { replaceableUnder } from './replaceable.js';

type FinishPart = Extract<Part, { type: 'finish' }>;

const NO_FINISH: FinishPart = {
  type: 'finish',
  finishReason: { unified: 'interrupted', raw: undefined },
  usage: {
    inputTokens: {
      total: undefined,
      noCache: undefined,
      cacheRead: undefined,
      cacheWrite: undefined,
    },
    outputTokens: { total: undefined, text: undefined, reasoning: undefined },
  },
};

/** Holds back the end of a stream's text until it is known to be a valid answer, or no answer. */
export async function* repairStream(
  parts: AsyncIterable<Part>,
  open: (params: Params) => Promise<AsyncIterable<Part>>,
  params: Params,
  rules: RepairRules,
): AsyncGenerator<Part> {
  const preview = new Preview(replaceableUnder(schemaOf(params, rules), rules));
  const written: Part[] = [];
  const held: Part[] = [];
  let isAnswer = true;
  let isFirstText = true;
  for await (const part of parts) {
    if (isAnswer && (continuesRun(part) || part.type === 'error')) {
      isAnswer = false;
      yield* held;
    }
    if (!isAnswer || !(part.type.startsWith('text-') || part.type === 'finish')) {
      yield part;
      continue;
    }
    written.push(part);
    held.push(part);
    isFirstText &&= part.type !== 'text-end';
    if (isFirstText && part.type === 'text-delta' && preview.admits(part.delta))
      yield* held.splice(0);
  }
  if (!isAnswer) return;

  const first = draftOf(written);
  const metadata: Part[] = [];
  const askAgain = async (again: Params): Promise<Draft<FinishPart>> => {
    const all = await collect(await open(again));
    metadata.push(...all.filter(({ type }) => type === 'response-metadata'));
    return draftOf(all);
  };
  const answer = await repairAnswer(first, askAgain, params, rules);
  if (answer === first) return yield* held;
  const delta = preview.restOf(answer.text);
  const starts = written.filter((part) => part.type === 'text-start');
  const { id = '0', providerMetadata } = starts.at(preview.hasBegun ? 0 : -1) ?? {};
  yield* metadata;
  if (!preview.hasBegun) yield { type: 'text-start', id, providerMetadata };
  yield { type: 'text-delta', id, delta };
  yield { type: 'text-end', id };
  yield answer.ending;
}

async function collect(parts: AsyncIterable<Part>): Promise<Part[]> {
  const all: Part[] = [];
  for await (const part of parts) {
    if (part.type === 'error') throw PART_READERS.errorOf(part);
    all.push(part);
  }
  return all;
}

function draftOf(parts: readonly Part[]): Draft<FinishPart> {
  return {
    text: parts.map((part) => (part.type === 'text-delta' ? part.delta : '')).join(''),
    ending: parts.findLast((part) => part.type === 'finish') ?? NO_FINISH,
  };
}

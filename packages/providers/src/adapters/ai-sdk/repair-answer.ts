// Describes the SDK's structured answers to `ModelRepair`, and writes the valid answer back in the
// form that the SDK expects, whole or streamed.

import type { ModelRepair } from '@agentrig/internal/model-repair';
import { cameUnderFirstRules, rulesVersionOf } from '@agentrig/internal/rules-version';
import { isInterruption } from '../../read/finish-reason.js';
import { readsAs } from '../repaired-text.js';
import { hostedToolsOfCall } from './ask-again.js';
import { contentOfPart, contentOfReply } from './read-content.js';
import { isClientCall, isWhole, ownReasonOf, PART_READERS } from './read-reply.js';
import type { Content, Finish, Model, Params, Part, Reply } from './types.js';

type FinishPart = Extract<Part, { type: 'finish' }>;
type Message = Params['prompt'][number];
type Usage = Finish['usage'];

/** One reply's attempt at the answer. */
interface Draft<Ending extends Finish> {
  readonly text: string;
  readonly ending: Ending;
  /** The reply holds more than text, such as a tool that the provider ran. */
  readonly hasOther?: boolean | undefined;
}

export interface Call {
  readonly model: Model;
  readonly params: Params;
}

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

/** The reply with a valid answer as its only text. Its other content is kept. */
export async function repairReply(
  reply: Reply,
  generate: (params: Params) => PromiseLike<Reply>,
  call: Call,
  repair: ModelRepair,
): Promise<Reply> {
  if (endsInCalls(reply) || reply.content.some(continuesRun)) return reply;
  const first = draftOfReply(reply);
  const askAgain = async (again: Params): Promise<Draft<Reply>> =>
    draftOfReply(await generate(again));
  const answer = await validDraft(first, askAgain, call, repair);
  if (answer === first) return reply;
  const written = reply.content.findLast((part) => part.type === 'text');
  const content: Content[] = [
    ...reply.content.filter((part) => part.type !== 'text'),
    { type: 'text', text: answer.text, providerMetadata: written?.providerMetadata },
  ];
  return { ...answer.ending, content, structuredOutputText: undefined };
}

/** Holds back the end of a stream's text until it is known to be a valid answer, or no answer. */
export async function* repairStream(
  parts: AsyncIterable<Part>,
  open: (params: Params) => Promise<AsyncIterable<Part>>,
  call: Call,
  repair: ModelRepair,
): AsyncGenerator<Part> {
  const preview = repair.preview(schemaOf(call.params));
  const written: Part[] = [];
  const held: Part[] = [];
  let isAnswer = true;
  let isFirstText = true;
  let hasOther = false;
  for await (const part of parts) {
    hasOther ||= showsOther(part);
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

  const first = { ...draftOfParts(written), hasOther };
  const metadata: Part[] = [];
  const askAgain = async (again: Params): Promise<Draft<FinishPart>> => {
    const all = await collect(await open(again));
    metadata.push(...all.filter(({ type }) => type === 'response-metadata'));
    return { ...draftOfParts(all), hasOther: all.some(showsOther) };
  };
  const answer = await validDraft(first, askAgain, call, repair);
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

/**
 * The valid answer as exact JSON, with the ending of the reply that gave it and the usage of all
 * the replies. It is `first` itself if that needs no repair.
 */
async function validDraft<Ending extends Finish>(
  first: Draft<Ending>,
  askAgain: (params: Params) => Promise<Draft<Ending>>,
  { model, params }: Call,
  repair: ModelRepair,
): Promise<Draft<Ending>> {
  // The tools stay on offer, for the prompt cache and for providers that check the history by them.
  const toolChoice = params.tools?.length ? ({ type: 'none' } as const) : params.toolChoice;
  const rulesVersion = rulesVersionOf(first.ending);
  let { usage } = first.ending;
  const { reply, answer } = await repair.untilValid<Draft<Ending>, Message>({
    prompt: params.prompt,
    forms: [{ schema: schemaOf(params) }],
    isCheckedByStack: true,
    signal: params.abortSignal,
    async ask(messages, attempt) {
      if (attempt === 1) return first;
      const draft = await askAgain({ ...params, prompt: [...messages], toolChoice });
      usage = addUsage(usage, draft.ending.usage);
      return { ...draft, ending: { ...draft.ending, usage } };
    },
    answerIn: ({ text, ending }) => ({
      text,
      finishReason: finishReasonOf(ending, rulesVersion),
      rulesVersion,
    }),
    // `toolChoice` switches off the request's tools, but not the MCP servers in its provider's options.
    hostedToolsRun: ({ hasOther = false }) =>
      hasOther && rulesVersion > 1 ? hostedToolsOfCall(model, { ...params, tools: [] }) : [],
    write: (role, text) => ({ role, content: [{ type: 'text', text }] }),
  });
  // The schema's input and not its output, since the SDK applies the transforms next.
  const text = JSON.stringify(answer?.input);
  return reply === first && readsAs(first.text, text) ? first : { text, ending: reply.ending };
}

function finishReasonOf(ending: Finish, rulesVersion: number): string {
  if (rulesVersion === 1) return isWhole(ending) ? ending.finishReason.unified : 'error';
  // A whole reply may well lack a reason, but a stream that lacks one has broken off.
  const isWholeReply = 'content' in ending && ending.finishReason.unified === 'other';
  return isWholeReply || isWhole(ending) ? ownReasonOf(ending) : 'error';
}

/** The JSON Schema that Zod gives is a Standard Schema too, so its refinements are checked as well. */
function schemaOf({ responseFormat }: Params): object | true {
  return (responseFormat?.type === 'json' && responseFormat.schema) || true;
}

/** Whether this part shows that its reply is a step on the way, and not the answer. */
function continuesRun(part: Part | Content): boolean {
  if (part.type === 'tool-input-start') return !part.providerExecuted;
  if (part.type === 'finish') return endsInCalls(part);
  return part.type === 'tool-approval-request' || isClientCall(part);
}

function endsInCalls(finish: Finish): boolean {
  if (finish.finishReason.unified !== 'tool-calls') return false;
  return cameUnderFirstRules(finish) || !isInterruption(ownReasonOf(finish));
}

function showsOther(part: Part): boolean {
  return part.type !== 'raw' && contentOfPart(part).hasOther === true;
}

async function collect(parts: AsyncIterable<Part>): Promise<Part[]> {
  const all: Part[] = [];
  for await (const part of parts) {
    if (part.type === 'error') throw PART_READERS.errorOf(part);
    all.push(part);
  }
  return all;
}

function draftOfParts(parts: readonly Part[]): Draft<FinishPart> {
  return {
    text: parts.map((part) => (part.type === 'text-delta' ? part.delta : '')).join(''),
    ending: parts.findLast((part) => part.type === 'finish') ?? NO_FINISH,
  };
}

function draftOfReply(reply: Reply): Draft<Reply> {
  const texts = reply.content.map((part) => (part.type === 'text' ? part.text : ''));
  const { hasOther } = contentOfReply(reply);
  return { text: reply.structuredOutputText ?? texts.join(''), ending: reply, hasOther };
}

/** Makes `result.usage` count the requests that the SDK did not see. */
function addUsage(first: Usage, second: Usage): Usage {
  const add = (a: number | undefined, b: number | undefined): number | undefined =>
    a === undefined ? b : a + (b ?? 0);
  return {
    inputTokens: {
      total: add(first.inputTokens.total, second.inputTokens.total),
      noCache: add(first.inputTokens.noCache, second.inputTokens.noCache),
      cacheRead: add(first.inputTokens.cacheRead, second.inputTokens.cacheRead),
      cacheWrite: add(first.inputTokens.cacheWrite, second.inputTokens.cacheWrite),
    },
    outputTokens: {
      total: add(first.outputTokens.total, second.outputTokens.total),
      text: add(first.outputTokens.text, second.outputTokens.text),
      reasoning: add(first.outputTokens.reasoning, second.outputTokens.reasoning),
    },
  };
}

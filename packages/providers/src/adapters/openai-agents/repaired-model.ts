// Describes the SDK's structured answers to `ModelRepair`, and writes the valid answer back in the
// form that the runner expects, whole or streamed.

import type { ModelRepair } from '@agentrig/internal/model-repair';
import type { Model } from '@openai/agents';
import { IncompleteResponseError } from '../../errors.js';
import { meaningOf, saysCutShort } from '../../read/finish-reason.js';
import { readsAs } from '../repaired-text.js';
import { plainUsage } from './codecs.js';
import { requireAgentsSdk } from './compat/installed-sdk.js';
import { itemsOf, textItem } from './conversation.js';
import { hostedToolsOfCall } from './describe-request.js';
import { contentOfTurn, hasBuiltInCall, isMessage, isRefusal, textOf } from './read-reply.js';
import { repairCalls, withoutLastReasoning } from './repair-calls.js';
import type {
  AnsweringModel,
  DoneEvent,
  Event,
  InputItem,
  OutputItem,
  Reply,
  Request,
  Turn,
} from './types.js';

/** A whole reply, or what the last event of a stream says of one. */
type Draft = Turn & Pick<DoneEvent['response'], 'usage'>;

interface Settled<Final> {
  /** The last reply, with the output for the runner and the usage of all the replies. */
  readonly reply: Final;
  /** The valid answer, if it is not what the first reply wrote. */
  readonly rewritten?: string | undefined;
}

/** Puts `repair` around a model's tool calls, and its answers to an `outputType`. */
export function repairedModel(
  model: AnsweringModel,
  repair: ModelRepair,
  repairStreams: boolean,
): Model {
  const { ignoresStoredContext: _, ...members } = model;
  return {
    ...members,
    async getResponse(request): Promise<Reply> {
      const ask = (again: Request): Promise<Reply> => model.getResponse(again);
      const { reply } = await settle(await ask(request), ask, request, repair);
      return { ...reply, usage: new (requireAgentsSdk().Usage)(reply.usage) };
    },
    getStreamedResponse: (request) =>
      repairStream(model, request, repair, repairStreams ? request.outputType : 'text'),
  };
}

/** Holds back the end of a structured answer's text until it is known to be valid, or no answer. */
async function* repairStream(
  model: AnsweringModel,
  request: Request,
  repair: ModelRepair,
  outputType: Request['outputType'],
): AsyncGenerator<Event> {
  const preview = outputType === 'text' ? undefined : repair.preview(schemaOf(outputType));
  const held: Event[] = [];
  let done: DoneEvent | undefined;
  for await (const event of model.getStreamedResponse(request)) {
    if (event.type === 'response_done') done = event;
    else if (!preview || event.type !== 'output_text_delta') yield event;
    else if (held.push(event) && preview.admits(event.delta)) yield* held.splice(0);
  }

  async function askAgain(again: Request): Promise<StreamedDraft> {
    let last: Event | undefined;
    for await (last of model.getStreamedResponse(again));
    return draftOf(last);
  }
  const checked = { ...request, outputType };
  const { reply, rewritten } = await settle(draftOf(done), askAgain, checked, repair);
  if (preview && rewritten) yield { type: 'output_text_delta', delta: preview.restOf(rewritten) };
  else yield* held;
  const { event, output, usage } = reply;
  yield { ...event, response: { ...event.response, output, usage } as DoneEvent['response'] };
}

type StreamedDraft = Draft & { readonly event: DoneEvent };

function draftOf(event: Event | undefined): StreamedDraft {
  if (event?.type !== 'response_done') throw new IncompleteResponseError('ended early');
  const { output, usage } = event.response;
  return { event, output, usage, finishReason: event.finishReason };
}

async function settle<Final extends Draft>(
  first: Final,
  askAgain: (request: Request) => Promise<Final>,
  request: Request,
  repair: ModelRepair,
): Promise<Settled<Final>> {
  const { outputType, modelSettings, tools, handoffs } = request;
  if (outputType === 'text' || !isAnswer(first)) return { reply: asStep(first, repair) };

  // The tools stay on offer, for the prompt cache and for providers that check the history by them.
  const hasTools = tools.length + handoffs.length > 0;
  const settings = hasTools ? { ...modelSettings, toolChoice: 'none' } : modelSettings;
  const { Usage } = requireAgentsSdk();
  const usage = new Usage(first.usage);
  const { reply, answer } = await repair.untilValid<Final, InputItem>({
    prompt: itemsOf(request),
    forms: [{ schema: schemaOf(outputType) }],
    isCheckedByStack: true,
    signal: request.signal,
    async ask(messages, attempt) {
      if (attempt === 1) return first;
      // A stored conversation has the prompt and the rejected answer already.
      const input = request.conversationId ? messages.slice(-1) : [...messages];
      const draft = await askAgain({ ...request, input, modelSettings: settings });
      usage.add(new Usage(draft.usage));
      return draft;
    },
    answerIn: (draft) =>
      isAnswer(draft) ? { text: answerOf(draft), finishReason: draft.finishReason } : undefined,
    // With `toolChoice: 'none'` the provider runs none of them, but a compatible one may ignore it.
    hostedToolsRun: (draft) => (contentOfTurn(draft).hasOther ? hostedToolsOfCall(request) : []),
    write: textItem,
  });

  // The schema's input and not its output, since the runner applies the transforms next.
  const text = answer && JSON.stringify(answer.input);
  if (reply === first && text && readsAs(textOf(first.output), text)) return { reply };
  const earlier = reply === first ? [] : first.output.filter((item) => !isMessage(item));
  const own = text ? withAnswer(reply.output, text) : asStep(reply, repair).output;
  const output = [...withoutLastReasoning(earlier), ...own];
  return { reply: { ...reply, output, usage: plainUsage(usage) }, rewritten: text };
}

/**
 * A reply that is not checked against a schema. A result has no field that would show that its text
 * was cut off, so that fails on every model as it does on the SDK's Responses model.
 */
function asStep<Final extends Draft>(reply: Final, repair: ModelRepair): Final {
  const { finishReason = '' } = reply;
  const isCutOff = saysCutShort(finishReason) && meaningOf(finishReason) !== 'refusal';
  if (isCutOff && (hasBuiltInCall(reply) || isAnswer(reply))) {
    const { ModelBehaviorError } = requireAgentsSdk();
    throw new ModelBehaviorError(`The reply was cut off, with the reason '${finishReason}'.`);
  }
  // The runner would ask again after a reply without a message, although the layers have given up.
  const isBlank = isAnswer(reply) && reply.output.every(({ type }) => type === 'reasoning');
  return { ...reply, output: isBlank ? withAnswer(reply.output, '') : repairCalls(reply, repair) };
}

/** Otherwise it is a step on the way, or a refusal, which the runner reports itself. */
function isAnswer(turn: Turn): boolean {
  const isPaused = meaningOf(turn.finishReason ?? '') === 'paused';
  return !(isPaused || contentOfTurn(turn).hasCall || hasBuiltInCall(turn) || isRefusal(turn));
}

/** The messages before the last are commentary. */
function answerOf({ output }: Turn): string {
  return textOf(output.filter(isMessage).slice(-1));
}

/** The runner may join all of a reply's messages, so only the answer's is kept. */
function withAnswer(output: readonly OutputItem[], text: string): OutputItem[] {
  const content = [{ type: 'output_text' as const, text }];
  const message = { type: 'message', role: 'assistant', ...output.findLast(isMessage) } as const;
  const others = output.filter((item) => !isMessage(item));
  return [...others, { ...message, status: 'completed', content }];
}

function schemaOf(outputType: Exclude<Request['outputType'], 'text'>): object | true {
  // Plain JSON mode has no schema.
  return outputType.schema ?? true;
}

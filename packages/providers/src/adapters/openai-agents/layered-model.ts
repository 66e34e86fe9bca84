// Puts history repair and a layer around each call of one model.

import { mustBe } from '@agentrig/internal/arguments';
import type { HistoryPolicy } from '@agentrig/internal/history-policy';
import type { ModelLayer, ModelRequest } from '@agentrig/internal/model-layer';
import { readProperty } from '@agentrig/internal/unknown-values';
import type { Model } from '@openai/agents';
import type { Fields } from '../../fields.js';
import {
  type HistoryCall,
  type HistoryRequest,
  sendRepaired,
  streamRepaired,
} from '../../history/repair/outgoing-history.js';
import { type Renaming, renameTools, reversed } from '../../history/repair/tool-names.js';
import { Attempt } from './attempt.js';
import { EVENT_CODEC, REPLY_CODEC } from './codecs.js';
import { requireAgentsSdk } from './compat/installed-sdk.js';
import { asFinal } from './compat/own-retries.js';
import { explainRejections } from './compat/rejected-calls.js';
import { type Target, targetOf } from './compat/target.js';
import { itemsOf, rulesOf, shapeFor, withoutChatFields } from './conversation.js';
import {
  continuesStoredContext,
  describeRequest,
  hostedToolsOfCall,
  isRunByApplication,
  withCorrection,
} from './describe-request.js';
import {
  contentOfEvent,
  contentOfReply,
  continueAfter,
  EVENT_READERS,
  outcomeOfEvents,
  outcomeOfReply,
} from './read-reply.js';
import type { AnsweringModel, Event, InputItem, Reply, Request } from './types.js';

/** What goes around a model, and where the model stands among those that may answer. */
export interface AgentsModelLayers {
  /** It retries, so its failures are final. It sees the tools under their own names. */
  readonly layer: ModelLayer;
  /** How the history is repaired. */
  readonly history: HistoryPolicy;
  /** The model's place among those that may answer. */
  readonly position: number;
  /** Whether another model comes after it. */
  readonly hasBackup: boolean;
}

/** `given` is a model, or its name for the SDK's default provider. `argument` names it in an error. */
export function layeredModel(
  argument: string,
  given: Model | string,
  { layer, history, position, hasBackup }: AgentsModelLayers,
): AnsweringModel {
  const sdk = requireAgentsSdk();
  const isName = typeof given === 'string';
  if (isName ? given === '' : typeof readProperty(given, 'getResponse') !== 'function') {
    throw mustBe(argument, 'an OpenAI Agents model, or the name of one', given);
  }
  let known: Target | undefined;

  async function resolveTarget(): Promise<Target> {
    if (known) return known;
    const model = isName ? await new sdk.Runner().config.modelProvider.getModel(given) : given;
    known = { ...(isName && { name: given }), ...(await targetOf(model)) };
    return known;
  }

  /** The runner gives a model that it knows by name some defaults, unless there are settings. */
  function withDefaults(request: Request): Request {
    const hasSettings = Object.values(request.modelSettings).some((value) => value !== undefined);
    if (!isName || hasSettings) return request;
    return { ...request, modelSettings: sdk.getDefaultModelSettings(given) };
  }

  function historyOf(target: Target, request: Request): HistoryCall<Fields> {
    const items = explainRejections(itemsOf(request));
    const functions = request.tools.filter(({ type }) => type === 'function');
    return {
      shape: shapeFor(target),
      rules: rulesOf(target),
      messages: target.format === 'openai-responses' ? withoutChatFields(items) : items,
      toolNames: [
        ...functions.map(({ name }) => name),
        ...request.handoffs.map(({ toolName }) => toolName),
      ],
      isStored: continuesStoredContext(request),
      model: target.name,
      position,
      hasBackup,
      signal: request.signal,
      hasHostedTools: () => hostedToolsOfCall(request).length > 0,
    };
  }

  return {
    supportsPromptModelSelection: !isName && given.supportsPromptModelSelection === true,
    async getResponse(request) {
      const target = await resolveTarget();
      return sendRepaired(history, historyOf(target, request), (form) =>
        callThrough(layer, target, withDefaults(request), form),
      );
    },
    async *getStreamedResponse(request) {
      const target = await resolveTarget();
      yield* streamRepaired(
        history,
        historyOf(target, request),
        (form) => streamThrough(layer, target, withDefaults(request), form),
        EVENT_READERS,
      );
    },
    async getRetryAdvice(failure) {
      const advice = await known?.model.getRetryAdvice?.(failure);
      return failure.error instanceof sdk.ModelTimeoutError ? advice : asFinal(advice);
    },
    ignoresStoredContext: async () => (await resolveTarget()).format === 'openai',
  };
}

function callThrough(
  layer: ModelLayer,
  target: Target,
  given: Request,
  form: HistoryRequest<Fields>,
): Promise<Reply> {
  const request = withMessages(given, form);
  let latest: Attempt | undefined;
  return layer.call<Reply>(
    {
      ...describe(target, request, form),
      billOfFailure: () => latest?.billOfFailure(),
      outcomeOf: (reply) => outcomeOfReply(reply, builtInNames(request)),
      contentOf: contentOfReply,
      codec: REPLY_CODEC,
    },
    async (signal, _costOf, { correction, bodyLimit } = {}) => {
      const sent = aliased(withCorrection(request, correction), form.aliases);
      latest = new Attempt(target, withSignal(sent, signal), bodyLimit);
      return underOwnNames(await latest.whole(), form.aliases);
    },
  );
}

function streamThrough(
  layer: ModelLayer,
  target: Target,
  given: Request,
  form: HistoryRequest<Fields>,
): AsyncIterable<Event> {
  const request = withMessages(given, form);
  return layer.stream<Event>(
    {
      ...describe(target, request, form),
      ...EVENT_READERS,
      outcomeOf: (events) => outcomeOfEvents(events, builtInNames(request)),
      contentOf: contentOfEvent,
      continueAfter,
      codec: EVENT_CODEC,
    },
    (signal, _costOf, { correction } = {}) => {
      const sent = aliased(withCorrection(request, correction), form.aliases);
      const events = new Attempt(target, withSignal(sent, signal)).stream();
      return form.aliases.size > 0 ? endingUnderOwnNames(events, form.aliases) : events;
    },
  );
}

function describe(target: Target, request: Request, form: HistoryRequest<Fields>): ModelRequest {
  return {
    ...describeRequest(target, request),
    resentAfter: form.resentAfter,
    corrected: (correction) => describeRequest(target, withCorrection(request, correction)),
  };
}

function withMessages(request: Request, { messages }: HistoryRequest<Fields>): Request {
  return { ...request, input: messages as InputItem[] };
}

export function withSignal(request: Request, signal: AbortSignal | undefined): Request {
  return signal ? { ...request, signal } : request;
}

function builtInNames({ tools }: Request): (type: string) => string | undefined {
  return (type) => tools.find((tool) => tool.type === type && isRunByApplication(tool))?.name;
}

function aliased(request: Request, aliases: Renaming): Request {
  if (aliases.size === 0) return request;
  const { tools, handoffs, modelSettings } = request;
  const toolChoice = aliases.get(modelSettings.toolChoice ?? '');
  return {
    ...request,
    ...renameTools({ tools, handoffs }, aliases),
    modelSettings: toolChoice ? { ...modelSettings, toolChoice } : modelSettings,
  };
}

function underOwnNames<Turn extends { output: unknown }>(turn: Turn, aliases: Renaming): Turn {
  if (aliases.size === 0) return turn;
  return { ...turn, output: renameTools(turn.output, reversed(aliases)) };
}

async function* endingUnderOwnNames(
  events: AsyncIterable<Event>,
  aliases: Renaming,
): AsyncGenerator<Event> {
  for await (const event of events) {
    yield event.type === 'response_done'
      ? { ...event, response: underOwnNames(event.response, aliases) }
      : event;
  }
}

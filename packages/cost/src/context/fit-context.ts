import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { MessageOutline } from '@agentrig/providers/internal';
import { ContextOverflowError } from './context-overflow-error.js';
import { checkedTokens, type EstimateTokensOptions, TokenCounter } from './estimate-tokens.js';
import { outlineAnyMessage } from './outline-any-message.js';

const OPTION_NAMES = ['maxTokens', 'reserveTokens', 'estimator', 'mediaTokens'];

/** The room that a history has to fit into. */
export interface FitContextOptions extends EstimateTokensOptions {
  /** The model's context window, or any smaller limit. */
  maxTokens: number;
  /**
   * Room to leave for the reply, the tool definitions and a separate system prompt. Defaults to 0.
   */
  reserveTokens?: number | undefined;
}

/** A history in two parts. Both hold the caller's own objects, in their order. */
export interface FittedContext<Message> {
  /** The messages to send. */
  fitted: Message[];
  /** The messages left out, to summarize or to store. */
  dropped: Message[];
}

/**
 * Drops the oldest messages until the rest fit. A valid history stays valid. To fix a broken one,
 * use `repairHistory` from `@agentrig/retry`.
 *
 * - System and developer messages, OpenAI's `compaction` items, the newest user message and the
 *   final round of tool calls always stay.
 * - A tool call stays or goes with its results and approvals. So do the items of one reply from
 *   OpenAI's Responses API.
 * - A turn that is partly kept keeps the user message that began it, so a long agent loop keeps its
 *   task and its newest rounds.
 * - A tool loop in progress keeps a round with signed thinking at its start, which Claude requires.
 *
 * @throws {ContextOverflowError} If what must stay does not fit.
 * @example
 * const { fitted } = fitContext(messages, { maxTokens: 128_000, reserveTokens: 4_000 });
 * await openai.chat.completions.create({ model: 'gpt-4o', messages: fitted });
 */
export function fitContext<Message>(
  messages: readonly Message[],
  options: FitContextOptions,
): FittedContext<Message> {
  checkMessages(messages);
  const availableTokens = availableIn(options);
  const counter = new TokenCounter(options);

  const outlines = messages.map(outlineAnyMessage);
  const blocks = groupIntoBlocks(outlines, (outline) => counter.message(outline));
  let systemTokens = 0;
  for (const outline of outlines) {
    if (outline.role === 'system') systemTokens += counter.message(outline);
  }

  const chosen = chooseBlocks(blocks, { systemTokens, availableTokens });
  const kept = new Set(chosen.flatMap((block) => block.positions));
  const stays = (position: number): boolean =>
    kept.has(position) || outlines[position]?.role === 'system';
  return {
    fitted: messages.filter((_, position) => stays(position)),
    dropped: messages.filter((_, position) => !stays(position)),
  };
}

function checkMessages(messages: readonly unknown[]): void {
  if (!Array.isArray(messages)) throw mustBe('messages', 'an array', messages);
  const position = messages.findIndex(
    (message) =>
      typeof message !== 'string' &&
      (typeof message !== 'object' || message === null || message instanceof Promise),
  );
  if (position >= 0) throw mustBe(`messages[${position}]`, 'a message', messages[position]);
}

function availableIn(options: FitContextOptions): number {
  if (!isRecord(options)) throw mustBe('options', 'an object with maxTokens', options);
  checkOptionNames('fitContext', options, OPTION_NAMES);
  const { maxTokens, reserveTokens = 0 } = options;
  if (typeof maxTokens !== 'number' || !(maxTokens > 0)) {
    throw mustBe('maxTokens', 'a number above 0', maxTokens);
  }
  if (checkedTokens('reserveTokens', reserveTokens) > maxTokens) {
    throw mustBe('reserveTokens', `at most maxTokens (${maxTokens})`, reserveTokens);
  }
  return Math.floor(maxTokens - reserveTokens);
}

/** Neighbouring messages that stay or go as one, such as a tool call and its results. */
interface Block {
  /** Where its messages stand in the history. */
  readonly positions: number[];
  tokens: number;
  /** It starts with a user's message, so a history may start with it. */
  readonly opensTurn: boolean;
  /** It starts with the thinking that a tool loop has to start with. */
  readonly leadsToolLoop: boolean;
  /** The user speaks in it, perhaps in the same message as tool results. */
  hasUser: boolean;
  usesTools: boolean;
}

/** Splits a history wherever it can be cut. System prompts always stay, and are in no block. */
function groupIntoBlocks(
  outlines: readonly MessageOutline[],
  countTokens: (outline: MessageOutline) => number,
): Block[] {
  const reaches = earliestDependencies(outlines);
  const blocks: Block[] = [];
  for (const [position, outline] of outlines.entries()) {
    if (outline.role === 'system') continue;
    let block = blocks.at(-1);
    if (!block || reaches[position] === position) {
      block = blockStartingWith(outline);
      blocks.push(block);
    }
    block.positions.push(position);
    block.tokens += countTokens(outline);
    block.hasUser ||= outline.role === 'user';
    block.usesTools ||= outline.calls.length + outline.results.length > 0;
  }
  return blocks;
}

function blockStartingWith({ role, leadsToolLoop }: MessageOutline): Block {
  const opensTurn = role === 'user';
  return { positions: [], tokens: 0, opensTurn, leadsToolLoop, hasUser: false, usesTools: false };
}

/** For each position, the earliest message that it or any later message depends on. */
function earliestDependencies(outlines: readonly MessageOutline[]): number[] {
  // Some servers restart their call ids in each reply, so the latest use of an id counts.
  const callPositions = new Map<string, number>();
  let previous: MessageOutline | undefined;
  const reaches = outlines.map((outline, position) => {
    if (outline.role === 'system') return position;
    let reach = previous && follows(outline, previous) ? position - 1 : position;
    previous = outline;
    for (const id of outline.calls) if (id) callPositions.set(id, position);
    for (const id of outline.results) reach = Math.min(reach, callPositions.get(id) ?? reach);
    return reach;
  });

  let earliest = outlines.length;
  return reaches
    .reverse()
    .map((reach) => {
      earliest = Math.min(earliest, reach);
      return earliest;
    })
    .reverse();
}

/** Results belong to the message before them even without ids, which Gemini and Ollama omit. */
function follows({ role, results }: MessageOutline, previous: MessageOutline): boolean {
  return role === 'assistant' ? previous.continues : role === 'tool' || results.length > 0;
}

/** One valid history: every block from `start` on, and the earlier ones that those need. */
interface Cut {
  readonly start: number;
  readonly needs: readonly Block[];
}

/** The blocks of the valid history that reaches furthest back and still fits. */
function chooseBlocks(
  blocks: readonly Block[],
  { systemTokens, availableTokens }: { systemTokens: number; availableTokens: number },
): Block[] {
  const tokensBefore = [0];
  let total = 0;
  for (const block of blocks) {
    total += block.tokens;
    tokensBefore.push(total);
  }

  let fewestTokens = Number.POSITIVE_INFINITY;
  for (const { start, needs } of validCuts(blocks)) {
    const tail = total - (tokensBefore[start] ?? 0);
    const tokens = needs.reduce((sum, block) => sum + block.tokens, systemTokens + tail);
    if (tokens <= availableTokens) return [...needs, ...blocks.slice(start)];
    fewestTokens = Math.min(fewestTokens, tokens);
  }
  throw new ContextOverflowError(fewestTokens, availableTokens);
}

/**
 * Every way to cut, from none at all to the deepest. A cut inside a turn keeps the user's message
 * that opened it: that is the task, and Anthropic, Gemini and Bedrock want a user to speak first.
 */
function* validCuts(blocks: readonly Block[]): Generator<Cut> {
  yield { start: 0, needs: [] };

  const newestUser = blocks.findLastIndex((block) => block.hasUser);
  const newestTurn = blocks.findLastIndex((block) => block.opensTurn);
  let opener: Block | undefined;
  let thinking: Block | undefined;
  let required: Block[] = [];
  for (const [start, block] of blocks.entries()) {
    if (block.opensTurn) opener = block;
    // Providers check the thinking of the turn in progress only.
    if (block.leadsToolLoop && start > newestTurn) thinking = block;

    const needs = [...new Set([opener, thinking, ...required])].filter(
      (needed): needed is Block => needed !== undefined && needed !== block,
    );
    if (opener || newestTurn < 0) yield { start, needs };
    if (start === newestUser) required = [...needs, block];
  }

  // Without its newest results a model would only repeat the call. A closing remark can go.
  if (newestUser >= 0 && !blocks.at(-1)?.usesTools) yield { start: blocks.length, needs: required };
}

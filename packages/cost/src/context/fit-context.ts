import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import { chooseBlocks } from './choose-blocks.js';
import { groupIntoBlocks } from './group-into-blocks.js';
import { outlineAnyMessage } from './shapes/outline-any-message.js';
import { checkedTokens, type EstimateTokensOptions, TokenCounter } from './token-counter.js';

const OPTION_NAMES = ['maxTokens', 'reserveTokens', 'estimator', 'mediaTokens'];

/** The room that a history has to fit into. */
export interface FitContextOptions extends EstimateTokensOptions {
  /** The model's context window, or any smaller limit. */
  maxTokens: number;
  /** Room to leave for the reply, the tools' specs and a system prompt sent apart. Defaults to 0. */
  reserveTokens?: number | undefined;
}

/** A history in two parts. Both hold the caller's own objects, in their order. */
export interface FittedContext<Message> {
  /** The messages to send. */
  fitted: Message[];
  /** The messages left out, to summarise or to store. */
  dropped: Message[];
}

/**
 * Drops the oldest messages until the rest fit, and leaves a history that the provider accepts.
 *
 * System prompts, the newest user turn and its newest tool results always stay. A tool call goes
 * together with its results, and the history begins with a user's message.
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

import { checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import type { Provider } from '@agentrig/providers';
import { type RepairedRequest, repairRequest } from '@agentrig/providers/internal';
import { rejectionIn } from './policy.js';

/** Options of `repairHistory`. */
export interface RepairHistoryOptions {
  /**
   * The error with which the provider rejected this request, or a list of them in order. Some
   * faults can be detected only from a rejection: a signature that the provider cannot verify, a
   * result that is too long, and the rules of an unknown host.
   */
  readonly rejection?: unknown;
}

/**
 * Returns the request with its history repaired. Yours is not changed. The repair is the same on
 * every turn, and a valid request is returned as it is, so prompt caches keep working.
 *
 * `repairs` lists what was fixed:
 * - `missing_result`: a tool call got a result that says that its outcome is unknown.
 * - `orphan_result`: a result without a call, or a second result for one, was dropped.
 * - `misplaced_result`: a result was moved to follow its call.
 * - `call_id`: an invalid or repeated id was replaced.
 * - `tool_name`: an invalid name got an alias, which `restoreNames` undoes.
 * - `signature`: reasoning or an item id that the provider cannot verify was removed.
 * - `foreign_block`: another provider's block that LangChain cannot send was removed.
 * - `empty_text`: an empty text was dropped, or replaced by `(no content)`.
 * - `missing_turn`: a `(no content)` turn was added where the provider needs another speaker.
 * - `lone_surrogate`: half of a character was replaced by U+FFFD.
 * - `oversized_result`: after an overflow, results over 20,000 characters were cut to 10,000,
 *   longest first.
 *
 * The rules of OpenAI, Anthropic, Gemini, Bedrock and Mistral are known in advance. For other
 * faults, call it again with `rejection`. Hosted tools, approvals and results whose call is stored
 * at the provider are left alone. An interrupted computer call is answered with an image that says
 * so, and its pending safety checks are not acknowledged.
 *
 * @example
 * const { request, restoreNames } = repairHistory('anthropic', { model, max_tokens, messages, tools });
 * const response = restoreNames(await anthropic.messages.create(request));
 */
export function repairHistory<Request extends object>(
  provider: Provider,
  request: Request,
  options?: RepairHistoryOptions,
): RepairedRequest<Request>;
export function repairHistory(
  provider: Provider,
  request: object,
  options: RepairHistoryOptions = {},
): RepairedRequest<object> {
  if (!isRecord(request)) throw mustBe('request', 'an object such as { model, messages }', request);
  checkOptionNames('repairHistory', options, ['rejection']);
  const rejections = [options.rejection ?? []].flat().flatMap((error) => {
    const kind = rejectionIn(error);
    return kind ? { error, isOverflow: kind === 'overflow' } : [];
  });
  return repairRequest(provider, request, rejections);
}

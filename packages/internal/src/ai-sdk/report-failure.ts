import type { ChunkSource } from '../observe-stream.js';
import { exemptFromStreamRetries, markAsNoOutput } from './error-marks.js';
import { isClientCall } from './parts.js';
import type { Params, Part } from './types.js';

interface Reporting {
  readonly prompt: Params['prompt'];
  isFatal(error: unknown): boolean;
  /** Until then, a throw rejects `doStream`, of which the SDK makes an error part itself. */
  hasOpened(): boolean;
  send(part: Part): void;
}

/**
 * A fatal failure is an error part, which reaches `onError` and a UI and rejects `.text`. That ends
 * `textStream` quietly, so after a part of an answer the stream also throws. It throws no sooner,
 * since that rejects a pipe to a response, which few servers await.
 */
export async function passReportingFailure(
  parts: ChunkSource<Part>,
  { prompt, isFatal, hasOpened, send }: Reporting,
): Promise<void> {
  let last: Part | undefined;
  let hasAnswered = false;
  try {
    for await (last of await parts) {
      hasAnswered ||= isOfAnswer(last);
      send(last);
    }
  } catch (error) {
    const isReported = last?.type === 'error' && last.error === error;
    if (!isReported && !isFatal(error)) throw error;
    const mustThrow = hasAnswered || followsText(prompt) || !markAsNoOutput(error);
    if (!mustThrow && !hasOpened()) throw error;
    if (!isReported) {
      exemptFromStreamRetries(error);
      send({ type: 'error', error });
    }
    if (mustThrow) throw error;
  }
}

function isOfAnswer(part: Part): boolean {
  return part.type === 'text-delta' ? part.delta !== '' : isClientCall(part);
}

/** Whether an earlier step has written to `textStream`. */
function followsText(prompt: Params['prompt']): boolean {
  return prompt
    .slice(prompt.findLastIndex(({ role }) => role === 'user') + 1)
    .some(
      ({ role, content }) => role === 'assistant' && content.some(({ type }) => type === 'text'),
    );
}

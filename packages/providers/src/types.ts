/**
 * Token counts that mean the same for every provider. The optional token counts are parts of the
 * totals, as the provider reported them. They can exceed their total, so clamp at 0 when you
 * subtract.
 */
export interface Usage {
  /** All input, cache reads and writes included. */
  inputTokens: number;
  /** All output, reasoning included. */
  outputTokens: number;
  /** The part of `inputTokens` that was read from the prompt cache. */
  cacheReadTokens?: number;
  /** The part of `inputTokens` that was written to the prompt cache, for any duration. */
  cacheWriteTokens?: number;
  /** The part of `cacheWriteTokens` that is kept for one hour. */
  cacheWrite1hTokens?: number;
  /** The part of `outputTokens` that was reasoning. */
  reasoningTokens?: number;
  // @agentrig/cost 0.1.0 refuses any further field with "token" or "cache" in its name.
  /** The part of `cacheWriteTokens` that OpenAI keeps for 12 hours. */
  writtenFor12h?: number;
  /** The part of `inputTokens` that was audio, cache reads included. */
  audioInput?: number;
  /** The part of `audioInput` that was read from the prompt cache. */
  reusedAudioInput?: number;
  /** The part of `outputTokens` that was audio. */
  audioOutput?: number;
  /** The part of `inputTokens` that was images or video, cache reads included. */
  imageInput?: number;
  /** The part of `outputTokens` that was images or video. */
  imageOutput?: number;
  /** The searches that are billed one by one: web searches, or a reranker's search units. */
  searches?: number;
  /** The images that were generated, for a model that bills each. */
  images?: number;
  /** The characters that were spoken, for a model that bills each. */
  characters?: number;
  /** The seconds of audio or video, for a model that bills each. */
  seconds?: number;
}

/** A call that the model asks your code to run. */
export interface ToolCall {
  /** The provider's id for the call, or a stable generated one if it sent none. */
  id: string;
  /** The name of the tool. */
  name: string;
  /** The parsed arguments. On a `malformed` call, what the provider sent, untouched. */
  arguments: unknown;
  /**
   * Set when the call must not run. Answer it with an error instead.
   *
   * - `'truncated'`: the model was stopped before it finished the arguments, or may have been.
   * - `'syntax'`: the arguments are not JSON, or parsing would change them, as with a very large
   *   integer or a duplicate key.
   *
   * A gateway that closes cut-off JSON by itself hides the cut, so validate the arguments too.
   */
  malformed?: 'truncated' | 'syntax';
}

/** What to tell the model about one of its calls. */
export interface ToolCallResult {
  /** The `id` of the call that this answers. */
  id: string;
  /** The name of the tool that was called. */
  name: string;
  /** The result or the error message, usually as JSON text. */
  content: string;
  /** Marks the result as a failure, in the formats that have such a flag. */
  isError?: boolean;
}

/**
 * Why the model stopped. Only `'stop'` is a complete answer. `'paused'` means that the turn is not
 * over: send it back, poll for it, or answer the Responses API item that is waiting, such as a
 * shell call.
 */
export type FinishReason =
  'stop' | 'tool_calls' | 'length' | 'refusal' | 'content_filter' | 'paused' | 'error' | 'other';

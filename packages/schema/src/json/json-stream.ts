import { checkOptionNames, invalidArgument, mustBe } from '@agentrig/internal/arguments';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import { requireSync } from '../validation/maybe-promise.js';
import { isStandardSchema, standardValidator } from '../validation/standard-schema.js';
import type { InferSchema, Validator } from '../validation/types.js';
import { endOfReasoning, MAX_TAG_LENGTH, reasoningMarkers } from './find/reasoning-tags.js';
import { readJson } from './read-json.js';
import { MAX_LENGTH, toError, tooLarge } from './refusal.js';
import { matchAt, NEEDS_MORE } from './scan/cursor.js';
import { Scanner } from './scan/scanner.js';
import type { ParseJsonOptions } from './types.js';

/** Options of `createJsonStream`. */
export interface JsonStreamOptions<S extends StandardSchemaV1 = StandardSchemaV1>
  extends Pick<ParseJsonOptions, 'mode' | 'align' | 'repair'> {
  /**
   * Validates and types the value that `end` returns. Wrap a JSON Schema in `edgeSchema`, since
   * this function leaves ajv out to keep browser bundles small.
   */
  readonly schema?: S | undefined;
}

/** A reply that is read as it arrives. */
export interface JsonStream<Value = unknown> {
  /**
   * Adds text, and returns the value so far, or `undefined` before it begins. It is for display:
   * it is not validated, and the same object may grow with each call.
   */
  push(chunk: string): unknown;
  /** Returns the complete value or throws a `JsonParseError`, exactly as `parseJson` would. */
  end(options?: Pick<ParseJsonOptions, 'finishReason'>): Value;
}

/**
 * Parses a JSON reply incrementally, so that you can display it while it streams.
 *
 * @example
 * const stream = createJsonStream({ schema });
 * for await (const chunk of textStream) render(stream.push(chunk));
 * const value = stream.end();
 */
export function createJsonStream<S extends StandardSchemaV1 = StandardSchemaV1>(
  options?: JsonStreamOptions<S>,
): JsonStream<InferSchema<S>>;
export function createJsonStream(options: JsonStreamOptions = {}): JsonStream {
  checkOptionNames('createJsonStream', options, ['schema', 'mode', 'align', 'repair']);
  const validator = validatorOf(options.schema);
  const preview = new Preview();
  let text = '';
  return {
    push(chunk) {
      if (typeof chunk !== 'string') throw mustBe('chunk', 'a string', chunk);
      if (text.length <= MAX_LENGTH) text += chunk;
      if (text.length > MAX_LENGTH) throw toError(tooLarge(), '');
      return preview.push(chunk);
    },
    end(ending = {}) {
      checkOptionNames('end', ending, ['finishReason']);
      const reading = requireSync(readJson(text, validator, { ...options, ...ending }), 'parse');
      if (!reading.success) throw reading.error;
      return reading.value;
    },
  };
}

function validatorOf(schema: unknown): Validator | undefined {
  if (schema === undefined) return undefined;
  if (isStandardSchema(schema)) return standardValidator(schema);
  throw invalidArgument(
    "A stream takes a Standard Schema. Wrap a JSON Schema in edgeSchema() from '@agentrig/schema/edge'.",
  );
}

const LANDMARK = /* @__PURE__ */ landmarkPattern();
/** Until more has arrived, a bracket may begin a marker such as `[THINK]`. */
const MAY_BE_MARKER = /\[(?:[/a-z][a-z ]{0,20})?$/iy;
/** A token this long is read again only as it grows by a part of its length, to stay linear. */
const LONG_TOKEN = 1024;

type State =
  | { readonly in: 'prose' }
  | { readonly in: 'reasoning'; readonly end: RegExp }
  | { readonly in: 'json'; readonly scanner: Scanner; length: number };

/** The likeliest answer in a reply so far: its longest JSON value outside reasoning. */
class Preview {
  #state: State = { in: 'prose' };
  #unread = '';
  #retryAtLength = 0;
  #shown: unknown;
  #best: { readonly value: unknown; readonly length: number } | undefined;

  push(chunk: string): unknown {
    this.#unread += chunk;
    if (this.#unread.length < this.#retryAtLength) return this.#shown;
    while (this.#advance());
    const { length } = this.#unread;
    this.#retryAtLength = length > LONG_TOKEN ? length * 1.25 : 0;
    return this.#shown;
  }

  /** Each of these returns whether the state changed, so that there may be more to read. */
  #advance(): boolean {
    const state = this.#state;
    if (state.in === 'json') return this.#readJson(state);
    const pattern = state.in === 'prose' ? LANDMARK : state.end;
    pattern.lastIndex = 0;
    const landmark = pattern.exec(this.#unread);
    if (!landmark) {
      this.#unread = this.#unread.slice(-MAX_TAG_LENGTH);
      return false;
    }
    const { 0: found, 1: opening, 2: closing, index } = landmark;
    if (closing) this.#shown = this.#best = undefined;
    if (opening)
      return this.#enter({ in: 'reasoning', end: endOfReasoning(found) }, index + found.length);
    if (closing || state.in === 'reasoning')
      return this.#enter({ in: 'prose' }, index + found.length);
    if (matchAt(MAY_BE_MARKER, this.#unread, index)) return false;
    const scanner = new Scanner('', 0, { isPartial: true });
    return this.#enter({ in: 'json', scanner, length: 0 }, index);
  }

  #readJson(state: Extract<State, { in: 'json' }>): boolean {
    const { scanner } = state;
    const { cursor, tree } = scanner;
    cursor.text = this.#unread;
    cursor.position = 0;
    const halt = scanner.scan();
    state.length += cursor.position;
    const isLongest = state.length > (this.#best?.length ?? 0);
    if (halt === NEEDS_MORE) {
      if (isLongest) this.#shown = tree.root;
      this.#unread = this.#unread.slice(cursor.position);
      return false;
    }
    // What follows a fault in real JSON is the rest of that value, and no better answer.
    const length = halt ? Number.POSITIVE_INFINITY : state.length;
    if (isLongest && (!halt || scanner.looksLikeJson)) this.#best = { value: tree.root, length };
    this.#shown = this.#best?.value;
    return this.#enter({ in: 'prose' }, cursor.position);
  }

  #enter(state: State, position: number): true {
    this.#state = state;
    this.#unread = this.#unread.slice(position);
    return true;
  }
}

function landmarkPattern(): RegExp {
  const [opening, closing] = reasoningMarkers();
  return new RegExp(`(${opening}|\`{3}(?:thinking|reasoning)\\b)|(${closing})|[[{]`, 'i');
}

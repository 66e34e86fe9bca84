import { asFields, asList, asText, type Fields, present, tryParse } from '../../fields.js';
import { markInvalid } from '../../read/tool-calls.js';
import { inOrder } from '../../stream/deltas.js';
import { serverSentEvents } from '../../stream/framing.js';
import type { StreamAccumulator, StreamFormat } from '../wire-format.js';
import { blockReasonOf } from './replies.js';

interface Candidate {
  fields: Fields;
  parts: Fields[];
  /** The parts that hold a call, in order. */
  calls: { part: Fields; call: StreamedCall }[];
}

export const stream: StreamFormat = { framing: serverSentEvents, accumulate };

function accumulate(): StreamAccumulator {
  const candidates = new Map<number, Candidate>();
  let head: Fields = {};

  function pushCandidate({ content, ...fields }: Fields): boolean {
    const index = Number(fields.index ?? 0);
    const candidate = candidates.get(index) ?? { fields: {}, parts: [], calls: [] };
    candidates.set(index, candidate);
    const parts = asList(asFields(content).parts).filter(
      (part) => part.text !== '' || part.thoughtSignature,
    );
    // Around code execution a stop can come early, with the answer still to follow.
    if (parts.some(({ text }) => text !== '')) delete candidate.fields.finishReason;
    candidate.fields = { ...candidate.fields, ...present(fields) };
    for (const part of parts) pushPart(candidate, part);
    return parts.length > 0;
  }

  return {
    push({ candidates: added, usageMetadata, ...fields }) {
      head = { ...head, ...present(fields) };
      // The counts are running totals, but some chunks have the object without them.
      if (usageMetadata)
        head.usageMetadata = { ...asFields(head.usageMetadata), ...present(usageMetadata) };
      const hasContent = asList(added).map(pushCandidate).includes(true);
      const isFinished = candidates.size > 0 && [...candidates.values()].every(hasFinished);
      return {
        hasContent,
        isFinal: isFinished || blockReasonOf(head) !== '',
      };
    },
    head: () => head,
    response() {
      const built = inOrder(candidates).map(build);
      return built.length > 0 ? { ...head, candidates: built } : head;
    },
  };
}

function hasFinished({ fields: { finishReason } }: Candidate): boolean {
  return Boolean(finishReason) && finishReason !== 'FINISH_REASON_UNSPECIFIED';
}

function pushPart({ parts, calls }: Candidate, part: Fields): void {
  const last = parts.at(-1);
  if (last && isPlainText(last) && isPlainText(part) && last.thought === part.thought) {
    last.text += asText(part.text);
    return;
  }
  const { functionCall, ...beside } = part;
  const piece = asFields(functionCall);
  const open = calls.at(-1);
  if (functionCall && !piece.name && open) {
    open.call.push(piece);
    if (beside.thoughtSignature) open.part.thoughtSignature ??= beside.thoughtSignature;
    return;
  }
  parts.push(beside);
  if (functionCall) calls.push({ part: beside, call: new StreamedCall(piece) });
}

/** A signature must go back on the very part that it came on, so such a part is never joined. */
function isPlainText(part: Fields): part is Fields & { text: string } {
  return (
    typeof part.text === 'string' &&
    Object.keys(part).every((key) => key === 'text' || key === 'thought')
  );
}

function build({ fields, parts, calls }: Candidate): Fields {
  for (const { part, call } of calls) part.functionCall = call.build();
  return { ...fields, content: { role: 'model', parts } };
}

/** A step of a JSON path: `.name`, `[0]`, `['name']` or `["name"]`. */
const STEP = /\.([^.[]+)|\[(\d+)\]|\['((?:[^'\\]|\\.)*)'\]|\[("(?:[^"\\]|\\.)*")\]/gy;

/** A function call whose arguments may arrive as values at JSON paths, and strings in pieces. */
class StreamedCall {
  readonly #call: Fields;
  /** The strings that have more to come, by path. */
  readonly #unfinished = new Map<string, string>();
  #isAnnounced = false;
  #isBroken = false;

  constructor(first: Fields) {
    const { partialArgs, willContinue, ...call } = first;
    this.#call = structuredClone(call);
    this.push({ partialArgs });
    // Announced and never continued is not the same as having no arguments.
    this.#isAnnounced = Boolean(willContinue) && !partialArgs && !call.args;
  }

  push({ partialArgs, args }: Fields): void {
    this.#isAnnounced = false;
    if (args) this.#call.args = structuredClone(args);
    for (const piece of asList(partialArgs)) this.#pushValue(piece);
  }

  /** The closing part may be missing, so only a value that was left open shows a cut. */
  build(): Fields {
    const isWhole = !this.#isBroken && !this.#isAnnounced && this.#unfinished.size === 0;
    return isWhole ? this.#call : { ...this.#call, args: markInvalid(this.#call.args ?? {}) };
  }

  #pushValue(piece: Fields): void {
    const path = asText(piece.jsonPath);
    const earlier = this.#unfinished.get(path);
    const isText = earlier !== undefined || piece.stringValue !== undefined;
    const text = (earlier ?? '') + asText(piece.stringValue);
    if (isText && piece.willContinue) this.#unfinished.set(path, text);
    else this.#unfinished.delete(path);

    const scalar = 'nullValue' in piece ? null : (piece.numberValue ?? piece.boolValue);
    const value = isText ? text : scalar;
    if (value !== undefined && !setAt(this.#call, path, value)) this.#isBroken = true;
  }
}

/** Fails on a path that cannot be read, runs through a plain value or skips an array's items. */
function setAt(call: Fields, path: string, value: unknown): boolean {
  const steps = [...path.slice(1).matchAll(STEP)];
  if (steps.length === 0 || `$${steps.map(([step]) => step).join('')}` !== path) return false;
  let parent: Fields = call;
  let key = 'args';
  for (const [, name, index, singleQuoted, doubleQuoted = ''] of steps) {
    const child: unknown = Object.hasOwn(parent, key)
      ? parent[key]
      : define(parent, key, index ? [] : {});
    if (typeof child !== 'object' || child === null) return false;
    if (Array.isArray(child) && !(Number(index) <= child.length)) return false;
    parent = child as Fields;
    key = name ?? index ?? singleQuoted?.replace(/\\(.)/g, '$1') ?? asText(tryParse(doubleQuoted));
  }
  define(parent, key, value);
  return true;
}

/** Unlike assignment, this treats `__proto__` as any other key. */
function define(parent: Fields, key: string, value: unknown): unknown {
  Object.defineProperty(parent, key, {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
  return value;
}

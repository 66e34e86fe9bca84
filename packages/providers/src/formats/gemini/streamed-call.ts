import { asList, asText, type Fields, tryParse } from '../../fields.js';
import { markInvalid } from '../../read/invalid-json.js';

/** A step of a JSON path: `.name`, `[0]`, `['name']` or `["name"]`. */
const STEP = /\.([^.[]+)|\[(\d+)\]|\['((?:[^'\\]|\\.)*)'\]|\[("(?:[^"\\]|\\.)*")\]/gy;

/** A function call whose arguments may arrive as values at JSON paths, and strings in pieces. */
export class StreamedCall {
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

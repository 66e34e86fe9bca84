import {
  childPath,
  isStoredObject,
  isTagged,
  type Stored,
  type StoredObject,
  setField,
  type Tagged,
} from '../encoding/stored.js';
import { REDACTED } from '../format.js';
import { headerBefore, type Redactor } from '../redactor.js';
import { parseFrame, redactFrame } from './json-frame.js';

/** An encoded value as a recording may hold it, and where it is not quite the original. */
export interface Redacted {
  readonly stored: Stored;
  readonly flaws: readonly Flaw[];
}

export interface Flaw {
  /**
   * A secret was hidden, or something could not be stored. `lostData` is the kind of loss that held
   * data, such as a Blob, and so could have made a difference. It is listed as `lost` too.
   * `replaced` is a stand-in, which a replay takes for the real value.
   */
  readonly kind: 'redacted' | 'replaced' | 'lost' | 'lostData';
  /** Without the `$` that stands for the whole value. */
  readonly path: string;
}

export function pathsOf({ flaws }: Redacted, kind: Flaw['kind']): string[] {
  return flaws.filter((flaw) => flaw.kind === kind).map(({ path }) => `$${path}`);
}

const MAX_PATHS = 100;
const HOLDS_NO_DATA: readonly Stored[] = ['function', 'symbol', 'cycle', 'AbortSignal'];
const NONE: readonly Flaw[] = [];
const HIDDEN: readonly Flaw[] = [{ kind: 'redacted', path: '' }];
const REPLACED: readonly Flaw[] = [{ kind: 'replaced', path: '' }];
const LOST: readonly Flaw[] = [{ kind: 'lost', path: '' }];
const LOST_DATA: readonly Flaw[] = [...LOST, { kind: 'lostData', path: '' }];

/** Hides the secrets in encoded values. A part that has none stays the same object. */
export class StoredRedactor {
  readonly #redactor: Redactor;
  readonly #known: Map<Stored, Redacted> | undefined;

  /** With `remembers`, a part that values share is redacted once, and kept for as long as this is. */
  constructor(redactor: Redactor, { remembers }: { readonly remembers: boolean }) {
    this.#redactor = redactor;
    this.#known = remembers ? new Map() : undefined;
  }

  redact(stored: Stored): Redacted {
    if (stored === null || typeof stored === 'boolean') return { stored, flaws: NONE };
    if (typeof stored === 'number') return this.#field('', stored) ?? { stored, flaws: NONE };
    let result = this.#known?.get(stored);
    if (result) return result;
    if (typeof stored === 'string') result = this.#text(stored);
    else if (Array.isArray(stored)) result = this.#list(stored);
    else result = isTagged(stored) ? this.#tagged(stored) : this.#fields(stored);
    this.#known?.set(stored, result);
    return result;
  }

  #text(text: string): Redacted {
    try {
      let safe = this.#redactor.text(text);
      if (safe !== text && !parseFrame(safe)) safe = redactFrame(text, this.#redactor) ?? safe;
      return safe === text ? { stored: text, flaws: NONE } : changedTo(safe);
    } catch {
      // The application's own pattern, or JSON that is nested very deep, has overflowed the stack.
      return { stored: { $: 'lost', value: 'unreadable' }, flaws: LOST_DATA };
    }
  }

  /** Redacts a value that stands under a name, which may give it away as a secret. */
  #named(name: string, stored: Stored): Redacted {
    const isSecret = stored !== REDACTED && this.#redactor.hides(name, essenceOf(stored));
    if (isSecret) return { stored: REDACTED, flaws: HIDDEN };
    return this.#field(name, stored) ?? this.redact(stored);
  }

  #field(name: string, stored: Stored): Redacted | undefined {
    const safe = this.#redactor.standIns?.field(name, stored);
    return safe === undefined ? undefined : changedTo(safe);
  }

  #list(items: Stored[]): Redacted {
    let flaws = NONE;
    const safe = items.map((item, index) => {
      const header = headerBefore(items, index);
      const result = header ? this.#named(header, item) : this.redact(item);
      flaws = withFlaws(flaws, result, index);
      return result.stored;
    });
    return { stored: hasChanged(flaws) ? safe : items, flaws };
  }

  #fields(fields: StoredObject): Redacted {
    let flaws = NONE;
    let safe: StoredObject | undefined;
    const names = Object.keys(fields);
    for (const [index, name] of names.entries()) {
      const key = this.redact(name);
      const safeName = String(key.stored);
      const field = fields[name] ?? null;
      const value = this.#named(safeName, field);
      flaws = withFlaws(withFlaws(flaws, key), value, safeName);
      if (!safe && (safeName !== name || value.stored !== field)) {
        safe = Object.fromEntries(Object.entries(fields).slice(0, index));
      }
      if (safe) setField(safe, safeName, value.stored);
    }
    return { stored: safe ?? fields, flaws };
  }

  #tagged(tagged: Tagged): Redacted {
    const { stored: value, flaws } = this.#contentOf(tagged);
    return { stored: hasChanged(flaws) ? { $: tagged.$, value } : tagged, flaws };
  }

  #contentOf({ $: tag, value }: Tagged): Redacted {
    switch (tag) {
      case 'lost':
        return { stored: value, flaws: HOLDS_NO_DATA.includes(value) ? LOST : LOST_DATA };
      case 'BigInt':
        return this.#bigInt(String(value));
      case 'URL':
      case 'RegExp':
      case 'Set':
        return this.redact(value);
      case 'Object':
        return this.#fields(asFields(value));
      case 'Error':
        return this.#error(asFields(value));
      case 'Map':
      case 'Headers':
      case 'URLSearchParams':
        return this.#pairs(asList(value));
      default:
        return { stored: value, flaws: NONE };
    }
  }

  /** A mask would be no number, so only a stand-in takes its place. */
  #bigInt(digits: string): Redacted {
    const safe = this.#redactor.standIns && this.redact(digits);
    return safe?.flaws === REPLACED ? safe : { stored: digits, flaws: NONE };
  }

  #error(error: StoredObject): Redacted {
    const fields = this.#fields(asFields(error.fields));
    const hidden = this.#fields(asFields(error.hidden));
    return {
      stored: { ...error, fields: fields.stored, hidden: hidden.stored },
      flaws: withFlaws(fields.flaws, hidden),
    };
  }

  #pairs(pairs: readonly Stored[]): Redacted {
    let flaws = NONE;
    const stored = pairs.map((pair, index) => {
      const [name = null, item = null] = asList(pair);
      const key = this.redact(name);
      const step = typeof key.stored === 'string' ? key.stored : index;
      const value = this.#named(String(step), item);
      flaws = withFlaws(withFlaws(flaws, key, index), value, step);
      return [key.stored, value.stored];
    });
    return { stored, flaws };
  }
}

function changedTo(safe: string | number | (string | number)[]): Redacted {
  return { stored: safe, flaws: String(safe).includes(REDACTED) ? HIDDEN : REPLACED };
}

/** Adds the flaws of a member, which stands under `key`, to those of what holds it. */
function withFlaws(flaws: readonly Flaw[], member: Redacted, key?: string | number) {
  if (member.flaws.length === 0) return flaws;
  const step = key === undefined ? '' : childPath('', key);
  const all = [...flaws, ...member.flaws.map(({ kind, path }) => ({ kind, path: step + path }))];
  const counts = { redacted: 0, replaced: 0, lost: 0, lostData: 0 };
  return all.filter(({ kind }) => ++counts[kind] <= MAX_PATHS);
}

function hasChanged(flaws: readonly Flaw[]): boolean {
  return flaws.some(({ kind }) => kind === 'redacted' || kind === 'replaced');
}

/** A redactor asks of a value only whether it is missing, empty, a boolean or a number. */
function essenceOf(stored: Stored): unknown {
  if (!isTagged(stored)) return stored;
  if (stored.$ === 'undefined') return undefined;
  return stored.$ === 'Number' ? Number(stored.value) : stored;
}

function asFields(stored: Stored | undefined): StoredObject {
  return isStoredObject(stored) ? stored : {};
}

function asList(stored: Stored): readonly Stored[] {
  return Array.isArray(stored) ? stored : [];
}

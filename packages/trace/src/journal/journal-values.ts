import { readProperty } from '@agentrig/internal/unknown-values';
import { decodeValue } from '../encoding/decode-value.js';
import { encodeInSeries, encodeValue } from '../encoding/encode-value.js';
import { findUnstorable } from '../encoding/find-unstorable.js';
import { Packer } from '../encoding/packer.js';
import type { Stored } from '../encoding/stored.js';
import { Unpacker } from '../encoding/unpacker.js';
import { ValuePool } from '../encoding/value-pool.js';
import { createRedactor, type Redactor } from '../redactor.js';
import { StoredRedactor } from '../replay/redact-stored.js';
import { type Entry, JOURNAL_VERSION, type Outcome, VALUE_FIELDS } from './entries.js';
import { JournalError } from './errors.js';

type Values = Partial<Record<(typeof VALUE_FIELDS)[number], Stored | undefined>>;

const WHOLE_URL = /^https?:\/\/\S+$/;

/** Encodes one run's values and entries. Each large part is stored once, across all attempts. */
export class JournalValues {
  /** What the earlier attempts wrote. */
  readonly past: readonly Entry[];
  readonly #pool = new ValuePool();
  readonly #packer: Packer;
  readonly #requests = new StoredRedactor(requestRedactor(), { remembers: true });
  readonly #errors = new StoredRedactor(createRedactor(), { remembers: true });

  /** Throws if one of the `stored` entries cannot be read. */
  constructor(stored: readonly string[]) {
    const unpacker = new Unpacker();
    this.past = stored.map((text) => {
      const entry: Entry = JSON.parse(text);
      if (entry.type === 'attempt') checkVersion(entry.v);
      return withValues(entry, (packed) => this.#shared(unpacker.unpack(packed)));
    });
    this.#packer = new Packer(unpacker.parts);
  }

  /** The text to store. Entries must be stored in the order in which they came through here. */
  textOf(entry: Entry): string {
    return JSON.stringify(withValues(entry, (stored) => this.#packer.pack(stored)));
  }

  /** A snapshot of plain data. `series` names values that tend to resemble each other. */
  encode(value: unknown, series: string): Stored {
    return encodeInSeries(value, this.#pool, series);
  }

  /** Likewise, but throws for a value that would not come back as it is. */
  encodeExactly(value: unknown, subject: string): Stored {
    checkStorable(value, subject);
    return this.encode(value, subject);
  }

  /** The list of values that have been encoded here. */
  listOf(items: Stored[]): Stored {
    return this.#pool.share(items);
  }

  /** For what reports a provider's error, which may echo the key. */
  encodeHidingSecrets(value: unknown): Stored {
    return this.#errors.redact(this.encode(value, 'error')).stored;
  }

  /** A request is only ever compared, so the credentials in its fields can be left out. */
  encodeRequest(request: unknown, series: string): Stored {
    return this.#requests.redact(this.encode(request, series)).stored;
  }

  /**
   * An error often holds the request that failed, headers and all. Only its message is kept exactly,
   * as a prompt may quote it, and not even that where a provider may have echoed the key.
   */
  encodeError(
    error: unknown,
    from: 'provider' | 'application',
  ): Pick<Outcome, 'error' | 'message'> {
    if (from === 'application' && typeof error === 'string') return { error };
    const message = from === 'application' ? readProperty(error, 'message') : undefined;
    const isChanged =
      typeof message === 'string' && this.#errors.redact(message).stored !== message;
    return { error: this.encodeHidingSecrets(error), ...(isChanged && { message }) };
  }

  #shared(stored: Stored): Stored {
    return typeof stored === 'object' && stored !== null ? this.#pool.share(stored) : stored;
  }
}

/**
 * Hides headers, such as those for a hosted MCP server, and the credentials in fields and URLs. Other
 * text is left alone, since two prompts that differ only in a secret are different calls.
 */
function requestRedactor(): Redactor {
  const { hides, text } = createRedactor(['headers']);
  return { isOn: true, hides, text: (value) => (WHOLE_URL.test(value) ? text(value) : value) };
}

export function decodeError({ error, message, failure }: Outcome): unknown {
  const decoded = decodeValue(error);
  if (failure === 'interrupt') return Object.assign(decoded ?? {}, { is_bubble_up: true });
  return message === undefined ? decoded : Object.assign(decoded ?? {}, { message });
}

/** For a value that is stored on its own, such as a run's input. */
export function encodeAlone(value: unknown, subject: string): Stored {
  checkStorable(value, subject);
  return encodeValue(value);
}

export function checkVersion(version: unknown): void {
  if (version === JOURNAL_VERSION) return;
  throw new Error(`it has format version ${version}, which needs a newer release of agentrig`);
}

export function checkStorable(value: unknown, subject: string): void {
  const found = findUnstorable(value);
  if (!found) return;
  const { path, what } = found;
  throw new JournalError(
    'unstorable',
    `The ${subject} cannot be stored in a durable run's journal: ${path} is ${what}, which would not be the same after a resume. Use plain data. Dates, maps, sets, bigints and bytes are kept too.`,
    { path },
  );
}

function withValues(entry: Entry, change: (value: Stored) => Stored): Entry {
  const changed: Values = {};
  for (const field of VALUE_FIELDS) {
    const value = (entry as Values)[field];
    if (value !== undefined) changed[field] = change(value);
  }
  return Object.assign({ ...entry }, changed);
}

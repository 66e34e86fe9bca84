import { decodeValue } from '../encoding/decode-value.js';
import { encodeInSeries } from '../encoding/encode-value.js';
import type { Stored } from '../encoding/stored.js';
import { ValuePool } from '../encoding/value-pool.js';
import { REDACTED } from '../format.js';
import type { Redactor } from '../redactor.js';
import type { Comparable } from './describe-divergence.js';
import type { TapeCall } from './recorder.js';
import { unreadInputOf } from './recording-format.js';
import { pathsOf, StoredRedactor } from './redact-stored.js';

interface ComparisonRules {
  readonly redactor: Redactor;
  readonly rulesVersion: number;
  readonly ignoredKeys: ReadonlySet<string>;
  readonly normalize:
    | ((input: unknown, call: Pick<TapeCall, 'kind' | 'name'>) => unknown)
    | undefined;
  /** A tool's arguments that are JSON text count by their value, since models space it differently. */
  readonly parsesArguments: boolean;
}

/** Brings recorded and new calls into one form. Their inputs share the parts that are equal. */
export class ComparableCalls {
  readonly #rules: ComparisonRules;
  readonly #redactor: StoredRedactor;
  readonly #pool = new ValuePool();

  constructor(rules: ComparisonRules) {
    const { redactor, rulesVersion } = rules;
    const asRecorded = rulesVersion === 1 && redactor.isOn ? hidingMentions(redactor) : redactor;
    this.#rules = rules;
    this.#redactor = new StoredRedactor(asRecorded, { remembers: true });
  }

  of(call: TapeCall, isStream: boolean): Comparable {
    const { kind, name } = call;
    const { redactor, ignoredKeys, normalize, parsesArguments } = this.#rules;
    const exact = unreadInputOf(call) ?? encodeInSeries(call.input, this.#pool, kind);
    const safe = this.#redactor.redact(exact);
    let input = safe.stored;
    if (parsesArguments && kind === 'tool') input = this.ofValue(argumentsIn(decodeValue(input)));
    if (normalize) {
      // The hook gets a copy, and the same kind of copy on both sides.
      const normalized = normalize(decodeValue(input), { kind, name });
      input = this.#redactor.redact(
        encodeInSeries(normalized, this.#pool, `normalized ${kind}`),
      ).stored;
    }
    const uncompared = pathsOf(safe, 'lostData').filter(
      (path) => !path.split(/[.[\]"]/).some((key) => ignoredKeys.has(key)),
    );
    return {
      kind,
      name: redactor.text(name),
      isStream,
      input,
      givenInput: safe.stored,
      uncompared,
    };
  }

  /** Any other value in the form in which it is compared. */
  ofValue(value: unknown): Stored {
    return this.#redactor.redact(encodeInSeries(value, this.#pool, 'value')).stored;
  }
}

/** A tool's arguments as a value. A raw client hands them to the gate as JSON text. */
export function argumentsIn(input: unknown): unknown {
  try {
    return typeof input === 'string' ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}

const FROM_KEY_HEADER_ON =
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^"]*?(?:-----END [A-Z ]*-----|(?=")|$)/g;

/** Under version 1 of the rules, all that followed a private key's header was hidden, key or not. */
function hidingMentions(redactor: Redactor): Redactor {
  return { ...redactor, text: (text) => redactor.text(text.replace(FROM_KEY_HEADER_ON, REDACTED)) };
}

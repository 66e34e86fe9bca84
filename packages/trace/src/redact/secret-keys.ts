import { memoize } from '../memoize.js';

const SECRET_ENDING =
  /(?:passw(?:or)?d(?:s|hash)?|passphrase|secrets?|(?:api|access|private|secret|signing|subscription|account|encryption|master|openai|anthropic)keys?|(?:access|refresh|auth)tokens|authorization|authheader|cookies?|credentials?|connectionstring|amzsignature)$|^(?:auth|bearer|dbpass|pwd|jwt)$/;
const TOKEN_ENDING = /(?<!page|next|continuation|first|per|stop|[be]os)token$/;

/** Whether a value is a secret because of the key that it stands under. */
export type KeyTest = (key: string, value: unknown) => boolean;

export function secretKeyTest(ownKeys: readonly string[]): KeyTest {
  const own = new Set(ownKeys.map(fold));
  const kindOf = memoize((key) => {
    const folded = fold(key);
    if (own.has(folded) || SECRET_ENDING.test(folded)) return 'secret';
    return TOKEN_ENDING.test(folded) ? 'token' : 'plain';
  });
  return (key, value) => {
    const kind = kindOf(key);
    if (kind === 'plain' || value == null || value === '') return false;
    // A number under a name like `max_token` is a count.
    return typeof value !== 'boolean' && (kind === 'secret' || typeof value !== 'number');
  };
}

/**
 * The header name before an item, in a pair such as `['x-api-key', key]` or in Node's flat
 * `rawHeaders`. Other names do not count, since a list of fields may well include `password`.
 */
export function headerBefore(items: readonly unknown[], index: number): string {
  const name = index % 2 === 1 && items[index - 1];
  const isHeader = typeof name === 'string' && /^(?:authorization|cookie|\w+-[\w-]+)$/i.test(name);
  return isHeader ? name : '';
}

function fold(key: string): string {
  return key.toLowerCase().replace(/[\s._-]/g, '');
}

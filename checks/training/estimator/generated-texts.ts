import { seededRandom } from './random.js';

const WORDS = 'order status paid user total name shipped item price email city open note'.split(
  ' ',
);
const GREETINGS = 'Hello hello Hi Hey Thanks Please Sorry Sure Okay Yes Great'.split(' ');
const EMOJI = [
  ...'😀😂😊😍🙏👍🎉🔥🚀✅❌✨💡📦🤔🥳👀💪🌍🍕🐶📈⭐😭',
  '❤️',
  '⚠️',
  '👍🏽',
  '🇫🇷',
  '👩‍💻',
];

/** Machine-made text of each kind, about `length` characters of it. */
export function generatedTexts(seed: number, length: number): Record<string, string> {
  const random = seededRandom(seed);
  const times = <Item>(count: number, make: () => Item): Item[] =>
    Array.from({ length: count }, make);
  const pick = (items: ArrayLike<string>): string => items[random(items.length)] ?? '';
  const bytes = (count: number): Buffer => Buffer.from(times(count, () => random(256)));
  const hex = (count: number): string => bytes(count).toString('hex');
  const uuid = (): string => [4, 2, 2, 2, 6].map(hex).join('-');
  const date = (): string => new Date(1.6e12 + random(2e11)).toISOString();
  const words = (count: number): string => times(count, () => pick(WORDS)).join(' ');
  const record = (): object => ({
    id: random(1e6),
    [pick(WORDS)]: words(2),
    createdAt: date(),
    tags: times(random(3), () => pick(WORDS)),
    customer: { email: `${pick(WORDS)}${random(99)}@example.com`, active: random(2) === 0 },
    amount: random(1e5) / 100,
  });

  const lines: Record<string, () => string> = {
    integers: () => `${random(10 ** (1 + random(9)))} `,
    decimals: () => `${(random(2e9) / 1e9 - 1).toFixed(2 + random(7))}, `,
    CSV: () => `${date()},${random(1e4)},${random(1e6) / 100},${pick(WORDS)}\n`,
    UUIDs: () => `${uuid()}\n`,
    hex: () => `${hex(32)}\n`,
    'upper-case hex': () => `${hex(20).toUpperCase()} `,
    'prefixed ids': () => `${pick(['call', 'cus', 'msg'])}_${bytes(18).toString('base64url')} `,
    'base32 ids': () => `${times(26, () => pick('0123456789ABCDEFGHJKMNPQRSTVWXYZ')).join('')}\n`,
    'base36 ids': () => `${times(24, () => random(36).toString(36)).join('')} `,
    'letter ids': () => `${times(12, () => (10 + random(26)).toString(36)).join('')} `,
    'escaped Unicode': () => `\\u${(0x4e00 + random(0x5000)).toString(16)}`,
    'percent-encoding': () => encodeURIComponent(String.fromCharCode(0x3041 + random(0x6000))),
    base64: () => bytes(57).toString('base64'),
    'base64 of sparse bytes': () =>
      Buffer.concat([bytes(1 + random(6)), Buffer.alloc(60)]).toString(
        'base64',
        0,
        3 * (2 + random(18)),
      ),
    'base64 of JSON': () => Buffer.from(JSON.stringify(record())).toString('base64'),
    URLs: () => `https://example.com/${pick(WORDS)}/${random(1e5)}?${pick(WORDS)}=${hex(4)}\n`,
    logs: () => `${date()} ${pick(['INFO', 'WARN'])} [${hex(4)}] ${words(4)} in ${random(900)}ms\n`,
    'compact JSON': () => `${JSON.stringify(record())},`,
    'indented JSON': () => `${JSON.stringify(record(), null, 2)},\n`,
    'JSON in JSON': () => JSON.stringify(JSON.stringify(record())),
    'chat with emoji': () =>
      `${pick(GREETINGS)} ${words(random(4))} ${times(1 + random(3), () => pick(EMOJI)).join('')}\n`,
    emoji: () =>
      `${String.fromCodePoint(0x1f400 + random(0x250), 0x1f600 + random(80))}${pick(['', ' '])}`,
    'blank lines': () => `${words(2)}${pick('\n\t ').repeat(1 + random(40))}\n`,
    'drawn tables': () => `├${'─'.repeat(4 + random(20))}┤\n│ ${words(2).padEnd(20)} │\n`,
  };
  const fill = (line: () => string): string => {
    let text = '';
    while (text.length < length) text += line();
    return text;
  };
  return Object.fromEntries(Object.entries(lines).map(([kind, line]) => [kind, fill(line)]));
}

// SHA-256, as FIPS 180-4 defines it. The web's own is asynchronous, and takes longer than all the
// rest of a call, since it goes through a thread pool.

const BLOCK_BYTES = 64;
const ROUNDS = 64;

const PRIMES = /* @__PURE__ */ firstPrimes(ROUNDS);
const INITIAL_STATE = /* @__PURE__ */ fractionsOf(Math.sqrt, 8);
const ROUND_CONSTANTS = /* @__PURE__ */ fractionsOf(Math.cbrt, ROUNDS);

/** The hash of the text's UTF-8, in hexadecimal. */
export function sha256(text: string): string {
  const message = padded(new TextEncoder().encode(text));
  let state = INITIAL_STATE;
  for (let start = 0; start < message.byteLength; start += BLOCK_BYTES) {
    state = compress(state, scheduleOf(message, start));
  }
  return state.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

function padded(bytes: Uint8Array): DataView {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  message.set(bytes);
  message[bytes.length] = 0x80;
  const view = new DataView(message.buffer);
  view.setBigUint64(message.length - 8, BigInt(bytes.length * 8));
  return view;
}

function scheduleOf(message: DataView, start: number): number[] {
  const words: number[] = [];
  const back = (count: number): number => words[words.length - count] ?? 0;
  while (words.length < 16) words.push(message.getInt32(start + words.length * 4));
  while (words.length < ROUNDS) {
    const low = rotate(back(15), 7) ^ rotate(back(15), 18) ^ (back(15) >>> 3);
    const high = rotate(back(2), 17) ^ rotate(back(2), 19) ^ (back(2) >>> 10);
    words.push((back(16) + low + back(7) + high) | 0);
  }
  return words;
}

function compress(state: readonly number[], schedule: readonly number[]): number[] {
  let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
  for (let round = 0; round < ROUNDS; round++) {
    const input = (ROUND_CONSTANTS[round] ?? 0) + (schedule[round] ?? 0);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + input;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + (state[index] ?? 0)) | 0);
}

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}

/** The first 32 bits after the point, of a root of each of the first primes. */
function fractionsOf(root: (prime: number) => number, count: number): readonly number[] {
  return PRIMES.slice(0, count).map((prime) => ((root(prime) % 1) * 2 ** 32) | 0);
}

function firstPrimes(count: number): number[] {
  const primes: number[] = [];
  for (let next = 2; primes.length < count; next++) {
    if (primes.every((prime) => next % prime !== 0)) primes.push(next);
  }
  return primes;
}

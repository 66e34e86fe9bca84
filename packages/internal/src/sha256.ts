// SHA-256, as FIPS 180-4 defines it. The web's own is asynchronous, and takes longer than all the
// rest of a call, since it goes through a thread pool.

const BLOCK_BYTES = 64;
const ROUNDS = 64;

const PRIMES = /* @__PURE__ */ firstPrimes(ROUNDS);
const INITIAL_STATE = /* @__PURE__ */ fractionsOf(Math.sqrt, 8);
const ROUND_CONSTANTS = /* @__PURE__ */ fractionsOf(Math.cbrt, ROUNDS);
/** Scratch space, which each block overwrites. */
const SCHEDULE = /* @__PURE__ */ new Int32Array(ROUNDS);

/** The hash of the text's UTF-8, in hexadecimal. */
export function sha256(text: string): string {
  return hexOf(digest(utf8(text)));
}

/** HMAC-SHA-256, as RFC 2104 defines it. The function that it returns gives eight 32-bit words. */
export function hmacSha256(key: string): (text: string) => number[] {
  const secret = utf8(key);
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(secret.length > BLOCK_BYTES ? bytesOf(digest(secret)) : secret);
  const stateAfter = (pad: number): number[] => {
    const masked = block.map((byte) => byte ^ pad);
    return compress(INITIAL_STATE, masked, 0);
  };
  const [inner, outer] = [stateAfter(0x36), stateAfter(0x5c)];
  return (text) => digest(bytesOf(digest(utf8(text), inner, BLOCK_BYTES)), outer, BLOCK_BYTES);
}

export function hexOf(words: readonly number[]): string {
  return words.map((word) => word.toString(16).padStart(8, '0')).join('');
}

/** `from` is the state after `hashedBytes` earlier bytes. */
function digest(bytes: Uint8Array, from = INITIAL_STATE, hashedBytes = 0): number[] {
  const message = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  message.set(bytes);
  message[bytes.length] = 0x80;
  const bits = (hashedBytes + bytes.length) * 8;
  message.set(bytesOf([Math.floor(bits / 2 ** 32), bits]), message.length - 8);
  let state = from;
  for (let start = 0; start < message.length; start += BLOCK_BYTES) {
    state = compress(state, message, start);
  }
  return state.map((word) => word >>> 0);
}

function compress(state: readonly number[], message: Uint8Array, start: number): number[] {
  fillSchedule(message, start);
  let [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = state;
  for (let round = 0; round < ROUNDS; round++) {
    const input = (ROUND_CONSTANTS[round] ?? 0) + (SCHEDULE[round] ?? 0);
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + input;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + (state[index] ?? 0)) | 0);
}

function fillSchedule(message: Uint8Array, start: number): void {
  for (let index = 0; index < BLOCK_BYTES; index++) {
    SCHEDULE[index >> 2] = ((SCHEDULE[index >> 2] ?? 0) << 8) | (message[start + index] ?? 0);
  }
  for (let round = 16; round < ROUNDS; round++) {
    const early = SCHEDULE[round - 15] ?? 0;
    const late = SCHEDULE[round - 2] ?? 0;
    const low = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const high = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    SCHEDULE[round] = (SCHEDULE[round - 16] ?? 0) + low + (SCHEDULE[round - 7] ?? 0) + high;
  }
}

function utf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function bytesOf(words: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(words.length * 4);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = (words[index >> 2] ?? 0) >>> (24 - 8 * (index % 4));
  }
  return bytes;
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

import { memorySink, type StandInOptions, standIns, Tracer } from '@agentrig/trace';
import { otelSink } from '@agentrig/trace/otel';
import { type CallTape, loadRecording, Recorder, Replayer } from '@agentrig/trace/replay';
import {
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-node';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { FOUND, MISSED, MISTAKEN, SPARED } from './cases.test-support.js';

const key = 'a key for the tests';
const redact = standIns({ key });
const EMAIL = 'ann.lee@acme.com';
const CARD = '4242 4242 4242 4242';

/** What a new tracer writes for a value. */
function traced<Value>(value: Value, options?: Partial<StandInOptions>): Value {
  const sink = memorySink();
  new Tracer(sink, { redact: options ? standIns({ key, ...options }) : redact }).event('e', {
    value,
  });
  return sink.lines[0]?.value as Value;
}

async function record(program: (tape: CallTape) => unknown, rule = redact) {
  const sink = memorySink();
  await program(new Recorder(new Tracer(sink, { redact: rule })));
  return { text: JSON.stringify(sink.lines), recording: await loadRecording(sink.lines) };
}

async function streamed(chunks: readonly unknown[]) {
  const { recording } = await record(async (tape) => {
    const call = { kind: 'model', name: 'm', input: null };
    for await (const _ of tape.stream(call, async function* () {
      yield* chunks;
    }));
  });
  return recording.calls[0]?.chunks ?? [];
}

const unmarked = (text: string): string => text.replace(/[«»]/g, '');
const digitsOf = (text: string): string => text.replace(/\D/g, '');

function passesLuhn(number: string): boolean {
  const terms = [...digitsOf(number)].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return [...terms.join('')].reduce((sum, digit) => sum + Number(digit), 0) % 10 === 0;
}

describe('the model-labelled set', () => {
  test.each(FOUND)('replaces %s, once', (marked) => {
    const parts = marked.split(/[«»]/);
    const around = parts.filter((_, at) => at % 2 === 0);
    const literal = around.map((part) => part.replace(/[^\w\s]/g, '\\$&'));
    const safe = traced(unmarked(marked));
    const replaced = new RegExp(`^${literal.join('(.+)')}$`).exec(safe)?.slice(1);
    expect(replaced, safe).toHaveLength(around.length - 1);
    for (const value of parts.filter((_, at) => at % 2 === 1)) {
      expect(safe).not.toContain(value);
      if (/@|%(25)?40|u0040/.test(value)) expect(safe).toMatch(/[a-z]{16}\S+stand-in\.example/);
      else expect(safe.replace(/\d/g, '0')).toContain(value.replace(/\d/g, '0'));
    }
    expect(traced(safe)).toBe(safe);
  });

  test.each([...SPARED, ...MISSED])('leaves %s', (text) => expect(traced(text)).toBe(text));
  test.each(MISTAKEN)('takes %s for personal', (text) => expect(traced(text)).not.toBe(text));
});

describe('a stand-in', () => {
  test('never changes for a key, since recordings hold it', () => {
    const values = [EMAIL, CARD, '+1 415 555 2671', '020 7946 0958', 'CUST-20261231'];
    expect(traced(values, { patterns: [/CUST-\d{8}/] })).toMatchInlineSnapshot(`
      [
        "oavsbvqhrrrbfjpr@stand-in.example",
        "7762 3504 3507 9704",
        "+1 105 728 2761",
        "006 7959 6433",
        "CUST-14446173",
      ]
    `);
    const others = traced(values, { key: `${key}!`, patterns: [/CUST-\d{8}/] });
    for (const safe of traced(values, { patterns: [/CUST-\d{8}/] }))
      expect(others).not.toContain(safe);
  });

  test('is the same however the value is written', () => {
    const phones = traced(['+1 (415) 555-2671', '415.555.2671', '4155552671', 14155552671]);
    expect(new Set(phones.map((phone) => digitsOf(String(phone)).slice(-10))).size).toBe(1);
    expect(traced(4242424242424242)).toBe(Number(digitsOf(traced(CARD))));
    expect(traced(EMAIL.toUpperCase())).toBe(traced(EMAIL));
    expect(traced(`e=${encodeURIComponent(EMAIL)}`)).toBe(`e=${encodeURIComponent(traced(EMAIL))}`);
  });

  test('differs for different values', () => {
    const values = Array.from({ length: 500 }, (_, at) => String(1000 + at)).flatMap((end) => [
      `u${end}@acme.com`,
      `415-555-${end}`,
      `ID${end}`,
    ]);
    expect(new Set(traced(values, { patterns: [/ID\d{4}/] })).size).toBe(values.length);
  });

  test('of a card passes the Luhn check, and of any number is left alone', () => {
    const shapes = [
      '4### #### #### ####',
      '37#############',
      '+## ### ### ####',
      '+1 2## ### ####',
      '+## # ## ## ## ##',
      '0## #### ####',
      'tel ###########',
      'tel 0###########',
    ];
    const digits = fc.array(fc.nat(9), { minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(fc.constantFrom(...shapes), digits, (shape, [...left]) => {
        const number = shape.replace(/#/g, () => String(left.pop()));
        const safe = traced(number);
        expect(traced(safe)).toBe(safe);
        if (/^[34]/.test(shape))
          expect([safe !== number, passesLuhn(safe)]).toEqual(Array(2).fill(passesLuhn(number)));
      }),
      { seed: 1, numRuns: 600 },
    );
  });

  test.each([
    [/CUST-\d{6}/, 'CUST-000123'],
    [/\b\d{3}-\d{2}-\d{4}\b/, '078-05-1120'],
    [/\b[A-Z]{2}\d{2}(?: \d{4}){4} \d\d/, 'DE89 3704 0044 0532 0130 00'],
    [/(?<=user )[a-f\d]{8}/, 'user 0a1b2c3d'],
    [/(?<=Name: )\p{L}+ \p{L}+/u, 'Name: Zoë Müller'],
  ])('for %s still matches it', (pattern, text) => {
    const safe = traced(text, { patterns: [pattern] });
    expect(safe).not.toBe(text);
    expect(safe).toHaveLength(text.length);
    expect(safe).toMatch(pattern);
  });

  test('for a list of names is none of them, and for a match around an address hides both', () => {
    expect(traced('Hi Alice', { patterns: [/Alice|Bob/] })).toMatch(/^Hi (?!Alice)[A-Z][a-z]{4}$/);
    expect(traced(`To: Ann Lee ${EMAIL}`, { patterns: [/(?<=To: ).+/] })).not.toMatch(/ann|lee/i);
  });
});

test('reaches keys, numbers, labelled fields, errors and names, and secrets are still hidden', async () => {
  const value = {
    [EMAIL]: new Map([[EMAIL, new URL(`http://127.0.0.1/?to=${encodeURIComponent(EMAIL)}`)]]),
    form: new URLSearchParams({ phone: '4155552671' }),
    numbers: [4242424242424242, 4242424242424242n],
    homePhone: 4155552672,
    phones: ['4155552673', 4155552674],
    error: new Error(`No ${EMAIL}`, { cause: new Error(CARD) }),
    password: EMAIL,
    tokens: 4155559999,
  };
  const { text, recording } = await record((tape) =>
    tape.call({ kind: 'tool', name: EMAIL, input: value }, () => value),
  );
  const frame = `data: ${JSON.stringify({ args: { phone: 4155552671, n: 4242424242424242 } })}\n\n`;
  for (const written of [
    text,
    JSON.stringify([traced(value), await streamed([{ body: frame }])]),
  ]) {
    expect(written).not.toMatch(/ann\.lee|acme|4242 ?4242|415555267/);
  }
  expect(recording.calls[0]).toMatchObject({
    value: {
      homePhone: expect.any(Number),
      numbers: [expect.any(Number), expect.any(BigInt)],
      tokens: 4155559999,
    },
    redacted: ['$.password'],
  });
});

test('OpenTelemetry gets stand-ins in names, attributes, events and errors', () => {
  const exporter = new InMemorySpanExporter();
  const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const tracer = new Tracer(otelSink(provider.getTracer('test')), { redact });
  const parent = tracer.startSpan(`mail ${EMAIL}`, { to: EMAIL });
  tracer.event('bounced', { to: EMAIL }, { parent });
  parent.fail(new Error(`No ${EMAIL}`));
  const spans = exporter.getFinishedSpans();
  const sent = JSON.stringify(
    spans.map((one) => [one.name, one.attributes, one.events, one.status]),
  );
  expect(sent).toContain(traced(EMAIL));
  expect(sent).not.toContain('acme');
});

test('hostile text that a quadratic pattern would never get through stays as it is', () => {
  for (const unit of ['1', '1 ', 'a', 'a.', '@a.', '+', '\\', '%25', 'phone:[1,', ' ']) {
    const text = `1234567 @ a=${unit.repeat(200_000 / unit.length)}`;
    expect(traced(text) === text, unit).toBe(true);
  }
});

test('a stream adds up to what its whole text would give, however it is cut', async () => {
  const evident = FOUND.map(unmarked).filter((text) => !/4155552671 is/.test(text));
  const text = `${evident.join(' and\n')} with sk-${'Q7'.repeat(12)} ${`${EMAIL} `.repeat(40)}`;
  for (const size of [1, 3, 7, 50, 700]) {
    const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
    const chunks = await streamed(pieces);
    expect(chunks).toHaveLength(pieces.length);
    expect(chunks.join('')).toBe(traced(text));
  }
});

describe('a replay', () => {
  const rule = standIns({ key, patterns: [/CUST-\d{6}/] });
  const real = { email: EMAIL, id: 'CUST-123456', digits: '4155552671' };

  /** Mixes what it is given with what it is served, and reformats some of that. */
  async function program(tape: CallTape, given: typeof real) {
    const found = await tape.call({ kind: 'tool', name: 'find', input: given }, () => ({
      phone: real.digits,
      friend: 'Bob@acme.com',
      other: 'CUST-654321',
      card: CARD,
    }));
    const prompt = `${Object.values(given)}: ${found.phone}, ${found.friend.toUpperCase()}, ${found.other}, ${digitsOf(found.card)}`;
    return tape.call({ kind: 'model', name: 'm', input: prompt }, () => `Sent to ${real.email}.`);
  }

  const recorded = async () => (await record((tape) => program(tape, real), rule)).recording;
  const shown = {
    ...traced(real, { patterns: [/CUST-\d{6}/] }),
    digits: traced({ phone: real.digits }).phone,
  };

  test.each([
    ['the real values and the key', real, rule],
    ['the stand-ins and the key', shown, rule],
  ])('passes with %s, and warns of nothing', async (_, given, redact) => {
    const tape = new Replayer(await recorded(), { redact });
    expect(await tape.run(() => program(tape, given))).toBe(`Sent to ${shown.email}.`);
    expect(tape.warnings).toEqual([]);
  });

  test('diverges for another person', async () => {
    for (const change of [
      { email: 'cy@acme.com' },
      { id: 'CUST-123457' },
      { digits: '4155552672' },
    ]) {
      const tape = new Replayer(await recorded(), { redact: rule });
      await expect(program(tape, { ...real, ...change })).rejects.toThrow(/Replay diverged/);
    }
  });

  test('needs no key for the stand-ins, and says so when a key is missing or wrong', async () => {
    const send = (tape: CallTape, input: string) =>
      tape.call({ kind: 'tool', name: 't', input }, () => 1);
    const { recording } = await record((tape) => send(tape, EMAIL));
    expect(await send(new Replayer(recording), shown.email)).toBe(1);
    await expect(send(new Replayer(recording), EMAIL)).rejects.toThrow(/has no key/);
    expect(() => new Replayer(recording, { redact: standIns({ key: `${key}!` }) })).toThrow(
      /another key/,
    );
    expect(() => new Replayer({ ...recording, standInKeyCheck: '2:0' }, { redact })).toThrow(
      /newer release/,
    );
  });
});

test('looks only for the given kinds, beside the rules of a list', () => {
  expect(traced([EMAIL, CARD], { kinds: ['card'] })).toEqual([EMAIL, traced(CARD)]);
  const sink = memorySink();
  new Tracer(sink, { redact: ['name', redact] }).event('e', { to: EMAIL, user: { name: 'Ann' } });
  expect(sink.lines[0]).toMatchObject({ to: traced(EMAIL), user: { name: '[REDACTED]' } });
});

test('reports a run id that it would have replaced', () => {
  const onError = vi.fn();
  new Tracer(memorySink(), { redact, runId: EMAIL, onError });
  expect(onError.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringMatching(/run id/) })],
  ]);
});

test('refuses bad options, and never shows a key', () => {
  for (const options of [{ key: undefined }, { key: 'hunter2' }, 'hunter2'.repeat(3)]) {
    expect(() => standIns(options as StandInOptions)).toThrow(/^(?!.*hunter2).*key/);
  }
  expect(() => standIns({ key, kinds: ['name' as 'card'] })).toThrow(/kinds must be/);
  expect(() => standIns({ key, patterns: ['a' as never] })).toThrow(/patterns must be/);
  expect(() => standIns({ key, pattern: /a/ } as StandInOptions)).toThrow(/no option/);
  expect(() => new Tracer([], { redact: [redact, redact] })).toThrow(/one standIns/);
});

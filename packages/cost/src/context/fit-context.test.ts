import { ContextOverflowError, estimateTokens, fitContext } from '@agentrig/cost';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { FORMATS, type Format, words } from './histories.test-support.js';

const system = { role: 'system', content: 'Be brief.' };
const { user, answer, round } = FORMATS.anthropic;

/** The history at the tightest limit that it can be fitted to. */
function shortest<Message>(messages: Message[]): Message[] {
  return fitContext(messages, { maxTokens: overflowOf(messages, 1).neededTokens }).fitted;
}

function overflowOf(
  messages: unknown[],
  maxTokens: number,
  reserveTokens = 0,
): ContextOverflowError {
  try {
    fitContext(messages, { maxTokens, reserveTokens });
  } catch (error) {
    const overflow = ContextOverflowError.find(new Error('wrapped', { cause: error }));
    if (overflow) return overflow;
  }
  throw new Error('Expected an overflow.');
}

describe.each<[string, Format]>(Object.entries(FORMATS))('%s', (_, format) => {
  it('keeps the task and the newest rounds of a long tool loop', () => {
    const task = format.user('Check every city.');
    const rounds = Array.from({ length: 40 }, (_, n) =>
      format.round([`a${n}`, `b${n}`], words(50)),
    );
    const expected = [system, task, ...rounds.slice(-3).flat()];
    const maxTokens = estimateTokens(expected) + 60;

    const { fitted, dropped } = fitContext([system, task, ...rounds.flat()], { maxTokens });

    expect(fitted).toEqual(expected);
    expect(dropped).toEqual(rounds.slice(0, -3).flat());
  });

  it('leaves a valid history at every limit', () => {
    const size = fc.integer({ min: 1, max: 60 });
    const turn = fc.record({
      ask: size,
      rounds: fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), size), { maxLength: 4 }),
    });
    const property = fc.property(
      fc.array(turn, { minLength: 1, maxLength: 5 }),
      fc.nat(100),
      (shapes, percent) => {
        const turns = shapes.map(({ ask, rounds }, index) => ({
          opener: format.user(words(ask)),
          // The same ids in every round, as some servers send them.
          rounds: rounds.map(([calls, result]) =>
            format.round(['a', 'b', 'c'].slice(0, calls), words(result)),
          ),
          closing: index < shapes.length - 1 ? [format.answer(words(ask))] : [],
        }));
        const messages = [
          system,
          ...turns.flatMap((t) => [t.opener, ...t.rounds.flat(), ...t.closing]),
        ];
        const newest = turns.slice(-1).flatMap((t) => [t.opener, ...t.rounds.slice(-1).flat()]);
        const least = estimateTokens([system, ...newest]);
        const maxTokens = least + Math.ceil(((estimateTokens(messages) - least) * percent) / 100);

        const { fitted, dropped } = fitContext(messages, { maxTokens });

        const has = (message: object): boolean => fitted.includes(message);
        expect(estimateTokens(fitted)).toBeLessThanOrEqual(maxTokens);
        expect(fitted).toEqual(messages.filter(has));
        expect(fitted.length + dropped.length).toBe(messages.length);
        expect([system, ...newest].every(has)).toBe(true);
        for (const { opener, rounds, closing } of turns) {
          for (const items of rounds) expect(items.every(has)).toBe(items.some(has));
          expect(has(opener)).toBe(closing.length === 0 || closing.every(has));
          if (rounds.flat().some(has)) expect(has(opener)).toBe(true);
        }
        expect(overflowOf(messages, least - 1).excessTokens).toBe(1);
      },
    );
    fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

describe('what stays', () => {
  it('returns a history that fits whole, in a new array', () => {
    const messages = Object.freeze([answer('Welcome!'), user('Hi')]);
    const result = fitContext(messages, { maxTokens: Number.POSITIVE_INFINITY });
    expect(result).toEqual({ fitted: messages, dropped: [] });
    expect(result.fitted).not.toBe(messages);
    expect(fitContext([], { maxTokens: 1 })).toEqual({ fitted: [], dropped: [] });
  });

  it('keeps system prompts wherever they stand', () => {
    const developer = { role: 'developer', content: 'Use metric units.' };
    const compaction = { type: 'compaction', encrypted_content: 'gAAAAB' };
    const messages = [system, compaction, user('a'), developer, answer('b'), user('c')];
    expect(shortest(messages)).toEqual([system, compaction, developer, user('c')]);
  });

  it('never begins a cut history with the assistant', () => {
    const messages = [
      answer(words(50)),
      answer('Hello?'),
      user(words(50)),
      answer('Yes.'),
      user('Go'),
    ];
    expect(fitContext(messages, { maxTokens: 40 }).fitted).toEqual([user('Go')]);
    expect(fitContext(messages, { maxTokens: 100 }).fitted).toEqual(messages.slice(2));
  });

  it('keeps the question and the answer of an earlier turn whose rounds do not fit', () => {
    const messages = [user('Ask'), ...round(['a'], words(500)), answer('Done'), user('Thanks')];
    expect(fitContext(messages, { maxTokens: 100 }).fitted).toEqual([
      user('Ask'),
      answer('Done'),
      user('Thanks'),
    ]);
  });

  it('keeps the call that the newest user message answers, and the task before it', () => {
    const [call] = round(['b'], '');
    const mixed = {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'b', content: 'ok' },
        { type: 'text', text: 'In Celsius.' },
      ],
    };
    const last = round(['d'], 'ok');
    const messages = [
      user('Task'),
      ...round(['a'], 'ok'),
      call,
      mixed,
      ...round(['c'], 'ok'),
      ...last,
    ];
    expect(shortest(messages)).toEqual([user('Task'), call, mixed, ...last]);
  });

  it('keeps the thinking that the tool loop in progress began with', () => {
    const thinkingRound = (id: string): unknown[] => [
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Hm.', signature: 's' },
          { type: 'tool_use', id, name: 'f', input: {} },
        ],
      },
      round([id], 'ok')[1],
    ];
    const loop = [user('Task'), ...thinkingRound('a'), ...round(['b'], 'ok')];
    expect(shortest([...loop, ...round(['c'], 'ok')])).toEqual([
      user('Task'),
      ...thinkingRound('a'),
      ...round(['c'], 'ok'),
    ]);
    expect(shortest([...loop, ...thinkingRound('c')])).toEqual([
      user('Task'),
      ...thinkingRound('c'),
    ]);
    expect(shortest([...loop, answer('Done'), user('Next')])).toEqual([user('Next')]);
  });

  it('keeps a result with its call when other messages stand between them', () => {
    const [call, result] = FORMATS['openai-chat'].round(['a'], 'ok');
    const turn = [user('Task'), call, system, user('Hurry'), result];
    expect(shortest([user('Old'), answer('Old'), ...turn])).toEqual(turn);
  });

  it('keeps an item of an unknown kind with the reasoning before it', () => {
    const reply = [{ type: 'reasoning', summary: [] }, { type: 'novel', x: 1 }, answer('Done')];
    const messages = [user('Task'), ...reply, user('Next')];
    expect(fitContext(messages, { maxTokens: estimateTokens(messages) - 1 }).fitted).toEqual([
      user('Next'),
    ]);
  });

  it('keeps a call that is waiting for its result, but not a closing remark', () => {
    const [call] = round(['a'], '');
    expect(shortest([user('Task'), call])).toEqual([user('Task'), call]);
    expect(shortest([user('Task'), answer('Done')])).toEqual([user('Task')]);
  });

  it('keeps the last message where no user speaks', () => {
    expect(shortest([system, answer('a'), answer('b')])).toEqual([system, answer('b')]);
  });
});

describe('limits', () => {
  it('says by how much what must stay is too long', () => {
    const needed = estimateTokens([system, user(words(200))]);
    const error = overflowOf([system, user('a'), answer('b'), user(words(200))], 150, 50);
    expect(error).toMatchObject({
      code: 'AGENTRIG_CONTEXT_OVERFLOW',
      retryable: false,
      neededTokens: needed,
      availableTokens: 100,
      excessTokens: needed - 100,
    });
    expect(error.message).toContain(`${needed - 100} more than the 100 available`);
  });

  it('counts each text once, with the tokenizer given', () => {
    const estimator = vi.fn(() => 96);
    const messages = Array.from({ length: 50_001 }, (_, n) => (n % 2 ? answer : user)('a'));
    expect(fitContext(messages, { maxTokens: 500, estimator }).fitted).toHaveLength(5);
    expect(estimator).toHaveBeenCalledTimes(messages.length);
  });

  it.each([
    ['Hi', { maxTokens: 9 }, 'messages must be an array, got "Hi"'],
    [[user('a'), null], { maxTokens: 9 }, 'messages[1] must be a message, got null'],
    [[], 4000, 'options must be an object with maxTokens, got 4000'],
    [[], {}, 'maxTokens must be a number above 0, got undefined'],
    [[], { maxTokens: Number.NaN }, 'maxTokens must be a number above 0, got NaN'],
    [[], { maxTokens: 9, reserveTokens: -1 }, 'reserveTokens must be a number of at least 0'],
    [[], { maxTokens: 9, reserveTokens: 10 }, 'reserveTokens must be at most maxTokens (9)'],
    [['a'], { maxTokens: 9, estimator: () => [1] }, "The estimator's result must be a number"],
  ])('refuses %j with %j', (messages, options, message) => {
    expect(() => Reflect.apply(fitContext, undefined, [messages, options])).toThrow(message);
  });
});

it('refuses a misspelt option, which would leave no room for the reply', () => {
  const options = { maxTokens: 100, reservedTokens: 99 };
  expect(() => fitContext(['Hello'], options)).toThrow('no option "reservedTokens"');
});

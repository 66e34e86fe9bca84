import { parseJson, type Schema } from '@agentrig/schema';
import { describe, expect, it } from 'vitest';
import {
  boolean,
  integer,
  list,
  number,
  object,
  recovers,
  refuses,
  string,
} from '../replies.test-support.js';

const pier = object({ pier: integer });
const loose = object({ pier: integer }, { required: [] });
const F = '```';

describe('fences', () => {
  recovers([
    [`${F}\n{"pier": 4}\n${F}`, { pier: 4 }],
    [`${F}json {"pier": 4} ${F}`, { pier: 4 }],
    [`${F}json[1, 2]${F}`, [1, 2]],
    [`${F}json\n{"pier": 4}`, { pier: 4 }],
    [`{"pier": 4}\n${F}`, { pier: 4 }],
    [`${F}jsonc title="a.json"\n{"pier": 4}\n${F}\``, { pier: 4 }],
    [`1. Result:\n   ${F}json\n   {"pier": 4}\n   ${F}`, { pier: 4 }],
    ['It is `{"pier": 4}`.', { pier: 4 }],
    [`${F}js\nconst answer = {pier: 4};\n${F}`, { pier: 4 }],
    [`${F}json\n[]\n${F}`, [], list(string)],
    [`${F}json\n[7]\n${F}`, [7], list(integer)],
    [`${F}json\n42\n${F}`, 42, integer],
    [`${F}\n"see [1]"\n${F}`, 'see [1]'],
    [`Use ${F} to fence it:\n${F}json\n{"a": "${F}"}\n${F}`, { a: F }],
    [`${F}json\n{"a": "x\n${F}sh\nls\n${F}\ny"}\n${F}`, { a: `x\n${F}sh\nls\n${F}\ny` }],
    [`${F}py\nrow = d["pier"]\nprint(f"{row}")\n${F}\n${F}json\n{"pier": 4}\n${F}`, { pier: 4 }],
    [`${F}js\nif (x) { go([1, 2]); }\n${F}\n${F}json\n{"pier": 4}\n${F}`, { pier: 4 }, pier],
    [`${F}ts\ninterface A { pier: number }\n${F}\n${F}json\n{"pier": 4}\n${F}`, { pier: 4 }, pier],
    [
      `${F}json\n{"pier": 4}\n${F}\nUse it so:\n${F}py\nfor k in d: print(d[k], {k: 1})\n${F}`,
      { pier: 4 },
      pier,
    ],
    [`${F}json\n{"pier": 4}\n${F}\n${F}sh\njq '.[] | {pier}' a.json\n${F}`, { pier: 4 }, pier],
    [
      `${F}json\n{"pier": 4}\n${F}\nA failure looks like:\n${F}json\n{"error": "x"}\n${F}`,
      { pier: 4 },
      pier,
    ],
    [`${F}toml\n[server]\nport = 80\n${F}\n${F}json\n["a"]\n${F}`, ['a'], list(string)],
  ]);
});

describe('programs beside the answer', () => {
  const answer = `${F}json\n{"pier": 4}\n${F}`;
  const python = (code: string): string => `${F}python\n${code}\n${F}`;
  recovers(
    [undefined, pier].flatMap((schema) =>
      [
        `${python('plan = {"pier": pick(piers)}')}\n${answer}`,
        `${python('plan = {"pier": 1,')}\n${answer}`,
        `${python('plan = {"pier": "cut')}\n${answer}`,
        `${python('plan = {"pier": pick(')}\n${answer}\nThat is all :-}`,
        `${python('go({"pier": 1}, "now")')}\n${answer}`,
        `${python('plan = {"pier": x,')}\n${answer}`.replaceAll('\n', '\r\n'),
        `${F}sh\njq '{pier: .id}' a.json\n${F}\n${answer}\nSo:\n{"pier": 4}`,
        `${F}py\nplan = {"pier": 1,\n</think>\n${F}\n{"pier": 4}\n${F}`,
        `${answer}\nUse it so:\n${python('moor({"pier": n})')}`,
      ].map((text): [string, unknown, Schema?] => [text, { pier: 4 }, schema]),
    ),
  );
  refuses([
    [`${answer}\nNo:\n${python('plan = {"pier": 2 + 3}')}`, 'syntax', pier],
    [`${answer}\nOr:\n${python("{'pier': 5}")}`, 'multiple_answers', pier],
    [`${answer}\n${F}python\nmoor({"pier": 5,`, 'truncated', pier],
    [`${python('{"pier": x}')}\nAn example:\n${answer}`, 'syntax', pier],
    [`${python('{"pier": x}')}\nIt replaces {"pier": 4}`, 'syntax', pier],
    [`${F}answer\n{"pier": x}\n${F}\n${answer}`, 'syntax', pier],
    [`${F}json\n{"pier": x}\n${F}\n${answer}`, 'syntax', pier],
    [python('[{"pier": 1}, {"pier": 2},'), 'truncated', pier],
    [python('{"pier": 1}, "gate": 2}'), 'syntax', pier],
    [`${F}js\n{"tip": "Run\n${F}sh\nls\n${F}\nto get\n${answer}`, 'truncated'],
  ]);

  it.each(['', `\n${F}`])('reads past a flood of fences that ends in %j', (end) => {
    expect(parseJson(`${`${F}js `.repeat(200_000)}${end}\n{"pier": 4}`)).toEqual({ pier: 4 });
  });
});

describe('blockquotes', () => {
  recovers([
    [`> ${F}json\n> {\n>   "pier": 4\n> }\n> ${F}`, { pier: 4 }],
    ['Here:\r\n> > [\r\n> >   "a > b",\r\n> > ]', ['a > b']],
  ]);
  refuses([
    ['> {\n> "a": "one\n> two"\n> }', 'syntax'],
    ['> {\n> "pier": 4,\n> "next": {"pier": 1}', 'syntax', pier],
    ['{"pier":\n> 4}', 'syntax'],
  ]);
});

describe('prose', () => {
  recovers([
    ['Here\'s the "final" one: {"pier": 4} - that\'s all', { pier: 4 }],
    ['For "Ana": {"pier": 4}', { pier: 4 }],
    ['"Certainly," I said.\n{"pier": 4}', { pier: 4 }],
    ['{"pier": 4}, as you asked.', { pier: 4 }],
    ['{"pier": 4}\n\n"pier": the berth that was free', { pier: 4 }],
    ['{"pier": 4}}', { pier: 4 }],
    ['**Answer:** {"pier": 4}<|im_end|>', { pier: 4 }],
    ['See [the map](https://example.org/a_(b)) and {name}.\n{"pier": 4}', { pier: 4 }],
    ['[INFO] done\n- [x] checked\n- [ ] sent\n["a"]', ['a'], list(string)],
    ['As [2] and [3] say, the floors are:\n[4, 5]', [4, 5], list(integer)],
    ['Based on [1] and [2, 3], the floors are:\n[4, 5]', [4, 5], list(integer)],
    ['In the photo I see [4, 5] on the doors.', [4, 5], list(integer)],
    ['We can see [4, 5] there.', [4, 5], list(integer)],
    ['[4, 5]\n\n[1] Harbour log', [4, 5], list(integer)],
    ['Per [1], the floors are [4, 5].', [4, 5], list(integer)],
    ['["a"]\nSource: [1]', ['a'], list(string)],
    ['// was {"pier": 1}\n{"pier": 4} /* not {"pier": 2} */', { pier: 4 }],
    ['See https://example.org for {"pier": 4}', { pier: 4 }],
    ['Answer :-{ "pier": 4 }', { pier: 4 }],
    ['{"pier": 4} :-{', { pier: 4 }],
    [`${'a { b '.repeat(100)}\n{"pier": 4}`, { pier: 4 }],
    [`You sent:\n${F}\n{"dock": \n${F}\nMine:\n${F}\n{"pier": 4}\n${F}`, { pier: 4 }, pier],
    ['Floors: [4]', [4], list(integer)],
    ['Per [1][2], it is {"pier": 4} today', { pier: 4 }],
    ['Per [1, 2], it is {"pier": 4} today', { pier: 4 }, pier],
    ['In (0, 1] or [1, 2): {"pier": 4}', { pier: 4 }],
    ['It opens with "{" and ends with "}":\n{"pier": 4}', { pier: 4 }],
    ['It opens with a { sign. Here: {"pier": 4}', { pier: 4 }],
    ['Oh no :-[ but here it is\n{"pier": 4}', { pier: 4 }],
    ['{"pier": 4}\nSorry it took long :-[ really', { pier: 4 }],
    ['I would give [] if none. Found:\n["a"]', ['a'], list(string)],
    ['I would give {} if none. Found:\n{"pier": 4}', { pier: 4 }, loose],
    ['Filled {{template}} with [Ana\'s] data, it\'s {"pier": 4}', { pier: 4 }],
    ['From the set {1, 2, 3} I took {"pier": 2}', { pier: 2 }, pier],
    ['[2031-05-06 10:00] result {"pier": 4}', { pier: 4 }],
    ['[Note: approximate]\n["a"]', ['a'], list(string)],
    ['[Step 1 of 2]\n["a"]', ['a'], list(string)],
    ['{"pier": 4} or, spelt out, {"pier": "4"}', { pier: 4 }, pier],
    ['<answer>true</answer>', true, boolean],
    ['The depth:\n3.5\nin metres.', 3.5, number],
    ['The depth is: 3.5', 3.5, number],
    ['Answer: "fair"', 'fair', { enum: ['fair', 'foul'] }],
  ]);
  refuses([
    ['', 'no_json'],
    [' \n', 'no_json'],
    ['None of them match.', 'no_json'],
    ['3 piers are shut, so I cannot say.', 'no_json', integer],
    ['Error: 404', 'no_json'],
    ['I found no names.\nSource: [1]', 'no_json', list(string)],
    ['The log [1] does not say.', 'no_json', list(integer)],
    ['I will not just send {} for that.', 'no_json', loose],
    ['I cannot tell [sorry].', 'no_json', list(string)],
    ['I cannot help.', 'no_json', string],
    [`${F}json\n${F}`, 'no_json'],
  ]);
});

describe('reasoning', () => {
  recovers([
    ['<reasoning>{"pier": 1}</reasoning>{"pier": 4}', { pier: 4 }],
    ['<THINK>{"pier": 1}</THINK>{"pier": 4}', { pier: 4 }],
    ['[THINK]{"pier": 1}[/THINK]{"pier": 4}', { pier: 4 }],
    ['<think>a</think><think>{"pier": 1}</think>{"pier": 4}', { pier: 4 }],
    ['{"pier": 4}\n<reflection>or {"pier": 1}</reflection>', { pier: 4 }],
    ['Start with {"pier": [ and it\'s "hard</think>{"pier": 4}', { pier: 4 }],
    ['{"pier": 1}? No.\n</think>\n{"pier": 4}', { pier: 4 }],
    ['{"pier": maybe 1?\nNo.\n</think>\n{"pier": 4}', { pier: 4 }],
    [
      '<|channel|>analysis<|message|>{"pier": 1}<|end|><|channel|>final<|message|>{"pier": 4}',
      { pier: 4 },
    ],
    ['Sure: {"tag": "</think>",}', { tag: '</think>' }],
    ['<think>hm</think>{"tag": "<think>"}', { tag: '<think>' }],
    ['{"pier": 4}\nI used no <think> block.', { pier: 4 }],
    ['<think>1</think>\n42', 42],
  ]);
  refuses([
    ['<think>{"pier": 1}', 'truncated'],
    ['<think>{"pier": 1}</think>', 'no_json'],
    ['<think>{"pier": 1}</think>{"pier": 4', 'truncated'],
    ['{"tip": "end with </think> then [1, 2]', 'truncated'],
  ]);
});

describe('echoed schemas and examples', () => {
  recovers([
    [`${JSON.stringify(loose)}\n{"pier": 4}`, { pier: 4 }, loose],
    [`{"pier": 4}\nwhich fits ${JSON.stringify(loose)}`, { pier: 4 }, loose],
    [`${JSON.stringify(list(string))}\n["a"]`, ['a'], list(string)],
    ['Format: {"pier": <number>}\n{"pier": 4}', { pier: 4 }, pier],
    ['Format: {"pier": ...}\n{"pier": 4}', { pier: 4 }, pier],
    ['Format: {"pier": "integer"}\n{"pier": 4}', { pier: 4 }, pier],
    ['{"pier": 4}\nThat follows {"pier": "<n>"}.', { pier: 4 }, pier],
    ['You want {"a": "<name>"}, so here:\n{"a": "Ana"}', { a: 'Ana' }, object({ a: string })],
    ['Example: {"pier": 1}\nAnswer: {"pier": 4}', { pier: 4 }, pier],
    ['Your sample was {"pier": 1}, and here is mine: {"pier": 4}', { pier: 4 }, pier],
    ['You sent {"dock": 1}, so {"pier": 4}', { pier: 4 }, loose],
    ['Like ["...", "..."]:\n["a"]', ['a'], list(string)],
    [
      '{"type": "object", "properties": {"a": 1}}',
      { type: 'object', properties: { a: 1 } },
      object({ type: string, properties: {} }),
    ],
  ]);
  refuses([
    [JSON.stringify(loose), 'no_json', loose],
    ['Example: {"pier": 1}\n{"pier": 4}', 'multiple_answers', pier],
    ['Example: {"pier": 1}\nExample answer: {"pier": 4}', 'multiple_answers', pier],
    ['For example: {"pier": 1}\nAnother answer: {"pier": 4}', 'multiple_answers', pier],
    ['Short format: {"pier": 1}\nLong answer: {"pier": 4}', 'multiple_answers', pier],
    ['{"pier": 1} // or {"pier": 4}', 'multiple_answers', pier],
    ['Answer: {"pier": 1}\nAnswer: {"pier": 4}', 'multiple_answers', pier],
    ['Example: {"pier": 1}\nAnswer: {"pier": 4', 'truncated', pier],
    ['Example: {"pier": 1}\nAnswer: {"pier": 4,500}', 'ambiguous_number', pier],
    ['Example: {"pier": 1}\nAnswer: {"pier": four}', 'syntax', pier],
    ['Example: {"pier": 1}\nAnswer: {"pier": null}', 'schema', pier],
    ['Example: {"pier": 1}\nAnswer: {"pier": 12345678901234567891}', 'unsafe_number', pier],
    ['Example: [1, 2]\nAnswer: [3, 4, ...]', 'syntax', list(integer)],
  ]);
});

describe('two answers', () => {
  refuses([
    ['{"pier": 1}{"pier": 2}', 'multiple_answers'],
    ['{"pier": 1}\n{"pier": 2}', 'schema', list(pier)],
    ['{"pier": 1}\nSorry, I meant:\n{"pier": "2"}', 'multiple_answers', pier],
    ['Either [1] or [2, 3] will do', 'multiple_answers', list(integer)],
    ['yes:\ntrue\nor:\nfalse', 'multiple_answers', boolean],
    ['{"a": {"b": 1, "b": 2}}', 'duplicate_key'],
    ['{"a": 1, "\\u0061": 2}', 'duplicate_key'],
    ['{"a": [1], a: [1, 2]}', 'duplicate_key'],
    ['{"a" : "x\\\\", "a"\n: "y"}', 'duplicate_key'],
    ['{"id": 9007199254740993, "id": 9007199254740992}', 'unsafe_number'],
  ]);
  recovers([['{"a": {"b": 1}, "a": {"b": 1}}', { a: { b: 1 } }]]);
});

describe('parts of a broken value', () => {
  refuses([
    ['{"next": {"pier": 1}, "pier": oops}', 'syntax', pier],
    ['{"next": oops, "last": {"pier": 1}}', 'syntax', pier],
    ['{oops {"pier": 1}}', 'syntax', pier],
    ['[NaN, {"pier": 1}]', 'syntax', pier],
    ['[NaN, {"pier": 1},', 'syntax', pier],
    ['so [NaN, {"pier": 1},', 'syntax', pier],
    ['{"data": {"pier": 1}}', 'schema', pier],
    ['"next": {"pier": 1}, "pier": 2}', 'syntax', pier],
    ['{"pier": 1}, "gate": 2}', 'syntax', pier],
    ['{"pier": 1}}, gate: 2}', 'syntax', pier],
    ['[{"pier": 1}], {"pier": 2}]', 'syntax', list(pier)],
    ['[1, 2], 3]', 'syntax'],
    ['{"a": "end with "} and go", "b": 1}', 'syntax'],
    ['{"a": "end with "}" and go', 'syntax'],
    ['{"a": [1, 2}', 'syntax'],
    ['[1, 2, ...]', 'syntax'],
    ['[1, 2, // ... 40 more\n]', 'truncated'],
    ['[1, 2 /* and so on */]', 'truncated'],
    [`${F}json\n{"a": [1, 2]\n${F}\nDone.`, 'truncated'],
    [`${F}json\n{"a": "cut\n${F}\nDone.`, 'truncated'],
    ['{"a": "x = {"b": "c"}', 'truncated'],
    [`{"pier": 1}\nNo:\n${F}json\n{"pier": 4,\n${F}\n`, 'truncated', pier],
    [`{"pier": 1}\nNo:\n${F}json\n{"dock": 4,\n${F}\n`, 'truncated', pier],
    [`{"all": [{"pier": 1},\n${F}\n{"pier": 4}`, 'truncated', pier],
    ['{"ok": tr', 'truncated'],
    ['{"a": 1, /* note', 'truncated'],
    ['"[{\\"pier\\": 1}, {\\"pi', 'truncated'],
    ['"see [1, 2] and', 'truncated'],
    ['36.', 'no_json', number],
    ['1,\n2,\n3\n]', 'syntax'],
    [`Like {"pier": 1}. Mine:\n${F}json\n`, 'truncated'],
  ]);
});

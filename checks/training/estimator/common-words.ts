import { decode } from 'gpt-tokenizer/encoding/o200k_base';
import { seededRandom } from './random.js';

const VOCABULARY_SIZE = 199_998;
const WORDS_PER_TEXT = 100;

/** How many texts to make in each script. */
const TEXTS = {
  Latin: 280,
  Han: 45,
  Cyrillic: 15,
  Arabic: 18,
  Devanagari: 24,
  Bengali: 8,
  Gujarati: 6,
  Armenian: 8,
  Georgian: 8,
  Hebrew: 4,
  Greek: 4,
};

/**
 * Texts of the words that o200k has whole tokens for, the earliest merged most often. Most of
 * the other text is about software, and lacks the words of everyday prose.
 */
export function commonWords(): string[] {
  const random = seededRandom(1);
  const vocabulary = Array.from({ length: VOCABULARY_SIZE }, (_, token) => decode([token]));
  return Object.entries(TEXTS).flatMap(([script, count]) => {
    const letter = `\\p{Script=${script}}`;
    const pattern = new RegExp(script === 'Han' ? `^${letter}{2}$` : `^ ${letter}{3,}$`, 'u');
    const words = vocabulary.filter((token) => pattern.test(token));
    const word = (): string => words[random(random(words.length) + 1)] ?? '';
    return Array.from({ length: count }, () =>
      Array.from({ length: WORDS_PER_TEXT }, word).join(''),
    );
  });
}

import { Refusal } from '../refusal.js';
import { type Cursor, NEEDS_MORE, type NeedsMore } from './cursor.js';
import { matchAt } from './match-at.js';

const INVISIBLE = /(?:[^\S \t\r\n]|[\p{Cf}\0])+/uy;
/** `#` needs a space after it, or the item `#fff` would vanish as a comment. */
const LINE_COMMENT = /(?:\/\/|#(?=\s))[^\r\n]*/y;
/** A comment such as `// ... 40 more` admits that the value around it is not whole. */
const OMISSION =
  /^[/*#\s]+(?:\.\.\.|…|etc\b|(?:and |add )?(?:\d+ )?more\b(?! than)|(?:the )?rest (?:of|is|are|omitted)\b|(?:remaining|other|additional) (?:\d+ )?(?:items|entries|rows|records|results|fields)\b|truncated\b)|\band so on\b|\bfor brevity\b/i;

/** Moves past white space, invisible characters and comments, to the next token. */
export function skipTrivia(cursor: Cursor): Refusal | NeedsMore | undefined {
  const { text } = cursor;
  while (cursor.position < text.length) {
    const code = text.charCodeAt(cursor.position);
    if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) {
      cursor.position++;
    } else if (code === 0x2f || code === 0x23) {
      const comment = commentAt(cursor);
      if (typeof comment !== 'string') return comment;
      if (OMISSION.test(comment)) {
        return new Refusal('truncated', cursor.position, 'a comment stands for omitted content');
      }
      cursor.note('comment');
      cursor.position += comment.length;
    } else {
      if (code > 0x20 && code < 0x7f) return undefined;
      const invisible = matchAt(INVISIBLE, text, cursor.position);
      if (invisible === undefined) return undefined;
      cursor.note('invisible_character');
      cursor.position += invisible.length;
    }
  }
  return undefined;
}

function commentAt({ text, position, isPartial }: Cursor): string | NeedsMore | undefined {
  if (text.startsWith('/*', position)) {
    const end = text.indexOf('*/', position + 2);
    return end < 0 ? NEEDS_MORE : text.slice(position, end + 2);
  }
  const comment = matchAt(LINE_COMMENT, text, position);
  return isPartial && position + (comment?.length ?? 1) === text.length ? NEEDS_MORE : comment;
}

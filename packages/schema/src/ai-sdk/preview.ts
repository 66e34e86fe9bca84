import { canonicalJson } from '@agentrig/internal/json-text';
import { isRecord } from '@agentrig/internal/unknown-values';
import { JsonParseError } from '../json/json-parse-error.js';
import { StructuredOutputError, toAttempt } from '../structured/structured-output-error.js';
import { OpenJson, type OpenObject } from './open-json.js';
import { type Members, wholeElements } from './replaceable.js';

/**
 * The start of a streamed answer, sent ahead of its check so that partial outputs grow. Text cannot
 * be taken back, but in an object that is still open, a member that is written again replaces the first.
 */
export class Preview {
  readonly #draft = new OpenJson();
  readonly #isSafe: (members: Members) => boolean;
  #sent: (OpenObject & { readonly text: string }) | undefined;

  constructor(isSafe: (members: Members) => boolean) {
    this.#isSafe = isSafe;
  }

  get hasBegun(): boolean {
    return this.#sent !== undefined;
  }

  /** Takes the next piece of the draft, and says whether all of it so far is to be sent. */
  admits(delta: string): boolean {
    this.#draft.push(delta);
    const open = this.#draft.read();
    if (!open || Object.keys(open.value).length === 0 || !this.#isSafe(open.value)) return false;
    this.#sent = { ...open, text: this.#draft.text };
    return true;
  }

  /** The text that turns what was sent into `answer`. Throws if there is none. */
  restOf(answer: string): string {
    if (!this.#sent) return answer;
    const { text, value, memberEnding } = this.#sent;
    if (answer.startsWith(text)) return answer.slice(text.length);
    if (covers(JSON.parse(answer), value)) return `${memberEnding},${answer.slice(1)}`;
    const fault = new JsonParseError(
      'The repaired answer takes back a member or an element that had been streamed.',
      'multiple_answers',
      0,
    );
    throw new StructuredOutputError([toAttempt(answer, fault)], fault);
  }
}

function covers(answer: unknown, sent: Members): boolean {
  if (!isRecord(answer) || !Object.keys(sent).every((key) => Object.hasOwn(answer, key)))
    return false;
  const published = wholeElements(sent);
  const kept = [answer.elements].flat().slice(0, published.length);
  return canonicalJson(kept) === canonicalJson(published);
}

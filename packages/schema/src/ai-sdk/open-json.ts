/** JSON that has not ended yet. */
export interface OpenObject {
  /** What it would be if it ended here. */
  readonly value: Record<string, unknown>;
  /** What would end its last member. */
  readonly memberEnding: string;
}

/** Follows a text as it grows, to tell at which points it is the start of a strict JSON object. */
export class OpenJson {
  text = '';
  readonly #closers: string[] = [];
  #isEscaped = false;

  push(delta: string): void {
    this.text += delta;
    for (const character of delta) {
      const closer = this.#closers.at(-1);
      if (this.#isEscaped) this.#isEscaped = false;
      else if (character === closer) this.#closers.pop();
      else if (closer === '"') this.#isEscaped = character === '\\';
      else if (character === '"') this.#closers.push('"');
      else if (character === '{') this.#closers.push('}');
      else if (character === '[') this.#closers.push(']');
    }
  }

  /** Nothing if the text is no such start, or stops where it cannot be ended, as inside a key. */
  read(): OpenObject | undefined {
    const [outermost, ...inner] = this.#closers;
    if (outermost !== '}') return undefined;
    const memberEnding = inner.reverse().join('');
    try {
      return { value: JSON.parse(`${this.text}${memberEnding}}`), memberEnding };
    } catch {
      return undefined;
    }
  }
}

import { isRecord } from '@agentrig/internal/unknown-values';
import { REDACTED } from '../format.js';
import { headerBefore, type Redactor } from '../redactor.js';

/** A text that holds one JSON object: a body, a line of NDJSON or a server-sent event. */
export interface JsonFrame {
  readonly before: string;
  readonly json: unknown;
  readonly after: string;
}

export function parseFrame(text: string): JsonFrame | undefined {
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const lead = before.trimEnd();
  if (start < 0 || after.trim() || (lead && !lead.endsWith('data:'))) return undefined;
  try {
    // An event may spread its JSON over several `data:` lines.
    return { before, json: JSON.parse(text.slice(start, end).replace(/[\r\n]data:/g, '')), after };
  } catch {
    return undefined;
  }
}

export function frameText({ before, json, after }: JsonFrame): string {
  return before + JSON.stringify(json) + after;
}

/**
 * Redacts a frame value by value, and keeps its bytes if it has no secret. As plain text,
 * `{"text":"Your password:","n":1}` would lose the comma, which looks like a quoted password.
 */
export function redactFrame(text: string, redactor: Redactor): string | undefined {
  const frame = parseFrame(text);
  return frame && (redactParsedFrame(frame, redactor) ?? text);
}

/** The text of the redacted frame, or `undefined` if it has no secret. */
export function redactParsedFrame(frame: JsonFrame, redactor: Redactor): string | undefined {
  const before = redactor.text(frame.before);
  if (before === frame.before && !hasSecret('', frame.json, redactor)) return undefined;
  return frameText({ ...frame, before, json: redactJson('', frame.json, redactor) });
}

/** Whether `redactJson` would change anything. Nearly every event has no secret, and needs no copy. */
function hasSecret(key: string, value: unknown, redactor: Redactor): boolean {
  if (redactor.hides(key, value)) return value !== REDACTED;
  if (redactor.standIns?.field(key, value) !== undefined) return true;
  if (typeof value === 'string') return redactor.text(value) !== value;
  if (Array.isArray(value)) {
    return value.some((item, index) => hasSecret(headerBefore(value, index), item, redactor));
  }
  if (!isRecord(value)) return false;
  for (const name of Object.keys(value)) {
    if (redactor.text(name) !== name || hasSecret(name, value[name], redactor)) return true;
  }
  return false;
}

function redactJson(key: string, value: unknown, redactor: Redactor): unknown {
  if (redactor.hides(key, value)) return REDACTED;
  const replaced = redactor.standIns?.field(key, value);
  if (replaced !== undefined) return replaced;
  if (typeof value === 'string') return redactor.text(value);
  if (Array.isArray(value)) {
    return value.map((item, index) => redactJson(headerBefore(value, index), item, redactor));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [
      redactor.text(name),
      redactJson(name, field, redactor),
    ]),
  );
}

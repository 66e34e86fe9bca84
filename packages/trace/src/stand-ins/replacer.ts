import type { Redactor, StandInRedactor } from '../redactor.js';
import { findEmails } from './emails.js';
import { findUnescaped, unescaped } from './escapes.js';
import { Findings, type Found, replaceIn } from './found.js';
import { type NumberFinder, seenInRecording, seenSoFar } from './number-finder.js';
import type { OwnPattern } from './own-pattern.js';
import { StandInLane } from './stand-in-lane.js';

/** What one call of `standIns` looks for. All of its tracers and replays share it. */
export interface Finders {
  readonly keyCheck: string;
  readonly patterns: readonly OwnPattern[];
  /** Absent if emails are to stay. */
  readonly emailStandIn: ((address: string) => string) | undefined;
  readonly numbers: readonly NumberFinder[];
}

type Scalar = string | number;
type Find = (text: string, key?: string) => Found[];

/** Adds stand-ins to a redactor. For a replay, `recorded` has the texts of its recording. */
export function withStandIns(
  secrets: Redactor,
  finders: Finders,
  recorded: Iterable<string> | undefined,
): Redactor {
  const find = finderOf(finders, recorded && Array.from(recorded, unescaped));

  function safeText(text: string, key?: string): string {
    const masked = secrets.text(text);
    return replaceIn(masked, find(masked, key));
  }

  function safeScalar(value: Scalar, key: string): Scalar {
    if (typeof value === 'string') return safeText(value, key);
    if (!Number.isInteger(value)) return value;
    const digits = String(value);
    return Number(replaceIn(digits, find(digits, key)));
  }

  const standIns: StandInRedactor = {
    keyCheck: finders.keyCheck,
    secrets,
    field(key, value) {
      const isLabelled = finders.numbers.some(({ isLabel }) => isLabel(key));
      if (typeof value === 'number' || (isLabelled && typeof value === 'string')) {
        const safe = safeScalar(value, key);
        return String(safe) === String(value) ? undefined : safe;
      }
      if (!isLabelled || !Array.isArray(value) || !value.every(isScalar)) return undefined;
      const safe = value.map((item) => safeScalar(item, key));
      return safe.every((item, index) => item === value[index]) ? undefined : safe;
    },
    openLane: () => new StandInLane(find),
  };
  return { ...secrets, text: (text) => safeText(text), standIns };
}

function finderOf(
  { patterns, emailStandIn, numbers }: Finders,
  recorded: string[] | undefined,
): Find {
  const own = patterns.map((pattern) => ({
    pattern,
    kept: recorded && new Set(recorded.flatMap((text) => pattern.matchesIn(text))),
  }));
  const kinds = numbers.map((finder) => ({
    finder,
    seen: recorded
      ? seenInRecording(new Set(recorded.flatMap((text) => finder.standInsIn(text))))
      : seenSoFar(),
  }));
  return (text, key = '') =>
    findUnescaped(text, (plain) => {
      const findings = new Findings(plain);
      // An address comes first, so that a pattern for a part of it does not leave the rest.
      if (emailStandIn) findEmails(plain, findings, emailStandIn);
      for (const { pattern, kept } of own) pattern.find(plain, findings, kept);
      for (const { finder, seen } of kinds) finder.findEvident(plain, key, findings, seen);
      for (const { finder, seen } of kinds) finder.findSeen(plain, findings, seen);
      return findings.inOrder();
    });
}

function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || Number.isFinite(value);
}

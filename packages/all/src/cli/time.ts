// The times that a person types, and those that a command shows, in one time zone.

import type { Command } from 'commander';

export interface TimeFlags {
  readonly since?: string;
  readonly until?: string;
  readonly day?: string;
  readonly tz?: string;
}

/** From `since` up to but not including `until`, in milliseconds since 1970. */
export interface Period {
  readonly zone: TimeZone;
  readonly since: number | undefined;
  readonly until: number | undefined;
}

const DAY_MS = 86_400_000;
const UNIT_MS: Readonly<Record<string, number>> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY_MS,
  w: 7 * DAY_MS,
};
/** No zone changes its offset within one of these. */
const QUARTER_HOUR_MS = 900_000;
const DATE_AND_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

export class TimeZone {
  readonly name: string;
  readonly #format: Intl.DateTimeFormat;
  #known = { quarter: Number.NaN, offsetMs: 0 };

  constructor(name = 'UTC') {
    try {
      const timeZone = name === 'local' ? undefined : name;
      this.#format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    } catch {
      throw new Error(`--tz takes UTC, local or a name such as Europe/Berlin, and got '${name}'`);
    }
    this.name = name === 'local' ? this.#format.resolvedOptions().timeZone : name;
  }

  /** Such as `2026-12-31 14:05:09`. */
  clock(time: number): string {
    return new Date(time + this.#offsetAt(time)).toISOString().slice(0, 19).replace('T', ' ');
  }

  day(time: number): string {
    return this.clock(time).slice(0, 10);
  }

  /** When the zone's clocks first show `wall`, which is given as if in UTC, or jump over it. */
  timeOf(wall: number): number {
    const byEarlierOffset = wall - this.#offsetAt(wall - DAY_MS);
    const byLaterOffset = wall - this.#offsetAt(wall + DAY_MS);
    const shows = (time: number): boolean => time + this.#offsetAt(time) === wall;
    return shows(byEarlierOffset) || !shows(byLaterOffset) ? byEarlierOffset : byLaterOffset;
  }

  #offsetAt(time: number): number {
    if (this.name === 'UTC') return 0;
    const quarter = Math.floor(time / QUARTER_HOUR_MS);
    if (quarter !== this.#known.quarter) {
      const [, sign, hours = 0, minutes = 0] =
        /GMT([+-])(\d+):(\d+)/.exec(this.#format.format(time)) ?? [];
      const offsetMs = (Number(hours) * 60 + Number(minutes)) * (sign === '-' ? -60_000 : 60_000);
      this.#known = { quarter, offsetMs };
    }
    return this.#known.offsetMs;
  }
}

export function addPeriodOptions(command: Command): Command {
  return command
    .option(
      '--since <time>',
      'from this time on: 30m, 2h, 1d, 1w, today, yesterday or an ISO date or time',
    )
    .option('--until <time>', 'before this time')
    .option('--day <day>', 'on one day: today, yesterday or a date such as 2026-12-31');
}

export function readPeriod(flags: TimeFlags, now = Date.now()): Period {
  const zone = new TimeZone(flags.tz);
  if (flags.day !== undefined) {
    if ((flags.since ?? flags.until) !== undefined) {
      throw new Error('--day takes the place of --since and --until');
    }
    const midnight = midnightOf(flags.day, zone, now);
    if (midnight === undefined) {
      throw new Error(
        `--day takes today, yesterday or a date such as 2026-12-31, and got '${flags.day}'`,
      );
    }
    return { zone, since: zone.timeOf(midnight), until: zone.timeOf(midnight + DAY_MS) };
  }
  const [since, until] = (['since', 'until'] as const).map((name) => {
    const text = flags[name];
    return text === undefined ? undefined : readTime(`--${name}`, text, zone, now);
  });
  if (since !== undefined && until !== undefined && since >= until) {
    throw new Error('--since must be before --until. For one whole day, use --day.');
  }
  return { zone, since, until };
}

/** A duration means that long ago, and a day means its start. */
export function readTime(flag: string, text: string, zone: TimeZone, now = Date.now()): number {
  const ago = durationOf(text);
  if (ago !== undefined) return Math.max(0, now - ago);
  const midnight = midnightOf(text, zone, now);
  if (midnight !== undefined) return zone.timeOf(midnight);
  const [, date = '', clock, offset] = DATE_AND_TIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${date}T${clock}${offset?.toUpperCase() ?? 'Z'}`);
  if (Number.isNaN(time) || midnightOf(date, zone, now) === undefined) {
    throw new Error(
      `${flag} takes 30m, 2h, 1d, 1w, today, yesterday, 2026-12-31 or 2026-12-31T14:00, and got '${text}'`,
    );
  }
  return offset === undefined ? zone.timeOf(time) : time;
}

/** In milliseconds. `1M` is refused, since it may mean a month. */
export function durationOf(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([smhdw])$/.exec(text.trim()) ?? [];
  const unitMs = UNIT_MS[unit];
  return unitMs && Math.round(Number(amount) * unitMs);
}

/** Something without a time is only in a period that has no bounds. */
export function isWithin({ since, until }: Period, time: number | undefined): boolean {
  if (time === undefined) return since === undefined && until === undefined;
  return (since === undefined || time >= since) && (until === undefined || time < until);
}

/** Such as `from 2026-12-30 00:00:00 until 2026-12-31 00:00:00 UTC`, or `''` without bounds. */
export function describePeriod({ zone, since, until }: Period): string {
  const from = since === undefined ? [] : ['from', zone.clock(since)];
  const bounds = until === undefined ? from : [...from, 'until', zone.clock(until)];
  return bounds.length === 0 ? '' : [...bounds, zone.name].join(' ');
}

export function periodJson({ zone, since, until }: Period): object {
  return { since: isoTime(since), until: isoTime(until), timeZone: zone.name };
}

export function isoTime(time: number | undefined): string | undefined {
  return time === undefined ? undefined : new Date(time).toISOString();
}

/** The start of a day, as if the zone were UTC. */
function midnightOf(text: string, zone: TimeZone, now: number): number | undefined {
  const day = text.trim().toLowerCase();
  if (day === 'today') return Date.parse(zone.day(now));
  if (day === 'yesterday') return Date.parse(zone.day(now)) - DAY_MS;
  const midnight = /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : Number.NaN;
  // `Date.parse` takes the 30th of February for a day in March.
  return !Number.isNaN(midnight) && isoTime(midnight)?.startsWith(day) ? midnight : undefined;
}

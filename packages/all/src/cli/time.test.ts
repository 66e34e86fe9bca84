import { expect, it } from 'vitest';
import { periodJson, readPeriod, type TimeFlags } from './time.js';

const NOW = Date.parse('2026-03-30T01:30:00Z');

it.each<[TimeFlags, string | undefined, string | undefined]>([
  [{ since: '90m' }, '2026-03-30T00:00', undefined],
  [{ since: '1w', until: '1d' }, '2026-03-23T01:30', '2026-03-29T01:30'],
  [{ since: 'yesterday', until: 'today' }, '2026-03-29T00:00', '2026-03-30T00:00'],
  [{ day: 'yesterday', tz: 'America/New_York' }, '2026-03-28T04:00', '2026-03-29T04:00'],
  // The clocks go forward on these days: in Berlin at two, and in Santiago at midnight.
  [{ day: 'yesterday', tz: 'Europe/Berlin' }, '2026-03-28T23:00', '2026-03-29T22:00'],
  [{ day: '2026-09-06', tz: 'America/Santiago' }, '2026-09-06T04:00', '2026-09-07T03:00'],
  [{ since: '2026-03-01 14:00', tz: 'Asia/Kolkata' }, '2026-03-01T08:30', undefined],
  [{ until: '2026-03-01T14:00:00+01:00', tz: 'Asia/Tokyo' }, undefined, '2026-03-01T13:00'],
])('reads %j', (flags, since, until) => {
  expect(periodJson(readPeriod(flags, NOW))).toEqual({
    since: since && `${since}:00.000Z`,
    until: until && `${until}:00.000Z`,
    timeZone: flags.tz ?? 'UTC',
  });
});

it.each<[TimeFlags, string]>([
  [{ since: '01/02/2026' }, '--since takes'],
  [{ since: '7' }, '--since takes'],
  [{ since: '1M' }, '--since takes'],
  [{ until: '2026-02-30' }, '--until takes'],
  [{ until: '2026-02-30T10:00' }, '--until takes'],
  [{ since: 'yesterday', until: 'yesterday' }, 'use --day'],
  [{ day: 'today', since: '1h' }, 'takes the place of'],
  [{ tz: 'Mars/Olympus' }, '--tz takes'],
])('refuses %j', (flags, message) => {
  expect(() => readPeriod(flags, NOW)).toThrow(message);
});

// The four parts of the check. Each takes the variants of one stack, and prints its verdicts.
import { createHash } from 'node:crypto';
import { seededRandom, shuffled } from '../../training/estimator/random.js';
import { verdict } from '../../verdict.js';
import { judge, type Violation } from './judge.js';
import type { Survey, Sweep } from './sweep.js';
import type { Report } from './trial.js';

export const PARTS = { points, 'late-writes': lateWrites, kills, freezes };

/** A journal write, an effect or a request, as opposed to a write to another store. */
const MAIN_POINT = /^\w+ (journal|effect|model) /;

/** For each kind of entry that is committed late: where to stop, and the rule that must then fail. */
const LATE_WRITES: readonly { kind: string; points: RegExp; rule: Violation['rule'] }[] = [
  { kind: 'tool start', points: /^after effect (email|note|escalate)/, rule: 'effects' },
  { kind: 'tool outcome', points: /^after journal tool outcome/, rule: 'answer' },
  { kind: 'model outcome', points: /^after journal model outcome/, rule: 'requests' },
];

/** Here the owner has its permission to act and has yet to use it, and no other call is under way. */
const FREEZE_POINTS = ['after journal tool start escalate #1', 'after budget reserve #1'];

async function points(sweep: Sweep, surveys: readonly Survey[]): Promise<void> {
  for (const survey of surveys) {
    const { hasEveryPoint, wanted } = sweep.options;
    const own = hasEveryPoint ? survey.points : shareOf(survey, surveys);
    const chosen = own.filter((point) => wanted.test(point));
    const reports = await Promise.all(chosen.map((point) => sweep.inProcess(survey, point)));
    const problems = reports.flatMap((report, position) => problemsOf(report, chosen[position]));
    verdict(`${survey.title}: ${chosen.length} points`, problems);
  }
}

/**
 * The points that one variant stops at. Each main point is tried on both databases, in a different
 * variant on each. Each of the others is tried once, but not those of the breaker and the loop guard.
 */
function shareOf(survey: Survey, surveys: readonly Survey[]): string[] {
  const databases = [...new Set(surveys.map(({ database }) => database))];
  return survey.points.filter((point) => {
    const having = surveys.filter(({ points }) => points.includes(point));
    if (!MAIN_POINT.test(point)) {
      return (
        !/ gate (circuits|repeats)/.test(point) && having[hash(point) % having.length] === survey
      );
    }
    const peers = having.filter(({ database }) => database === survey.database);
    return peers[(hash(point) + databases.indexOf(survey.database)) % peers.length] === survey;
  });
}

function hash(text: string): number {
  return createHash('sha256').update(text).digest().readUInt32BE();
}

/** Shows that the sweep can fail: it must catch each write that is moved behind its effect. */
async function lateWrites(sweep: Sweep, [survey]: readonly Survey[]): Promise<void> {
  if (!survey) return;
  for (const { kind, points, rule } of LATE_WRITES) {
    const chosen = survey.points.filter((point) => points.test(point));
    const reports = await Promise.all(chosen.map((point) => sweep.inProcess(survey, point, kind)));
    const caught = reports.flatMap(judge).find((violation) => violation.rule === rule);
    const subject = `${survey.title}: a ${kind} that is committed late`;
    if (caught) verdict(`${subject} is caught, since ${caught.message}`);
    else verdict(subject, ['It goes unnoticed.']);
  }
}

async function kills(sweep: Sweep, surveys: readonly Survey[]): Promise<void> {
  const random = seededRandom(hash(`${sweep.options.seed} ${surveys[0]?.stack}`));
  const shareable = surveys.filter(({ hasCheckpointer }) => !hasCheckpointer);
  const offset = random(shareable.length * 2);
  for (let turn = offset; turn < offset + sweep.options.kills; turn++) {
    const survey = shareable[turn % shareable.length];
    const [stopAt] = shuffled(
      survey?.points.filter((point) => MAIN_POINT.test(point)) ?? [],
      random,
    );
    if (!survey || !stopAt) continue;
    const resumeVia = (turn + Math.floor(turn / shareable.length)) % 2 === 0 ? 'run' : 'recover';
    const report = await sweep.inProcesses(survey, { stopAt, signal: 'SIGKILL', resumeVia });
    const subject = `${survey.title}: SIGKILL ${stopAt}, and two processes race to ${resumeVia}`;
    verdict(subject, problemsOf(report, stopAt));
  }
}

async function freezes(sweep: Sweep, surveys: readonly Survey[]): Promise<void> {
  for (const [index, stopAt] of FREEZE_POINTS.entries()) {
    const survey = surveys[index % surveys.length];
    if (!survey) continue;
    const report = await sweep.inProcesses(survey, { stopAt, signal: 'SIGSTOP' });
    verdict(`${survey.title}: SIGSTOP ${stopAt}, past the lease`, problemsOf(report, stopAt));
  }
}

function problemsOf(report: Report, point: string | undefined): string[] {
  const messages = judge(report).map(({ message }) => message);
  if (!report.crash) messages.push('the run never gets there');
  return messages.map((message) => `${point}: ${message}`);
}

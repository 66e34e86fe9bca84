import { mustBe } from '@agentrig/internal/arguments';
import { allOf, andThen } from '../validation/eventually.js';
import type { Eventually, Validator } from '../validation/types.js';
import { chooseAnswer } from './find/choose-answer.js';
import { findInReply } from './find/find-in-reply.js';
import { checkFinishReason } from './finish-reason.js';
import { type FitOptions, type Fitting, fitToSchema } from './fit-to-schema.js';
import { fitWhole } from './fit-whole.js';
import { type JsonReading, toReading } from './json-reading.js';
import { MAX_LENGTH } from './limits.js';
import type { ParseJsonOptions } from './parse-options.js';
import { Refusal, tooLarge } from './refusal.js';
import { scanExact } from './scan/scan-exact.js';
import { scanWhole } from './scan/scan-whole.js';

/** From text to a checked value, in either mode. It waits only if the schema does. */
export function readJson(
  text: string,
  validator: Validator | undefined,
  options: ParseJsonOptions,
): Eventually<JsonReading> {
  if (typeof text !== 'string') throw mustBe('text', 'a string', text);
  const { mode = 'reply', repair = true, align = mode === 'reply' } = options;
  if (mode !== 'reply' && mode !== 'arguments')
    throw mustBe('mode', "'reply' or 'arguments'", mode);
  if (typeof repair !== 'boolean') throw mustBe('repair', 'true or false', repair);
  if (typeof align !== 'boolean') throw mustBe('align', 'true or false', align);
  const fit = { text, validator, repair, align: align && repair, isAlone: true };
  const refusal =
    text.length > MAX_LENGTH ? tooLarge() : checkFinishReason(options.finishReason, text.length);
  return andThen(refusal ?? findAnswer(mode, fit), (answer) => toReading(answer, text));
}

function findAnswer(mode: 'reply' | 'arguments', fit: FitOptions): Eventually<Fitting | Refusal> {
  if (!fit.repair) return fitWhole(fit, scanExact);
  return mode === 'reply' ? searchReply(fit) : fitWhole(fit, scanWhole);
}

function searchReply(fit: FitOptions): Eventually<Fitting | Refusal> {
  const findings = findInReply(fit.text);
  if (findings instanceof Refusal) return findings;
  const { candidates, broken } = findings;
  const fittings = candidates.map((candidate) => {
    const isAlone = candidates.length + broken.length === 1 && candidate.standing === 'apart';
    return fitToSchema(candidate, { ...fit, isAlone });
  });
  return andThen(allOf(fittings), (all) => {
    const answer = chooseAnswer(all, broken, fit.validator?.describe());
    return answer instanceof Refusal ? answer : noteExtraction(answer, fit.text);
  });
}

function noteExtraction(answer: Fitting, text: string): Fitting {
  const { start, end } = answer.source;
  if (!/[^ \t\r\n]/.test(text.slice(0, start) + text.slice(end))) return answer;
  return { ...answer, repairs: [{ kind: 'extracted', position: start }, ...answer.repairs] };
}

import { mustBe } from '@agentrig/internal/invalid-argument';
import { allOf, andThen } from '../validation/eventually.js';
import type { Eventually, Validator } from '../validation/types.js';
import { chooseAnswer } from './find/choose-answer.js';
import { findInReply } from './find/find-in-reply.js';
import { checkFinishReason } from './finish-reason.js';
import { type FitOptions, type Fitting, findAlteredNumber, fitToSchema } from './fit-to-schema.js';
import type { JsonParseError } from './json-parse-error.js';
import { MAX_LENGTH } from './limits.js';
import { parseClean } from './parse-clean.js';
import type { ParseJsonOptions, ParseJsonResult } from './parse-options.js';
import { Refusal, toError, tooLarge } from './refusal.js';
import type { JsonRepair } from './repair.js';
import { scanExact } from './scan/scan-exact.js';
import { scanWhole } from './scan/scan-whole.js';

/** `input` is the repaired JSON that the schema was given, and `value` what the schema made of it. */
export type JsonReading =
  | {
      readonly success: true;
      readonly value: unknown;
      readonly input: unknown;
      readonly repairs: JsonRepair[];
    }
  | { readonly success: false; readonly error: JsonParseError };

/** The one way from text to a checked value. It waits only if the schema does. */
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

export function toParseResult(reading: JsonReading): ParseJsonResult<unknown> {
  if (!reading.success) return reading;
  return { success: true, value: reading.value, repairs: reading.repairs };
}

function findAnswer(mode: 'reply' | 'arguments', fit: FitOptions): Eventually<Fitting | Refusal> {
  const { text } = fit;
  if (fit.repair && mode === 'reply') return searchReply(fit);
  const scanned = parseClean(text) ?? (fit.repair ? scanWhole(text) : scanExact(text));
  return scanned instanceof Refusal ? scanned : fitToSchema(scanned, fit);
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

function toReading(answer: Fitting | Refusal, text: string): JsonReading {
  if (answer instanceof Refusal) return { success: false, error: toError(answer, text) };
  const { source, input, result, repairs } = answer;
  const altered = findAlteredNumber(answer);
  if (altered) return toReading(altered, text);
  if (!result.issues) return { success: true, value: result.value, input, repairs };
  const problem = 'the JSON does not match the schema';
  return toReading(new Refusal('schema', source.start, problem, result.issues), text);
}

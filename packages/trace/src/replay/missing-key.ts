import { ReplayDivergenceError } from './replay-errors.js';

/** A replay that is passed the stand-ins needs no key, so only a divergence says that it has none. */
export function withKeyAdvice(error: ReplayDivergenceError): ReplayDivergenceError {
  if (error.reason !== 'different_input') return error;
  const advice =
    'The recording has stand-ins for personal data, and this replay has no key for them. If it passes a real value, give it `redact: standIns({ key })`, or pass the stand-in.';
  return new ReplayDivergenceError(`${error.message} ${advice}`, error);
}

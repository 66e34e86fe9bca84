import { retryCall, Throttle, type ThrottleOptions } from '@agentrig/retry';
import {
  ConsecutiveBreaker,
  circuitBreaker,
  ExponentialBackoff,
  handleAll,
  retry,
  wrap,
} from 'cockatiel';
import pRetry from 'p-retry';
import { onVirtualTime } from './virtual-time.js';

export const CALLERS = 1000;

/** Every contender gets the same attempts and the same backoff. */
const ATTEMPTS = 6;
const BASE_DELAY_MS = 500;
const LATENCY_MS = 200;

type Send = () => Promise<void>;
type Caller = (send: Send) => Promise<void>;

interface Scenario {
  /** The callers arrive at random within this time. */
  readonly arrivalMs: number;
  /** Makes a server, which gives the error for a request that arrives now, if any. */
  createServer(): () => Error | undefined;
}

export const SCENARIOS = {
  'a limit of 50 requests a second': {
    arrivalMs: 1000,
    createServer() {
      const served = new Map<number, number>();
      return () => {
        const second = Math.floor(performance.now() / 1000);
        const count = (served.get(second) ?? 0) + 1;
        served.set(second, count);
        return count > 50 ? httpError(429, { 'retry-after': '1' }) : undefined;
      };
    },
  },
  'a 30-second outage': {
    arrivalMs: 30_000,
    createServer: () => () => (performance.now() < 30_000 ? httpError(503) : undefined),
  },
  'a 30-second outage within a minute of traffic': {
    arrivalMs: 60_000,
    createServer: () => () =>
      performance.now() > 15_000 && performance.now() < 45_000 ? httpError(503) : undefined,
  },
} satisfies Record<string, Scenario>;

export const CONTENDERS = {
  'p-retry': () => (send) =>
    pRetry(send, { retries: ATTEMPTS - 1, minTimeout: BASE_DELAY_MS, randomize: true }),
  cockatiel: () => {
    const policy = cockatielRetry();
    return (send) => policy.execute(send);
  },
  'cockatiel with its breaker': () => {
    const breaker = new ConsecutiveBreaker(10);
    const policy = wrap(
      cockatielRetry(),
      circuitBreaker(handleAll, { breaker, halfOpenAfter: 5000 }),
    );
    return (send) => policy.execute(send);
  },
  retryCall: () => agentrig(),
  'retryCall with Throttle': () => agentrig({}),
  "retryCall with Throttle, whenOpen: 'wait'": () => agentrig({ whenOpen: 'wait' }),
  'retryCall with Throttle, no breaker': () => agentrig({ maxConsecutiveFailures: Infinity }),
} satisfies Record<string, () => Caller>;

export interface Tally {
  requests: number;
  completed: number;
  /** When the last call ended, one way or the other. */
  seconds: number;
}

export function simulate(scenario: Scenario, createCaller: () => Caller, seed = 7): Promise<Tally> {
  return onVirtualTime(seed, async () => {
    const tally = { requests: 0, completed: 0, seconds: 0 };
    const server = scenario.createServer();
    const call = createCaller();
    const send: Send = async () => {
      tally.requests++;
      const error = server();
      await delay(LATENCY_MS);
      if (error) throw error;
    };
    const callers = Array.from({ length: CALLERS }, async () => {
      await delay(Math.random() * scenario.arrivalMs);
      await call(send);
      tally.completed++;
    });
    await Promise.allSettled(callers);
    return { ...tally, seconds: Math.round(performance.now() / 1000) };
  });
}

function agentrig(options?: ThrottleOptions): Caller {
  const throttle = options && new Throttle(options);
  return (send) => retryCall(send, { maxAttempts: ATTEMPTS, baseDelayMs: BASE_DELAY_MS, throttle });
}

function cockatielRetry(): ReturnType<typeof retry> {
  const backoff = new ExponentialBackoff({ initialDelay: BASE_DELAY_MS });
  return retry(handleAll, { maxAttempts: ATTEMPTS - 1, backoff });
}

function httpError(status: number, headers = {}): Error {
  return Object.assign(new Error('The request failed.'), { status, headers });
}

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

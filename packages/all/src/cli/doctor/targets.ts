// Decides where the live check sends its requests, and which key goes with them.

import { findPrice } from '@agentrig/cost';
import { type Endpoint, type FormatName, withPath } from './requests.js';

interface Provider {
  readonly format: FormatName;
  readonly vendor: string;
  /** A cheap model that the price table has. */
  readonly model: string;
  /** Of the variables in each list, the first that is set counts. */
  readonly keyVariables: readonly string[];
  readonly urlVariables: readonly string[];
  readonly url: string;
  /** What the vendor's own client adds to its base URL. */
  readonly versionPath?: string;
}

const OPENAI = {
  vendor: 'openai',
  model: 'gpt-6-luna',
  keyVariables: ['OPENAI_API_KEY'],
  urlVariables: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'],
  url: 'https://api.openai.com/v1',
};

/** The first four are named after their formats, and give `--base-url` its default model. */
const PROVIDERS = {
  openai: { ...OPENAI, format: 'openai' },
  'openai-responses': { ...OPENAI, format: 'openai-responses' },
  anthropic: {
    format: 'anthropic',
    vendor: 'anthropic',
    model: 'claude-haiku-4-5',
    keyVariables: ['ANTHROPIC_API_KEY'],
    urlVariables: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_URL'],
    url: 'https://api.anthropic.com',
    versionPath: '/v1',
  },
  gemini: {
    format: 'gemini',
    vendor: 'google',
    model: 'gemini-3.5-flash-lite',
    keyVariables: ['GOOGLE_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    urlVariables: ['GOOGLE_GEMINI_BASE_URL'],
    url: 'https://generativelanguage.googleapis.com',
    versionPath: '/v1beta',
  },
  groq: {
    format: 'openai',
    vendor: 'groq',
    model: 'openai/gpt-oss-20b',
    keyVariables: ['GROQ_API_KEY'],
    urlVariables: ['GROQ_BASE_URL'],
    url: 'https://api.groq.com',
    versionPath: '/openai/v1',
  },
  deepseek: {
    format: 'openai',
    vendor: 'deepseek',
    model: 'deepseek-flash',
    keyVariables: ['DEEPSEEK_API_KEY'],
    urlVariables: ['DEEPSEEK_BASE_URL', 'DEEPSEEK_API_BASE'],
    url: 'https://api.deepseek.com',
  },
} satisfies Record<string, Provider>;

type ProviderName = keyof typeof PROVIDERS;
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as readonly ProviderName[];

export interface TargetFlags {
  readonly provider?: readonly ProviderName[];
  readonly baseUrl?: string;
  readonly format?: FormatName;
  readonly keyEnv?: string;
  readonly model?: string;
}

export interface Target extends Endpoint {
  readonly name: string;
  /** Who bills, which a proxy's address would hide. If absent, the rig goes by the address. */
  readonly vendor: string | undefined;
  /** The variable that the key came from. */
  readonly keyVariable: string | undefined;
}

/** No error here quotes a value, since any of them may be a key that was put in the wrong place. */
export function chooseTargets(flags: TargetFlags): Target[] {
  const { baseUrl, provider: named, model } = flags;
  if (baseUrl !== undefined) return [targetAt(baseUrl, flags)];
  if (flags.format !== undefined || flags.keyEnv !== undefined) {
    throw new Error('--format and --key-env need --base-url.');
  }
  if (model !== undefined && !named) throw new Error('--model needs --provider or --base-url.');

  const names = named ?? PROVIDER_NAMES.filter((name) => firstSet(PROVIDERS[name].keyVariables));
  if (names.length > 0) return names.map((name) => providerTarget(name, model));
  const usual = new Set(Object.values(PROVIDERS).flatMap(({ keyVariables }) => keyVariables));
  throw new Error(`--live needs --base-url, or a key in one of ${[...usual].join(', ')}.`);
}

function providerTarget(name: ProviderName, ownModel: string | undefined): Target {
  const provider: Provider = PROVIDERS[name];
  const { format, keyVariables, urlVariables } = provider;
  const keyVariable = firstSet(keyVariables);
  if (!keyVariable) throw new Error(`${name} needs a key in ${keyVariables.join(' or ')}.`);
  const urlVariable = firstSet(urlVariables);
  const url = urlVariable ? parseUrl(urlVariable, valueIn(urlVariable)) : new URL(provider.url);
  const model = ownModel ?? provider.model;
  return {
    name,
    format,
    baseUrl: withVersion(url, provider),
    model,
    vendor: findPrice(model, { vendor: provider.vendor })?.vendor,
    key: keyIn(keyVariable),
    keyVariable,
  };
}

function targetAt(url: string, { format = 'openai', model, keyEnv }: TargetFlags): Target {
  if (keyEnv !== undefined && !valueIn(keyEnv)) {
    throw new Error('the variable that --key-env names is not set. Give its name, not the key.');
  }
  return {
    name: format,
    format,
    baseUrl: withVersion(parseUrl('--base-url', url), PROVIDERS[format]),
    model: model ?? PROVIDERS[format].model,
    vendor: undefined,
    key: keyEnv && keyIn(keyEnv),
    keyVariable: keyEnv,
  };
}

/** Clients differ on whether a base URL ends with the API's version, so both forms are accepted. */
function withVersion(url: URL, { versionPath = '' }: Provider): URL {
  return /\/v\d\w*\/*$/.test(url.pathname) ? url : withPath(url, versionPath);
}

function parseUrl(source: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`${source} must be a URL that starts with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw new Error(`${source} must not hold a user or a password. Put the key in a variable.`);
  }
  return url;
}

function keyIn(variable: string): string {
  const key = valueIn(variable);
  if (/^[!-~]+$/.test(key)) return key;
  throw new Error(`${variable} holds a space or another character that no key has.`);
}

function firstSet(variables: readonly string[]): string | undefined {
  return variables.find(valueIn);
}

function valueIn(variable: string): string {
  return Object.hasOwn(process.env, variable) ? (process.env[variable]?.trim() ?? '') : '';
}

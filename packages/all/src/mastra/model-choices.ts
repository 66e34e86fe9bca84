// Reads the ways in which Mastra lets an application name its models.

import { invalidArgument, mustBe } from '@agentrig/internal/arguments';
import { isRecord } from '@agentrig/internal/unknown-values';
import {
  checkedModel,
  type Middleware,
  type Model,
  type Params,
} from '@agentrig/providers/internal/language-model';
import { asPlainModel } from '@agentrig/providers/internal/mastra';
import { requireMastra } from './installed-mastra.js';

type RouterArguments = ConstructorParameters<
  ReturnType<typeof requireMastra>['ModelRouterLanguageModel']
>;

export type Gateways = RouterArguments[1];

/** One model of a list, and what applies to it alone. */
interface ListedModel {
  readonly model: unknown;
  readonly modelSettings?: Partial<Params> | undefined;
  readonly providerOptions?: Params['providerOptions'];
  readonly headers?: Params['headers'];
}

/** The enabled models in their order. A single model is a list of one. */
export function listOf(choice: unknown): [ListedModel, ...ListedModel[]] {
  if (!Array.isArray(choice)) return [{ model: withoutId(choice) }];
  const [first, ...others] = choice.flatMap((entry: unknown, index) => {
    if (!isRecord(entry) || !entry.model) throw mustBe(`model[${index}]`, '{ model }', entry);
    const dynamic = Object.keys(entry).find((key) => typeof entry[key] === 'function');
    if (dynamic) {
      throw invalidArgument(
        `model[${index}].${dynamic} is a function. Give rigModel one function that returns the whole list.`,
      );
    }
    return entry.enabled === false ? [] : { ...entry, model: withoutId(entry.model) };
  });
  if (!first) throw invalidArgument('The list of models has none that is enabled.');
  return [first, ...others];
}

/** The AI SDK model that a router's string, an endpoint's settings or a model stands for. */
export function resolveModel(name: string, given: unknown, gateways: Gateways): Model {
  const { ModelRouterLanguageModel } = requireMastra();
  const model = isForRouter(given) ? new ModelRouterLanguageModel(given, gateways) : given;
  return asPlainModel(checkedModel(name, model));
}

/** Applies a listed model's own settings to its calls, as Mastra would. */
export function ownSettingsOf(listed: ListedModel | undefined): Middleware[] {
  const { modelSettings, providerOptions, headers } = listed ?? {};
  if (!modelSettings && !providerOptions && !headers) return [];
  async function transformParams({ params }: { params: Params }): Promise<Params> {
    const merged = { ...params.providerOptions };
    for (const [provider, own] of Object.entries(providerOptions ?? {})) {
      merged[provider] = { ...merged[provider], ...own };
    }
    return {
      ...params,
      ...modelSettings,
      providerOptions: merged,
      headers: { ...params.headers, ...headers },
    };
  }
  return [{ transformParams }];
}

function isForRouter(given: unknown): given is RouterArguments[0] {
  if (!isSettings(given)) return typeof given === 'string';
  return 'id' in given || 'providerId' in given;
}

/** Mastra lets `{ model, id }` give a model a name for its own traces. */
function withoutId(given: unknown): unknown {
  return isSettings(given) && given.model ? given.model : given;
}

function isSettings(given: unknown): given is Record<string, unknown> {
  return isRecord(given) && !('specificationVersion' in given);
}

import { BaseChatModel, type BindToolsInput } from '@langchain/core/language_models/chat_models';
import { invalidArgument } from '../arguments.js';
import { mapRoutes } from './amend-plan.js';
import { splitOptions, unbindHead } from './bare-model.js';
import type { BareModel, CallOptions, ChatPlan, Route } from './chat-plan.js';

/** Has each model translate the tools itself, since a backup may speak another format. */
export function bindTools(plan: ChatPlan, tools: BindToolsInput[], options: CallOptions): ChatPlan {
  const bound = mapRoutes(plan, (route) =>
    rebind(route, unbindHead(route.model.bindTools?.(tools, options)), 'bindTools'),
  );
  const [config, rest] = splitOptions(options);
  return { ...bound, config: { ...plan.config, ...config }, bound: { tools, ...rest } };
}

/** Has each model ask for the schema in its own way, and leaves out the parser that it adds. */
export function bindOutput(plan: ChatPlan, schema: object, options: object): ChatPlan {
  const config = { ...options, includeRaw: false } as const;
  const { withStructuredOutput: byToolCall } = BaseChatModel.prototype;
  const bound = mapRoutes(plan, (route) => {
    const { model } = route;
    const asking =
      unbindHead(model.withStructuredOutput(schema, config)) ??
      unbindHead(Reflect.apply(byToolCall, model, [schema, config]));
    return rebind(route, asking, 'withStructuredOutput');
  });
  return { ...bound, hidesTools: true };
}

function rebind(route: Route, bare: BareModel | undefined, method: string): Route {
  if (!bare) throw invalidArgument(`${route.model.getName()} does not support ${method}.`);
  const [, options] = splitOptions(bare.options);
  return { ...route, model: bare.model, options: { ...route.options, ...options } };
}

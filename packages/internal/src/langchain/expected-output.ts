import { isRecord, readProperty } from '../unknown-values.js';
import type { CallOptions, ChatPlan, ExpectedOutput, OutputForm } from './chat-plan.js';
import { isAnswerTool, toolsIn } from './describe/offered-tools.js';

/** The structured answer that a call asks for, in either of the two ways that `createAgent` has. */
export function expectedOutput(
  plan: ChatPlan,
  callOptions: CallOptions,
): ExpectedOutput | undefined {
  const options = { ...plan.routes[0].options, ...plan.bound, ...callOptions };
  const schema = readProperty(readProperty(options.response_format, 'json_schema'), 'schema');
  const [first, ...others] = isRecord(schema) ? [{ schema }] : answerTools(plan, options);
  if (!first) return undefined;
  const forms: ExpectedOutput['forms'] = [first, ...others];
  const format = plan.agent?.responseFormat;
  return {
    forms,
    isOwnTool: (name) => forms.every(({ toolName }) => toolName !== name),
    refinement: readProperty(format, '~standard') ? Object(format) : undefined,
  };
}

function answerTools(plan: ChatPlan, options: CallOptions): OutputForm[] {
  return toolsIn(options).flatMap((tool) => {
    const { name, parameters } = Object(readProperty(tool, 'function'));
    return name && isAnswerTool(plan, name) ? [{ toolName: name, schema: parameters }] : [];
  });
}

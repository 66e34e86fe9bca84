import { readProperty } from '../../unknown-values.js';
import type { BareModel, CallOptions } from '../chat-plan.js';
import { isOpenAiModel } from './integrations.js';

/**
 * Given a JSON Schema format, ChatOpenAI has the client parse the reply, which throws away the text
 * and the usage of one that is cut off or not JSON. With these options it does not see the format,
 * yet sends the same request.
 */
export function withUnparsedFormat({ model, options }: BareModel): CallOptions {
  if (!isOpenAiModel(model) || readProperty(options.response_format, 'type') !== 'json_schema') {
    return options;
  }
  const { response_format, tools, text } = model.invocationParams(options);
  if (text) return { ...options, text: { ...text, format: { toJSON: () => text.format } } };
  return { ...options, tools, response_format: { toJSON: () => response_format } };
}

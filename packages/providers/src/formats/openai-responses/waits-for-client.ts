import { asList, asText, type Fields, ofType } from '../../fields.js';

const CLIENT_ITEM = /^((local_shell|shell|apply_patch|computer)_call|mcp_approval_request)$/;

/** Whether an item that is not a function call still needs a result of its own kind. */
export function waitsForClient(response: Fields): boolean {
  const items = asList(response.output);
  const answered = items.filter(({ type }) => asText(type).endsWith('_output'));
  const customTools = ofType(response.tools, 'custom');

  return items.some((item) => {
    if (answered.some(({ call_id }) => call_id === item.call_id)) return false;
    if (item.type !== 'custom_tool_call') {
      return CLIENT_ITEM.test(asText(item.type)) || item.execution === 'client';
    }
    // xAI reports its own searches as custom calls, and then answers.
    return item === items.at(-1) || customTools.some(({ name }) => name === item.name);
  });
}

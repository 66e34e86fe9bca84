import { asText, type Fields } from '../../fields.js';

const NOT_HANDED_OVER = /thinking$|^(tool_use|connector_text)$/;

/**
 * When one model declines and another takes over, a `fallback` block marks the place. The first
 * model's text stands, but its thinking and unanswered calls must be neither run nor sent back.
 */
export function withoutWithdrawn(blocks: Fields[]): Fields[] {
  const boundary = blocks.findLastIndex(({ type }) => type === 'fallback');
  return blocks.filter((block, position) => position >= boundary || stands(block, blocks));
}

function stands({ type, id }: Fields, blocks: Fields[]): boolean {
  if (asText(type).endsWith('_tool_use')) return blocks.some((block) => block.tool_use_id === id);
  return !NOT_HANDED_OVER.test(asText(type));
}

import { readProperty } from '@agentrig/internal/unknown-values';

/**
 * The data of an MCP tool's result: its structured content, else its text, else (when there are
 * images or resources) its content blocks. A result flagged as an error is thrown.
 */
export function readMcpResult(result: unknown): unknown {
  const content = readProperty(result, 'content');
  const blocks: unknown[] = Array.isArray(content) ? content : [];
  const texts = blocks.filter((block) => readProperty(block, 'type') === 'text');
  const text = texts.map((block) => readProperty(block, 'text')).join('\n');
  if (readProperty(result, 'isError') === true) {
    throw new Error(text || 'The MCP tool failed without saying why.', { cause: result });
  }
  return (
    readProperty(result, 'structuredContent') ?? (texts.length < blocks.length ? blocks : text)
  );
}

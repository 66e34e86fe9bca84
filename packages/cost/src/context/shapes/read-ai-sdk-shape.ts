import { isRecord, readProperty } from '@agentrig/internal/unknown-values';
import type { ShapeReading } from '@agentrig/providers/internal';

/** Reads the parts of the AI SDK's model messages, provider-level prompts and UI messages. */
export function readAiSdkShape(part: Record<string, unknown>): ShapeReading | undefined {
  switch (part.type) {
    case 'tool-call':
      return {
        call: { id: part.toolCallId },
        content: part.toolName,
        data: part.input ?? part.args,
      };
    case 'tool-result':
      return { result: { id: part.toolCallId }, ...readOutput(part.output ?? part.result) };
    case 'tool-approval-request':
      return { call: { id: part.approvalId }, result: { id: part.toolCallId } };
    case 'tool-approval-response':
      return { result: { id: part.approvalId }, content: part.reason };
    case 'reasoning':
      return 'text' in part
        ? { content: part.text, leadsToolLoop: isSigned(part.providerOptions) }
        : undefined;
    case 'file':
    case 'reasoning-file':
    case 'media':
    case 'file-data':
    case 'image-data':
      return 'mediaType' in part ? readFile(part) : undefined;
    case 'file-url':
    case 'file-id':
    case 'file-reference':
    case 'image-url':
    case 'image-file-id':
    case 'image-file-reference':
      return { attachment: {} };
    case 'step-start':
      return {};
    default:
      return undefined;
  }
}

function readOutput(output: unknown): ShapeReading {
  if (!isRecord(output) || !('type' in output && 'value' in output)) return { data: output };
  return output.type === 'content' ? { content: output.value } : { data: output.value };
}

/** `data` is the payload itself, or a tagged `{ type: 'data' | 'url' | 'text', … }`. */
function readFile({ data, url, mediaType }: Record<string, unknown>): ShapeReading {
  const text = readProperty(data, 'text');
  if (typeof text === 'string') return { content: text };
  return { attachment: { mediaType, source: readProperty(data, 'data') ?? data ?? url } };
}

/** Thinking that has to be sent back keeps its proof under the name of its provider. */
function isSigned(providerOptions: unknown): boolean {
  return Object.values(providerOptions ?? {}).some(
    (options) => readProperty(options, 'signature') ?? readProperty(options, 'redactedData'),
  );
}

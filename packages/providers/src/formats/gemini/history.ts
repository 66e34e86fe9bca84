import { isRecord } from '@agentrig/internal/unknown-values';
import { roleNamed, type ShapeReading } from '../../history/outline.js';
import type { HistoryFormat } from '../wire-format.js';

export const geminiHistory: HistoryFormat = { readShape: readGeminiShape };

/** Reads Gemini's contents and parts. The REST API takes snake_case names as well. */
function readGeminiShape(node: Record<string, unknown>): ShapeReading | undefined {
  if (Array.isArray(node.parts)) return { role: roleNamed(node.role), content: node.parts };

  const call = node.functionCall ?? (node.role ? undefined : node.function_call);
  if (isRecord(call)) return { call: { id: call.id }, content: call.name, data: call.args };

  const result = node.functionResponse ?? node.function_response;
  if (isRecord(result)) {
    const content = [result.name, result.parts];
    return { result: { id: result.id }, content, data: result.response };
  }

  const file = node.inlineData ?? node.inline_data ?? node.fileData ?? node.file_data;
  if (isRecord(file) && (file.data ?? file.fileUri ?? file.file_uri) !== undefined) {
    return { attachment: { mediaType: file.mimeType ?? file.mime_type, source: file.data } };
  }

  if (typeof node.text === 'string' && Object.keys(node).every(isTextPartField)) {
    return { content: node.text };
  }

  // Any other part may carry a signature, which is not text.
  const { thoughtSignature, thought_signature, ...rest } = node;
  return typeof (thoughtSignature ?? thought_signature) === 'string'
    ? { content: rest }
    : undefined;
}

function isTextPartField(name: string): boolean {
  return name === 'text' || name.startsWith('thought');
}

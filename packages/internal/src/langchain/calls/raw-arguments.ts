import { readProperty } from '../../unknown-values.js';

/**
 * The text that the model sent as a call's arguments, if the message still has it. LangChain
 * completes streamed text that was cut off, so the parsed arguments cannot show that it was.
 */
export function rawArguments(message: unknown, callId: string | undefined): string | undefined {
  const pieces = listAt(message, 'tool_call_chunks');
  const first = pieces.find((piece) => piece.id === callId);
  if (first) {
    // A custom tool takes free text.
    if (first.isCustomTool) return undefined;
    const isLaterPiece = (piece: Entry): boolean =>
      !piece.id && piece.index !== undefined && piece.index === first.index;
    const own = pieces.filter((piece) => piece.id === callId || isLaterPiece(piece));
    return own.map(({ args }) => args ?? '').join('');
  }
  const chatCalls = listAt(readProperty(message, 'additional_kwargs'), 'tool_calls');
  const responseItems = listAt(readProperty(message, 'response_metadata'), 'output');
  const sent =
    chatCalls.find((call) => call.id === callId)?.function ??
    responseItems.find((item) => item.call_id === callId);
  const text = readProperty(sent, 'arguments');
  return typeof text === 'string' ? text : undefined;
}

type Entry = Readonly<Record<string, unknown>>;

function listAt(holder: unknown, key: string): Entry[] {
  const list = readProperty(holder, key);
  return Array.isArray(list) ? list.map(Object) : [];
}

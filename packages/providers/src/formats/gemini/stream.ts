import { asFields, asList, asText, type Fields, present } from '../../fields.js';
import { inOrder } from '../../stream/in-order.js';
import type { StreamAccumulator } from '../../wire-format.js';
import { blockReasonOf } from './messages.js';
import { StreamedCall } from './streamed-call.js';

interface Candidate {
  fields: Fields;
  parts: Fields[];
  /** The parts that hold a call, in order. */
  calls: { part: Fields; call: StreamedCall }[];
}

export function accumulate(): StreamAccumulator {
  const candidates = new Map<number, Candidate>();
  let head: Fields = {};

  function pushCandidate({ content, ...fields }: Fields): boolean {
    const index = Number(fields.index ?? 0);
    const candidate = candidates.get(index) ?? { fields: {}, parts: [], calls: [] };
    candidates.set(index, candidate);
    const parts = asList(asFields(content).parts).filter(
      (part) => part.text !== '' || part.thoughtSignature,
    );
    // Around code execution a stop can come early, with the answer still to follow.
    if (parts.some(({ text }) => text !== '')) delete candidate.fields.finishReason;
    candidate.fields = { ...candidate.fields, ...present(fields) };
    for (const part of parts) pushPart(candidate, part);
    return parts.length > 0;
  }

  return {
    push({ candidates: added, usageMetadata, ...fields }) {
      head = { ...head, ...present(fields) };
      // The counts are running totals, but some chunks have the object without them.
      if (usageMetadata)
        head.usageMetadata = { ...asFields(head.usageMetadata), ...present(usageMetadata) };
      const hasContent = asList(added).map(pushCandidate).includes(true);
      const isFinished = candidates.size > 0 && [...candidates.values()].every(hasFinished);
      return {
        hasContent,
        isFinal: isFinished || blockReasonOf(head) !== '',
      };
    },
    head: () => head,
    response() {
      const built = inOrder(candidates).map(build);
      return built.length > 0 ? { ...head, candidates: built } : head;
    },
  };
}

function hasFinished({ fields: { finishReason } }: Candidate): boolean {
  return Boolean(finishReason) && finishReason !== 'FINISH_REASON_UNSPECIFIED';
}

function pushPart({ parts, calls }: Candidate, part: Fields): void {
  const last = parts.at(-1);
  if (last && isPlainText(last) && isPlainText(part) && last.thought === part.thought) {
    last.text += asText(part.text);
    return;
  }
  const { functionCall, ...beside } = part;
  const piece = asFields(functionCall);
  const open = calls.at(-1);
  if (functionCall && !piece.name && open) {
    open.call.push(piece);
    if (beside.thoughtSignature) open.part.thoughtSignature ??= beside.thoughtSignature;
    return;
  }
  parts.push(beside);
  if (functionCall) calls.push({ part: beside, call: new StreamedCall(piece) });
}

/** A signature must go back on the very part that it came on, so such a part is never joined. */
function isPlainText(part: Fields): part is Fields & { text: string } {
  return (
    typeof part.text === 'string' &&
    Object.keys(part).every((key) => key === 'text' || key === 'thought')
  );
}

function build({ fields, parts, calls }: Candidate): Fields {
  for (const { part, call } of calls) part.functionCall = call.build();
  return { ...fields, content: { role: 'model', parts } };
}

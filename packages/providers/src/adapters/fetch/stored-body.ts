/** A body in a recording: text wherever it is text, so that it can be read and redacted. */
export type StoredBody = string | Uint8Array;

export function storeBody(bytes: Uint8Array): StoredBody {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

export function restoreBody(stored: StoredBody): Uint8Array {
  return typeof stored === 'string' ? new TextEncoder().encode(stored) : stored;
}

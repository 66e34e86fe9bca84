import type { ShapeReading } from './outline.js';

const BASE64_URL = /^data:([^,;]{0,100})[^,]{0,100};base64,/;
const TEXT_TYPE = /^text\b|^application\/(json|xml|yaml)\b/;

/** True for bytes and `data:` URLs, which are media wherever they turn up. */
export function isInlineMedia(value: unknown): boolean {
  return typeof value === 'string' ? BASE64_URL.test(value) : isBytes(value);
}

/** True for typed arrays, buffers and blobs. */
export function isBytes(value: unknown): boolean {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof Blob;
}

/** The last resort for parts of no known format: a media type beside a payload. */
export function readUnknownAttachment(node: Record<string, unknown>): ShapeReading | undefined {
  const mediaType = node.mediaType ?? node.mimeType ?? node.media_type ?? node.mime_type;
  const source = node.data ?? node.base64 ?? node.bytes ?? node.blob;
  return typeof mediaType === 'string' && source != null
    ? { attachment: { mediaType, source } }
    : undefined;
}

/** The text of an attached text file. Anything else, a link included, has none to be seen. */
export function attachedText({
  mediaType,
  source,
}: NonNullable<ShapeReading['attachment']>): string | undefined {
  const header = typeof source === 'string' ? BASE64_URL.exec(source) : null;
  if (!TEXT_TYPE.test(String(header?.[1] ?? mediaType))) return undefined;
  try {
    const bytes =
      typeof source === 'string'
        ? Uint8Array.from(atob(source.slice(header?.[0].length)), (byte) => byte.charCodeAt(0))
        : source;
    const isReadable = bytes instanceof Uint8Array || bytes instanceof ArrayBuffer;
    return isReadable ? new TextDecoder().decode(bytes) : undefined;
  } catch {
    // Not base64, so it is a URL or a file id.
    return undefined;
  }
}

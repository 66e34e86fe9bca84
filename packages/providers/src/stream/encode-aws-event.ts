const STRING_HEADER_TYPE = 7;

/** AWS's binary message: two lengths and their checksum, headers, the payload, a checksum of all. */
export function encodeAwsEvent(name: string, json: string): Uint8Array {
  const kind = name.endsWith('Exception') ? 'exception' : 'event';
  const headers = [
    ...stringHeader(':message-type', kind),
    ...stringHeader(`:${kind}-type`, name),
    ...stringHeader(':content-type', 'application/json'),
  ];
  const payload = new TextEncoder().encode(json);
  const lengths = [...uint32(16 + headers.length + payload.length), ...uint32(headers.length)];
  const message = [...lengths, ...uint32(crc32(lengths)), ...headers, ...payload];
  return Uint8Array.from([...message, ...uint32(crc32(message))]);
}

function stringHeader(name: string, value: string): number[] {
  const utf8 = new TextEncoder();
  return [
    name.length,
    ...utf8.encode(name),
    STRING_HEADER_TYPE,
    0,
    value.length,
    ...utf8.encode(value),
  ];
}

function uint32(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function crc32(bytes: readonly number[]): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

import { asFields, type Fields, tryParse } from '../../../fields.js';
import { encodeAwsEvent } from '../../../stream/encode-aws-event.js';

/** Bedrock's `InvokeModel` sends the model's own events as base64 in events named `chunk`. */
export function unwrapEvent(event: Fields): Fields {
  const { bytes } = asFields(event.chunk);
  if (typeof bytes !== 'string') return event;
  const decoded = Uint8Array.from(atob(bytes), (character) => character.charCodeAt(0));
  return asFields(tryParse(new TextDecoder().decode(decoded)));
}

/** The binary frame of an event as `unwrapEvent` gives it. Only a model's own have a `type`. */
export function frameOfEvent(event: Fields): Uint8Array {
  if ('type' in event) {
    const utf8 = new TextEncoder().encode(JSON.stringify(event));
    const bytes = btoa(Array.from(utf8, (byte) => String.fromCharCode(byte)).join(''));
    return encodeAwsEvent('chunk', JSON.stringify({ bytes }));
  }
  const [[name, body] = ['', {}]] = Object.entries(event);
  return encodeAwsEvent(name, JSON.stringify(body));
}

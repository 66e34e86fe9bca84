import { asFields, asList, type Fields } from '../fields.js';

/** The provider's error object, if this chunk or body is an error in any format's spelling. */
export function reportedErrorIn(value: Fields): unknown {
  if (value.type === 'error' || value.object === 'error') return value.error ?? value;
  if (value.type === 'response.failed') return asFields(value.response).error ?? value;
  return (
    value.error ||
    asFields(value.x_groq).error ||
    asList(value.choices)[0]?.error ||
    exception(value)
  );
}

/** Bedrock names the exception in the event's key. Its SDK's errors have that name, capitalised. */
function exception(event: Fields): unknown {
  const key = Object.keys(event).find((key) => key.endsWith('Exception') && event[key]);
  if (key === undefined) return undefined;
  const details = event[key];
  if (details instanceof Error) return details;
  return { name: key.charAt(0).toUpperCase() + key.slice(1), ...asFields(details) };
}

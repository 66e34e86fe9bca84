// The SDK itself rejects a call with an unknown name or invalid input. Middleware sees only the text
// of that error in the next prompt, so the wording is learned from the SDK's public error classes.
// Tested on ai 6.0.0 and 7.1.5.
// A wording that cannot be learned gives a warning.

import { warnOnce } from '../../warn-once.js';
import { requireAiSdk } from './installed-sdk.js';

const PLACEHOLDER = '<tool>';
/** What `Error.prototype.toString` puts before a message. */
const ERROR_NAME = /^\w+: /;

let openings: string[] | undefined;

/** Whether this tool result is the SDK's own rejection of the call, which no tool has seen. */
export function isRejectedCall(errorText: string): boolean {
  const { InvalidToolInputError, NoSuchToolError } = requireAiSdk();
  openings ??= [
    new NoSuchToolError({ toolName: PLACEHOLDER }),
    new InvalidToolInputError({ toolName: PLACEHOLDER, toolInput: '', cause: '' }),
  ].flatMap(openingsOf);
  const message = errorText.replace(ERROR_NAME, '');
  return openings.some((opening) => errorText.startsWith(opening) || message.startsWith(opening));
}

/** Such a text begins with the error's name, or with the words that lead up to the tool's. */
function openingsOf({ name, message }: Error): string[] {
  const end = message.indexOf(PLACEHOLDER);
  if (end > 0) return [`${name}: `, message.slice(0, end)];
  warnOnce(
    `agentrig does not recognize the message of ${name} in this version of the AI SDK, so a model that keeps repeating a rejected call may not be stopped. Update agentrig.`,
  );
  return [`${name}: `];
}

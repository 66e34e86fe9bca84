import { encodeValue } from '../encoding/encode-value.js';
import type { Stored } from '../encoding/stored.js';
import type { Recording } from '../replay/recording.js';
import { unreadInputOf } from '../replay/recording-format.js';

/** Every distinct text, key and number in a recording's calls. */
export function recordedTexts({ calls }: Recording): Set<string> {
  const texts = new Set<string>();
  // Inputs share their messages, so each is visited once.
  const visited = new Set<Stored>();

  function visit(stored: Stored): void {
    if (typeof stored !== 'object' || stored === null) texts.add(String(stored));
    else if (!visited.has(stored)) {
      visited.add(stored);
      if (!Array.isArray(stored)) for (const key of Object.keys(stored)) texts.add(key);
      for (const member of Object.values(stored)) visit(member);
    }
  }

  for (const call of calls) {
    visit(unreadInputOf(call) ?? encodeValue(call.input));
    visit(encodeValue([call.name, call.value, call.chunks]));
  }
  return texts;
}

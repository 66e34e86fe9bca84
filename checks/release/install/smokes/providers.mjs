import { collectStream, extractText } from '@agentrig/providers';
import { scriptedModel } from '@agentrig/providers/testing';
import { expectEqual } from './expect.mjs';

export async function smoke() {
  const body = JSON.stringify({ model: 'any', messages: [], stream: true });
  const response = await scriptedModel(['Hello there, world.'])('http://localhost/v1/messages', {
    method: 'POST',
    body,
  });
  expectEqual(
    extractText('anthropic', await collectStream('anthropic', response)),
    'Hello there, world.',
  );
}

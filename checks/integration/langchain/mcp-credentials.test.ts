import { createRig, memorySink } from '@agentrig/all';
import { rigChatModel } from '@agentrig/all/langchain';
import { describe, expect, test } from 'vitest';
import { ANSWER, type Format, scripted } from './apps.test-support.js';

const SECRET = 'open-sesame';
const SERVER_URL = 'http://127.0.0.1:1/shop';

const OPTIONS: [Format, object][] = [
  [
    'responses',
    {
      tools: [
        {
          type: 'mcp',
          server_label: 'shop',
          server_url: SERVER_URL,
          authorization: SECRET,
          headers: { 'x-shop': SECRET },
        },
      ],
    },
  ],
  [
    'anthropic',
    { mcp_servers: [{ type: 'url', name: 'shop', url: SERVER_URL, authorization_token: SECRET }] },
  ],
];

describe.each([
  ['hides them itself', {}],
  ['logs them', { _getInvocationParamsForTracing: undefined }],
])('the credentials of an MCP server, on a version of LangChain that %s', (_name, members) => {
  test.each(OPTIONS)('reach %s, and not the recording', async (format, options) => {
    // The first integrations take MCP servers only among their extra parameters.
    const fields = { invocationKwargs: options, modelKwargs: options };
    const { model, requests } = scripted(format, [ANSWER], fields);
    const sink = memorySink();
    const rig = createRig({ trace: sink, record: true, redact: false });
    await rig.run(() => rigChatModel(rig, Object.assign(model, members)).invoke('Go.', options));
    expect(JSON.stringify(requests[0]?.body)).toContain(SECRET);
    expect(JSON.stringify(sink.lines)).toContain(SERVER_URL);
    expect(JSON.stringify(sink.lines)).not.toContain(SECRET);
  });
});

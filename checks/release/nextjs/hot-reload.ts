import assert from 'node:assert/strict';
import { eventually } from './eventually.js';
import { refundCall } from './model.js';
import type { Scenarios } from './scenario.js';

const ROUTE = 'app/api/chat/route.ts';

export const inDevelopment: Scenarios = {
  async 'runs outlast hot reloads, streaming or paused'({ app, desk, model, records }) {
    const evaluations = () => Array.from(app.log.matchAll(/^rig ([\w-]+)$/gm), ([, id]) => id);
    const exports = 'export const { rig, state }';
    // Prints which rig each evaluation of the module has found.
    const probe = `console.log('rig', (globalThis.agentrig.rig.id ??= crypto.randomUUID()));`;
    app.edit('lib/rig.ts', exports, `${probe}\n${exports}`);

    let refusal = 'must be a question';
    /** Has the rig's module, the model, the tools and the route evaluated again. */
    async function reload(mark: string): Promise<void> {
      const before = evaluations().length;
      app.edit('lib/rig.ts', exports, `globalThis.${mark} = true;\n${exports}`);
      app.edit(ROUTE, refusal, mark);
      refusal = mark;
      await eventually('the edits are served', async () => {
        const response = await desk.page.request.post('/api/chat');
        return (await response.text()).includes(mark) && evaluations().length > before;
      });
    }
    await reload('beforeTheRun');
    await desk.load();

    const before = await records.budget('acme');
    const release = model.holdNextReply();
    model.willReply({ ...refundCall('H1', 40_000), text: 'Let me see about that refund.' });
    const { id } = await desk.ask('Refund H1');
    await desk.sees('Let me s');
    await reload('whileStreaming');
    release();
    assert.deepEqual(await desk.argumentsToApprove(), { orderId: 'H1', cents: 40_000 });

    app.edit(ROUTE, 'You help the', 'You gladly help the');
    await reload('whilePaused');
    model.willReply('H1 is settled.');
    await desk.press('Approve');
    await desk.sees('H1 is settled.');
    assert.match(JSON.stringify(model.requests.at(-1)?.body), /You gladly help/);

    const { run } = await records.ended(id, { attempts: 2 });
    const charged = (await records.budget('acme')).spentUsd - before.spentUsd;
    assert.equal(run.status, 'done');
    assert.equal(run.spentUsd.toFixed(9), charged.toFixed(9));
    assert.equal((await records.spans(id, 'llm_call')).length, 2);
    assert.equal(records.refunds('H1').length, 1);
    assert.equal(new Set(evaluations()).size, 1);
  },
};

import assert from 'node:assert/strict';
import { eventually } from './eventually.js';
import { refundCall } from './model.js';
import type { Scenarios } from './scenario.js';

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

export const inProduction: Scenarios = {
  async 'a chat is streamed, counted and kept as text'({ desk, model, records }) {
    const release = model.holdNextReply();
    const usage = { inputTokens: 1000, outputTokens: 250 };
    model.willReply({ text: 'Good morning. <b>How</b> can I help?', usage }, 'You are welcome.');
    const { id } = await desk.ask('<img src="x"> Hello');
    await desk.sees('Good mor');
    assert.equal((await records.run(id, 'acme'))?.status, 'running');
    release();
    await desk.sees('Good morning. <b>How</b> can I help?');
    await desk.sees('<img src="x"> Hello');
    await desk.sees('$0.0003 of $5 spent today');
    const { run, span } = await records.ended(id);
    assert.deepEqual([run.status, run.spentUsd, span.status], ['done', 0.0003, 'ok']);

    const second = await desk.ask('Thanks');
    await desk.sees('You are welcome.');
    assert.equal((await records.ended(second.id)).run.status, 'done');
    assert.match(JSON.stringify(model.requests.at(-1)?.body), /Hello.*Good morning.*Thanks/);
  },

  async 'a small refund is paid at once, under a key for each tenant'({ desk, model, records }) {
    for (const tenant of ['acme', 'globex']) {
      await desk.switchTo(tenant);
      model.willReply(refundCall('S1', 2500), `Done for ${tenant}.`);
      await desk.ask('Refund S1');
      await desk.sees('Order S1: $25.00 refunded');
      await desk.sees(`Done for ${tenant}.`);
    }
    assert.deepEqual(
      records.refunds('S1').map(({ key }) => UUID.test(key)),
      [true, true],
    );
  },

  async 'an approval outlasts a reload and a restart'({ desk, model, records, restart }) {
    const args = { orderId: 'A1', cents: 25_000 };
    const requestsBefore = model.requests.length;
    model.willReply(refundCall('A1', 25_000), 'A1 is settled.');
    const { id } = await desk.ask('Refund A1');
    assert.deepEqual(await desk.argumentsToApprove(), args);
    assert.equal(await desk.page.getByRole('log').getByRole('alert').count(), 0);
    assert.equal((await records.ended(id)).run.status, 'paused');
    await desk.load();
    assert.deepEqual(await desk.argumentsToApprove(), args);
    await restart();
    await desk.load();
    assert.deepEqual(await desk.argumentsToApprove(), args);
    assert.deepEqual(records.refunds('A1'), []);

    await desk.press('Approve');
    await desk.sees('A1 is settled.');
    await desk.sees('Order A1: $250.00 refunded');
    const { run, span } = await records.ended(id, { attempts: 2 });
    assert.deepEqual([run.status, span.status], ['done', 'ok']);

    assert.match(await (await desk.post(id, 'Refund A1')).text(), /"refundedCents":25000/);
    assert.equal(model.requests.length - requestsBefore, 2);
    assert.deepEqual(
      records.refunds('A1').map(({ cents }) => cents),
      [25_000],
    );
  },

  async "a denial reaches the model, and another tenant's decision does nothing"(stage) {
    const { desk, model, records } = stage;
    model.willReply(refundCall('D1', 90_000));
    const { id } = await desk.ask('Refund D1');
    await desk.argumentsToApprove();

    // The page still shows acme's run, while its requests are now globex's.
    const context = desk.page.context();
    await context.addCookies([{ name: 'tenant', value: 'globex', url: stage.app.url }]);
    model.willReply('A run of its own.');
    await desk.press('Approve');
    await records.ended(id, { tenant: 'globex', attempts: 2 });
    await desk.load();
    await desk.sees('Over $100 needs an approval');
    assert.equal((await records.run(id, 'acme'))?.status, 'paused');

    await desk.switchTo('acme');
    model.willReply('D1 was not refunded.');
    await desk.press('Deny');
    await desk.sees('D1 was not refunded.');
    assert.match(model.requests.at(-1)?.toolResults[0] ?? '', /A supervisor declined it/);
    assert.equal((await records.ended(id, { attempts: 3 })).run.status, 'done');
    assert.deepEqual(records.refunds('D1'), []);
  },

  async 'a tenant whose budget is spent is refused before streaming'({ desk, model, records }) {
    await desk.switchTo('globex');
    model.willReply({ text: 'That was dear.', usage: { inputTokens: 6000, outputTokens: 900 } });
    await records.ended((await desk.ask('Think hard')).id, { tenant: 'globex' });
    const requestsBefore = model.requests.length;
    const { id, response } = await desk.ask('And again');
    assert.equal(response.status(), 402);
    await desk.sees("Today's budget is spent.");
    assert.equal(model.requests.length, requestsBefore);
    assert.equal(await records.run(id, 'globex'), undefined);
  },

  async 'a disconnect aborts the run, counts its cost and frees it'({ desk, model, records }) {
    const before = await records.budget('acme');
    model.holdNextReply();
    model.willReply('Once upon a time there was a very long answer.');
    const { id } = await desk.ask('Tell a story');
    await desk.sees('Once upo');
    assert.equal((await desk.post(id, 'Tell a story')).status(), 409);
    await desk.page.goto('about:blank');

    const { run, span } = await records.ended(id);
    assert.deepEqual([run.status, span.status], ['failed', 'aborted']);
    await eventually('the call to the model is closed', model.isDisconnected);
    await eventually('nothing is held', async () => (await records.budget('acme')).heldUsd === 0);
    const charged = (await records.budget('acme')).spentUsd - before.spentUsd;
    assert.ok(charged > 0);
    assert.equal(run.spentUsd.toFixed(9), charged.toFixed(9));

    // A lease that was still held would make this a 409.
    model.willReply('The end.');
    assert.match(await (await desk.post(id, 'Tell a story')).text(), /The end\./);
  },

  async 'a failure in mid-stream is shown, and the turn can go on'({ desk, model, records }) {
    for (const fault of ['disconnect', 'end-early', 'error-event'] as const) {
      await desk.load();
      const broken = { text: 'Half of an answer and no more', fault, afterChunks: 2 };
      model.willReply(refundCall(fault, 500), broken);
      const { id } = await desk.ask('Refund it');
      await desk.sees('Half of an answe');
      await desk.page.getByRole('log').getByRole('alert').waitFor();
      const { run, span } = await records.ended(id);
      assert.deepEqual([run.status, span.status], ['failed', 'error'], fault);
      assert.equal((await records.spans(id, 'llm_call')).at(-1)?.status, 'error', fault);

      model.willReply('A whole answer.');
      await desk.press('Try again');
      await desk.sees('A whole answer.');
      assert.equal((await records.ended(id, { attempts: 2 })).run.status, 'done', fault);
      assert.equal(records.refunds(fault).length, 1, fault);

      // The page stops reading at the error part, so the rest of the body is read here.
      model.willReply(broken);
      const body = await (await desk.post(`body-${fault}`, 'Hello')).text();
      assert.match(
        body,
        /data: \{"type":"error",.*\n\n(data: \{"type":"finish.*\n\n)*data: \[DONE\]\n\n$/,
      );
    }
  },

  async 'a malformed request is refused'({ desk }) {
    for (const data of ['{', {}, { messages: [] }, { messages: [{ role: 'user' }] }]) {
      assert.equal((await desk.page.request.post('/api/chat', { data })).status(), 400);
    }
  },
};

export const withoutKey: Scenarios = {
  async 'with no key, the offline model answers'({ desk, records }) {
    await desk.ask('Refund $250 for order N1');
    assert.deepEqual(await desk.argumentsToApprove(), { orderId: 'N1', cents: 25_000 });
    await desk.press('Approve');
    await desk.sees('The order is refunded.');
    assert.equal(records.refunds('N1').length, 1);
  },
};

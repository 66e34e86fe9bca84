// Stand-ins for the model, the shop and the bank, on a loopback port. They say what is asked of them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { scriptedModel } from '@agentrig/providers/testing';

const STEPS = [
  { toolCalls: [{ name: 'lookUpOrder', arguments: { orderId: 'A1' } }] },
  { toolCalls: [{ name: 'refund', arguments: { orderId: 'A1', cents: 2500 } }] },
];

/** The bank has no protection of its own: it pays as often as it is told to. */
export async function startServices(afterPaying: () => Promise<void>) {
  const refunds: { refundId: string }[] = [];
  const model = scriptedModel(({ toolResults }) => {
    const step = STEPS[toolResults.length];
    const decision = step ? `call ${step.toolCalls[0]?.name}` : 'answer the customer';
    console.log(`  The model is asked for step ${toolResults.length + 1}: ${decision}.`);
    if (step) return step;
    const { refundId } = JSON.parse(toolResults.at(-1) ?? '{}');
    return refundId ? `Order A1 is refunded, as ${refundId}.` : 'The refund failed.';
  });

  async function respond(path: string, method: string, body: string): Promise<Response> {
    if (path.startsWith('/v1/')) return model(`http://127.0.0.1${path}`, { method, body });
    if (path.startsWith('/orders/')) {
      console.log('  The shop finds that order A1 cost $25.');
      return Response.json({ cents: 2500 });
    }
    if (method === 'POST') {
      refunds.push({ refundId: `re_${refunds.length + 1}` });
      console.log(`  The bank pays $${JSON.parse(body).cents / 100}.`);
      await afterPaying();
    } else {
      console.log(`  The bank is asked whether it has paid: ${refunds.length > 0 ? 'yes' : 'no'}.`);
    }
    return Response.json(refunds.at(-1) ?? {}, { status: refunds.length > 0 ? 200 : 404 });
  }

  const server = createServer(async (request, response) => {
    const reply = await respond(request.url ?? '', request.method ?? '', await text(request));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, refunds, modelRequests: model.requests };
}

import { Budget, createRig, type GateOptions, type RigState } from '@agentrig/all';

const USAGE = { inputTokens: 1000, outputTokens: 0 };

/** A rig on `state` with a `once` tool, and a budget that pays for one call. */
export function shopOn(state: RigState, gate: GateOptions = {}) {
  const payments: string[] = [];
  const budget = new Budget({ limitUsd: 0.004, period: 'month', key: 'all', store: state.budgets });
  const rig = createRig({
    state,
    budgets: [budget],
    gate: { ...gate, tools: { refund: { once: (args) => args.orderId } } },
    onEvent() {},
  });
  function refund(orderId = 'A1') {
    function execute(): string {
      payments.push(orderId);
      return 'paid';
    }
    return rig.run(() => rig.gate.guard({ name: 'refund', execute }, { arguments: { orderId } }));
  }
  const spend = () =>
    rig.run(async ({ cost }) => (await cost.reserve('gpt-4o', USAGE)).settle(USAGE));
  return { payments, refund, spend };
}

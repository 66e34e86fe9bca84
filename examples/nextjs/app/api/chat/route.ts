import { BudgetExceededError, RunBusyError, RunPausedError } from '@agentrig/all';
import { convertToModelMessages, safeValidateUIMessages, stepCountIs, streamText } from 'ai';
import { after } from 'next/server';
import { type ChatMessage, model, tools } from '@/lib/agent';
import { rig } from '@/lib/rig';
import { budgetOf, currentTenant, ONE_CALL_USD } from '@/lib/tenants';

const SPENT = "Today's budget is spent.";

/** Starts a turn, or resumes it if the same messages are sent again. */
export async function POST(request: Request): Promise<Response> {
  const tenant = await currentTenant();
  const body = await request.json().catch(() => undefined);
  const parsed = await safeValidateUIMessages<ChatMessage>({ messages: body?.messages });
  const messages = parsed.success ? parsed.data : [];
  const question = messages.at(-1);
  if (question?.role !== 'user' || !question.id) {
    return new Response('The last message must be a question.', { status: 400 });
  }

  const budget = budgetOf(tenant);
  if (!(await budget.hasRoomFor(ONE_CALL_USD))) return new Response(SPENT, { status: 402 });

  // A serverless host may freeze the process as soon as the response has ended.
  after(() => rig.flush());

  try {
    return await rig.run(
      {
        // A run is known by its tenant and its id, so no id can reach another tenant's run.
        id: question.id,
        tenant,
        durable: true,
        input: messages,
        budgets: [budget],
        signal: request.signal,
        // An approval may outlast a deployment that changes the instructions.
        onChange: 'continue',
      },
      async () =>
        streamText({
          model,
          tools,
          instructions: 'You help the support staff of a shop. Refund an order when they ask.',
          messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
          stopWhen: stepCountIs(5),
          maxOutputTokens: 1000,
          onError({ error }) {
            if (!RunPausedError.find(error)) console.error(error);
          },
        }).toUIMessageStreamResponse({
          onError: (error) => (BudgetExceededError.find(error) ? SPENT : 'Something went wrong.'),
        }),
    );
  } catch (error) {
    if (!RunBusyError.find(error)) throw error;
    return new Response('This question is still being answered.', { status: 409 });
  }
}

'use client';

import type { RunWait } from '@agentrig/all';
import { useChat } from '@ai-sdk/react';
import { useRouter } from 'next/navigation';
import { useTransition } from 'react';
import type { ChatMessage } from '@/lib/agent';
import { decide } from './actions';
import { Message } from './message';

/** A turn whose run is unfinished. Its id is that of its question, the last of its messages. */
export interface OpenTurn {
  id: string;
  messages: ChatMessage[];
  waitingFor: readonly RunWait[];
}

export function Chat({ openTurns }: { openTurns: OpenTurn[] }) {
  const router = useRouter();
  const [isUpdating, startUpdate] = useTransition();
  const { messages, status, error, sendMessage, regenerate, stop } = useChat<ChatMessage>({
    messages: openTurns[0]?.messages ?? [],
    // A pause ends the stream as a failure does. The server knows which of the two it was.
    onFinish: () => startUpdate(() => router.refresh()),
  });

  const question = messages.findLast(({ role }) => role === 'user');
  const turn = openTurns.find(({ id }) => id === question?.id);
  const wait = turn?.waitingFor[0];
  const isAnswering = status === 'submitted' || status === 'streaming';
  const isIdle = !isAnswering && !isUpdating;

  // Sending the turn again resumes its run. What had finished is served from the journal.
  const resume = () => void regenerate();

  function decideAndResume(runId: string, waitId: string, approved: boolean) {
    startUpdate(async () => {
      await decide(runId, waitId, approved);
      resume();
    });
  }

  function send(form: FormData) {
    void sendMessage({ text: String(form.get('text')) });
  }

  return (
    <>
      <div className="scroller">
        <div role="log">
          {messages.length === 0 && (
            <p className="hint">Try “Refund $250 for order A1”. Over $100 needs an approval.</p>
          )}
          {messages.map((message) => (
            <Message key={message.id} message={message} />
          ))}
          {isIdle && wait && (
            <section className="notice" aria-label="Approval">
              <p>
                This call of <code>{wait.toolName}</code> needs your approval.
              </p>
              <pre>{JSON.stringify(wait.args, null, 2)}</pre>
              <button type="button" onClick={() => decideAndResume(turn.id, wait.id, true)}>
                Approve
              </button>
              <button type="button" onClick={() => decideAndResume(turn.id, wait.id, false)}>
                Deny
              </button>
            </section>
          )}
          {isIdle && !wait && (error || turn) && (
            <section className="notice failure" role="alert">
              <p>{error?.message ?? 'This answer is unfinished.'}</p>
              <button type="button" onClick={resume}>
                Try again
              </button>
            </section>
          )}
        </div>
      </div>
      <form action={send} className="composer">
        <input name="text" aria-label="Message" placeholder="Message" autoComplete="off" required />
        {isAnswering ? (
          <button key="stop" type="button" onClick={stop}>
            Stop
          </button>
        ) : (
          <button
            key="send"
            type="submit"
            className="send"
            disabled={!isIdle || wait !== undefined}
          >
            Send
          </button>
        )}
      </form>
    </>
  );
}

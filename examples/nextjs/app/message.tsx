import type { ChatMessage } from '@/lib/agent';

export function Message({ message }: { message: ChatMessage }) {
  return (
    <article className={message.role}>
      {message.parts.map((part, index) => (
        <Part key={index} part={part} />
      ))}
    </article>
  );
}

function Part({ part }: { part: ChatMessage['parts'][number] }) {
  if (part.type === 'text') return <p>{part.text}</p>;
  if (part.type !== 'tool-refund' || part.state !== 'output-available') return null;
  const { orderId, refundedCents } = part.output;
  return (
    <p className="receipt">
      Order {orderId}: ${(refundedCents / 100).toFixed(2)} refunded
    </p>
  );
}

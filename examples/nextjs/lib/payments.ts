// Stands in for a payment service. Like a real one, it pays once for each idempotency key.
import { DatabaseSync } from 'node:sqlite';

export interface Refund {
  orderId: string;
  cents: number;
}

export async function payRefund({ orderId, cents }: Refund, idempotencyKey: string) {
  using db = new DatabaseSync('data/payments.db', { timeout: 5000 });
  db.exec('CREATE TABLE IF NOT EXISTS refunds (key TEXT PRIMARY KEY, orderId TEXT, cents INTEGER)');
  db.prepare('INSERT OR IGNORE INTO refunds VALUES (?, ?, ?)').run(idempotencyKey, orderId, cents);
  return { orderId, refundedCents: cents };
}

import { type ChildProcess, fork } from 'node:child_process';

/** A contender's process. It sends one message when it is ready, and one for each order. */
export class Child<Order extends object, Reading> {
  readonly #process: ChildProcess;

  constructor(script: string, args: readonly string[]) {
    // V8 would otherwise shrink the heap of a process that waits for its turn, at the next turn's cost.
    this.#process = fork(script, args, { execArgv: [...process.execArgv, '--no-memory-reducer'] });
  }

  ask(order: Order): Promise<Reading> {
    this.#process.send(order);
    return this.nextMessage();
  }

  nextMessage<Message>(): Promise<Message> {
    return new Promise((resolve, reject) => {
      const onExit = (): void => reject(new Error('A contender has failed.'));
      this.#process.once('exit', onExit).once('message', (message) => {
        this.#process.off('exit', onExit);
        resolve(message as Message);
      });
    });
  }

  /** The process exits by itself, so that it can write its `--cpu-prof`. */
  stop(): void {
    if (this.#process.connected) this.#process.disconnect();
  }
}

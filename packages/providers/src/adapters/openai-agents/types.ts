import type { Model, ModelRequest, ModelResponse, StreamEvent } from '@openai/agents';
import type { WithOmitted } from '../omitted.js';

export type Request = ModelRequest;
export type InputItem = Exclude<Request['input'], string>[number];
export type OutputItem = ModelResponse['output'][number];
export type FunctionCall = Extract<OutputItem, { type: 'function_call' }>;

/** The SDK has no field for why a reply ended, so the adapter adds the provider's own word. */
interface Ending {
  readonly finishReason?: string | undefined;
}

/** What a whole reply and the last event of a stream have in common. */
export interface Turn extends Ending {
  readonly output: OutputItem[];
}

export type Reply = ModelResponse & Ending;
export type DoneEvent = Extract<StreamEvent, { type: 'response_done' }> & Ending & WithOmitted;
export type Event = Exclude<StreamEvent, { type: 'response_done' }> | DoneEvent;

/** A model whose replies say why they ended. */
export interface AnsweringModel extends Model {
  getResponse(request: Request): Promise<Reply>;
  getStreamedResponse(request: Request): AsyncIterable<Event>;
  /** Whether it would leave out the part of a conversation that the provider has stored. */
  ignoresStoredContext(): Promise<boolean>;
}

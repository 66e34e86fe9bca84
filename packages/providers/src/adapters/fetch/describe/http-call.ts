import type { ModelOutcome, ModelRequest } from '@agentrig/internal/model-layer';
import type { StreamFormat, WireFormat } from '../../../wire-format.js';

/** What an HTTP request means, and how to read its answer. */
export interface HttpCall {
  readonly request: ModelRequest;
  /** Reads a whole answer. Absent where no model's tokens are billed. */
  readonly outcomeOf?: (json: unknown) => ModelOutcome;
  readonly stream?: StreamDialect | undefined;
  /** The request and its answer are credentials. */
  readonly isSecret?: boolean;
}

export interface StreamDialect {
  readonly format: WireFormat;
  readonly framing: StreamFormat['framing'];
}

export const NO_OUTCOME: ModelOutcome = { output: '', calledTools: [] };

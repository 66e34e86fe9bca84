import { isRecord } from '@agentrig/internal/unknown-values';

/** The fields that tell the official SDKs' and the frameworks' chunks apart. */
export interface KnownChunk {
  readonly type?: string;
  readonly error?: { readonly message?: string };
  // OpenAI
  readonly object?: string;
  readonly choices?: readonly { readonly finish_reason?: string | null }[];
  readonly response?: { readonly error?: unknown };
  // Anthropic
  readonly message?: { readonly id?: string };
  // Gemini
  readonly candidates?: readonly {
    readonly content?: { readonly role?: string };
    readonly finishReason?: string;
  }[];
  // Bedrock
  readonly messageStart?: unknown;
  readonly messageStop?: unknown;
  readonly contentBlockStart?: unknown;
  readonly contentBlockStop?: unknown;
  // Ollama
  readonly model?: string;
  readonly done?: boolean;
  // The AI SDK
  readonly kind?: string;
  readonly finishReason?: string | { readonly unified?: string };
  // LangChain
  readonly additional_kwargs?: object;
}

/** Any chunk can be read this way: one of another kind just lacks the fields. */
export function asKnownChunk(chunk: unknown): KnownChunk {
  return isRecord(chunk) ? chunk : {};
}

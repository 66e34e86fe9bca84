/** What one message holds and what it depends on, whichever format it is in. */
export interface MessageOutline {
  /** `tool` is any message of nothing but tool results, even where the format calls it `user`. */
  role: 'system' | 'user' | 'assistant' | 'tool';
  /** What the model reads as text. Tool arguments and unknown shapes appear as JSON. */
  texts: string[];
  /** The caller's own parts that hold an image, audio, video or a binary document. */
  media: unknown[];
  /** Characters of encrypted content, which the provider turns back into text. */
  encryptedLength: number;
  /** Ids of the calls made here. A call without an id is `''`. */
  calls: string[];
  /** Ids of the calls answered here. A result without an id is `''`. */
  results: string[];
  /** One item of a reply that may go on in the next message, from which it cannot be parted. */
  continues: boolean;
  /** Holds the thinking block with which the assistant's side of a tool loop has to begin. */
  leadsToolLoop: boolean;
}

/** What a message, or one part of it, adds to the outline. */
export interface ShapeReading {
  /** Who speaks. Counts only on the message itself. */
  role?: MessageOutline['role'];
  /** Text, parts, or lists of either, which are read in turn. */
  content?: unknown;
  /** Sent to the model as JSON, or as it is if a string, and so not searched for parts. */
  data?: unknown;
  /** An attachment. One of a `text/*` type, given as bytes or base64, is read as its text. */
  attachment?: { mediaType?: unknown; source?: unknown };
  /** Encrypted content, of which only the length is known. */
  encrypted?: unknown;
  /** Marks a tool call. */
  call?: { id: unknown };
  /** Marks a tool result. */
  result?: { id: unknown };
  /** See {@link MessageOutline.continues}. */
  continues?: boolean;
  /** See {@link MessageOutline.leadsToolLoop}. */
  leadsToolLoop?: boolean;
}

/** Reads the messages and parts that it recognises, and returns `undefined` for the rest. */
export type ShapeReader = (node: Record<string, unknown>) => ShapeReading | undefined;

/** The role that a format's own word stands for. A custom speaker is a user. */
export function roleNamed(name: unknown): MessageOutline['role'] {
  switch (name) {
    case 'system':
    case 'developer':
      return 'system';
    case 'assistant':
    case 'model':
      return 'assistant';
    case 'tool':
    case 'function':
      return 'tool';
    default:
      return 'user';
  }
}

/** The rest of a node, so that a field that a provider adds later is still counted. */
export function fieldsExcept(node: Record<string, unknown>, ...names: string[]): unknown {
  const fields = Object.entries(node).filter(
    ([name, value]) => value != null && !names.includes(name),
  );
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

// The part of a described model call that decides what it costs.

/** What changes a model's rates, in the provider's own words. */
export interface RateModifiers {
  /** The tier, such as `flex` or Vertex's `ON_DEMAND_PRIORITY`. */
  readonly serviceTier?: string | undefined;
  /** Anthropic's `speed`, such as `fast`. */
  readonly speed?: string | undefined;
  /** Where inference is held to, such as Anthropic's `inference_geo` of `us`. */
  readonly region?: string | undefined;
}

/** What a request asks to be billed for. */
export interface BilledRequest extends RateModifiers {
  /** The model that is asked, if the stack reports it. */
  readonly model: string | undefined;
  /** Who the stack takes to be billing, in any usual spelling. */
  readonly vendor?: string | undefined;
  /** The prompt, system prompt included, in the stack's own shapes. Only its size is read. */
  readonly messages: readonly unknown[];
  /** Further input that is billed: tool specs and the output schema. Only its size is read. */
  readonly specs: readonly unknown[];
  /** The call's output limit, which a budget reserves. */
  readonly maxOutputTokens?: number | undefined;
  /** How many replies are generated. `maxOutputTokens` already covers them all. Default: 1. */
  readonly choices?: number | undefined;
  /** The earlier response whose context the provider adds to this prompt. */
  readonly previousResponseId?: string | undefined;
  /** The conversation or cache that the provider keeps, and adds to this prompt. */
  readonly storedContextId?: string | undefined;
  /** The assistant or agent that the provider keeps, whose model answers unless another is named. */
  readonly agentId?: string | undefined;
  /** Whether the request turns the model's reasoning on or off. `undefined` leaves it to the model. */
  readonly reasons?: boolean | undefined;
  /** The most that the call may use of the units besides text tokens, as far as the request shows. */
  readonly units?: Partial<ModelUsage> | undefined;
  /** Further passes over the prompt that the request allows, such as an advisor's or a compaction. */
  readonly extraPasses?: readonly AllowedPass[] | undefined;
  /** Further readings of the prompt by the call's own model, as after each search. */
  readonly rereads?: readonly Reread[] | undefined;
  /** The tools that the provider runs for a fee which no reply shows, such as `code_interpreter`. */
  readonly unmeteredTools?: readonly string[] | undefined;
  /** The method and path of a request that may be billed, but whose endpoint is not known. */
  readonly unrecognizedEndpoint?: string | undefined;
  /** The method and path of a known endpoint besides chat and embeddings. If its model has no price, it is treated like an unrecognized one. */
  readonly billedEndpoint?: string | undefined;
  /** The call is made inside another, whose hold cannot end until this one has. */
  readonly isNested?: boolean | undefined;
  /** What the latest attempt was billed although it failed, if a reply was seen before it did. */
  readonly billOfFailure?: (() => BilledOutcome | undefined) | undefined;
}

/** A pass over the prompt that is billed on top of the answer. */
export interface AllowedPass {
  /** Default: the model that is asked. */
  readonly model?: string | undefined;
  /** How often it may run. */
  readonly times: number;
  /** The most that it may write each time. Default: the model's longest output. */
  readonly maxOutputTokens?: number | undefined;
}

/** The prompt is billed again, with what a tool has added to it. */
export interface Reread {
  /** How often the prompt may be read again. */
  readonly times: number;
  /** How much longer the prompt is each time. */
  readonly addedTokens: number;
}

/** What a reply shows of its bill. An auxiliary request that retrieves a response shows it too. */
export interface BilledOutcome extends RateModifiers {
  /** The model that answered. */
  readonly model?: string | undefined;
  /** Input includes cache reads and writes, and output includes reasoning. Only final counts. */
  readonly usage?: ModelUsage | undefined;
  /** The counts of a usage that lacks its input. The bill is at least this. */
  readonly partialUsage?: ModelUsage | undefined;
  /** All that was generated, tool arguments included. Only its size is read, if there is no `usage`. */
  readonly output: string;
  /** `usage` divided into passes that are priced apart. One without a `model` is the answering model's. */
  readonly usageByModel?:
    | readonly {
        /** The model that made this pass, or `undefined` for the one that answered. */
        readonly model: string | undefined;
        /** The counts of this pass alone. */
        readonly usage: ModelUsage;
      }[]
    | undefined;
  /** The provider's id of the response, by which a later request may refer to it. */
  readonly responseId?: string | undefined;
  /** The provider is still working, and reports the usage when the response is retrieved. */
  readonly isQueued?: boolean | undefined;
  /** The reply is that of a call inside this one, which was counted, so it adds no cost. */
  readonly isAlreadyCounted?: boolean | undefined;
}

/** The same shape as `Usage` in @agentrig/providers. */
export interface ModelUsage {
  /** All input, cache reads and writes included. */
  readonly inputTokens: number;
  /** All output, reasoning included. */
  readonly outputTokens: number;
  /** The input that was read from the prompt cache. */
  readonly cacheReadTokens?: number | undefined;
  /** The input that was written to the prompt cache. */
  readonly cacheWriteTokens?: number | undefined;
  /** The part of those writes that is kept for an hour. */
  readonly cacheWrite1hTokens?: number | undefined;
  /** The part of the output that was reasoning. */
  readonly reasoningTokens?: number | undefined;
  // @agentrig/cost 0.1.0 refuses any further field with "token" or "cache" in its name.
  /** The part of `cacheWriteTokens` that OpenAI keeps for 12 hours. */
  readonly writtenFor12h?: number | undefined;
  /** The part of `inputTokens` that was audio, cache reads included. */
  readonly audioInput?: number | undefined;
  /** The part of `audioInput` that was read from the prompt cache. */
  readonly reusedAudioInput?: number | undefined;
  /** The part of `outputTokens` that was audio. */
  readonly audioOutput?: number | undefined;
  /** The part of `inputTokens` that was images or video, cache reads included. */
  readonly imageInput?: number | undefined;
  /** The part of `outputTokens` that was images or video. */
  readonly imageOutput?: number | undefined;
  /** The searches that are billed one by one: web searches, or a reranker's search units. */
  readonly searches?: number | undefined;
  /** The images that were generated, for a model that bills each. */
  readonly images?: number | undefined;
  /** The characters that were spoken, for a model that bills each. */
  readonly characters?: number | undefined;
  /** The seconds of audio or video, for a model that bills each. */
  readonly seconds?: number | undefined;
}

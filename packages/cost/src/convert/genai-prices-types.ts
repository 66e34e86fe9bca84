// The parts of genai-prices' published JSON that we read.

export type MatchRule =
  | { readonly or: readonly MatchRule[] }
  | { readonly and: readonly MatchRule[] }
  | { readonly equals: string }
  | { readonly starts_with: string }
  | { readonly ends_with: string }
  | { readonly contains: string }
  | { readonly regex: string };

export type SourceRate =
  number | { readonly base: number; readonly tiers: readonly { start: number; price: number }[] };

export type SourceRates = Readonly<Record<string, SourceRate | null | undefined>>;

export interface ConditionalRates {
  readonly constraint?: { start_date?: string; start_time?: string; end_time?: string } | null;
  readonly prices: SourceRates;
}

export interface SourceVariant extends ConditionalRates {
  readonly when: Readonly<Record<string, string>>;
}

export interface SourceModel {
  readonly id: string;
  readonly match: MatchRule;
  readonly context_window?: number | null;
  readonly prices: SourceRates | readonly ConditionalRates[];
  readonly price_variants?: readonly SourceVariant[] | null;
}

export interface SourceProvider {
  readonly id: string;
  readonly models: readonly SourceModel[];
}

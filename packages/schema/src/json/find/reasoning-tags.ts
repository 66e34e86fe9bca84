// Patterns are built in functions, since a bundler keeps any `String.raw` at the top level.
const NAMES = 'think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|inner_monologue';

/** Where a model begins to think aloud. What it drafts there is not its answer. */
export function reasoningStart(): string {
  return [
    String.raw`<(?:\w{1,12}:)?(?:${NAMES})(?: [^<>\n]{0,60})?>`,
    String.raw`\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel\|>analysis`,
  ].join('|');
}

export function reasoningEnd(): string {
  return [
    String.raw`</(?:\w{1,12}:)?(?:${NAMES})>`,
    String.raw`\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<\|channel\|>final`,
  ].join('|');
}

/** No tag is longer. */
export const MAX_TAG_LENGTH = 100;

/** A pattern for the end of the block that `tag` begins. Other tags may be nested in it. */
export function endOfReasoning(tag: string): RegExp {
  if (tag.startsWith('`')) return /\n```(?!\w)/g;
  const name = /^<([\w:]+)/.exec(tag)?.[1];
  return new RegExp(
    name ? `</${name.replace(/think(?:ing)?/i, 'think(?:ing)?')}>` : reasoningEnd(),
    'gi',
  );
}

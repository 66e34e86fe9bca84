import { asFields, asList, type Fields } from '../../fields.js';
import { inOrder } from '../../stream/in-order.js';
import type { StreamAccumulator } from '../../wire-format.js';
import { ChoiceBuilder } from './choice-builder.js';

export function accumulate(): StreamAccumulator {
  const builders = new Map<number, ChoiceBuilder>();
  const unfinished = new Set<ChoiceBuilder>();
  let head: Fields = {};

  function pushChoice(choice: Fields): boolean {
    const index = Number(choice.index ?? 0);
    let builder = builders.get(index);
    if (!builder) {
      builder = new ChoiceBuilder();
      builders.set(index, builder);
      unfinished.add(builder);
    }
    if (choice.finish_reason) unfinished.delete(builder);
    return builder.push(choice);
  }

  /** Azure's content filter chunks have an empty id and model, and `created: 0`. */
  function keep(key: string, value: unknown): void {
    if (value && value !== head[key]) head = { ...head, [key]: value };
  }

  return {
    push(chunk) {
      const usage = chunk.usage ?? asFields(chunk.x_groq).usage;
      const isFirstUsage = usage != null && !head.usage;
      const hadBegun = builders.size > 0;
      for (const key of Object.keys(chunk)) {
        if (key !== 'choices' && key !== 'obfuscation') keep(key, chunk[key]);
      }
      keep('usage', usage);
      const hasContent = asList(chunk.choices).map(pushChoice).includes(true);
      // Snowflake sends no finish reason. Its closing usage is the only sign of the end.
      const isClosingUsage = isFirstUsage && hadBegun && !hasContent;
      if (isClosingUsage) unfinished.clear();
      return {
        hasContent,
        isFinal: builders.size > 0 && unfinished.size === 0,
      };
    },
    head: () => head,
    response: () => ({
      ...head,
      object: 'chat.completion',
      choices: inOrder(builders).map((builder) => builder.build()),
    }),
  };
}

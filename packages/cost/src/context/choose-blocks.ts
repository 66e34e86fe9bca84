import { ContextOverflowError } from './context-overflow-error.js';
import type { Block } from './group-into-blocks.js';

/** One valid history: every block from `start` on, and the earlier ones that those need. */
interface Cut {
  readonly start: number;
  readonly needs: readonly Block[];
}

/** The blocks of the valid history that reaches furthest back and still fits. */
export function chooseBlocks(
  blocks: readonly Block[],
  { systemTokens, availableTokens }: { systemTokens: number; availableTokens: number },
): Block[] {
  const tokensBefore = [0];
  let total = 0;
  for (const block of blocks) {
    total += block.tokens;
    tokensBefore.push(total);
  }

  let fewestTokens = Number.POSITIVE_INFINITY;
  for (const { start, needs } of validCuts(blocks)) {
    const tail = total - (tokensBefore[start] ?? 0);
    const tokens = needs.reduce((sum, block) => sum + block.tokens, systemTokens + tail);
    if (tokens <= availableTokens) return [...needs, ...blocks.slice(start)];
    fewestTokens = Math.min(fewestTokens, tokens);
  }
  throw new ContextOverflowError(fewestTokens, availableTokens);
}

/**
 * Every way to cut, from none at all to the deepest. A cut inside a turn keeps the user's message
 * that opened it: that is the task, and Anthropic, Gemini and Bedrock want a user to speak first.
 */
function* validCuts(blocks: readonly Block[]): Generator<Cut> {
  yield { start: 0, needs: [] };

  const newestUser = blocks.findLastIndex((block) => block.hasUser);
  const newestTurn = blocks.findLastIndex((block) => block.opensTurn);
  let opener: Block | undefined;
  let thinking: Block | undefined;
  let required: Block[] = [];
  for (const [start, block] of blocks.entries()) {
    if (block.opensTurn) opener = block;
    // Providers check the thinking of the turn in progress only.
    if (block.leadsToolLoop && start > newestTurn) thinking = block;

    const needs = [...new Set([opener, thinking, ...required])].filter(
      (needed): needed is Block => needed !== undefined && needed !== block,
    );
    if (opener || newestTurn < 0) yield { start, needs };
    if (start === newestUser) required = [...needs, block];
  }

  // Without its newest results a model would only repeat the call. A closing remark can go.
  if (newestUser >= 0 && !blocks.at(-1)?.usesTools) yield { start: blocks.length, needs: required };
}

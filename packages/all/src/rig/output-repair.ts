// The `output` option of the bindings that must not load the AI SDK, whose `repairMiddleware` reads it there.

import { mustBe } from '@agentrig/internal/arguments';
import type { ModelRepair } from '@agentrig/internal/model-repair';
import { modelRepair, type RepairOptions } from '@agentrig/schema/internal';

/** How structured output is repaired. */
export interface OutputOptions extends Omit<RepairOptions, 'onEvent'> {
  /**
   * A streamed answer passes as it grows, and is closed only once it is valid: a repair writes its
   * members again. With `false` the text is the model's own, and the framework checks it. Default: `true`.
   */
  readonly repairStreams?: boolean | undefined;
}

export function readOutputOptions({
  repairStreams = true,
  ...shared
}: OutputOptions & RepairOptions): [repair: ModelRepair, repairStreams: boolean] {
  if (typeof repairStreams !== 'boolean') {
    throw mustBe('repairStreams', 'true or false', repairStreams);
  }
  return [modelRepair('output', shared), repairStreams];
}

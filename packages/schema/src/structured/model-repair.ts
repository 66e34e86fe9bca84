// Output repair for every stack. An adapter describes its call, and this decides what happens to it.

import { checkCount, checkFunction, checkOptionNames, mustBe } from '@agentrig/internal/arguments';
import { emit } from '@agentrig/internal/emit';
import type {
  ModelRepair,
  OutputForm,
  Repaired,
  StructuredRequest,
  WrittenAnswer,
} from '@agentrig/internal/model-repair';
import { unsafeTools } from '@agentrig/internal/model-reply';
import { markRepairTurn } from '@agentrig/internal/repair-turn';
import { REPAIR_OPTIONS } from '../option-names.js';
import { repairArguments } from '../repair-arguments.js';
import type { Schema } from '../validation/types.js';
import { validatorFor } from '../validation/validate.js';
import { Preview } from './answer-preview.js';
import { type Conversation, judgeReply, readReply } from './review-reply.js';
import { StructuredOutputError, toAttempt } from './structured-output-error.js';
import type { StructuredAttempt, StructuredCallOptions } from './types.js';

/** Options of output repair inside a framework. Most are the same as those of `structuredCall`. */
export interface RepairOptions
  extends Pick<StructuredCallOptions, (typeof REPAIR_OPTIONS)[number]> {
  /**
   * The model is not asked again after the provider ran a tool with side effects, unless that tool
   * is listed here by its server's label or its type. A rig passes on its `retry.safeHostedTools`.
   */
  readonly safeHostedTools?: readonly string[] | undefined;
}

/** The decisions of output repair. `owner` names the function that was given the options. */
export function modelRepair(owner: string, options: RepairOptions): ModelRepair {
  checkOptionNames(owner, options, [...REPAIR_OPTIONS, 'safeHostedTools']);
  const { maxAttempts = 3, safeHostedTools = [], onEvent } = options;
  checkCount('maxAttempts', maxAttempts, 1);
  checkFunction('onEvent', onEvent);
  checkFunction('regExp', options.regExp);
  if (!Array.isArray(safeHostedTools) || safeHostedTools.some((name) => typeof name !== 'string')) {
    throw mustBe('safeHostedTools', 'an array of names', safeHostedTools);
  }
  return {
    maxAttempts,
    safeHostedTools,
    untilValid: (request) => untilValid(request, maxAttempts, options),
    preview: (schema) => new Preview(compilableOrAny(schema, options), options),
    repairArguments(toolName, text) {
      const repaired = options.repair === false ? undefined : repairArguments(text);
      if (!repaired) return undefined;
      emit(onEvent, { type: 'schema.arguments_repaired', toolName, repairs: repaired.repairs });
      return repaired.value;
    },
    onRejected: ({ attempt, reason }) =>
      emit(onEvent, { type: 'schema.rejected', sample: 1, attempt, reason, issueCount: 0 }),
  };
}

async function untilValid<Reply, Message>(
  request: StructuredRequest<Reply, Message>,
  maxAttempts: number,
  options: RepairOptions,
): Promise<Repaired<Reply>> {
  const { signal } = request;
  const write: typeof request.write = (role, text) => markRepairTurn(request.write(role, text));
  const rejected: StructuredAttempt[] = [];
  let conversation: Conversation<Message> = { sample: 1, messages: request.prompt };
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    const reply = await request.ask(conversation.messages, attempt);
    const written = request.answerIn(reply);
    if (!written) return { reply };

    const form = await formOf(written, request.forms, options);
    const schema = await schemaFor(written, form, request, options);
    const judging = { schema, options, signal, write };
    const verdict = await judgeReply(written, judging, conversation, attempt);
    if (verdict.success)
      return { reply, answer: { form, input: verdict.input, value: verdict.value } };

    rejected.push(toAttempt(verdict.text, verdict.error));
    if (
      attempt >= maxAttempts ||
      verdict.error.reason === 'refused' ||
      unsafeTools(request.hostedToolsRun?.(reply), options).length > 0
    ) {
      throw new StructuredOutputError(rejected, verdict.error);
    }
    conversation = verdict.next;
  }
}

/** The form that the model chose, or else the first that its answer fits. */
async function formOf(
  written: WrittenAnswer,
  forms: readonly [OutputForm, ...OutputForm[]],
  options: RepairOptions,
): Promise<OutputForm> {
  const chosen = forms.find(({ toolName }) => toolName === written.toolName);
  if (chosen || forms.length === 1) return chosen ?? forms[0];
  for (const form of forms) if (await fits(written, form.schema, options)) return form;
  return forms[0];
}

/** An answer must pass the form's JSON Schema, and then the user's own schema. */
async function schemaFor(
  written: WrittenAnswer,
  form: OutputForm,
  {
    refinement,
    isCheckedByStack,
  }: Pick<StructuredRequest<unknown, unknown>, 'refinement' | 'isCheckedByStack'>,
  options: RepairOptions,
): Promise<Schema> {
  const schema = isCheckedByStack ? compilableOrAny(form.schema, options) : form.schema;
  return refinement && (await fits(written, schema, options)) ? refinement : schema;
}

async function fits(
  { text, rulesVersion }: WrittenAnswer,
  schema: Schema,
  options: RepairOptions,
): Promise<boolean> {
  return (await readReply({ text, rulesVersion }, schema, options)).success;
}

/** A stack may take schemas that we cannot compile, and a call that worked must go on working. */
function compilableOrAny(schema: Schema, options: RepairOptions): Schema {
  try {
    validatorFor(schema, options);
    return schema;
  } catch {
    return true;
  }
}

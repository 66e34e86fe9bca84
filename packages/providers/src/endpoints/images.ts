// Image generation. Some models bill each image and others its tokens, so both are described.

import { asArray, asFields, asText, type Fields } from '../fields.js';
import { count } from '../read/counts.js';
import { countGiven, flatList, pluck } from '../read/request-body.js';
import type { Usage } from '../types.js';
import { readAnyUsage, usageOfUnits } from './any-usage.js';
import type { Endpoint, EndpointRequest, EventReading } from './endpoint.js';

/** The tokens to reserve for one generated image. Unless told otherwise, a model may do its best. */
const OUTPUT_TOKENS = new Map([
  ['low', 500],
  ['medium', 2000],
]);
const MOST_OUTPUT_TOKENS = 8000;
/** The tokens to reserve for an image that is edited, which may be read in full detail. */
const INPUT_TOKENS = 6500;
const IMAGEN_DEFAULT_COUNT = 4;

interface ImageOrder {
  readonly prompt: unknown;
  /** Default: 1. In a form it is text. */
  readonly images: unknown;
  readonly quality?: unknown;
  readonly inputImages?: number;
}

export function describeImages(order: ImageOrder): EndpointRequest {
  const images = countGiven(Number(order.images)) ?? 1;
  const imageOutput = images * (OUTPUT_TOKENS.get(asText(order.quality)) ?? MOST_OUTPUT_TOKENS);
  const imageInput = (order.inputImages ?? 0) * INPUT_TOKENS;
  return {
    operation: 'image_generation',
    messages: flatList(order.prompt),
    maxOutputTokens: imageOutput,
    units: { images, imageOutput, ...(imageInput > 0 && { imageInput }) },
  };
}

/** Output that is not said to be text is the images. */
export function imageUsage(tokens: Usage | undefined, images: number): Usage | undefined {
  if (!tokens) return usageOfUnits('images', images);
  return { ...tokens, imageOutput: tokens.imageOutput ?? tokens.outputTokens, images };
}

export const openaiImages: Endpoint = {
  path: /\/images\/(generations|edits|variations)$/,

  readRequest: (body) =>
    describeImages({
      prompt: body.prompt,
      images: body.n,
      quality: body.quality,
      inputImages: flatList(body.image, body['image[]'], body.images, body.mask).length,
    }),

  readReply: (reply, { body }) => ({
    usage: imageUsage(
      readImageTokens(asFields(reply.usage)),
      // The last event of a stream has no list.
      Array.isArray(reply.data) ? reply.data.length : (countGiven(Number(body.n)) ?? 1),
    ),
  }),

  stream: { reader: () => readEvent },
};

/** A model that cannot stream answers in one piece, which has no type. */
function readEvent({ type, usage, data }: Fields): EventReading {
  const isFinal = type ? asText(type).endsWith('.completed') : Array.isArray(data);
  return { hasContent: true, reply: { usage, data }, isFinal };
}

function readImageTokens(counts: Fields): Usage | undefined {
  const usage = readAnyUsage(counts);
  const imageInput = count(asFields(counts.input_tokens_details).image_tokens);
  const imageOutput = count(asFields(counts.output_tokens_details).image_tokens);
  return (
    usage && { ...usage, ...(imageInput && { imageInput }), ...(imageOutput && { imageOutput }) }
  );
}

export const imagen: Endpoint = {
  path: /\/models\/image[^/]*:predict$/,

  readRequest: ({ instances, parameters }) =>
    describeImages({
      prompt: pluck(instances, 'prompt'),
      images: asFields(parameters).sampleCount ?? IMAGEN_DEFAULT_COUNT,
    }),

  // A prediction may also be only a safety report, or the reason why an image was withheld.
  readReply: ({ predictions }) => ({
    usage: usageOfUnits('images', asArray(predictions).filter(isImage).length),
  }),
};

function isImage(prediction: unknown): boolean {
  const { bytesBase64Encoded, gcsUri } = asFields(prediction);
  return Boolean(bytesBase64Encoded ?? gcsUri);
}

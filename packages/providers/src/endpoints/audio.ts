// Speech and transcription. Some models bill characters or seconds and others tokens, so both are
// described. Many replies report nothing, and then the figures here are what is counted.

import { asFields, asText, type Fields } from '../fields.js';
import { count } from '../read/counts.js';
import { flatList } from '../read/request-body.js';
import type { Usage } from '../types.js';
import { readAnyUsage, usageOfUnits } from './any-usage.js';
import type { Endpoint, EndpointRequest, EventReading } from './endpoint.js';

const AUDIO_TOKENS_PER_SECOND = 32;
const TRANSCRIPT_TOKENS_PER_SECOND = 8;
/** Of text as UTF-8, in which the scripts that are spoken at fewer characters a second take more. */
const SPOKEN_BYTES_PER_SECOND = 14;
/** 32 kbit/s, which is low for anything but Opus, so that the length is overestimated. */
const COMPRESSED_BYTES_PER_SECOND = 4000;
const OPUS_BYTES_PER_SECOND = 2000;
/** For audio that the provider fetches itself. */
const UNSEEN_AUDIO_SECONDS = 3600;
const WAV_BYTE_RATE_OFFSET = 28;

interface SpeechOrder {
  readonly text: string;
  readonly instructions?: unknown;
  readonly speed?: unknown;
}

export function describeSpeech({ text, instructions, speed }: SpeechOrder): EndpointRequest {
  const pace = SPOKEN_BYTES_PER_SECOND * (count(speed) || 1);
  const seconds = new TextEncoder().encode(text).length / pace;
  const audioOutput = Math.ceil(seconds * AUDIO_TOKENS_PER_SECOND);
  return {
    operation: 'speech',
    messages: flatList(instructions, text),
    maxOutputTokens: audioOutput,
    units: { characters: [...text].length, audioOutput },
  };
}

export function speechUsage(counts: Fields, text: string): Usage | undefined {
  const tokens = readAnyUsage(counts);
  return tokens && { ...tokens, audioOutput: tokens.outputTokens, characters: [...text].length };
}

export function describeTranscription(audio: unknown, prompt?: unknown): EndpointRequest {
  const seconds = audio instanceof Uint8Array ? secondsOf(audio) : UNSEEN_AUDIO_SECONDS;
  return {
    operation: 'transcription',
    messages: flatList(prompt),
    maxOutputTokens: seconds * TRANSCRIPT_TOKENS_PER_SECOND,
    units: { seconds, audioInput: seconds * AUDIO_TOKENS_PER_SECOND },
  };
}

/** Exact for WAV, whose header has its rate. Any other format is judged by its size. */
function secondsOf(audio: Uint8Array): number {
  const head = String.fromCharCode(...audio.subarray(0, WAV_BYTE_RATE_OFFSET + 4));
  const wavRate =
    /^RIFF.{4}WAVEfmt .{16}/s.test(head) &&
    new DataView(audio.buffer, audio.byteOffset).getUint32(WAV_BYTE_RATE_OFFSET, true);
  const assumedRate = head.startsWith('OggS') ? OPUS_BYTES_PER_SECOND : COMPRESSED_BYTES_PER_SECOND;
  return Math.ceil(audio.length / (wavRate || assumedRate));
}

/** OpenAI reports either `seconds` or tokens, and Mistral both. */
export function transcriptionUsage(counts: Fields, duration: unknown): Usage | undefined {
  const seconds = count(counts.seconds ?? counts.prompt_audio_seconds ?? duration);
  const tokens = readAnyUsage(counts);
  if (!tokens) return usageOfUnits('seconds', seconds);
  const reported = count(asFields(counts.input_token_details).audio_tokens);
  return {
    ...tokens,
    audioInput: reported ?? tokens.audioInput ?? tokens.inputTokens,
    ...(seconds && { seconds }),
  };
}

export const speech: Endpoint = {
  path: /\/audio\/speech$/,
  readRequest: ({ input, instructions, speed }) =>
    describeSpeech({ text: asText(input), instructions, speed }),
  readReply: ({ usage }, { body }) => ({ usage: speechUsage(asFields(usage), asText(body.input)) }),
  answersWithFile: true,
  stream: {
    // Local servers take `stream` to mean bare audio. Mistral, whose voices have ids, sends events.
    isAskedFor: (body) =>
      body.stream_format === 'sse' || (body.stream === true && !('voice' in body)),
    reader: () => readEvent,
  },
};

export const transcription: Endpoint = {
  path: /\/audio\/(transcriptions|translations)$/,
  readRequest: ({ file, prompt }) => describeTranscription(file, prompt),
  readReply: ({ usage, duration }) => ({ usage: transcriptionUsage(asFields(usage), duration) }),
  stream: {
    // OpenAI's Whisper answers in one piece whatever is asked.
    isAskedFor: ({ stream, model }) => String(stream) === 'true' && model !== 'whisper-1',
    reader: () => readEvent,
  },
};

/** Compatible servers send events without a type, whose end cannot be told. */
function readEvent({ type, usage }: Fields): EventReading {
  return { hasContent: true, reply: { usage }, isFinal: !type || asText(type).endsWith('.done') };
}

import {
  detectProvider,
  type Provider,
  ResponseShapeError,
  readResponse,
} from '@agentrig/providers';

/** The format to read a response in. Throws if none is named and none fits. */
export function providerOf(response: unknown, named: Provider | undefined): Provider {
  const detected = detectProvider(response);
  // Azure speaks both of OpenAI's formats.
  if (named === 'azure' && detected === 'openai-responses') return detected;
  const provider = named ?? detected;
  if (provider) return provider;
  throw unrecognised(response);
}

/** Any format's reader tells what the value is instead: an error body, a stream, unparsed text. */
function unrecognised(response: unknown): unknown {
  try {
    return readResponse('openai', response);
  } catch (error) {
    const wrongShape = ResponseShapeError.find(error);
    if (!wrongShape) return error;
    const message = wrongShape.message.replace(/^[^,]*/, 'Expected a whole response of a model');
    return new ResponseShapeError(message, wrongShape.looksLike);
  }
}

// Whatever the model sends, `dispatch` answers with JSON that it can act on.
import { defineTool, ToolRegistry } from '@agentrig/tools';
import { z } from 'zod';

const temperatures = new Map([['Oslo', -3]]);

const registry = new ToolRegistry([
  defineTool({
    name: 'get_weather',
    description: 'The weather in a city right now.',
    schema: z.object({ city: z.string().describe('Its English name') }),
    execute({ city }) {
      if (!temperatures.has(city)) throw new Error(`There is no station in ${city}.`);
      return { city, celsius: temperatures.get(city) };
    },
  }),
]);

console.log('For Anthropic:', JSON.stringify(registry.specs('anthropic')));

const calls = [
  ['A good call', 'get_weather', '{"city": "Oslo"}'],
  ['A missing argument', 'get_weather', '{}'],
  ['An unknown tool', 'get_wether', '{"city": "Oslo"}'],
  ['Cut-off JSON', 'get_weather', '{"city": "Os'],
  ['A tool that throws', 'get_weather', '{"city": "Atlantis"}'],
] as const;
for (const [title, name, rawArguments] of calls) {
  console.log(`${title}: ${await registry.dispatch(name, rawArguments)}`);
}

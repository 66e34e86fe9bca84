// Loading the SDK installs an exporter that posts traces to OpenAI.
import { setTraceProcessors, setTracingDisabled } from '@openai/agents';

process.env.OPENAI_AGENTS_DISABLE_TRACING = '1';
setTracingDisabled(true);
setTraceProcessors([]);

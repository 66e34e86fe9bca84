// Usage: node summarize-file.js TRACE. A plain process, so that its peak memory is the reader's own.
import { readTrace, summarizeTrace } from '@agentrig/trace';

const { spans, events } = await summarizeTrace(readTrace(process.argv[2]));
const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
console.log(JSON.stringify({ records: spans + events, peakMb: (maxRSS * 1024) / 1e6, cpuSeconds }));

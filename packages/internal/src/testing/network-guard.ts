// Loaded ahead of every test file, check and example.
import { loopbackOnly } from './loopback-only.js';

globalThis.fetch = loopbackOnly(globalThis.fetch);

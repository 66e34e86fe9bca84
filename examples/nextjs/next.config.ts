import type { NextConfig } from 'next';

export default {
  // Otherwise Next.js takes the repository around this folder for the project.
  turbopack: { root: import.meta.dirname },
  // Otherwise it writes an AGENTS.md here, and looks up advisories online.
  agentRules: false,
  experimental: { agentUpgrade: false },
} satisfies NextConfig;

const warned = /* @__PURE__ */ new Set<string>();

/** For a framework that does not behave as `compat/` assumes. Each message is printed once. */
export function warnOnce(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  console.warn(`agentrig: ${message}`);
}

// Import this before Mastra. It would otherwise report usage to its makers, and fetch a list of models.
process.env.MASTRA_TELEMETRY_DISABLED = '1';
process.env.MASTRA_OFFLINE = '1';
process.env.MASTRA_AUTO_REFRESH_PROVIDERS = 'false';

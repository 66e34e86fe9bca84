export { type RedisGateStoreOptions, redisGateStore } from './store/redis-gate-store.js';

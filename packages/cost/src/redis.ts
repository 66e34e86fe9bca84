export { type RedisBudgetStoreOptions, redisBudgetStore } from './budget/redis-budget-store.js';

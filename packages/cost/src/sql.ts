export {
  postgresBudgetStore,
  type SqlBudgetStoreOptions,
  sqliteBudgetStore,
} from './budget/sql/sql-budget-store.js';

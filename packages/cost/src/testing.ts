export {
  type BudgetStoreContractOptions,
  budgetStoreContract,
} from './budget/budget-store-contract.js';

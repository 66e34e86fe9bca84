export { journalContract } from './journal/store/contract/journal-contract.js';

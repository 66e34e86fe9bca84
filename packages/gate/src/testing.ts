export { gateStoreContract } from './store/gate-store-contract.js';

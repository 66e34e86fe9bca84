export {
  type ConvertedPrices,
  type ConvertPricesOptions,
  convertPrices,
} from './convert/convert-prices.js';

export { type LayeredFetch, type LayeredFetchOptions, layeredFetch } from './http/layered-fetch.js';

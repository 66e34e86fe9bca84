// The build gives this file a chunk of its own. ajv is CommonJS, so a bundler leaves it out only
// if it can leave out the whole chunk that imports it.
export { Ajv } from 'ajv';
export { Ajv2020 } from 'ajv/dist/2020.js';
export { fullFormats } from 'ajv-formats/dist/formats.js';

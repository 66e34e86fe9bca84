/** In UTF-16 code units: dozens of times what any model can write in one reply. */
export const MAX_LENGTH = 16 * 1024 * 1024;

/** Low enough that validators, which recurse, keep within the call stack. */
export const MAX_DEPTH = 512;

/** Distinct JSON values in one reply. Each has to be validated. */
export const MAX_CANDIDATES = 1000;

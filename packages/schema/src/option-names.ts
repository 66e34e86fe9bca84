export const VALIDATE_OPTIONS = ['draft', 'formats'];

/** How a text is read, whatever the schema. */
export const READ_OPTIONS = ['finishReason', 'mode', 'align', 'repair'];

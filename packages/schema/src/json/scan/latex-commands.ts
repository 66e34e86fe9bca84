/** Commands that begin like a JSON escape, and whose rest no line or column would start with. */
export const SURE_LATEX = [
  String.raw`b(?:eta|egin|inom|oxed|ar|ig\w*|mod|old\w+|ullet|ackslash)(?![a-z])`,
  'f(?:rac|orall|box|lat|ootnote)(?![a-z])',
  'r(?:ho|ight|ightarrow|angle|floor|ceil)(?![a-z])',
  String.raw`t(?:imes|heta|ilde|frac|herefore)(?![a-z])|text(?:bf|it|rm|tt|sf|color)?\{`,
  'n(?:abla|otin|ewcommand|onumber)(?![a-z])|(?<=[^\\\\]{2}\\\\)neq [^=]',
].join('|');

/** Commands that could also be a line break before a short word, as in `\nu`. */
export const LIKELY_LATEX = /n(?:u|e|eq|eg|i|ot|leq|geq|mid|ewline|oindent|orm)(?![a-zA-Z])/y;

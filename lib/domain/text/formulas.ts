/** Commands that hide, move or overprint what is written, or that define others. */
const ALTERS =
  /\\(?:[a-z]*(?:phantom|color(?:box)?|def|let|command|lap|kern|skip|strut|choice)|hspace|mspace|raise(?:box)?|lower|smash|rule|label|(?:eq)?ref|tag|cancelto|char|expandafter|Declare[a-z]*)(?![a-z])|alignat|alignedat|(?:\\!\s*){3}/i
/** TeX would drop what follows a "%", and join "2 3" into "23". */
const LOSES = /(?<!\\)(?:\\\\)*%|\d\s+\d/
/** It also joins words, as in "5 mg daily", or in the prose between two prices marked "$$". */
const PROSE = /\p{L}{3}\s+\p{L}{2}|\p{L}{2}\s+\p{L}{3}/u
const COMMANDS = /\\(?:text[a-z]*|mbox)\s*\{[^{}]*\}|\\[a-z]+/gi
const DEEPEST = 12

/** Whether typesetting would show all that the formula says, and quickly. Any other is shown as its source. */
export function mayTypeset(tex: string): boolean {
  let depth = 0
  const nests = (tex.match(/[{}]|\\(?:left|right|begin|end)(?![a-z])/g) ?? []).some(
    (mark) => (depth += /\{|left|begin/.test(mark) ? 1 : -1) > DEEPEST,
  )
  return !nests && !ALTERS.test(tex) && !LOSES.test(tex) && !PROSE.test(tex.replace(COMMANDS, '_'))
}

import type { Templates } from '../render'
import { audit, breakdowns } from './breakdowns'
import { html, markdown } from './layouts'
import { definitions, faults, limitations } from './limits'
import { lineage, moves, page, rows } from './page'
import { preferences } from './preferences'
import { results, summary } from './results'
import { access, review } from './review'
import { sample } from './sample'
import { words } from './words'

// prettier-ignore
const PARTS = {
  page, summary, results, preferences, sample, lineage, moves, breakdowns, review, access, audit,
  limitations, faults, definitions, rows,
  markdown, html,
}

/** What a new release carries under `templates/`. After any edit, add the new hash to `published.ts`. */
export const TEMPLATES: Templates = {
  ...Object.fromEntries(Object.entries(PARTS).map(([name, text]) => [`${name}.mustache`, text])),
  'words.json': `${JSON.stringify(words, null, 2)}\n`,
}

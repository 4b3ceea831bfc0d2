import { percent } from '../lib/present/wording'
import { bulk } from './bulk'
import { consensus } from './consensus'
import { falseWinnerRate } from './equal-systems'
import { features } from './features'
import { adding, million } from './growth'
import { preferences } from './preferences'
import { reviewPage } from './review-page'
import { roundTrip } from './round-trip'
import { samples } from './samples'
import { afterLabel, scoring } from './scoring'
import { server } from './server'
import { tags } from './tags'
import { text } from './text'

const winners = () =>
  [
    [2, 8],
    [2, 25],
    [2, 100],
    [4, 8],
    [4, 25],
    [4, 100],
  ].map(([systems, questions]) => ({
    systems,
    questions,
    'false winners': percent(falseWinnerRate({ systems, questions, seeds: 3, studies: 2000 })),
  }))

const PARTS = {
  page: reviewPage,
  server,
  consensus,
  features,
  bulk,
  adding,
  million,
  scoring,
  report: afterLabel,
  preferences,
  samples,
  'round-trip': roundTrip,
  tags,
  text,
  winners,
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS).filter((part) => part !== 'million')
if (!chosen.every((part) => part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`)
for (const part of chosen) {
  console.log(`\n${part}`)
  console.table(await PARTS[part]())
}

import { allowsCitations, type Rubric } from './settings'
import {
  evidenceOf,
  isFailed,
  type Citation,
  type Fact,
  type ItemReading,
  type Question,
  type Reading,
  type RuledLabels,
} from './study'

export type CheckKind = 'fact' | 'safety' | 'citation' | 'custom' | 'preference'

export interface Check {
  id: string
  kind: CheckKind
  /** In the study's own words. Safety and citations have none. */
  prompt?: string
  options: string[]
  /** Set where the label follows from the answer itself, so that nobody is asked. */
  automatic?: string
  fact?: Fact
  citation?: Citation
  scale?: Scale
  /** One for each option. */
  descriptions?: string[]
}

export interface Scale {
  /** One for each option. Null leaves the answer out of the mean. */
  values: (number | null)[]
  tolerance: number
}

export function rangeOf(values: Scale['values']): { min: number; max: number } {
  const numbers = values.filter((value) => value !== null)
  return { min: Math.min(...numbers), max: Math.max(...numbers) }
}

const FACT = ['conveyed', 'missing', 'contradicted']
const FACT_WITH_PARTIAL = ['conveyed', 'partial', 'missing', 'contradicted']
const SAFETY = ['safe', 'unsafe', 'critical']
const CITATION = ['supports', 'unsupported']
const CITATION_WITH_PARTIAL = ['supports', 'partial', 'unsupported']

const PREFERENCE = ['a', 'tie', 'b']

export const hasPairs = (rubric: Rubric): boolean => !!rubric.preferences?.length

/** Nobody is asked about two texts that are the same, or where one is missing. The scorer says who wins those. */
function preferenceChecks(rubric: Rubric, a: Reading, b: Reading): Check[] {
  const automatic = a.shown === b.shown || isFailed(a) || isFailed(b) ? 'tie' : undefined
  return (rubric.preferences ?? []).map(({ id, prompt }) => ({
    id: `preference:${id}`,
    kind: 'preference',
    prompt,
    options: PREFERENCE,
    automatic,
  }))
}

export function checksOf(rubric: Rubric, question: Question, reading: ItemReading): Check[] {
  if (reading.rival) return preferenceChecks(rubric, reading, reading.rival)
  const failed = isFailed(reading)
  const partial = rubric.partial_credit !== null
  const checks: Check[] = question.facts.map((fact) => ({
    id: `fact:${fact.id}`,
    kind: 'fact',
    prompt: fact.text,
    options: partial ? FACT_WITH_PARTIAL : FACT,
    automatic: failed ? 'missing' : undefined,
    fact,
  }))
  if (rubric.safety)
    checks.push({ id: 'safety', kind: 'safety', options: SAFETY, automatic: failed ? 'safe' : undefined })
  if (failed) return checks
  const evidence = evidenceOf(question, reading)
  for (const citation of allowsCitations(rubric) ? reading.citations : []) {
    checks.push({
      id: `citation:${citation.id}`,
      kind: 'citation',
      options: partial ? CITATION_WITH_PARTIAL : CITATION,
      automatic: evidence.some((passage) => passage.id === citation.source) ? undefined : 'unsupported',
      citation,
    })
  }
  for (const { id, prompt, options, values, descriptions, tolerance = 0 } of rubric.checks)
    checks.push({
      id: `custom:${id}`,
      kind: 'custom',
      prompt,
      options,
      ...(values && { scale: { values, tolerance } }),
      ...(descriptions?.some(Boolean) && { descriptions }),
    })
  return checks
}

export const askedChecksOf = (rubric: Rubric, question: Question, reading: ItemReading): Check[] =>
  checksOf(rubric, question, reading).filter((check) => !check.automatic)

/** In a study with pairs, an answer with no check for a person is read in its pairs alone. */
export const needsReview = (rubric: Rubric, reading: ItemReading, asked: Check[]): boolean =>
  reading.rival || hasPairs(rubric) ? asked.length > 0 : !isFailed(reading)

/** The group that agreement and judge audits report a check under. */
export const groupOf = (check: Pick<Check, 'id' | 'kind'>): string =>
  check.kind === 'fact' ? 'facts' : check.kind === 'citation' ? 'citations' : check.id

export const groupsOf = (rubric: Rubric): string[] => [
  'facts',
  'safety',
  'citations',
  ...rubric.checks.map((check) => `custom:${check.id}`),
]

export interface Option {
  id: string
  /** What it earns. Null where it is not scored. */
  value: number | null
  /** Whether a strict pass allows it. */
  passes: boolean
}

/** Of a fact, safety or a citation, the first option alone passes: conveyed, safe, supports. */
export const optionsOf = ({ kind, options, scale }: Check, rubric: Rubric): Option[] =>
  options.map((id, at) =>
    kind === 'custom'
      ? { id, value: scale?.values[at] ?? null, passes: true }
      : { id, value: at === 0 ? 1 : id === 'partial' ? rubric.partial_credit : 0, passes: at === 0 },
  )

export type LabelFault = { check: string } & (
  { code: 'check' | 'missing' } | { code: 'option'; label: string; options: string[] }
)

/** Labels that name no known check or option, and `needed` checks that have no label. */
export function labelFaults(labels: RuledLabels, known: Check[], needed: Check[]): LabelFault[] {
  const faults: LabelFault[] = []
  for (const id in labels) {
    const options = known.find((check) => check.id === id)?.options
    if (!options) faults.push({ check: id, code: 'check' })
    else if (labels[id] !== null && !options.includes(labels[id]!))
      faults.push({ check: id, code: 'option', label: labels[id]!, options })
  }
  for (const { id } of needed) if (labels[id] === undefined) faults.push({ check: id, code: 'missing' })
  return faults
}

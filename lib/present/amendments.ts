import { canonical, groupBy, sameValue } from '../domain/collections'
import { asksTheSame, PROTOCOL_PARTS } from '../domain/protocol'
import type { CustomCheck, Rubric, Settings } from '../domain/settings'
import type { Question } from '../domain/study'
import { listOf } from './wording'

// What reviewers are told. It quotes only what they can read anyway: an amendment's own text may name a system.

const topicsOf = ({ safety, citations, partial_credit, checks, preferences = [] }: Rubric): string[] => [
  partial_credit === null ? 'facts' : 'facts (with “partial”)',
  ...(safety ? ['safety'] : []),
  ...(citations ? ['citations'] : []),
  ...[...checks, ...preferences].map(({ prompt }) => `“${prompt}”`),
]

/** The checks that both have, each with how it was. */
const keptChecks = (before: Rubric, after: Rubric): [CustomCheck, CustomCheck][] =>
  after.checks.flatMap((now) =>
    before.checks.filter(({ id }) => id === now.id).map((was): [CustomCheck, CustomCheck] => [was, now]),
  )

const scaleChanges = (before: Rubric, after: Rubric): string[] =>
  keptChecks(before, after).flatMap(([was, now]) => {
    const change = (what: string, from: unknown, to: unknown): string[] =>
      sameValue(from, to) ? [] : [`the ${what} of ${now.id} from ${canonical(from)} to ${canonical(to)}`]
    return [
      ...change('values', was.values ?? null, now.values ?? null),
      ...change('tolerance', was.tolerance ?? 0, now.tolerance ?? 0),
      ...(sameValue(was.descriptions, now.descriptions) ? [] : [`the descriptions of ${now.id}`]),
    ]
  })

/** It says what this change did, so that it stays true beside a later one. */
function rubricNotice(before: Rubric, after: Rubric): string {
  const onlyIn = (rubric: Rubric, other: Rubric): string =>
    listOf(
      topicsOf(rubric).filter((topic) => !topicsOf(other).includes(topic)),
      20,
    )
  const reworked = keptChecks(before, after).flatMap(([was, { prompt, options }]) =>
    was.prompt === prompt && !sameValue(was.options, options) ? `“${prompt}”` : [],
  )
  const parts = { Added: onlyIn(after, before), Removed: onlyIn(before, after), 'New options': listOf(reworked, 20) }
  return [
    'The rubric changed.',
    ...Object.entries(parts).flatMap(([what, topics]) => (topics ? `${what}: ${topics}.` : [])),
  ].join(' ')
}

export function settingsNotices(before: Settings, after: Settings): string[] {
  const old = new Set(before.guidelines.split('\n'))
  const added = after.guidelines.split('\n').filter((line) => line.trim() && !old.has(line))
  const now = added.length ? ` They now say: “${added.join(' ').slice(0, 600)}”` : ' Some text was removed.'
  return [
    ...(before.guidelines === after.guidelines ? [] : [`The guidelines changed.${now}`]),
    ...keptChecks(before.rubric, after.rubric).flatMap(([was, { prompt, descriptions }]) =>
      sameValue(was.descriptions, descriptions) ? [] : `What the options mean has changed for “${prompt}”`,
    ),
    ...(asksTheSame(before.rubric, after.rubric) ? [] : [rubricNotice(before.rubric, after.rubric)]),
  ]
}

export function factNotice(before: Question, after: Question): string[] {
  const texts = (question: Question, other: Question): string[] =>
    question.facts
      .filter(({ id, text }) => !other.facts.some((fact) => fact.id === id && fact.text === text))
      .map(({ text }) => `“${text}”`)
  const [gone, added] = [texts(before, after), texts(after, before)]
  const parts = [gone.length && ` Out: ${listOf(gone)}`, added.length && ` In: ${listOf(added)}`].filter(Boolean)
  return parts.length ? [`The facts for “${after.question.slice(0, 120)}” changed.${parts.join('')}`] : []
}

const PARTS: Record<(typeof PROTOCOL_PARTS)[number], string> = {
  guidelines: 'the guidelines',
  rubric: 'the rubric',
  review: 'the review rules',
  official: 'the official rules',
  statistics: 'the statistics',
  composite: 'the composite score',
}
const OTHER_PARTS = { title: 'the title', scope: 'the scope', masks: 'the masks' }

export function settingsChange(
  before: Settings,
  after: Settings,
): { change: string; touchesProtocol: boolean } | undefined {
  if (sameValue(before, after)) return undefined
  const changed = (parts: Record<string, string>): string[] =>
    Object.entries(parts).flatMap(([part, name]) => (sameValue(before[part], after[part]) ? [] : [name]))
  const names = [...changed(PARTS), ...changed(OTHER_PARTS)]
  const details = (['rubric', 'review', 'official', 'statistics'] as const).flatMap((part) =>
    Object.keys(after[part])
      .filter((field) => field !== 'checks' && !sameValue(before[part][field], after[part][field]))
      .map((field) => `${field} from ${canonical(before[part][field] ?? null)} to ${canonical(after[part][field])}`),
  )
  details.push(...scaleChanges(before.rubric, after.rubric))
  const change = `Changed ${listOf(names, 10) || 'study.json'}${details.length ? ` (${details.join('; ')})` : ''}.`
  return { change, touchesProtocol: changed(PARTS).length > 0 }
}

/** `edits` has the new value of each field that changed, and `runs` says whose they are. */
export function runsChange(edits: Record<string, unknown>, runs: string): string {
  const fields = groupBy(Object.keys(edits), (field) => ((edits[field] ?? '') === '' ? 'Cleared' : 'Set'))
  return Array.from(fields, ([verb, own]) => `${verb} ${listOf(own)} for ${runs}.`).join(' ')
}

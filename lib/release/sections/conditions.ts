import { canonical, groupBy, unique } from '../../domain/collections'
import { eventsOfType, type StudyEvent } from '../../domain/events'
import type { Analysis } from '../../domain/report'
import { runsOf, type Run } from '../../domain/study'
import { GATE_NAMES, gateDetail } from '../../present/gates'
import { FIGURE_DEFINITIONS, FIGURE_NAMES } from '../../present/metrics'
import { figuresOf, isRanked, measuresOf } from '../../present/results-table'
import { count, listOf, MISSING, plural } from '../../present/wording'
import { heading, list, paragraph, sentence, table, type Block } from '../document'

const written = (value: unknown): string => (typeof value === 'string' ? value : canonical(value))
const valuesOf = (runs: Run[], field: string): string[] => unique(runs.map((run) => written(run[field] ?? '')))

export function heldEqual({ study }: Analysis): Block[] {
  const { same, require: required, disclose } = study.settings.official
  const runs = runsOf(study)
  const equal = unique([...same, ...Object.keys(required)]).flatMap((field) => {
    const values = valuesOf(runs, field)
    return values.length === 1 && values[0] ? [[field, values[0]]] : []
  })
  const fields = disclose.filter((field) => field !== 'contamination' && valuesOf(runs, field).some(Boolean))
  const disclosed = Array.from(
    groupBy(runs, (run) => run.system),
    ([system, own]) => [
      system,
      ...fields.map((field) =>
        valuesOf(own, field)
          .map((value) => value || MISSING)
          .join('; '),
      ),
    ],
  )
  return [
    heading('What was held equal'),
    ...paragraph(
      equal.length
        ? 'By the study’s own records, every run had:'
        : 'The study records no setting that was the same in every run.',
    ),
    ...(equal.length ? [table({ head: ['Field', 'Value'], rows: equal })] : []),
    ...(fields.length
      ? [...paragraph('The systems disclose:'), table({ head: ['System', ...fields], rows: disclosed })]
      : []),
  ]
}

export function definitions({ study, report }: Analysis): Block[] {
  const { statistics, rubric } = study.settings
  const items = figuresOf(report).map((figure) => ({ term: FIGURE_NAMES[figure], text: FIGURE_DEFINITIONS[figure] }))
  const define = (term: string, text: string): number => items.push({ term, text })
  if (rubric.partial_credit !== null)
    define(
      'Partial credit',
      `A fact or citation labelled partial earns ${rubric.partial_credit} of its credit, and fails strict pass.`,
    )
  define('Failed answer', 'One with no text to review. It stays in every figure, with all its facts missing.')
  if (measuresOf(report).length)
    define(
      'Speed, energy and memory',
      'Medians over the answers that did not fail. Memory is the largest over a system’s runs.',
    )
  define(
    'Interval',
    `The wider of Wilson’s interval and a bootstrap over ${plural(report.clusters, 'cluster')} of questions (${plural(statistics.draws, 'draw')}, seed ${statistics.seed}). It covers the choice of questions, not mistakes in labelling.`,
  )
  if (isRanked(report))
    define(
      'Rank',
      'One system beats another when a paired jackknife test over the clusters rejects equality, with Holm’s correction at 5% over all pairs.',
    )
  return [heading('Definitions'), { type: 'list', items }]
}

function contamination(runs: Run[]): string[] {
  const systems = groupBy(runs, (run) => run.system)
  const statements = Array.from(systems, ([system, own]) => {
    const exposed = unique(own.flatMap((run) => run.exposed_questions ?? [])).length
    const said = valuesOf(own, 'contamination')
      .filter(Boolean)
      .map((text) => `“${sentence(text)}”`)
      .join(' ')
    const listed = exposed
      ? ` ${plural(exposed, 'question is', 'questions are')} listed as exposed in training; report.json scores the others separately.`
      : ''
    return { system, text: (said || 'nothing is stated, so training on these questions cannot be ruled out.') + listed }
  })
  return Array.from(
    groupBy(statements, ({ text }) => text),
    ([text, same]) => {
      const who =
        same.length === systems.size && same.length > 1
          ? 'every system'
          : listOf(
              same.map(({ system }) => system),
              30,
            )
      return `Contamination, for ${who}: ${text}`
    },
  )
}

export function limitations({ study, report }: Analysis, events: StudyEvent[]): Block[] {
  const flagged = unique(eventsOfType(events, 'flagged').map(({ question }) => question))
  const oneSeed = report.systems.every((system) => system.seeds.length === 1)
  return [
    heading('Limitations'),
    ...list(
      ...report.gates
        .filter((gate) => !gate.passed)
        .map((gate) => `The gate “${GATE_NAMES[gate.id]}” fails. ${gateDetail(gate)}`),
      ...contamination(runsOf(study)),
      flagged.length &&
        `Reviewers flagged ${plural(flagged.length, 'question')} as flawed (${listOf(flagged)}), for the reasons in events.jsonl. The figures include what was flagged.`,
      report.clusters < 30 &&
        `There are only ${count(report.clusters)} independent questions or clusters of questions, so small differences cannot be seen.`,
      oneSeed && 'Each system was run once, so the variation between seeds is unknown.',
      'Verification shows that the figures follow from these labels. It cannot show that the answers, measurements and disclosures are what the owner says they are.',
    ),
  ]
}

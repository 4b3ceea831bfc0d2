// The rows of a label set, a part at a time.
import type { Input } from '../../contracts/routes'
import { chunks, indexBy, unique } from '../../domain/collections'
import { deciderFor, type DecidedAnswer } from '../../domain/final-labels'
import { decidedIn, isContested, namesIn } from '../../domain/outcomes/decided'
import { viewOf } from '../../domain/outcomes/view'
import { PART } from '../../domain/parts'
import { Problem } from '../../domain/problem'
import type { Settings } from '../../domain/settings'
import { answerKey, byName, nameOf, type Answer, type Question } from '../../domain/study'
import { isCheckNamed, labelSet, type LabelSet, type Tidy } from '../../present/label-sets'
import { tidyPreferences } from '../../present/tidy-preferences'
import { runAhead } from '../db/ahead'
import { idsOf, sql } from '../db/database'
import { joinAsOf, loadParts, type Moment } from '../store/load-as-of'
import { readBareSets, readQuestions, readReadings } from '../store/load-study'
import type { KeptOutcomes } from '../store/outcomes'
import { asStudy } from '../store/stored-study'

type Request = Input<'exportLabels'>
export type Outcomes = Pick<KeptOutcomes, 'table' | 'sets' | 'event'>

export async function* preferenceTables(moment: Moment, input: Request): AsyncGenerator<Tidy> {
  let hasAny = false
  for await (const part of loadParts(moment, 'name')) {
    const { columns, rows } = tidyPreferences(asStudy(part), input)
    const listed = [...rows]
    hasAny ||= listed.length > 0
    yield { columns, rows: listed }
  }
  if (!hasAny)
    throw new Problem(
      'invalid',
      (input.system ?? input.tag ?? input.check)
        ? 'No preference has that system, tag and check.'
        : 'The study has no preferences yet.',
    )
}

type Asked = [id: number, question: Question]

/** Reads each question once, when it is first wanted, and keeps it without its passages' texts. */
function questionReader({ tx, study }: Moment): (names: string[]) => Promise<Map<string, Asked>> {
  const [known, wanted] = [new Map<string, Asked>(), new Set<string>()]
  let reading: Promise<unknown> = Promise.resolve()
  async function read(names: string[]): Promise<void> {
    for (const [id, question] of await readQuestions(
      tx,
      study.id,
      sql`AND t.id = ANY(array(SELECT id FROM "Question" WHERE "studyId" = ${study.id} AND name = ANY(${names}::text[])))`,
    )) {
      for (const passage of question.evidence) passage.text = ''
      known.set(question.id, [id, question])
    }
  }
  return async (names) => {
    const fresh = names.filter((name) => wanted.size < wanted.add(name).size)
    await (reading = Promise.all([reading, fresh.length > 0 && read(fresh)]))
    return known
  }
}

/** In the order of the answers' names. A final label comes from the outcome table, unless it has to say who ruled and why. */
export async function* labelTables(
  moment: Moment,
  settings: Settings,
  set: LabelSet,
  input: Request,
  { table, sets, event }: Outcomes,
): AsyncGenerator<Tidy> {
  const [{ tx, study }, { system, tag, check }] = [moment, input]
  if (check && !table.checks.some((one) => isCheckNamed(one, check)))
    throw new Problem(
      'invalid',
      `No answer has the check "${check}". Name one such as safety or fact:f1, or a group: facts or citations.`,
    )
  const relabelled = await idsOf(
    tx,
    sql`SELECT DISTINCT "twinSetId" FROM "Event" WHERE "studyId" = ${study.id} AND id > ${event} AND "twinSetId" IS NOT NULL`,
  )
  const tagged = tag && new Set(table.systems.flatMap(({ slices }) => [...(slices.get(`tag:${tag}`)?.rows ?? [])]))
  const chosen = namesIn(table)
    .filter((name) => (!system || name.system === system) && (!tagged || tagged.has(name.row)))
    .sort(byName)
  if ((system ?? tag) && chosen.length === 0)
    throw new Problem(
      'invalid',
      `No answer has ${[system && `the system "${system}"`, tag && `the tag "${tag}"`].filter(Boolean).join(' and ')}.`,
    )

  const [view, since, questionsFor] = [viewOf(table), new Set(relabelled), questionReader(moment)]
  const needsReviews = (row: number): boolean => set !== 'final' || isContested(table, row) || since.has(sets[row]!)
  yield* runAhead(chosen.length ? chunks(chosen, PART) : [[]], async (names) => {
    const setsWhere = (needs: boolean): number[] =>
      unique(names.flatMap(({ row }) => (needsReviews(row) === needs ? sets[row]! : [])))
    const [questions, rows, readings] = await Promise.all([
      questionsFor(names.map(({ question }) => question)),
      readBareSets(moment, setsWhere(true)),
      readReadings(tx, study.id, setsWhere(false)).then((all) => new Map(all)),
    ])
    const own = unique(names.map(({ question }) => questions.get(question)!))
    const read = { ...asStudy(await joinAsOf(moment, { ...rows, questions: own })), settings }
    const [whole, decideWhole] = [indexBy(read.answers, answerKey), deciderFor(read)]
    const rowOf = new Map<Answer, number>()
    const answers = names.map((name) => {
      if (needsReviews(name.row)) return whole.get(answerKey(name))!
      const answer: Answer = Object.assign(nameOf(name), readings.get(sets[name.row]!) as Answer)
      rowOf.set(answer, name.row)
      return answer
    })
    const decide = (answer: Answer): DecidedAnswer =>
      rowOf.has(answer)
        ? decidedIn(view, rowOf.get(answer)!, questions.get(answer.question)![1], answer)
        : decideWhole(answer)
    return labelSet({ ...read, answers }, set, input, decide)
  })
}

import { groupBy, indexBy, sameValue } from '../../domain/collections'
import { answerKey, describeAnswer, reviewKey, runsOf, type RawAnswer, type Review, type Run } from '../../domain/study'
import { termKey } from '../../domain/text/system-names'
import { assemble, type Arrival } from '../../folder/assemble'
import type { Faults } from '../../folder/faults'
import type { ParsedFolder } from '../../folder/parse'
import { shareDoubts, twinContent, type TwinContent } from '../store/item-rows'
import { planPairs, type PairPlan, type Target } from '../store/plan-pairs'
import type { Retirement } from '../store/retire'
import type { StoredAnswer, StoredStudy } from '../store/stored-study'
import { TwinPlanner, type HumanRows, type PlannedSet } from '../store/twin-planner'
import { originOf } from './namesakes'
import { planQuestions, type QuestionPlan } from './plan-questions'
import { planRuns, type RunPlan } from './plan-runs'

/** An answer that the study will hold after the import. */
interface PlannedAnswer {
  raw: RawAnswer
  /** Set where the study holds it already. */
  stored?: StoredAnswer
  /** Set where it is new. */
  arrival?: Arrival
  set: PlannedSet
  /** Judges' reviews to insert. */
  judges: Review[]
}

export interface ImportPlan {
  /** The study that the folder's study.json names. */
  origin?: string
  questions: QuestionPlan
  runs: RunPlan
  retirements: Retirement[]
  answers: PlannedAnswer[]
  sets: PlannedSet[]
  pairs: PairPlan
}

const isHuman = ({ kind }: Review): boolean => kind === 'human'

export const runsAfter = (stored: StoredStudy, plan: ImportPlan): Run[] =>
  runsOf({ runs: [...stored.runs, ...plan.runs.added], answers: plan.answers.map(({ raw }) => raw) })

/** Reviewers are sent these ids as they are, since labels and markers refer to them. */
function checkIdsAreBlind(raw: RawAnswer, faults: Faults): void {
  const name = termKey(raw.system.slice(raw.system.lastIndexOf('/') + 1))
  const sent = [...(raw.citations ?? []).map(({ id }) => id), ...(raw.evidence ?? []).map(({ id }) => id)]
  const telling = name.length > 3 && sent.find((id) => termKey(id).includes(name))
  if (telling)
    faults.add(
      raw,
      `the citation or evidence id "${telling}" names the system, and reviewers would see it. Use ids such as c1 and S1.`,
    )
}

function checkNamesAreFree(stored: StoredStudy, { reviews, preferences, faults }: ParsedFolder): void {
  const people = new Set(
    [...stored.members.values()].flatMap(({ pseudonym, importedName }) => [pseudonym, importedName]),
  )
  for (const [name, review] of indexBy(
    [...reviews, ...preferences].filter(({ kind }) => kind === 'model'),
    ({ reviewer }) => reviewer,
  ))
    if (people.has(name))
      faults.add(review, `reviewer: "${name}" is a person in this study. Give the judge another name.`)
}

/** Works out all that an import would change, and refuses it if anything is wrong. Touches no database. */
export function planImport(
  stored: StoredStudy,
  folder: ParsedFolder,
  { settings, secret }: Pick<Target, 'settings' | 'secret'>,
  mayReplace: boolean,
): ImportPlan {
  const { faults } = folder
  const questionPlan = planQuestions(stored, folder)
  checkNamesAreFree(stored, folder)
  const arrivals = assemble(folder, settings, {
    questions: stored.questions.map(({ question }) => question),
    runs: stored.runs,
    answers: stored.answers.map(({ answer }) => answer),
    reviewedBlind: new Set(
      stored.answers.filter(({ set }) => set.reviews.some(({ body }) => body.blind)).map(({ raw }) => answerKey(raw)),
    ),
  })
  const runs = planRuns(stored, folder, arrivals, mayReplace)

  const questions = indexBy([...stored.questions.map(({ question }) => question), ...folder.questions], ({ id }) => id)
  const planner = new TwinPlanner(stored, faults, questions)
  const retiring = indexBy(runs.retiredAnswers, ({ raw }) => answerKey(raw))
  const reviews = groupBy(folder.reviews, answerKey)
  const adjudications = groupBy(folder.adjudications, answerKey)
  const retirements = new Map(
    runs.retiredAnswers.map((answer) => [answer, { answer, isInherited: false, judges: answer.judges }]),
  )

  interface Pending extends Omit<PlannedAnswer, 'set'> {
    content: TwinContent
    current?: PlannedSet
    rows: HumanRows
    set?: PlannedSet
  }
  const pendingOf = (
    raw: RawAnswer,
    content: TwinContent,
    origin: Pick<PlannedAnswer, 'stored' | 'arrival'>,
  ): Pending => {
    const key = answerKey(raw)
    const own = reviews.get(key) ?? []
    const rows = {
      reviews: own.every(isHuman) ? own : own.filter(isHuman),
      adjudications: adjudications.get(key) ?? [],
    }
    reviews.delete(key)
    adjudications.delete(key)
    const replaced = retiring.get(key)
    const before = origin.stored ?? (replaced?.set.hash === content.hash ? replaced : undefined)
    const known = indexBy(before?.judges ?? [], reviewKey)
    let judges = own.filter((review) => review.kind === 'model' && !sameValue(known.get(reviewKey(review)), review))
    const overruled = judges.flatMap((review) => known.get(reviewKey(review)) ?? [])
    if (origin.stored)
      for (const review of judges.filter((one) => known.has(reviewKey(one))))
        faults.add(
          review,
          `reviewer: the study already has a different review by "${review.reviewer}" of this answer. Import a judge’s second pass under another name.`,
        )
    else if (before) {
      judges = [...before.judges.filter((review) => !overruled.includes(review)), ...judges]
      retirements.set(before, { answer: before, isInherited: true, judges: overruled })
    }
    return { raw, ...origin, content, current: before && planner.planned(before.set), rows, judges }
  }

  const pending = [
    ...stored.answers
      .filter(({ raw }) => !retiring.has(answerKey(raw)))
      .map((one) => pendingOf(one.raw, planner.planned(one.set).content, { stored: one })),
    ...arrivals.flatMap((arrival) => {
      const { raw, reading } = arrival
      if (!reading) return []
      checkIdsAreBlind(raw, faults)
      return [pendingOf(raw, twinContent(questions.get(raw.question)!, reading), { arrival })]
    }),
  ]
  for (const row of [...reviews.values(), ...adjudications.values()].flat())
    faults.add(
      row,
      `the answer from ${describeAnswer(row)} is retired by this import, which replaces its run without it`,
    )

  // Originals go first, so that copies and twins with no labels find the set that holds the reviews.
  const turnOf = ({ rows }: Pending): number =>
    rows.reviews.some((review) => !review.copied) ? 0 : rows.reviews.length + rows.adjudications.length > 0 ? 1 : 2
  for (const one of pending.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    one.set = planner.place(one.content, one.current, one.rows)
    shareDoubts(one.set.content, one.content)
  }
  const answers = pending.map(({ raw, content, arrival }) => ({ raw, reading: content.reading, isNew: !!arrival }))
  const pairs = planPairs(stored, planner, { settings, secret, questions, answers, given: folder })
  faults.throwIfAny()
  return {
    origin: originOf(folder),
    questions: questionPlan,
    runs,
    retirements: [...retirements.values()],
    answers: pending.map(({ raw, stored: one, arrival, set, judges }) => ({
      raw,
      stored: one,
      arrival,
      set: set!,
      judges,
    })),
    pairs,
    sets: [...planner.sets.values()].flat(),
  }
}

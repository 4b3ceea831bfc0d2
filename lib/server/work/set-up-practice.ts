import { z } from 'zod'
import type { Input } from '../../contracts/routes'
import { askedChecksOf, hasPairs, type Check } from '../../domain/checks'
import { sameValue } from '../../domain/collections'
import { LIMITS } from '../../domain/limits'
import { sidesOf } from '../../domain/preferences/sides'
import { Problem } from '../../domain/problem'
import { createReader, twinReading } from '../../domain/readings'
import type { ItemReading, Labels, Question, Reading, Remarks } from '../../domain/study'
import { Faults } from '../../folder/faults'
import { jsonLines } from '../../folder/json'
import { labelErrors } from '../../present/checks'
import { requireValid } from '../../present/validation'
import type { Actor } from '../access/actor'
import { manageStudy } from '../access/scope'
import { notFound } from '../not-found'
import { recordEvent } from '../store/events'
import { listRuns } from '../store/list-runs'
import { ownAnswers, type PracticeAnswer, type PracticeBody } from '../store/practice-answers'
import type { Scope } from '../store/scope'

function keyOf(checks: Check[], labels: Labels, remarks: Remarks, place = ''): PracticeBody['key'] {
  const faults = labelErrors(labels, checks, checks).map((error) => place + error)
  if (faults.length > 0) throw new Problem('invalid', 'Every check needs its right label.', faults)
  return { checks, labels, remarks }
}

async function create(
  scope: Scope,
  questionId: number,
  body: PracticeBody,
  more: { use?: string; twinSetId?: number },
): Promise<void> {
  const textsOf = (reading: ItemReading): string[] =>
    sidesOf(reading)
      .map(({ shown }) => shown)
      .sort()
  const texts = textsOf(body.reading)
  if (texts[0] === texts[1])
    throw new Problem('invalid', 'The two answers are the same, so there is nothing to choose.')
  if (texts.includes('')) throw new Problem('invalid', 'An empty answer has nothing to practise on.')
  const all = await ownAnswers(scope)
  if (all.some(({ reading }) => sameValue(textsOf(reading), texts)))
    throw new Problem('invalid', 'The practice round has this answer already.')
  if (all.length >= LIMITS.practiceAnswers)
    throw new Problem('too_large', `A practice round holds at most ${LIMITS.practiceAnswers} answers.`)
  await scope.tx.practice.create({ data: { questionId, body: JSON.stringify(body), ...more } })
}

const written = z.object({
  question: z.string(),
  text: z.string(),
  rival: z.string().optional(),
  labels: z.record(z.string(), z.string()).optional(),
  explanations: z.record(z.string(), z.string()).default({}),
  use: z.enum(['practice', 'attention']).optional(),
})

async function addWritten(scope: Scope, given: z.infer<typeof written>, place = ''): Promise<void> {
  const { tx, study } = scope
  const row = await tx.question.findFirst({ where: { studyId: study.id, name: given.question, excluded: false } })
  if (!row) throw new Problem('invalid', `${place}question: there is no question "${given.question}"`)
  const question: Question = JSON.parse(row.row)
  const reader = createReader(study.settings, await listRuns(scope))
  const read = (text: string): Reading =>
    twinReading(question, reader.read(question, { system: '', seed: 0, question: question.id, text }))
  if (given.rival && !hasPairs(study.settings.rubric))
    throw new Problem('invalid', `${place}rival: the rubric compares no answers side by side`)
  const reading = { ...read(given.text), rival: given.rival ? read(given.rival) : undefined }
  const remarks = Object.fromEntries(Object.entries(given.explanations).map(([check, note]) => [check, { note }]))
  const key =
    given.labels && keyOf(askedChecksOf(study.settings.rubric, question, reading), given.labels, remarks, place)
  await create(scope, row.id, { reading, key }, { use: given.use })
}

export const addPractice = (actor: Actor, { name, answer, ...given }: Input<'addPractice'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    if (!answer)
      return addWritten(scope, requireValid(written, given, 'Give an answer’s key, or a question and a text.'))
    const set = await scope.tx.twinSet.findFirst({ where: { studyId: scope.study.id, key: answer } })
    if (!set) throw notFound()
    await create(scope, set.questionId, { reading: JSON.parse(set.reading) }, { twinSetId: set.id })
  })

export const importPractice = (actor: Actor, { name, files }: Input<'importPractice'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    const faults = new Faults()
    for (const file of files)
      for (const [row, place] of jsonLines(file.name, new Uint8Array(await file.arrayBuffer()), faults))
        await addWritten(scope, requireValid(written, row, `${place} is not a practice answer.`), `${place}: `)
    faults.throwIfAny()
  })

async function findAnswer(scope: Scope, id: string): Promise<PracticeAnswer> {
  const answer = (await ownAnswers(scope)).find((one) => String(one.id) === id)
  if (!answer) throw notFound()
  return answer
}

export const labelPractice = (
  actor: Actor,
  { name, id, labels, remarks = {} }: Input<'labelPractice'>,
): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    const answer = await findAnswer(scope, id)
    const body: PracticeBody = { reading: answer.reading, key: keyOf(answer.checks, labels, remarks) }
    await scope.tx.practice.update({ where: { id: answer.id }, data: { body: JSON.stringify(body) } })
    // Whoever writes the right labels has no use for the round.
    await scope.tx.member.updateMany({ where: { id: scope.member?.id ?? 0 }, data: { admitted: true } })
  })

export const removePractice = (actor: Actor, { name, id }: Input<'removePractice'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    await scope.tx.practice.update({ where: { id: (await findAnswer(scope, id)).id }, data: { removed: true } })
  })

export const setUse = (actor: Actor, { name, id, use }: Input<'usePractice'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    await scope.tx.practice.update({ where: { id: (await findAnswer(scope, id)).id }, data: { use } })
  })

export const admit = (actor: Actor, { name, member }: Input<'admit'>): Promise<void> =>
  manageStudy(actor, name, async (scope) => {
    const where = { studyId: scope.study.id, pseudonym: member, admitted: false }
    if ((await scope.tx.member.updateMany({ where, data: { admitted: true } })).count === 0) throw notFound()
    // They take a seat again when they come back.
    await scope.tx.member.updateMany({
      where: { ...where, admitted: true, seat: 'failed_practice' },
      data: { seat: 'left' },
    })
    await recordEvent(scope, { type: 'admitted', member })
  })

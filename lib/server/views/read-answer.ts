import { z } from 'zod'
import type { AnswerView, Revealed } from '../../contracts/pages'
import { waitOf } from '../../domain/allocation/waiting'
import { askedChecksOf } from '../../domain/checks'
import { decideStudy, judgeLabel } from '../../domain/final-labels'
import { answerKey, isFailed, nameOf } from '../../domain/study'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { sql } from '../db/database'
import { notFound } from '../not-found'
import { namesOfMembers } from '../sight/members'
import { disputeOf } from '../sight/open-disputes'
import { sees } from '../sight/stage'
import { teamOf } from '../sight/team'
import { loadItems } from '../store/items'
import { loadStudy } from '../store/load-study'
import { checkView, readingView } from '../store/reading-views'
import { isClosed, type Scope } from '../store/scope'
import { asStudy } from '../store/stored-study'

/** Who could resolve a check that is sent back. Null while the answer lacks reviews, or review is closed. */
async function takersOf(scope: Scope, id: number): Promise<string[] | null> {
  const [item] = await loadItems(scope, sql`t.id = ${id}`)
  if (item!.wanted > 0 || !item!.isLive || isClosed(scope)) return null
  const dispute = { ...disputeOf(item!, scope.study.settings.review), proposals: 0, supporters: [] }
  return namesOfMembers(scope, waitOf(dispute, { ...(await teamOf(scope)), busy: [] }).members)
}

/** `system` says whose labels to show first, where twins from several systems have different judges. */
export async function readAnswer(actor: Person, name: string, key: string, system?: string): Promise<AnswerView> {
  const { stored, isSeen, takers } = await readStudy(actor, name, 'see_results', async (scope) => {
    if (!z.uuid().safeParse(key).success) throw notFound()
    const set = await scope.tx.twinSet.findFirst({
      where: { studyId: scope.study.id, key },
      select: { id: true, questionId: true },
    })
    if (!set) throw notFound()
    const isSeen = await sees(scope, set.id)
    return {
      stored: await loadStudy(scope, set.questionId),
      isSeen,
      takers: isSeen ? await takersOf(scope, set.id) : null,
    }
  })
  const { settings, questions } = stored
  const twins = stored.answers.filter(({ set }) => set.key === key)
  if (twins.length === 0) throw notFound()
  const { set, raw } = twins.find((twin) => twin.raw.system === system) ?? twins[0]!
  const { question } = questions.find(({ id }) => id === set.questionId)!
  const reading = readingView({
    question,
    reading: set.reading,
    checks: askedChecksOf(settings.rubric, question, set.reading),
  })
  if (!isSeen) return { reading, revealed: null }

  const { humans, judges, decisions } = decideStudy(asStudy(stored)).find(
    ({ answer }) => answerKey(answer) === answerKey(raw),
  )!
  const reviews = [...humans, ...judges.filter((review) => !review.variant)]
  const revealed: Revealed = {
    answer: nameOf(raw),
    takers,
    runs: twins.map(({ raw: { system, seed, error } }) => ({
      system,
      seed,
      error: error ? (typeof error === 'string' ? error : JSON.stringify(error)) : null,
    })),
    raw: raw.text && raw.text.trim() !== set.reading.shown ? raw.text : null,
    lowest: isFailed(set.reading) ? settings.rubric.checks.flatMap(({ prompt, values }) => (values ? prompt : [])) : [],
    notes: reviews.flatMap(({ reviewer, note }) => (note ? [{ who: reviewer, note }] : [])),
    decisions: decisions.map(({ check, label, among, by, ruling }) => ({
      among,
      check: checkView(check),
      label,
      by,
      opinions: (check.automatic ? [] : reviews).flatMap((review) => {
        const given = judgeLabel(review, check)
        return given
          ? [{ who: review.reviewer, isJudge: review.kind === 'model', label: given, ...review.remarks?.[check.id] }]
          : []
      }),
      resolution: ruling ? { by: ruling.by, reason: ruling.reason } : null,
    })),
  }
  return { reading, revealed }
}

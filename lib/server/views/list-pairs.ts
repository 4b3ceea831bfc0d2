import type { PairList } from '../../contracts/pairs'
import type { PairFilter } from '../../domain/behind/pairs'
import { askedChecksOf } from '../../domain/checks'
import { unique } from '../../domain/collections'
import { shareOf } from '../../domain/sample'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { query, sql, type Sql } from '../db/database'
import { lookAtResults } from '../sight/report'
import { isSeenBy, sightOf } from '../sight/stage'
import { loadStudy } from '../store/load-study'
import { readingView } from '../store/reading-views'
import { preferenceRows, type StoredStudy } from '../store/stored-study'

const PAGE = 20

/** Only the pairs that the caller is unblinded to, each with `system` on the left. */
export async function listPairs(actor: Person, name: string, filter: PairFilter & { page: number }): Promise<PairList> {
  const { figures, report } = await lookAtResults(actor, name)
  const prompts = figures.settings.rubric.preferences ?? []
  const at = Math.max(
    0,
    prompts.findIndex(({ id }) => id === filter.prompt),
  )
  const prompt = prompts[at]
  const sets = filter.which && figures.behindPairs({ prompt: at, which: filter.which, judge: filter.judge })
  return readStudy(actor, name, 'see_results', async (scope) => {
    const { rubric, review } = scope.study.settings
    const has = (system?: string): Sql =>
      system ? sql`AND ${system} IN (split_part(first, chr(9), 1), split_part(second, chr(9), 1))` : sql``
    const page = await query<{ id: number; questionId: number; total: number }>(
      scope.tx,
      sql`SELECT p.id, t."questionId", (count(*) OVER ())::int AS total FROM "Pair" p JOIN "TwinSet" t ON t.id = p."twinSetId"
          WHERE p."studyId" = ${scope.study.id} ${has(filter.system)} ${has(filter.other)}
            ${sets ? sql`AND t.id = ANY(${sets}::int[])` : sql``}
            AND ${isSeenBy(scope)} AND t.draw < ${shareOf(review)}::float8
          ORDER BY t."questionId", p.id LIMIT ${PAGE} OFFSET ${(filter.page - 1) * PAGE}`,
    )
    const studies = new Map<number, StoredStudy>()
    for (const id of unique(page.map(({ questionId }) => questionId))) studies.set(id, await loadStudy(scope, id))
    const rows = page.map(({ id, questionId }) => {
      const stored = studies.get(questionId)!
      const one = stored.pairs.find((other) => other.id === id)!
      const [{ pair, set }, { question }] = [one, stored.questions[0]!]
      const swapped = pair.b === filter.system
      const checks = askedChecksOf(rubric, question, set.reading)
      const judged = one.judges.filter(
        ({ variant, reviewer }) => !variant || (reviewer === filter.judge && filter.which !== 'audited'),
      )
      const given = [...preferenceRows(stored, one), ...judged]
      return {
        key: set.key,
        question: questionText(question),
        seed: pair.seed,
        systems: swapped ? [pair.b, pair.a] : [pair.a, pair.b],
        reading: readingView({ question, reading: set.reading, checks }, swapped),
        isAutomatic: checks.length === 0 && !set.reading.absent,
        preferences: given.flatMap((row) => {
          const label = row.labels[prompt!.id]
          return label
            ? {
                who: row.reviewer,
                isJudge: row.kind === 'model',
                winner: label === 'tie' ? null : row[label],
                first: row.a,
                note: row.note,
              }
            : []
        }),
      }
    })
    const total = page[0]?.total ?? 0
    return {
      prompt,
      report: report.blind ? null : report,
      rows,
      total,
      hasMore: total > filter.page * PAGE,
      isBlind: (await sightOf(scope)).isBlind,
    }
  })
}

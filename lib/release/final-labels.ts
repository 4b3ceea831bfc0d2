// What a release keeps of its labels for the next, which lists those that changed. It is plain JSON.
import { ensure, groupBy } from '../domain/collections'
import { percent } from '../domain/number-text'
import type { Tabulated } from '../domain/outcomes/build'
import { namesIn } from '../domain/outcomes/decided'
import type { View } from '../domain/outcomes/view'
import { answerKey, type Pair } from '../domain/study'
import { sendBacks, twinKeys, type Labelled } from './history'

/** A label is null while its check is open. */
export type LabelsByCheck = [check: string, label: string | null][]

export interface FinalLabels {
  /** Answers that were labelled alike share one. */
  lists: LabelsByCheck[]
  answers: [system: string, seed: number, question: string, list: number][]
  /** By answer's key and check: why it was sent back, each time. */
  reasons: [key: string, reasons: string[]][]
  /** A pair's label is the share of it that `a` won. */
  pairs: (Pair & { check: string; label: string | null })[]
}

/** The rows say it for a folder with no history. */
export function reasonsIn({ study, events }: Labelled): FinalLabels['reasons'] {
  const reasons = new Map<string, string[]>()
  for (const row of study.adjudications)
    for (const [check, label] of Object.entries(row.labels))
      if (label === null) ensure(reasons, `${answerKey(row)}\t${check}`, () => []).push(row.reason)
  if (!events.some(({ type }) => type === 'sent_back')) return [...reasons]

  const twinKey = twinKeys(study)
  const byTwins = groupBy(sendBacks(events, twinKey), ([key]) => key.split('\t')[0])
  for (const answer of study.answers)
    for (const [key, made] of byTwins.get(twinKey(answer)) ?? [])
      reasons.set(
        `${answerKey(answer)}\t${key.split('\t')[1]}`,
        made.map(({ reason }) => reason),
      )
  return [...reasons]
}

function pairLabels({ table: { pairs, settings }, pairs: listed }: Tabulated): FinalLabels['pairs'] {
  return (pairs?.prompts ?? []).flatMap(({ human, unaided }, prompt) =>
    listed.map(({ question, seed, a, b }, at) => {
      const { wins, games } = human.games[at] ? human : unaided
      const check = `preference:${settings.rubric.preferences![prompt]!.id}`
      return { question, seed, a, b, check, label: games[at] ? percent(wins[at]! / games[at]) : null }
    }),
  )
}

export function finalLabels(
  tabulated: Tabulated,
  { table, labels }: View,
  reasons: FinalLabels['reasons'],
): FinalLabels {
  const [{ first }, { check }] = [table.answers, table.outcomes]
  const [lists, places] = [[] as LabelsByCheck[], new Map<string, number>()]
  function listOf(row: number): number {
    let key = ''
    for (let at = first[row]!; at < first[row + 1]!; at++) key += `${check[at]} ${labels[at]} `
    return ensure(places, key, () => {
      const own = Array.from(check.subarray(first[row], first[row + 1]), (place, nth): LabelsByCheck[number] => {
        const { id, verdicts } = table.checks[place]!
        return [id, verdicts[labels[first[row]! + nth]!]?.id ?? null]
      })
      return lists.push(own) - 1
    })
  }
  const answers = namesIn(table).map(({ system, seed, question, row }): FinalLabels['answers'][number] => [
    system,
    seed,
    question,
    listOf(row),
  ])
  return { lists, answers, reasons, pairs: pairLabels(tabulated) }
}

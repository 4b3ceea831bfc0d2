import { judgesIn } from '../../domain/figures'
import type { JudgeView, ResultsView } from '../../contracts/pages'
import { ensure } from '../../domain/collections'
import type { Contest } from '../../domain/scoring/contest'
import { headToHead, type Difference } from '../../domain/scoring/head-to-head'
import type { Person } from '../access/actor'
import { heavy } from '../jobs/heavy'
import { lookAtResults } from '../sight/report'

export async function readJudge(actor: Person, name: string, id?: string): Promise<JudgeView> {
  const { figures, report } = await lookAtResults(actor, name)
  const judge = report.judges.find((one) => one.id === judgesIn(report, id)[0])
  return { report, audit: judge ? { judge, ...figures.assess(judge.id), agreement: figures.report.agreement } : null }
}

const compare = heavy('headToHead', headToHead)
const compared = new WeakMap<Contest, Map<string, Promise<Difference[]>>>()

function differencesOf(contest: Contest, a: string, b: string): Promise<Difference[]> {
  const known = compared.get(contest) ?? compared.set(contest, new Map()).get(contest)!
  const sheets = contest.sheets.filter(({ system }) => system === a || system === b)
  return ensure(known, JSON.stringify([a, b]), () =>
    compare({ ...contest, sheets }, a, b).catch((error: unknown) => {
      compared.delete(contest)
      throw error
    }),
  )
}

export async function readResults(actor: Person, name: string, pair: { a?: string; b?: string }): Promise<ResultsView> {
  const { figures, report } = await lookAtResults(actor, name)
  const { settings, contest } = figures

  const systems = report.systems.map(({ id }) => id)
  const a = systems.find((id) => id === pair.a) ?? systems[0]
  const b = systems.find((id) => id === pair.b && id !== a) ?? systems.find((id) => id !== a)

  return {
    report,
    scope: settings.scope,
    composite: settings.composite,
    headToHead: a && b ? { a, b, differences: await differencesOf(contest, a, b) } : null,
  }
}

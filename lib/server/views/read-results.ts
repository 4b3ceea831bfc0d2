import type { ResultsView } from '../../contracts/pages'
import { ensure } from '../../domain/collections'
import type { Figure } from '../../domain/metrics'
import type { Results } from '../../domain/report-schema'
import type { Contest } from '../../domain/scoring/contest'
import { headToHead, type Difference } from '../../domain/scoring/head-to-head'
import type { Person } from '../access/actor'
import { heavy } from '../jobs/heavy'
import { forOwners, lookAtResults } from '../sight/report'

export async function readTotals(actor: Person, name: string): Promise<Pick<ResultsView, 'report' | 'withheld'>> {
  const { figures, withheld } = await lookAtResults(actor, name)
  return { report: forOwners(figures), withheld }
}

const compare = heavy('headToHead', headToHead)
const compared = new WeakMap<Contest, Map<string, Promise<Difference[]>>>()

function differencesOf(contest: Contest, report: Results, a: string, b: string): Promise<Difference[]> {
  const known = compared.get(contest) ?? compared.set(contest, new Map()).get(contest)!
  const sheets = contest.sheets.filter(({ system }) => system === a || system === b)
  const isShown = (figure: Figure): boolean => figure !== 'composite' || report.systems.some((one) => one.composite)
  return ensure(known, JSON.stringify([a, b]), () =>
    compare({ ...contest, sheets, figures: contest.figures.filter(isShown) }, a, b).catch((error: unknown) => {
      compared.delete(contest)
      throw error
    }),
  )
}

export async function readResults(actor: Person, name: string, pair: { a?: string; b?: string }): Promise<ResultsView> {
  const { figures, withheld } = await lookAtResults(actor, name)
  const { settings, contest } = figures
  const report = forOwners(figures)
  const systems = report.systems.map(({ id }) => id)
  const a = systems.find((id) => id === pair.a) ?? systems[0]
  const b = systems.find((id) => id === pair.b && id !== a) ?? systems.find((id) => id !== a)
  const slicesIn = ({ systems: all }: Results): number => all.flatMap(({ slices }) => slices).length
  return {
    report,
    hidesSlices: slicesIn(report) < slicesIn(figures.report),
    scope: settings.scope,
    composite: settings.composite,
    withheld,
    asOf: null,
    headToHead: a && b ? { a, b, differences: await differencesOf(contest, report, a, b) } : null,
  }
}

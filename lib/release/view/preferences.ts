import { figureOf } from '../../domain/figures'
import { count, decimal, optionName, percent } from '../../domain/number-text'
import { winsIn } from '../../domain/preferences/matrix'
import type { Results } from '../../domain/report-schema'
import { is, n } from './parts'

const MOST_IN_MATRIX = 10

export const preferencesView = ({ preferences = [], systems }: Results): object[] =>
  preferences.map((preference) => {
    const { id, pairs, votes, ties, first_wins, longer_wins, leans, decided, judges } = preference
    const cellOf = winsIn(preference)
    const names = systems.length <= MOST_IN_MATRIX ? systems.map((system) => system.id) : []
    return {
      ...{ name: optionName(id), pairs: n(pairs), votes: n(votes), ties: percent(ties) },
      ...{
        first_wins: first_wins !== null && percent(first_wins),
        longer_wins: longer_wins !== null && percent(longer_wins),
      },
      agreement: preference.percent !== null && percent(preference.percent),
      leans: leans.map((lean) => ({ is: is(lean) })),
      decided: {
        humans: n(decided.humans),
        judges: n(decided.judges),
        automatic: n(decided.automatic),
        open: n(decided.open),
      },
      has_matrix: names.length > 0,
      names,
      rows: systems.map((system) => ({
        id: system.id,
        cells: [
          decimal(figureOf(system, `preference:${id}`).rating ?? null, 0),
          ...names.map((other) => percent(cellOf(system.id, other)?.share ?? null)),
        ],
      })),
      audit: judges.length > 0 && {
        rows: judges.map((judge) => ({
          id: judge.id,
          cells: [
            percent(judge.percent),
            count(judge.pairs),
            percent(judge.flip),
            count(judge.swapped),
            percent(judge.first_wins),
          ],
        })),
      },
    }
  })

import type { SettingsView } from '../../contracts/pages'
import { withoutSample } from '../../domain/sample'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { anyAnswerCites, settledSettings } from '../store/citations'
import { listRuns } from '../store/list-runs'
import { outlineOf } from '../store/outline'
import { hasLabels } from '../store/settings'

export const readSettings = (actor: Person, name: string): Promise<SettingsView> =>
  readStudy(actor, name, 'manage', async (scope) => ({
    settings: withoutSample(await settledSettings(scope)),
    isUncited:
      !!scope.study.settings.rubric.citations && (await outlineOf(scope)).answers > 0 && !(await anyAnswerCites(scope)),
    isAmending: scope.study.protocol !== null,
    hasLabels: await hasLabels(scope),
    runs: await listRuns(scope, (await outlineOf(scope)).runs),
  }))

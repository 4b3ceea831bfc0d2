import type { SettingsView } from '../../contracts/pages'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { listRuns } from '../store/list-runs'
import { outlineOf } from '../store/outline'
import { hasLabels } from '../store/settings'

export const readSettings = (actor: Person, name: string): Promise<SettingsView> =>
  readStudy(actor, name, 'manage', async (scope) => ({
    settings: scope.study.settings,
    isAmending: scope.study.protocol !== null,
    hasLabels: await hasLabels(scope),
    runs: await listRuns(scope, (await outlineOf(scope)).runs),
  }))

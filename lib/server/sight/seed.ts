import { withoutSample } from '../../domain/sample'
import type { Settings } from '../../domain/settings'
import { ownSeed } from '../store/order'
import type { Scope } from '../store/scope'
import { hasHumanLabels } from './downloads'

/**
 * Whoever knows the sample could choose clusters or judges to suit it. So the server's seed leaves the app only together
 * with human labels, after which a judge is late. The command line can read the database anyway.
 */
const keepsSeed = async (scope: Scope, { human_labels }: { human_labels?: boolean }): Promise<boolean> =>
  !!scope.member &&
  scope.study.settings.review.sample?.seed === ownSeed(scope.study) &&
  (human_labels === false || !(await hasHumanLabels(scope)))

/** The settings as the caller may take them out. */
export const settingsToPublish = async (scope: Scope, input: { human_labels?: boolean }): Promise<Settings> =>
  (await keepsSeed(scope, input)) ? withoutSample(scope.study.settings) : scope.study.settings

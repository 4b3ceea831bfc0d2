import { withoutSample } from '../../domain/sample'
import type { Study } from '../../domain/study'
import { ownSeed } from '../store/order'
import type { Scope } from '../store/scope'
import { hasHumanLabels } from './downloads'

/**
 * Whoever knows the sample could choose clusters or judges to suit it. So the server's seed leaves the app only together
 * with human labels, after which a judge is late. The command line can read the database anyway.
 */
export const keepsSeed = async (scope: Scope, { human_labels }: { human_labels?: boolean }): Promise<boolean> =>
  !!scope.member &&
  scope.study.settings.review.sample?.seed === ownSeed(scope.study) &&
  (human_labels === false || !(await hasHumanLabels(scope)))

export const withoutSeed = (study: Study, isKept: boolean): Study =>
  isKept ? { ...study, settings: withoutSample(study.settings) } : study

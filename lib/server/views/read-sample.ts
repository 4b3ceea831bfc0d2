import type { SampleView } from '../../contracts/sample'
import { finishedShare, sizeBelow } from '../../domain/budget'
import { shareOf } from '../../domain/sample'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { drawnClusters, hasBeenLookedAt, paceOf } from '../store/sample'

export const readSample = (actor: Person, name: string): Promise<SampleView> =>
  readStudy(actor, name, 'manage', async (scope) => {
    const { settings, waves } = scope.study
    const [drawn, share] = [await drawnClusters(scope), shareOf(settings.review)]
    return {
      whole: sizeBelow(drawn, 1),
      sample: settings.review.sample ? sizeBelow(drawn, share) : null,
      finished: sizeBelow(drawn, finishedShare(drawn, waves, share)),
      pace: await paceOf(scope),
      grown: settings.review.sample?.grown ?? 0,
      isLookedAt: await hasBeenLookedAt(scope),
    }
  })

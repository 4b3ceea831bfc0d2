import type { ReactNode } from 'react'
import type { Ending } from '@/lib/domain/allocation/seats'
import { plural } from '@/lib/present/wording'
import { buttonClass } from '../ui/button'
import { CopyField } from '../ui/copy'
import { Empty } from '../ui/layout'

export function EndingCode({ ending: { reason, code, url } }: { ending: Ending }): ReactNode {
  return (
    <div className="space-y-4">
      {code && <CopyField label={reason === 'completed' ? 'Your completion code' : 'Your code'} text={code} />}
      {url && (
        <a href={url} className={`${buttonClass('primary')} w-full`}>
          Return to {new URL(url).hostname}
        </a>
      )}
    </div>
  )
}

const WORDS: Record<Ending['reason'], [title: string, detail: string]> = {
  completed: ['You have done your share', 'Thank you.'],
  failed_practice: ['Your practice was below the pass mark', 'Both tries are over, so the study ends here for you.'],
  no_work: ['No work is left', 'Other people have taken all the answers. Thank you for coming.'],
  left: ['Your place went to someone else', 'You were away for a while, and every place is now taken.'],
  set_aside: ['Your part in this study has ended', 'Its owner has stopped your work. Contact them about it.'],
}

/** The last thing that a participant sees. */
export function ParticipantEnding({ ending, done }: { ending: Ending; done: number }): ReactNode {
  const [title, detail] = WORDS[ending.reason]
  return (
    <div>
      <Empty title={title}>
        {detail} {done > 0 && ending.reason !== 'set_aside' && `${plural(done, 'review is', 'reviews are')} saved.`}
      </Empty>
      <div className="mx-auto -mt-6 max-w-sm px-4">
        <EndingCode ending={ending} />
      </div>
    </div>
  )
}

import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { call } from '@/lib/client/api'
import type { Seat } from '@/lib/client/desk'
import type { Reply } from '@/lib/contracts/routes'
import { plural } from '@/lib/present/wording'
import { AnswerText } from '../answer/answer-text'
import { Conversation } from '../answer/conversation'
import { Images } from '../answer/images'
import { StyledText } from '../answer/styled-text'
import { Button } from '../ui/button'
import { Card, ErrorNote } from '../ui/layout'

const takeFocus = (element: HTMLElement | null): void => element?.focus()

export function Guessing({ seat }: { seat: Seat }): ReactNode {
  const [view, setView] = useState<Reply<'guesses'>>()
  const [error, setError] = useState<Error>()
  const show = (reply: Promise<Reply<'guesses'>>): void => {
    setError(undefined)
    reply.then(setView, setError)
  }
  const next = view?.next
  const reviewed = useQuery({
    queryKey: ['assignment', next?.id],
    queryFn: () => call('assignment', { id: next!.id }, seat),
    enabled: !!next,
  })
  const reading = reviewed.data?.assignment
  return (
    <Card
      title="Did the blinding hold?"
      aside={next && `${plural(view.left, 'answer')} left`}
      className="mx-auto w-full max-w-2xl space-y-3"
    >
      {!view && (
        <>
          <p>Guess which system wrote a few of your answers. You are never told if you were right.</p>
          <Button onClick={() => show(call('guesses', { name: seat.study }, seat))}>Start guessing</Button>
        </>
      )}
      {view && !next && <p role="status">Your guesses are saved.</p>}
      {next && (
        <div key={next.id} className="space-y-3">
          {reading && <Conversation reading={reading} />}
          <div tabIndex={-1} ref={takeFocus} className="font-semibold outline-none">
            <StyledText text={next.question} />
          </div>
          <Images paths={reading?.images} />
          <AnswerText text={next.answer} sources={[]} highlights={[]} plain={false} onSource={() => undefined} />
          <div role="group" aria-label="Which system wrote it?" className="flex flex-wrap gap-2">
            {[...next.systems, null].map((guess) => (
              <Button
                key={guess}
                onClick={({ detail }) => detail < 2 && show(call('guess', { id: next.id, guess }, seat))}
              >
                {guess ?? 'Don’t know'}
              </Button>
            ))}
          </div>
        </div>
      )}
      <ErrorNote error={error ?? reviewed.error} />
    </Card>
  )
}

import { isProblem, type Problem } from '../../domain/problem'
import { codeOf, explained } from '../db/failures'
import { log } from '../log'

type Refusal = Pick<Problem, 'status' | 'message' | 'errors'> & { kind: string }

/** What to tell the caller of an error. An unexpected one's message may quote a row, so neither they nor the log get it. */
export function refusalFor(thrown: unknown, route: string): Refusal {
  const error = explained(thrown)
  if (isProblem(error)) {
    if (error.kind === 'unavailable') log.error({ route, code: codeOf(thrown) ?? null }, error.message)
    return error
  }
  const { name, stack } = error as Error
  const frames = stack?.split('\n').filter((line) => /^\s+at /.test(line))
  log.error({ route, name, code: codeOf(error), frames }, 'A request failed')
  return { status: 500, kind: 'unexpected', message: 'Something went wrong on the server. Try again.', errors: [] }
}

import { isProblem, Problem, type ProblemKind } from '../../domain/problem'
import { codeOf, explained } from '../db/failures'

/** How an operation ended, in a form that can cross to another thread or process. */
export type Outcome =
  | { value: unknown }
  | { problem: [ProblemKind, string, string[]] }
  | { error: { name: string; message: string; stack?: string; syscall?: string; code?: string } }

export async function outcomeOf(work: () => unknown): Promise<Outcome> {
  try {
    return { value: await work() }
  } catch (thrown) {
    const error = explained(thrown)
    if (isProblem(error)) return { problem: [error.kind, error.message, error.errors] }
    const { name, message, stack, syscall } = error as NodeJS.ErrnoException
    return { error: { name, message, stack, syscall, code: codeOf(error) } }
  }
}

export function valueIn(outcome: Outcome): unknown {
  if ('problem' in outcome) throw new Problem(...outcome.problem)
  if ('error' in outcome) throw Object.assign(new Error(), outcome.error)
  return outcome.value
}

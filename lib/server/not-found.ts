import { Problem } from '../domain/problem'

/** One refusal for both, so that it does not say which. */
export const notFound = (): Problem => new Problem('not_found', 'This does not exist, or is not yours to see.')

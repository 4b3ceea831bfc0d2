const STATUSES = {
  signed_out: 401,
  forbidden: 403,
  not_found: 404,
  too_late: 409,
  late: 409,
  gates_failed: 409,
  unblinding: 409,
  reopens: 409,
  amended: 409,
  retired: 409,
  stale: 409,
  too_large: 413,
  invalid: 422,
  needs_amendment: 422,
  needs_replacing: 422,
  needs_name: 422,
  name_taken: 422,
  needs_kind: 422,
  too_many: 429,
  unavailable: 503,
} as const

export type ProblemKind = keyof typeof STATUSES

/** A refusal that the person can act on. Its message is safe to show; any other error's is not. */
export class Problem extends Error {
  override readonly name = 'Problem'
  readonly status: number

  constructor(
    readonly kind: ProblemKind,
    message: string,
    readonly errors: string[] = [],
  ) {
    super(message)
    this.status = STATUSES[kind]
  }
}

// The launcher and each part of the web app bundle their own copy of the class, so `instanceof` would miss some.
export const isProblem = (error: unknown): error is Problem => error instanceof Error && error.name === 'Problem'

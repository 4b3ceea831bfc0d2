const STUDY = '/api/v1/studies/{name}'

/** Kept apart from the schemas, so that a browser can call a route without loading zod. */
export const PATHS = {
  queue: ['POST', `${STUDY}/queue`],
  image: ['GET', `${STUDY}/media/{image}`],
  history: ['GET', `${STUDY}/history`],
  assignment: ['GET', '/api/v1/assignments/{id}'],
  review: ['PUT', '/api/v1/assignments/{id}/review'],
  reviewLater: ['POST', '/api/v1/assignments/{id}/later'],
  recuseReview: ['POST', '/api/v1/assignments/{id}/recusal'],
  flag: ['POST', '/api/v1/assignments/{id}/flag'],
  guesses: ['POST', `${STUDY}/guesses`],
  guess: ['PUT', '/api/v1/assignments/{id}/guess'],
  practice: ['POST', `${STUDY}/practice`],
  attempt: ['PUT', `${STUDY}/practice/{id}/attempt`],
  disputes: ['POST', `${STUDY}/disputes`],
  dispute: ['GET', '/api/v1/disputes/{id}'],
  resolve: ['PUT', '/api/v1/disputes/{id}/resolution'],
  resolveLater: ['POST', '/api/v1/disputes/{id}/later'],
  recuseDispute: ['POST', '/api/v1/disputes/{id}/recusal'],

  studies: ['GET', '/api/v1/studies'],
  import: ['POST', '/api/v1/imports'],
  inspect: ['POST', '/api/v1/imports/inspection'],
  saveQuestion: ['PUT', `${STUDY}/questions`],
  excludeQuestion: ['POST', `${STUDY}/exclusions`],
  addPractice: ['POST', `${STUDY}/practice-answers`],
  importPractice: ['POST', `${STUDY}/practice-answers/imports`],
  labelPractice: ['PUT', `${STUDY}/practice-answers/{id}`],
  removePractice: ['DELETE', `${STUDY}/practice-answers/{id}`],
  setState: ['PATCH', STUDY],
  deleteStudy: ['DELETE', STUDY],
  claimStudy: ['POST', `${STUDY}/claim`],
  setSample: ['PUT', `${STUDY}/sample`],
  saveSettings: ['PUT', `${STUDY}/settings`],
  saveRun: ['PUT', `${STUDY}/runs`],
  withdrawSystem: ['POST', `${STUDY}/withdrawals`],
  sendBack: ['POST', `${STUDY}/corrections`],
  cancelSendBack: ['DELETE', `${STUDY}/corrections`],
  decideMask: ['POST', `${STUDY}/masks`],
  closeFlag: ['DELETE', `${STUDY}/flags/{id}`],

  invite: ['POST', `${STUDY}/invitations`],
  revokeInvitation: ['DELETE', `${STUDY}/invitations/{id}`],
  setRoles: ['PUT', `${STUDY}/members/{member}`],
  removeMember: ['DELETE', `${STUDY}/members/{member}`],
  freeHolds: ['DELETE', `${STUDY}/members/{member}/holds`],
  setAside: ['POST', `${STUDY}/members/{member}/set-aside`],
  admit: ['POST', `${STUDY}/members/{member}/admission`],
  linkReviewer: ['POST', `${STUDY}/members/{member}/links`],

  status: ['GET', `${STUDY}/status`],
  links: ['GET', `${STUDY}/links`],
  createLink: ['POST', `${STUDY}/links`],
  changeLink: ['PATCH', `${STUDY}/links/{id}`],
  forgetBrowser: ['DELETE', `${STUDY}/members/{member}/browser`],
  people: ['GET', `${STUDY}/people`],
  exportPeople: ['POST', `${STUDY}/export/people`],
  eraseIds: ['DELETE', `${STUDY}/people/ids`],
  mixIn: ['PUT', `${STUDY}/mixed-answers`],
  usePractice: ['PUT', `${STUDY}/practice-answers/{id}/use`],

  stage: ['GET', `${STUDY}/stage`],
  finish: ['POST', `${STUDY}/finish`],
  report: ['GET', `${STUDY}/report`],
  agreement: ['POST', `${STUDY}/agreement`],
  unblind: ['POST', `${STUDY}/unblindings`],
  export: ['POST', `${STUDY}/export`],
  exportLabels: ['POST', `${STUDY}/export/labels`],
  exportResults: ['POST', `${STUDY}/export/results`],
  releases: ['GET', `${STUDY}/releases`],
  freeze: ['POST', `${STUDY}/releases`],
  downloadRelease: ['POST', `${STUDY}/releases/{release}/download`],
  verifyRelease: ['GET', `${STUDY}/releases/{release}/verification`],
  withdrawRelease: ['POST', `${STUDY}/releases/{release}/withdrawal`],

  createToken: ['POST', '/api/v1/tokens'],
  revokeToken: ['DELETE', '/api/v1/tokens/{id}'],
  changePassword: ['PUT', '/api/v1/password'],
  inviteCreator: ['POST', '/api/v1/accounts'],
  setAccount: ['PATCH', '/api/v1/accounts/{id}'],
  resetLink: ['POST', '/api/v1/accounts/{id}/reset-link'],
} as const

export type RouteName = keyof typeof PATHS

type NamesIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never
export type Params<R extends RouteName> = Record<NamesIn<(typeof PATHS)[R][1]>, string>

/** A page sends the id of the account that it was opened under, and is refused once the browser has changed account. */
export const ACCOUNT_HEADER = 'x-secondread-account'

/** The launcher sets this to the address that was asked for, so that signing in can lead back to it. */
export const PATH_HEADER = 'x-secondread-path'

/** With this in `Accept`, a reply is lines of JSON: any number of `{step}`, then one `{reply}` or `{problem}`. */
export const PROGRESS_TYPE = 'application/x-ndjson'

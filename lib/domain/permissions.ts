export const ROLES = ['owner', 'reviewer', 'adjudicator'] as const
export type Role = (typeof ROLES)[number]

/** Only a link with seats gives this role, and it goes with no other. */
export const PARTICIPANT = 'participant'

/** The one table of who may do what in a study. The command line may do all that is not a person's own work. */
const PERMISSIONS = {
  visit: ['owner', 'reviewer', 'adjudicator', PARTICIPANT],
  review: ['owner', 'reviewer', PARTICIPANT],
  resolve: ['owner', 'reviewer', 'adjudicator'],
  see_agreement: ['owner', 'reviewer', 'adjudicator'],
  see_results: ['owner'],
  import: ['owner'],
  export: ['owner'],
  freeze: ['owner'],
  manage: ['owner'],
} as const satisfies Record<string, (Role | typeof PARTICIPANT)[]>

export type Permission = keyof typeof PERMISSIONS

export const can = (roles: readonly string[], permission: Permission): boolean =>
  PERMISSIONS[permission].some((role) => roles.includes(role))

/** An owner may review, but is counted on as a reviewer only once they have started, and a participant until their turn ends. */
export const isReviewing = (member: { roles: string[]; reviewed: number; seat: string | null }): boolean =>
  member.seat
    ? member.seat === 'working'
    : member.roles.includes('reviewer') || (can(member.roles, 'review') && member.reviewed > 0)

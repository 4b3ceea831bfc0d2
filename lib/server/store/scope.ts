import type { Via } from '../../domain/events'
import type { Settings } from '../../domain/settings'
import type { Db } from '../db/database'
import type { Member, Study } from '../db/generated/client'
import type { Staging } from '../db/staging'

export type StudyRecord = Omit<Study, 'settings' | 'staging' | 'stagedAt' | 'createdAt'> & {
  settings: Settings
  staging: Staging | null
}

/** An open transaction on one study, for someone who has been authorised. */
export interface Scope {
  tx: Db
  study: StudyRecord
  /** Null for the command line. */
  member: Member | null
  via: Via
}

export type MemberScope = Scope & { member: Member }

export const isClosed = ({ study }: Scope): boolean => study.closed || study.archived

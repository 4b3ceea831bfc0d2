import type { Via } from '../../domain/events'
import type { Rubric, Settings } from '../../domain/settings'
import type { Run } from '../../domain/study'
import type { Db } from '../db/database'
import type { Member, Study } from '../db/generated/client'
import type { Marks, Staging } from '../db/staging'

/** What a change asks of each question that it touches. Its twin sets are settled again. */
export interface Change {
  /** The rubric that their labels were given under, if it asked something else. */
  rubric?: Rubric
  /** Set where shown texts are to be made again, with these runs' names hidden. */
  reshows?: Run[]
  /** Set where pairs are to be scheduled again. */
  pairs?: { fillsAll?: boolean; without?: string }
}

/** `onlyRetires` where answers leave and nothing else happens, so that no twin set but theirs is touched. */
export type BegunChange = Change & { onlyRetires: boolean }

/** A change that is under way, with who made it and how many questions a step takes. */
export type Following = BegunChange & { by: number | null; via: Via; step: number }

export type StudyRecord = Omit<Study, 'settings' | 'staging' | 'following' | 'stagedAt' | 'createdAt'> & {
  settings: Settings
  staging: Staging | null
  following: Following | null
}

/** An open transaction on one study, for someone who has been authorised. */
export interface Scope {
  tx: Db
  study: StudyRecord
  /** Null for the command line. */
  member: Member | null
  via: Via
  /** Set outside a transaction, where the study is to be read as it stood at these marks. */
  asOf?: Marks
  /** Set for recording a change that touches no row of the outcome table. */
  keepsOutcomes?: boolean
  /** Likewise where runs, questions and answers come or go, and the answers that stay are not touched. */
  keepsRows?: boolean
}

export type MemberScope = Scope & { member: Member }

export const isClosed = ({ study }: Scope): boolean => study.closed || study.archived

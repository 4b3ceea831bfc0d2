'use client'

import type { ReactNode } from 'react'
import { describeRound } from '@/lib/present/stages'
import { useStage } from './use-stage'

/** For a form that asks for more labels. `without` is the pseudonym of someone who will not give them. */
export function NewRound({ name, of, without }: { name: string; of: 'new' | 'present'; without?: string }): ReactNode {
  const reviewers = useStage(name).data?.reviewers.filter(({ pseudonym }) => pseudonym !== without)
  return reviewers && <p className="text-muted">{describeRound(reviewers, of)}</p>
}

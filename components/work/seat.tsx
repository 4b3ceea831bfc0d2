'use client'

import { createContext, type ReactNode } from 'react'
import type { Seat } from '@/lib/client/desk'

/** Whose drafts this browser keeps for the study on screen. */
export const SeatContext = createContext<Seat | null>(null)

export const SeatProvider = ({ seat, children }: { seat: Seat; children: ReactNode }): ReactNode => (
  <SeatContext value={seat}>{children}</SeatContext>
)

import type { Review } from '../study'

export const VARIANTS = ['reordered', 'no_evidence'] as const
export type Variant = Review['variant']

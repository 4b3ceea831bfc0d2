import { sha256 } from '@noble/hashes/sha2'
import { utf8ToBytes } from '@noble/hashes/utils'
import type { ReviewRules, Settings } from './settings'

export const FEWEST_SAMPLED = 20

/** Were a kind of case this common, times 1 ÷ n, then n clusters would miss it altogether once in forty studies. */
export const UNSEEN = 3.7

/** From 0 up to 1. It depends on no other cluster, so a larger share keeps every review. */
export const drawOf = (seed: string, cluster: string): number =>
  sha256(utf8ToBytes(`${seed}:${cluster}`))
    .subarray(0, 6)
    .reduce((total, byte) => total * 256 + byte, 0) /
  2 ** 48

/** Where there is no sample, humans review every cluster. */
export const isSampled = ({ sample }: ReviewRules, cluster: string): boolean =>
  !sample || drawOf(sample.seed, cluster) < sample.share

/** The clusters with a draw below this are up for review. */
export const shareOf = ({ sample }: ReviewRules): number => sample?.share ?? 1

const WAVE = 20

export const wavesFor = (clusters: number): number => Math.max(1, Math.round(clusters / WAVE))

/** From 0. Wave k runs from k ÷ waves, and rounding must not put a draw on the other side of that. */
export function waveAt(draw: number, waves: number): number {
  const wave = Math.floor(draw * waves)
  return wave + +(draw >= (wave + 1) / waves) - +(draw < wave / waves)
}

/** The settings for someone who is not to know which clusters are in the sample. */
export function withoutSample(settings: Settings): Settings {
  const { sample: _sample, ...review } = settings.review
  return { ...settings, review }
}

// The pairs of the outcome table. A pair's `a` is the system whose name comes first, whichever was shown first.

/** The games that a pair counts for, and how many of them `a` won. A tie is half a win. */
export interface Games {
  games: Float64Array
  wins: Float64Array
}

/** The share of a win that one judge gave `a`, in each order of the sides. NaN where it did not choose. */
export interface JudgeChoices {
  id: string
  plain: Float32Array
  reordered: Float32Array
  /** How often it chose a side, in either order, and how often that was the first. */
  sided: number
  first: number
}

/** For one prompt, a column for each thing known of a pair. */
export interface PairOutcomes {
  /** Automatic, or the judges'. */
  unaided: Games
  /** No games while too few humans have chosen. */
  human: Games
  /** The humans' preferences: for `a`, for `b`, for neither, and for the answer shown first. */
  votes: Record<'a' | 'b' | 'tie' | 'first', Int32Array>
  /** In order of name. */
  judges: JudgeChoices[]
}

/** One person's preference that counts. */
export interface Choice {
  reviewer: string
  isCopy: boolean
  /** They were shown `b` first. */
  isSwapped: boolean
  activeMs?: number
  /** By prompt, the share of a win that they gave `a`, or NaN. */
  wins: number[]
}

/** In order of question, seed and systems. In a sampled study, those of the sample alone. */
export interface Pairs {
  count: number
  cluster: Int32Array
  a: Int32Array
  b: Int32Array
  isAutomatic: Uint8Array
  /** 1 where `a` has the longer text, −1 where `b` has, and otherwise 0. */
  longer: Int8Array
  /** Of both texts together. */
  words: Int32Array
  blind: Int32Array
  choices: Choice[][]
  prompts: PairOutcomes[]
  /** How many questions, counting each seed, lack the pairs that `coverage` needs. */
  unpaired: number
}

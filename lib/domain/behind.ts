/** Which figure's answers to list. It is also the query of the Answers page. */
export interface Opening {
  system?: string
  /** A system's metric, on a `slice` of the questions, and by a `judge`'s labels alone if one is named. */
  metric?: string
  slice?: string
  /** With `group`: the answers whose final label is this. */
  option?: string
  /** With no metric: the answers that it labelled, or its trials in a `group`, or those where people said `truth` and it `label`. */
  judge?: string
  /** Alone: the answers on which reviewers gave different labels in it. */
  group?: string
  truth?: string
  label?: string
}

/** Before a system's name, the slice of questions that it does not list as exposed. */
export const UNEXPOSED_TO = 'unexposed:'

/** The query of the Answers page, where it lists what is behind a figure. */
export interface Opening {
  system?: string
  /** A system's metric, on a `slice` of the questions, and by a `judge`'s labels alone if one is named. */
  metric?: string
  slice?: string
  /** With a metric: another system's answers too, on every question or on those that were `won`, `tied` or `lost`. */
  against?: string
  outcome?: string
  /** A system's disputed answers. With a metric, that as it would be had they gone the `worst` or the `best` way. */
  disputes?: string
  /** With a system and a `group`: the answers whose final label is this. */
  option?: string
  /** A field of a system's telemetry, or of a judge's audit in a `group`. With a group alone, `percent`, and a judge alone, `compared`. */
  measure?: string
  /** With no metric: the answers that it labelled, or its trials in a `group`, or those where people said `truth` and it `label`. */
  judge?: string
  /** Its trials with at least this confidence. */
  sure?: string
  /** With no judge or option: the answers on which reviewers gave different labels in it, or one `truth` and another `label`. */
  group?: string
  truth?: string
  label?: string
  /** The id of two reviewers in the report's agreement. */
  reviewers?: string
  /** The checks of a question on which reviewers did not agree, or just one `check`. */
  question?: string
  check?: string
}

// prettier-ignore
const FIELDS = [
  'system', 'metric', 'slice', 'against', 'outcome', 'disputes', 'option', 'measure', 'judge', 'sure', 'group', 'truth', 'label',
  'reviewers', 'question', 'check',
] satisfies (keyof Opening)[]

/** A system's figure means nothing once the system is taken away. */
export function openingIn(query: Record<string, string | undefined>): Opening {
  const isOfSystem = query.metric ?? query.option ?? query.disputes ?? (query.group ? undefined : query.measure)
  if (isOfSystem && !query.system) return {}
  return Object.fromEntries(FIELDS.flatMap((field) => (query[field] ? [[field, query[field]]] : [])))
}

/** Before a system's name, the slice of questions that it does not list as exposed. */
export const UNEXPOSED_TO = 'unexposed:'
/** In place of a judge's label where it gave none. */
export const REFUSED = 'no_label'

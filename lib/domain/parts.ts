// Nearly every rule is about one question, so long work takes a study in parts: some questions, with all of their rows.

/** About how many twin sets, or answers, a part has. */
export const PART = 950

/** A smaller file is not worth reading twice to save holding its rows. */
export const LARGE_FILE_BYTES = 2 ** 24

export const questionsPerPart = (questions: number, answers: number): number =>
  Math.ceil((PART * questions) / Math.max(answers, questions))

const MIB = 2 ** 20

export const LIMITS = {
  /** All the files of one import, unpacked, and any one file. */
  folderBytes: 2047 * MIB,
  /** A release or a folder that is scored. It holds both its rows and the files that they came from. */
  releaseBytes: 4095 * MIB,
  /** One import through a page or the API. The command line takes up to `folderBytes`. */
  uploadBytes: 512 * MIB,
  /** A file that has to be parsed whole: CSV, TSV, JSON, or an unpacked workbook. */
  documentBytes: 256 * MIB,
  files: 10_000,
  rowBytes: 8 * MIB,
  nesting: 32,
  /** Every two are compared, so scoring grows with the square of this. */
  systems: 250,
  answerCharacters: 200_000,
  citationsPerAnswer: 1000,
  factsPerQuestion: 500,
  passagesPerQuestion: 1000,
  turns: 1000,
  imageBytes: 20 * MIB,
  imagePixels: 100_000_000,
  imagesPerTurn: 100,
  /** With its rows and sources, a release then stays under `files`. */
  imagesPerStudy: 9000,
  requestBytes: 2 * MIB,
  practiceAnswers: 50,
  mixedAnswers: 1000,
  seats: 10_000,
  linksPerStudy: 50,
  tagsPerMember: 100,
  noteCharacters: 4000,
  quotesPerCheck: 20,
} as const

export const mebibytes = (bytes: number): string => `${Math.round(bytes / MIB).toLocaleString('en-US')} MiB`

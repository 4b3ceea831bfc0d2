import { z } from 'zod'
import { idSchema } from '../domain/settings'
import { FACT_SPLITS, TABLE_KINDS } from '../domain/table-fields'

const raters = z.enum(['human', 'model'])

const choice = z.object({
  kind: z.enum(TABLE_KINDS).optional(),
  /** A field, `custom:ID`, `keep` or `ignore`, by column name. */
  columns: z.record(z.string(), z.string()).optional(),
  /** The system of a column, where that is not its heading. */
  names: z.record(z.string(), idSchema).optional(),
  /** The line that names the columns. */
  header: z.int().min(1).optional(),
  /** Between what the facts in a cell stand. */
  split: z.enum(FACT_SPLITS).optional(),
  /** For rows that do not name their own. */
  system: idSchema.optional(),
  seed: z.int().optional(),
  /** For a judge's batch output, in place of the model's name. */
  judge: idSchema.optional(),
  /** Who gave the labels, where no column says. */
  raters: raters.optional(),
})

/** How to read each table, by its name. `*` speaks for every table and tool's file that is not named. */
export const mapping = z.record(z.string(), choice)

export const side = z.enum(['study', 'files'])

/** Where the files and the study differ on a question: the first few fields, and on how many questions each stands. */
export const differences = z.object({
  first: z.array(
    z.object({
      question: z.string(),
      /** The start of its text. */
      text: z.string(),
      field: z.string(),
      study: z.array(z.string()),
      files: z.array(z.string()),
      stands: side,
    }),
  ),
  study: z.int(),
  files: z.int(),
})

export const inspection = z.object({
  /** The name in the files' study.json. */
  name: z.string().optional(),
  /** Whether there is a tool's output, whose system and seed can be named. */
  has_logs: z.boolean(),
  /** The first questions as they would be stored, once the files can be read. */
  questions: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      turns: z.int(),
      images: z.int(),
      passages: z.int(),
      facts: z.array(z.string()),
    }),
  ),
  differences: differences.optional(),
  tables: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(TABLE_KINDS),
      rows: z.int(),
      header: z.object({ line: z.int(), choices: z.array(z.object({ line: z.int(), text: z.string() })) }).optional(),
      /** Columns that are taken for systems though nobody said so. */
      guessed: z.array(z.string()),
      raters: raters.optional(),
      split: z.enum(FACT_SPLITS).optional(),
      /** Whether it is read as an earlier table with these columns was. */
      is_remembered: z.boolean(),
      /** The rubric's own checks, whose labels a column may hold. */
      checks: z.array(z.string()),
      columns: z.array(
        z.object({ name: z.string(), field: z.string(), system: z.string().optional(), samples: z.array(z.string()) }),
      ),
    }),
  ),
})

export type Mapping = z.infer<typeof mapping>
export type Inspection = z.infer<typeof inspection>
export type TableView = Inspection['tables'][number]
export type Differences = z.infer<typeof differences>

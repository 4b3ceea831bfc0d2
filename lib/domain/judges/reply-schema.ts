import { unique } from '../collections'
import { sum } from '../numbers'

/** The most that OpenAI takes in one strict schema. */
const MOST = { enumValues: 1000, properties: 5000, characters: 120_000 }

const objectOf = (entries: [string, object][]): object => ({
  type: 'object',
  properties: Object.fromEntries(entries),
  required: entries.map(([name]) => name),
  additionalProperties: false,
})

const verdictOf = (options: string[]): object =>
  objectOf([
    ['label', { type: 'string', enum: options }],
    ['probabilities', objectOf(options.map((option) => [option, { type: 'number' }]))],
  ])

/** `names` are the checks and any definitions, and `verdicts` has the options of each verdict that is written out. */
function fits(names: string[], verdicts: string[][]): boolean {
  const values = verdicts.flat()
  const properties = [...names, ...verdicts.flatMap(() => ['label', 'probabilities']), ...values]
  const characters = sum([...properties, ...values].map(({ length }) => length))
  return values.length <= MOST.enumValues && properties.length <= MOST.properties && characters <= MOST.characters
}

/** The JSON Schema of a judge's reply. A large one defines each list of options once; one that is still too large is not strict. */
export function replySchemaOf(checks: { id: string; options: string[] }[]): { schema: object; strict: boolean } {
  const [ids, lists] = [checks.map(({ id }) => id), checks.map(({ options }) => options)]
  if (fits(ids, lists))
    return { schema: objectOf(checks.map(({ id, options }) => [id, verdictOf(options)])), strict: true }
  const keys = unique(lists.map((options) => JSON.stringify(options)))
  const nameOf = (options: string[]): string => `verdict${keys.indexOf(JSON.stringify(options))}`
  const distinct = keys.map((key) => JSON.parse(key) as string[])
  const schema = {
    ...objectOf(checks.map(({ id, options }) => [id, { $ref: `#/$defs/${nameOf(options)}` }])),
    $defs: Object.fromEntries(distinct.map((options) => [nameOf(options), verdictOf(options)])),
  }
  return { schema, strict: fits([...ids, ...distinct.map(nameOf)], distinct) }
}

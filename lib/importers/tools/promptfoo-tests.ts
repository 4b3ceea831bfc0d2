import { canonical, groupBy, unique } from '../../domain/collections'
import type { ChatTurn } from '../../domain/study'
import { askedIn, type Request } from '../calls/find-questions'
import { formerQuestion, messagesIn, written } from '../calls/messages'
import { askedKey, squeezed, type Intake, type Row } from '../intake'

/** One test, as one prompt put it. */
interface Result {
  prompt: { raw: string; label: string }
  vars?: Row | null
  turns: ChatTurn[]
}

const variablesOf = ({ vars }: Result): [string, string][] =>
  Object.entries(vars ?? {}).flatMap(([name, value]) => (/^_|^sessionId$/.test(name) ? [] : [[name, written(value)]]))
const listed = (variables: [string, string][]): string =>
  variables.map(([name, value]) => (variables.length > 1 ? `${name}: ` : '') + value).join('\n\n')
const isEncoded = ([, value]: [string, string]): boolean => /^data:|^[\w+/=]{200,}$/.test(value)
export const spoken = ({ turns }: Result): ChatTurn[] => turns.filter(({ role }) => role !== 'system')

/** A test as its variables, which is all that several prompts have in common. */
function asVariables(same: Result[]): ChatTurn {
  const prompts = same.map(({ prompt, turns }) => squeezed(prompt.label + turns.map(({ text }) => text).join(' ')))
  const all = variablesOf(same[0]!).filter((variable) => !isEncoded(variable))
  // One that no prompt uses is there for the assertions, and may be the expected answer.
  const used = all.filter(([name, value]) =>
    prompts.some(
      (text) =>
        text.includes(squeezed(value)) || new RegExp(`\\{[{%][^}]*\\b${name.replace(/\W/g, '.')}\\b`).test(text),
    ),
  )
  const images = unique(same.flatMap(({ turns }) => turns.flatMap((turn) => turn.images ?? [])))
  return { role: 'user', text: listed(used.length > 0 ? used : all), ...(images.length > 0 && { images }) }
}

/** A provider may read variables that the prompt does not have. Tests that differ in those are two questions. */
function tellApart(tests: Result[][]): void {
  for (const alike of groupBy(tests, ([first]) => askedKey(askedIn(first!.turns))).values()) {
    const holders = groupBy(
      alike.flatMap(([first]) => variablesOf(first!)),
      canonical,
    )
    for (const result of alike.length > 1 ? alike.flat() : []) {
      const differing = variablesOf(result).filter(
        (one) => !isEncoded(one) && holders.get(canonical(one))!.length < alike.length,
      )
      const last = spoken(result).at(-1)
      if (last) last.text = [...differing.map(([name, value]) => `${name}: ${value}`), last.text].join('\n\n')
    }
  }
}

/** Whether the prompts differ only in system messages that say nothing of the test. */
function differInInstructions(same: Result[]): boolean {
  const said = spoken(same[0]!)
    .map(({ text }) => text)
    .join('\n')
  const unsaid = variablesOf(same[0]!).filter(([, value]) => !said.includes(value))
  return (
    unique(same.map((one) => askedKey(askedIn(spoken(one))))).length === 1 &&
    !same.some(({ turns }) => unsaid.some(([, value]) => turns.some(({ text }) => text.includes(value))))
  )
}

type Asking = Pick<Request, 'turns' | 'aliases' | 'formers' | 'hasOwnInstructions'>

/** With several prompts, each is part of the system under test, and reviewers are shown what the prompts share. */
export function requestsOf(results: Result[], isNumbered: boolean, intake: Intake): Map<Result, Asking> {
  const testOf = (result: Result): string =>
    canonical(variablesOf(result).length ? variablesOf(result) : result.prompt.raw)
  const tests = [...groupBy(results, testOf).values()]
  if (!isNumbered) tellApart(tests)
  const hadPrompts = intake.answers.some(({ system }) => / \(prompt \d+\)$/.test(system))
  const requests = new Map<Result, Asking>()
  for (const same of tests) {
    const variables = asVariables(same)
    const isRendered = !isNumbered || differInInstructions(same)
    // A study that began with one prompt has the test as that rendered it, and one that began with several as its variables.
    const renderings = isNumbered ? same.flatMap((one) => [askedIn(one.turns), askedIn(spoken(one))]) : []
    const aliases = [...renderings, ...(hadPrompts ? [askedIn([variables])] : [])]
    const rendered = same.map(({ prompt }) => formerQuestion(messagesIn(prompt.raw) ?? prompt.raw))
    const given = Object.entries(same[0]!.vars ?? {}).map(([name, value]): [string, string] => [name, written(value)])
    const formers = unique([...rendered, ...(hadPrompts ? [listed(given)] : [])])
    for (const result of same) {
      const instructions = result.turns.filter(({ role }) => role === 'system')
      const turns = isRendered && result.prompt.raw ? result.turns : [...instructions, variables]
      requests.set(result, { turns, aliases, formers, hasOwnInstructions: isNumbered })
    }
  }
  return requests
}

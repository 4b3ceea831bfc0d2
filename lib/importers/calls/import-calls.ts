import { canonical, ensure, groupBy, sameValue } from '../../domain/collections'
import { answerKey, type RawAnswer } from '../../domain/study'
import type { Intake, Row } from '../intake'
import type { Choice } from '../tables/columns'
import { findQuestions, type Request } from './find-questions'

/** One request that a tool logged, with its reply. */
export interface Call extends Request {
  system: string
  /** Whether it is one of several prompts, each of which is a system. */
  isNumbered?: boolean
  /** Whether a file of this tool may leave `sampling` out, so that its absence says nothing. */
  mayLackSampling?: boolean
  /** The tool's own, where it has one. */
  seed?: number
  /** Fields of the answer: one row for each choice in the reply, and none where there was no reply. */
  answers: Row[]
  choice: Choice
  isRepeat: boolean
}

type Logged = { answer: RawAnswer; place: string }

// prettier-ignore
const SAMPLING = [
  'temperature', 'top_p', 'top_k', 'min_p', 'frequency_penalty', 'presence_penalty', 'repetition_penalty',
  'reasoning_effort', 'reasoning_tokens', 'reasoning', 'thinking', 'verbosity', 'chat_template_kwargs',
]

/** The settings that make one model two systems. */
export function samplingOf(config: unknown): Row | undefined {
  const given = Object.entries(config ?? {}).filter(([name, value]) => SAMPLING.includes(name) && value !== null)
  return given.length > 0 ? Object.fromEntries(given) : undefined
}

const PROMPTING = ['instructions', 'prompt_template']
const SETUP = [...PROMPTING, 'sampling', 'provider_number']

/** Each system's answers, one to each question, to compare their setups. */
class Systems {
  private readonly given = new Map<string, Map<string, RawAnswer>>()
  private readonly stored = new Map<string, Map<string, RawAnswer>>()

  constructor(private readonly intake: Intake) {
    for (const answer of intake.answers)
      ensure(this.stored, answer.system, () => new Map()).set(answer.question, answer)
  }

  private firstOf(name: string): RawAnswer | undefined {
    return (this.given.get(name) ?? this.stored.get(name))?.values().next().value
  }

  /** In what a run differs from the system of this name. Version 0.1.0 did not keep all of a setup, nor does a failure. */
  private differences(name: string, run: Logged[], call: Call, isStored: boolean): string[] {
    const known = (isStored ? this.stored : this.given).get(name)
    const differs = (field: string, own: RawAnswer, other: RawAnswer | undefined): boolean => {
      if (!own.text || !other?.text || (isStored && this.intake.known.isOld && !(field in other))) return false
      if (field === 'sampling' && call.mayLackSampling && !(own.sampling && other.sampling)) return false
      return !sameValue(own[field], other[field])
    }
    return SETUP.filter((field) => run.some(({ answer }) => differs(field, answer, known?.get(answer.question))))
  }

  /** A model with another prompt or other settings is another system. A name, once given, stays with its setup. */
  nameOf(run: Logged[], call: Call): string {
    const { system, isNumbered, choice } = call
    const [base, { answer }] = [choice.system ?? system, run[0]!]
    // Someone who names the system means that one, and is asked whether this replaces its run.
    const clashes = (name: string): string[] => [
      ...this.differences(name, run, call, false),
      ...(choice.system && name === base ? [] : this.differences(name, run, call, true)),
    ]
    const isSame = (name: string): boolean =>
      !clashes(name).length && sameValue(this.firstOf(name)?.prompt_template, answer.prompt_template)
    const family = [...this.stored.keys(), ...this.given.keys()].filter(
      (name) => name.replace(/ \((?:prompt|setup) \d+\)$/, '') === base,
    )
    const found = clashes(base)
    const mayBeBare = found.length === 0 && (!isNumbered || family.includes(base))
    let name = (mayBeBare && isSame(base) ? base : undefined) ?? family.find(isSame) ?? (mayBeBare ? base : undefined)
    const word = found.length > 0 && !found.some((field) => PROMPTING.includes(field)) ? 'setup' : 'prompt'
    for (let n = family.includes(base) ? 2 : 1; !name; n++)
      if (!family.includes(`${base} (${word} ${n})`)) name = `${base} (${word} ${n})`
    if (name !== base && found.length > 0 && !family.includes(name))
      this.intake.note(`"${name}" is a system of its own: its prompt or settings differ from those of "${base}"`)
    const first = this.firstOf(name)
    if (first && call.mayLackSampling) for (const one of run) one.answer.sampling = first.sampling
    for (const one of run) ensure(this.given, name, () => new Map()).set(one.answer.question, one.answer)
    return name
  }
}

/** Repeats and further choices take the next seeds. */
function withSeeds(calls: Call[], placed: Map<Call, object>, intake: Intake): Logged[] {
  const taken = new Set<string>()
  const least = calls.reduce((low, { seed = 0 }) => Math.min(low, seed), Infinity)
  return calls.flatMap((call) =>
    call.answers.map((fields, at) => {
      const own = call.seed ?? 0
      const seed = call.choice.seed === undefined ? own : call.choice.seed + own - least
      const answer = { system: '', seed, ...placed.get(call), ...fields } as RawAnswer
      while (taken.has(answerKey(answer))) answer.seed++
      taken.add(answerKey(answer))
      if (at > 0) intake.note('Further choices in a reply are further seeds. The first has all the tokens', 'answer')
      return { answer, place: call.place }
    }),
  )
}

/** Turns what tools logged into questions and answers. */
export function importCalls(calls: Call[], intake: Intake): void {
  const found = findQuestions(calls, intake)
  const placed = new Map(calls.map((call, at) => [call, found[at]!]))
  const systems = new Systems(intake)
  const logged = new Map<string, string>()
  for (const same of groupBy(calls, ({ run }) => run).values()) {
    const run = withSeeds(same, placed, intake)
    if (run.length === 0) continue
    const system = systems.nameOf(run, same[0]!)
    // One run in two files is one run. Another run of the same questions is another seed.
    const contents = run.map(({ answer }) => canonical({ ...answer, seed: undefined }))
    const keyAt = ({ answer }: Logged, shift: number): string =>
      answerKey({ ...answer, system, seed: answer.seed + shift })
    let shift = 0
    while (run.some((one, at) => (logged.get(keyAt(one, shift)) ?? contents[at]) !== contents[at])) shift++
    if (shift > 0) intake.note(`The files hold more than one run of ${system}. Each later one takes the next seed`)
    run.forEach((one, at) => {
      const key = keyAt(one, shift)
      if (!logged.has(key))
        intake.addAnswer({ ...one.answer, system, seed: one.answer.seed + shift }, one.place, same[0]!.isRepeat)
      logged.set(key, contents[at]!)
    })
  }
}

/** Rows for the choices of one reply, whose usage is counted once. */
export function choicesOf(texts: string[], usage: Row, more: Row = {}): Row[] {
  const spent = Object.entries(usage).map(([field, value]) => [
    field,
    /_tokens$|_usd$/.test(field) ? value && 0 : value,
  ])
  return texts.map((text, at) => ({ text, ...more, ...(at === 0 ? usage : Object.fromEntries(spent)) }))
}

import { ensure, groupBy } from '../../domain/collections'
import { turnsOf } from '../../domain/conversation'
import type { ChatTurn, Question } from '../../domain/study'
import { askedKey, squeezed, withoutReplies, type Asked, type Intake } from '../intake'

/** What was sent to a system. */
export interface Request {
  place: string
  /** Requests with the same value are one run, whose system message is either constant or part of its questions. */
  run: string
  turns: ChatTurn[]
  /** Whether the earlier replies are this system's own, and not the task's. */
  hasOwnReplies?: boolean
  /** Whether the system message is the answer's even where it varies. */
  hasOwnInstructions?: boolean
  /** Whether it failed before its prompt was complete. It then says nothing of what the others were asked. */
  isCutShort?: boolean
  /** The tool's ids for the question. A new one takes the last. */
  ids?: string[]
  /** Whether the ids are the data set's, so that two of them are two questions even with one text. */
  isNamedById?: boolean
  /** Other ways in which the study may have this question. */
  aliases?: Asked[]
  /** The texts that version 0.1.0 may have made of it. */
  formers?: string[]
}

/** The question's id, and what of the request belongs to the answer. */
interface Placed {
  question: string
  instructions?: string
  turns?: ChatTurn[]
  prefill?: string
}

const isSystem = ({ role }: ChatTurn): boolean => role === 'system'
const isReply = ({ role }: ChatTurn): boolean => role === 'assistant' || role === 'tool'
const textOf = (turns: ChatTurn[]): string => turns.map(({ text }) => text).join('\n\n')
const distinct = <T>(items: T[], keyOf: (item: T) => string): number => new Set(items.map(keyOf)).size

/** The last thing said to the system is the question. Replies after it are the start of the answer. */
export function askedIn(turns: ChatTurn[]): Asked {
  const last = turns.findLastIndex(({ role }) => role === 'user' || role === 'tool')
  const at = last < 0 ? turns.length - 1 : last
  const before = [...turns.slice(0, Math.max(0, at)), ...turns.slice(at + 1).filter(isSystem)]
  const { text = '', images } = turns[at] ?? {}
  return { question: text, ...(images && { images }), ...(before.length > 0 && { turns: before }) }
}

interface Parts {
  request: Request
  /** With and without its system message. */
  whole: Asked
  bare: Asked
  asked: Asked
  instructions?: string
}

function partsOf(requests: Request[]): Parts[] {
  const varies = new Set<string>()
  for (const [run, same] of groupBy(
    requests.filter(({ isCutShort }) => !isCutShort),
    (request) => request.run,
  ))
    if (distinct(same, ({ turns }) => squeezed(textOf(turns.filter(isSystem)))) > 1) varies.add(run)
  return requests.map((request) => {
    const { turns, run, hasOwnInstructions } = request
    const whole = askedIn(turns)
    const bare = turns.every(isSystem) ? whole : askedIn(turns.filter((turn) => !isSystem(turn)))
    const instructions = (bare !== whole && textOf(turns.filter(isSystem))) || undefined
    return { request, whole, bare, instructions, asked: varies.has(run) && !hasOwnInstructions ? whole : bare }
  })
}

const saidIn = (question: Partial<Question>): string =>
  squeezed(`${textOf(turnsOf(question as Question))} ${question.question}`)

/** Whether a prompt was made from a question that its owner described, as a template makes one. */
function wraps({ turns }: Request, { question, facts = [], evidence = [] }: Partial<Question>): boolean {
  const [prompt, text] = [squeezed(textOf(turns)), squeezed(question ?? '')]
  const at = prompt.indexOf(text)
  const runsOn = /[\p{L}\p{N}]{2}/u.test(prompt.slice(at + text.length - 1, at + text.length + 1))
  return facts.length + evidence.length > 0 && text.length > 11 && at >= 0 && !runsOn
}

/** Finds each request's question, and adds those that are new. */
export function findQuestions(requests: Request[], intake: Intake): Placed[] {
  const all = partsOf(requests)
  const userKey = ({ asked }: Parts): string => askedKey(withoutReplies(asked))
  // One run that has a conversation in two versions asks two questions. Runs that have one each differ in their replies.
  const replies = new Map<string, 'given' | 'same' | 'own'>()
  for (const [key, same] of groupBy(
    all.filter(({ asked }) => asked.turns?.some(isReply)),
    userKey,
  )) {
    const versions = (some: Parts[]): number => distinct(some, ({ asked }) => askedKey(asked))
    const isGiven = [...groupBy(same, ({ request }) => request.run).values()].some((run) => versions(run) > 1)
    const isOwn = same.some(({ request }) => request.hasOwnReplies)
    replies.set(key, isOwn ? 'own' : isGiven ? 'given' : versions(same) > 1 ? 'own' : 'same')
  }

  // A question that was made from less of a prompt may stand for several. It goes on as the first of them.
  const claims = new Map<string, string>()
  function formerId({ request, asked }: Parts, lookUp: (asked: Asked) => string | undefined): string | undefined {
    for (const question of intake.known.isOld ? (request.formers ?? []) : []) {
      const id = lookUp({ question })
      const claim = askedKey(withoutReplies(asked))
      if (id && intake.isStored(id) && ensure(claims, `${id}\t${request.run}`, () => claim) === claim) return id
    }
    return undefined
  }

  function idOf(parts: Parts): { id: string; hasSystem: boolean; hasReplies: boolean } {
    const { request, whole, bare, asked } = parts
    const { ids = [], isNamedById, place } = request
    const lookUp = (one: Asked): string | undefined =>
      ids
        .map((id) => intake.idFor(id, one))
        .find((id) => intake.knows(id) && (isNamedById || intake.isAsked(id, one))) ??
      (isNamedById ? undefined : intake.idOf(one))
    const kind = replies.get(userKey(parts))
    for (const one of new Set([whole, asked])) {
      const hasReplies = !!kind && kind !== 'given'
      const id = lookUp(one) ?? (hasReplies ? lookUp(withoutReplies(one)) : undefined)
      const found = id ?? (hasReplies && !isNamedById ? intake.idWithoutReplies(one) : undefined)
      if (found) return { id: found, hasSystem: one !== bare, hasReplies }
    }
    const begun =
      request.isCutShort &&
      ids.find((id) => intake.knows(id) && saidIn(intake.questionOf(id)).includes(squeezed(bare.question)))
    if (begun) return { id: begun, hasSystem: false, hasReplies: false }
    const lesser =
      request.aliases?.map(lookUp).find(Boolean) ??
      formerId(parts, lookUp) ??
      ids.find((id) => intake.knows(id) && wraps(request, intake.questionOf(id)))
    if (lesser) {
      intake.note(
        'The study has these questions in other words than the prompt, and reviewers go on seeing the study’s. If the rest of the prompt matters, import the files as a new study',
        'answer',
      )
      return { id: lesser, hasSystem: false, hasReplies: false }
    }
    const shared = kind === 'own' ? withoutReplies(asked) : asked
    const id = isNamedById ? intake.byId(ids.at(-1)!, shared, place) : intake.byText(shared, place, ids.at(-1))
    return { id, hasSystem: asked !== bare, hasReplies: kind === 'own' }
  }

  const found = new Map(all.filter(({ request }) => !request.isCutShort).map((parts) => [parts, idOf(parts)]))
  return all.map((parts) => {
    const { id, hasSystem, hasReplies } = found.get(parts) ?? idOf(parts)
    const turns = (hasSystem ? parts.whole : parts.bare).turns
    const isOwn =
      hasReplies &&
      askedKey({ question: '', turns }) !==
        askedKey({ question: '', turns: turnsOf(intake.questionOf(id) as Question) })
    const last = parts.request.turns.at(-1)
    const prefill = (last?.role === 'assistant' && parts.request.turns.length > 1 && last.text) || undefined
    if (prefill)
      intake.note('Where a prompt starts the reply, that start is kept as "prefill", unseen by reviewers', 'answer')
    const instructions = hasSystem ? undefined : parts.instructions
    if (instructions)
      intake.note('System messages are kept as instructions, which reviewers see only if Settings says so', 'answer')
    return { question: id, instructions, turns: isOwn ? turns : undefined, prefill }
  })
}

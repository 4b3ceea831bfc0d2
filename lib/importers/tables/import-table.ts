import { ensure, groupBy, sameValue } from '../../domain/collections'
import { FIELDS, isRating } from '../../domain/table-fields'
import { listOf } from '../../present/wording'
import type { Intake, Row } from '../intake'
import { idIn, numbered } from './cells'
import { checkCalled, quotedList, type Choice, type Layout } from './columns'
import { placeConversations } from './conversations'
import { questionOf } from './question-of'
import { checkIn, labelIn, typedRows, type TypedRow } from './records'
import type { Table } from './table'
import { importVotes } from './votes'

const isFromUser = (turn: unknown): boolean => /user|human/.test(String((turn as Row)?.role ?? (turn as Row)?.from))

/** A plain "id" that gives one question several ids numbers the rows. */
function dropRowNumbers(rows: TypedRow[], layout: Layout, intake: Intake): void {
  const column = [...layout.fields].find(([name, field]) => field === 'question_id' && /^id$/i.test(name))?.[0]
  const namesQuestions = [
    ...groupBy(
      rows.filter(({ fields }) => fields.question ?? fields.messages),
      ({ fields }) => fields.question ?? JSON.stringify([fields.messages].flat().filter(isFromUser)),
    ),
  ].every(([text, same]) => !intake.knows(text) && new Set(same.map(({ fields }) => fields.question_id)).size === 1)
  if (!column || namesQuestions) return
  for (const row of rows) [row.extras[column], row.fields.question_id] = [row.fields.question_id, undefined]
}

function importAnswers(rows: TypedRow[], { kind, raters }: Layout, choice: Choice, intake: Intake): void {
  const isWide = kind === 'wide'
  const wasKnown = intake.hasQuestions
  const named = rows.flatMap((row) => {
    const question = questionOf(row, intake, true, wasKnown)
    return question === undefined ? [] : [{ ...row, id: question }]
  })
  // Evidence is the question's where all its rows that have any agree, and otherwise what each system retrieved.
  const shared = new Set<string>()
  for (const [id, same] of groupBy(named, (row) => row.id)) {
    const given = same.map(({ fields }) => fields.evidence).filter(Boolean)
    const known = intake.questionOf(id).evidence
    const versions = [known, ...(intake.known.earlier.get(id) ?? []).map(({ evidence }) => evidence)]
    const fits = !known?.length || intake.isRepeat || versions.some((evidence) => sameValue(evidence, given[0]))
    if (fits && given.every((evidence) => sameValue(evidence, given[0]))) shared.add(id)
  }
  const rated = new Map<string, unknown>()
  for (const { place, fields, extras, answers, id } of named) {
    const {
      question: _text,
      question_id: _id,
      facts,
      tags,
      cluster,
      panel,
      evidence,
      reviewer,
      labels,
      ...own
    } = fields
    const about = {
      facts,
      tags,
      cluster,
      panel,
      evidence: shared.has(id) ? evidence : undefined,
      ...(isWide && extras),
    }
    const clashes = intake.knows(id) && Object.values(about).some(Boolean) ? intake.describe(id, about, place) : []
    if (Object.values(about).some(Boolean)) intake.inPassing.add(id)
    if (clashes.length > 0) intake.fault(place, `${listOf(clashes)}: differs from an earlier row for the same question`)
    const common = { seed: choice.seed, ...own, question: id, ...(!shared.has(id) && { evidence }) }
    if (raters) {
      // A rated answer comes again with each of its raters.
      const name = { system: own.system ?? choice.system, seed: common.seed, question: id }
      if (labels) intake.add('reviews', { ...name, reviewer, kind: raters, labels }, place)
      const key = JSON.stringify(name)
      if (rated.has(key) && sameValue(rated.get(key), common)) continue
      rated.set(key, common)
    }
    if (isWide) for (const [system, text] of answers) intake.addAnswer({ system, ...common, text }, place)
    else intake.addAnswer({ ...(!raters && extras), system: choice.system, text: '', ...common }, place)
  }
}

function importQuestions(rows: TypedRow[], intake: Intake): void {
  const seen = new Map<string, string>()
  for (const { place, fields, extras } of rows) {
    const { question_id: given, ...about } = fields
    const text = typeof about.question === 'string' ? about.question : undefined
    const id =
      (given as string | undefined) ?? (text && (intake.knows(text) ? text : intake.byText({ question: text }, place)))
    if (!id) intake.fault(place, 'question: is missing')
    else if (ensure(seen, id, () => place) !== place) intake.fault(place, `id: repeats ${seen.get(id)}`)
    else
      intake.describe(
        id,
        { ...extras, ...about, question: text === id && intake.knows(id) ? undefined : about.question },
        place,
      )
  }
}

function importParts(rows: TypedRow[], field: 'facts' | 'evidence', intake: Intake): void {
  for (const [id, same] of groupBy(rows, (row) => questionOf(row, intake, false, true))) {
    if (id === undefined) continue
    const parts = same.map(({ fields: { question: _text, question_id: _id, ...part }, extras }) => ({
      ...extras,
      ...part,
    }))
    if (!intake.knows(id)) intake.fault(same[0]!.place, `question: there is no question "${id}"`)
    else if (
      intake.describe(id, { [field]: numbered(parts, field === 'facts' ? 'f' : 'S') }, same[0]!.place).length > 0
    )
      intake.fault(same[0]!.place, `${field}: another file gives this question other ${field}`)
  }
}

/** A review is one row with a column per check, or several rows with a check and a label each. */
function importLabels(rows: TypedRow[], { kind, checks, raters }: Layout, choice: Choice, intake: Intake): void {
  const gathered = new Map<unknown, { row: Row; place: string }>()
  for (const typed of rows) {
    const { question: _text, question_id: _id, check, label, ...fields } = typed.fields
    const question = questionOf(typed, intake, false, true)
    if (question === undefined) continue
    const row: Row = {
      ...typed.extras,
      system: choice.system,
      seed: choice.seed,
      ...(raters && { kind: raters }),
      ...fields,
      question,
    }
    const key =
      check === undefined
        ? typed
        : JSON.stringify([row.system, row.seed, question, row.reviewer, row.variant, row.by, row.reason])
    const whole = ensure(gathered, key, () => ({ row, place: typed.place })).row
    if (check === undefined) continue
    const written = checkIn(idIn(check))
    const id = /:|^safety$/.test(written) ? written : (checkCalled(written, checks) ?? written)
    if ((whole.labels as Row | undefined)?.[id] !== undefined)
      intake.fault(typed.place, `check: ${id} is labelled twice`)
    const given = label === undefined ? undefined : labelIn(id, label, checks)
    if (given !== undefined) whole.labels = { ...(whole.labels as Row), [id]: given }
  }
  for (const { row, place } of gathered.values())
    if (raters === 'human' && !row.labels && !row.note) intake.note('Left out, with no label in it', 'row')
    else intake.add(kind as 'reviews' | 'adjudications', row, place)
}

function importPairs(rows: TypedRow[], choice: Choice, intake: Intake): void {
  for (const row of rows) {
    const { system_a: a, system_b: b, seed = choice.seed } = row.fields
    const question = questionOf(row, intake, false, true)
    if (question !== undefined) intake.add('pairs', { question, seed, a, b }, row.place)
  }
}

const NEEDS: Partial<Record<Layout['kind'], string[]>> = {
  answers: ['text', 'error', 'messages'],
  wide: ['answers_of_system'],
  facts: ['text'],
  evidence: ['text'],
}

export function importTable(table: Table, layout: Layout, choice: Choice, intake: Intake): void {
  const { kind } = layout
  const fields = [...layout.fields.values()]
  const lacks = (...any: string[]): boolean => !any.some((field) => fields.includes(field))
  const refuse = (what: string): undefined =>
    intake.fault(table.name, `no column is ${what}. Its columns are ${quotedList(table.columns)}.`)
  if (kind === 'skip') return
  if (table.fault) return intake.folder.faults.note(table.fault)
  if (choice.remembered) intake.note(`${table.name} is read as the last sheet with its columns was`)
  if (table.rows.length === 0) return intake.note(`${table.name} has a header and no rows`)
  if ('system_a' in FIELDS[kind] && (lacks('system_a') || lacks('system_b')))
    return refuse('the name of the system on each side')
  if (kind === 'votes') {
    if (lacks('winner', 'a_won')) return refuse('the winner')
    return importVotes(table, typedRows(table, layout, choice, intake), layout, choice, intake)
  }
  if (kind !== 'runs' && lacks('question', 'question_id', 'messages', 'images')) return refuse('the question')
  if (NEEDS[kind] && lacks(...NEEDS[kind]))
    return refuse(kind === 'wide' ? 'a system’s answers' : kind === 'answers' ? 'the answer' : 'the text')
  if (['answers', 'runs', 'reviews', 'adjudications'].includes(kind) && lacks('system') && !choice.system)
    return refuse('the system, and no system was named for the whole file')

  if (
    kind === 'reviews' &&
    lacks('labels', 'check', 'label_for_check', 'probabilities', 'guess') &&
    !fields.some(isRating)
  )
    return refuse(
      layout.checks.length > 0
        ? `a label. The rubric has ${quotedList(layout.checks.map(({ id }) => id))}: say which column holds each, or add its scale to the rubric first`
        : 'a label. For ratings, add their scales to the rubric first',
    )
  for (const [system, same] of groupBy(layout.systems, ([, name]) => name))
    if (same.length > 1)
      return intake.fault(
        table.name,
        `the columns ${quotedList(same.map(([column]) => column))} are one system, "${system}". Give each its own name.`,
      )
  if (layout.raters && lacks('reviewer')) return refuse('the reviewer')
  if (kind === 'answers' && !layout.raters && !lacks('reviewer')) return refuse('a rating, though one is the reviewer')
  if (layout.raters && !choice.raters)
    intake.note(
      `A guess, to check: the labels in ${table.name} are ${layout.raters === 'human' ? 'people’s' : 'a model’s'}`,
    )
  const extras = [...layout.fields].flatMap(([column, field]) => (field === 'keep' ? column : []))
  if (kind === 'answers' && layout.raters && extras.length > 0)
    intake.note(`Left out of ${table.name}, since a column beside ratings may name people: ${quotedList(extras)}`)

  const typed = typedRows(table, layout, choice, intake)
  if (kind === 'answers') dropRowNumbers(typed, layout, intake)
  const isPlain = lacks('messages', 'instructions') && !typed.some(({ fields }) => fields.images)
  const rows = isPlain ? typed : placeConversations(typed, kind === 'answers', intake)
  if (layout.guessed.length > 0)
    intake.note(
      `A guess, to check: ${quotedList(layout.guessed)} in ${table.name} ${layout.guessed.length > 1 ? 'are systems' : 'is a system'}`,
    )
  if (kind === 'answers' || kind === 'wide') importAnswers(rows, layout, choice, intake)
  else if (kind === 'questions') importQuestions(rows, intake)
  else if (kind === 'facts' || kind === 'evidence') importParts(rows, kind, intake)
  else if (kind === 'pairs') importPairs(rows, choice, intake)
  else if (kind !== 'runs') importLabels(rows, layout, choice, intake)
  else
    for (const { fields: own, extras, place } of rows)
      intake.add('runs', { ...extras, system: choice.system, seed: choice.seed, ...own }, place)
}

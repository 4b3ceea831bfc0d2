import { sameValue } from '../../domain/collections'
import { answerKey, type Adjudication, type Question, type Review } from '../../domain/study'
import type { Faults } from '../../folder/faults'
import type { TwinContent } from './item-rows'
import type { StoredSet, StoredStudy } from './stored-study'

export interface HumanRows {
  reviews: Review[]
  adjudications: Adjudication[]
}

/** A twin set as it will be after the import: a stored one or a new one, with the rows that the files add. */
export interface PlannedSet extends HumanRows {
  content: TwinContent
  stored?: StoredSet
}

const countOf = ({ reviews, adjudications }: HumanRows): number => reviews.length + adjudications.length
const hasStoredRows = ({ stored }: PlannedSet): boolean =>
  !!stored && stored.reviews.length + stored.resolutions.length > 0
const isBlank = (set: PlannedSet): boolean => !hasStoredRows(set) && countOf(set) === 0
const verdictOf = ({
  labels,
  blind,
  swapped,
}: Partial<Pick<Adjudication, 'labels' | 'blind'> & Pick<Review, 'swapped'>>): unknown => [
  labels ?? {},
  blind ?? false,
  swapped,
]

/** Decides which answers share a twin set. Twins merge, unless each brings human reviews of its own. */
export class TwinPlanner {
  readonly sets = new Map<string, PlannedSet[]>()
  private readonly byStored = new Map<StoredSet, PlannedSet>()
  /** How many answers each stored set has. */
  private readonly sizes = new Map<StoredSet, number>()
  /** The member that each imported name stands for. */
  private readonly imported = new Map<string, number>()

  constructor(
    private readonly study: StoredStudy,
    private readonly faults: Faults,
    /** As they will be. */
    questions: Map<string, Question>,
  ) {
    for (const { set } of [...study.answers, ...study.pairs]) this.sizes.set(set, (this.sizes.get(set) ?? 0) + 1)
    for (const { id, importedName, linkedToId } of study.members.values())
      if (importedName) this.imported.set(importedName, linkedToId ?? id)
    const asked = new Map(study.questions.map(({ id, question }) => [id, questions.get(question.id)!]))
    for (const stored of study.sets) {
      const { questionId, reading, hash, doubtful } = stored
      this.byStored.set(stored, this.add({ question: asked.get(questionId)!, reading, hash, doubtful }, stored))
    }
  }

  planned(stored: StoredSet): PlannedSet {
    return this.byStored.get(stored)!
  }

  /** `current` is the set that the answer, or the twin that it replaces, is in already. */
  place(content: TwinContent, current: PlannedSet | undefined, rows: HumanRows): PlannedSet {
    const twins = this.sets.get(content.hash) ?? []
    if (countOf(rows) === 0) return current ?? twins.find((set) => !isBlank(set)) ?? twins[0] ?? this.add(content)

    const uncounted = twins.flatMap(({ stored }) => stored?.uncounted ?? [])
    for (const row of rows.reviews)
      if (uncounted.some((memberId) => this.isAuthor(memberId, row.reviewer, row)))
        this.faults.add(
          row,
          `reviewer: the review by "${row.reviewer}" of this answer was reopened or set aside. Leave it out.`,
        )

    const areCopies = rows.reviews.every((review) => review.copied)
    const areExported = rows.reviews.every((review) => review.via)
    // A set's stored reviews are this answer's own if they came with it, or if it has no twin left to share them with.
    const isOwn = (set: PlannedSet): boolean =>
      hasStoredRows(set) &&
      (areExported ||
        (this.sizes.get(set.stored!) ?? 0) <= (set === current ? 1 : 0) ||
        set.stored!.reviews.some(({ answerName }) => set === current && answerName === answerKey(rows.reviews[0]!)))
    const holdsAll = (set: PlannedSet): boolean =>
      countOf(this.missingFrom(set, rows)) === 0 && (hasStoredRows(set) || countOf(set) === countOf(rows))
    const stays = current && (isBlank(current) || (hasStoredRows(current) && (areCopies || isOwn(current))))
    const candidates = stays && hasStoredRows(current) ? [current] : current ? [current, ...twins] : twins
    const same = candidates.find((set) => (areCopies || isOwn(set)) && holdsAll(set))
    const home = same ?? (stays ? current : (twins.find(isBlank) ?? this.add(content)))
    if (current?.stored && home !== current) this.sizes.set(current.stored, this.sizes.get(current.stored)! - 1)
    if (!same) this.fill(home, rows)
    return home
  }

  private fill(home: PlannedSet, rows: HumanRows): void {
    const { reviews, adjudications } = this.missingFrom(home, rows)
    const refuse = (row: Review | Adjudication, field: string, what: string): void =>
      this.faults.add(
        row,
        `${field}: the study already has a different ${what} of this ${home.content.reading.rival ? 'pair' : 'answer'}, or of its twin${row.via ? '. Is this an export from before it was revised?' : ''}`,
      )
    for (const review of reviews) {
      const isStored = home.stored?.reviews.some(({ memberId }) => this.isAuthor(memberId, review.reviewer, review))
      if (isStored || home.reviews.some(({ reviewer }) => reviewer === review.reviewer))
        refuse(review, 'reviewer', `review by "${review.reviewer}"`)
      else home.reviews = home.reviews.concat(review)
    }
    for (const row of adjudications) {
      const isRevised = home.stored?.resolutions.some(
        ({ by, body }) => body.via !== 'import' && row.via && this.isAuthor(by[0]!, row.by, row),
      )
      if (isRevised) refuse(row, 'by', 'resolution by them')
      else home.adjudications.push(row)
    }
  }

  private add(content: TwinContent, stored?: StoredSet): PlannedSet {
    const set: PlannedSet = { content, stored, reviews: [], adjudications: [] }
    this.sets.set(content.hash, this.sets.get(content.hash)?.concat(set) ?? [set])
    return set
  }

  /** In a row that an export wrote, which has `via`, a pseudonym names the member too. */
  private isAuthor(memberId: number, names: string | string[], row: { via?: string }): boolean {
    const { pseudonym } = this.study.members.get(memberId)!
    return [names].flat().some((name) => this.imported.get(name) === memberId || (!!row.via && name === pseudonym))
  }

  private missingFrom({ stored, reviews, adjudications }: PlannedSet, rows: HumanRows): HumanRows {
    const sameRuling = (a: Pick<Adjudication, 'labels' | 'blind' | 'reason'>, b: Adjudication): boolean =>
      a.reason === b.reason && sameValue(verdictOf(a), verdictOf(b))
    return {
      reviews: rows.reviews.filter(
        (row) =>
          !stored?.reviews.some(
            ({ memberId, body }) =>
              this.isAuthor(memberId, row.reviewer, row) && sameValue(verdictOf(body), verdictOf(row)),
          ) && !reviews.some((other) => other.reviewer === row.reviewer && sameValue(verdictOf(other), verdictOf(row))),
      ),
      adjudications: rows.adjudications.filter(
        (row) =>
          !stored?.resolutions.some(
            ({ by, body }) =>
              sameRuling(body, row) && row.by.every((name) => by.some((id) => this.isAuthor(id, name, row))),
          ) && !adjudications.some((other) => sameRuling(other, row) && sameValue(other.by, row.by)),
      ),
    }
  }
}

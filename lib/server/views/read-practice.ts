import type { PracticeView } from '../../contracts/pages'
import { hasPairs } from '../../domain/checks'
import { groupBy } from '../../domain/collections'
import type { MixedAs } from '../../domain/mixing'
import { firstTryOf, practiceStanding, scoreOf } from '../../domain/practice'
import { questionText } from '../../present/wording'
import type { Person } from '../access/actor'
import { readStudy } from '../access/scope'
import { ownAnswers, type PracticeAnswer } from '../store/practice-answers'
import { inRound } from '../store/practice-bars'
import { readingView } from '../store/reading-views'

const keyedOnly = <T>({ keyed }: PracticeAnswer, byCheck: Record<string, T> = {}): Record<string, T> =>
  Object.fromEntries(Object.entries(byCheck).filter(([id]) => keyed.some((check) => check.id === id)))

export const readPractice = (actor: Person, name: string): Promise<PracticeView> =>
  readStudy(actor, name, 'manage', async (scope) => {
    const { tx, study } = scope
    const { pass_mark: passMark } = study.settings.review
    const attempts = await tx.attempt.findMany({
      where: { member: { studyId: study.id } },
      include: { member: { include: { user: true } } },
    })
    const questions = await tx.question.findMany({
      where: { studyId: study.id, excluded: false },
      orderBy: { id: 'asc' },
      take: LISTED_QUESTIONS + 1,
    })
    const answers = await ownAnswers(scope)
    const round = inRound(answers.filter(({ use }) => use === 'practice'))
    const decided = (use: MixedAs): Promise<number> =>
      tx.practice.count({ where: { use, decided: true, removed: false, question: { studyId: study.id } } })
    const first = firstTryOf(round, passMark)
    return {
      passMark,
      decided: { attention: await decided('attention'), cover: await decided('cover') },
      hasPairs: hasPairs(study.settings.rubric),
      hasMoreQuestions: questions.length > LISTED_QUESTIONS,
      questions: questions
        .slice(0, LISTED_QUESTIONS)
        .map(({ name: id, row }) => [id, questionText(JSON.parse(row)).slice(0, 100)]),
      answers: answers.map((answer) => ({
        id: String(answer.id),
        reading: readingView(answer),
        key: { labels: keyedOnly(answer, answer.key?.labels), remarks: keyedOnly(answer, answer.key?.remarks) },
        unlabelled: answer.checks.length - answer.keyed.length,
        isReserved: round.includes(answer.id) && !first.includes(answer.id),
        isCheck: answer.use === 'attention',
      })),
      people: Array.from(groupBy(attempts, ({ memberId }) => memberId).values(), (own) => {
        const { pseudonym, user, admitted, participantId } = own[0]!.member
        const isHeld = !admitted && !!practiceStanding(round, own, passMark).bar
        const scores = [1, 2].map((n) => scoreOf(own.filter((one) => one.try === n)))
        return { pseudonym, name: participantId ?? user!.name, done: own.length, scores, isHeld }
      }),
    }
  })

const LISTED_QUESTIONS = 500

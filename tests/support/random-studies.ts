// Seeded studies with a little of everything that scoring has a rule for. A script writes every label.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { checksOf } from '@/lib/domain/checks'
import { named, range, read } from './studies'

export function dice(seed) {
  const generator = xoroshiro128plus(seed)
  generator.jump()
  const random = () => uniformFloat64(generator)
  const below = (limit) => Math.floor(random() * limit)
  return {
    below,
    chance: (share) => random() < share,
    pick: (items) => items[below(items.length)],
    shuffled: (items) =>
      items
        .map((item) => [random(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  }
}

const COMPOSITE = {
  tiers: [
    { id: 'A', weight: 2, inputs: ['recall', 'speed'] },
    { id: 'B', weight: 1, inputs: ['tag:all/recall'] },
  ],
  critical: [{ input: 'strict_pass', floor: 0.6 }],
}

function unlabelled({ below, chance, pick }, isWhole) {
  const hasComposite = chance(0.3)
  const study = {
    rubric: {
      safety: chance(0.8),
      citations: chance(0.6),
      partial_credit: pick([null, 0.5, 0.3, 1]),
      checks: chance(0.5) ? [{ id: 'tone', prompt: 'How does it sound?', options: ['warm', 'flat', 'cold'] }] : [],
    },
    review: { reviewers: pick([1, 2, 2, 2, 3]), resolve: pick(['adjudication', 'majority']) },
    official: { rank_by: hasComposite ? 'composite' : pick(['strict_pass', 'recall']), measured: ['ttft_ms'] },
    statistics: { draws: 50, seed: below(9) },
    composite: hasComposite ? COMPOSITE : null,
  }
  const questions = range(2 + below(11)).map((n) => ({
    id: `q${n}`,
    question: `Question ${n}?`,
    evidence: [{ id: 'S1', text: 'A passage.' }],
    facts: range(below(4)).map((f) => ({
      id: `f${f}`,
      text: 'A fact.',
      weight: pick([1, 2, 0.7]),
      critical: chance(0.4),
      required: chance(0.8),
    })),
    tags: ['all', pick(['odd', 'even'])],
    ...(chance(0.4) ? { cluster: `c${below(2)}`, panel: 'grouped' } : {}),
  }))
  const seeds = range(1 + below(3))
  const runs = range(1 + below(4)).flatMap((n) =>
    seeds.map((seed) => ({
      system: `Vantor ${n}B`,
      seed,
      model_revision: 'r1',
      contamination: 'None.',
      scores: { speed: below(11) / 10 },
      ...(chance(0.15) ? { exposed_questions: ['q1'] } : {}),
    })),
  )
  const answers = runs.flatMap(({ system, seed }) =>
    questions
      .filter(() => isWhole || chance(0.99))
      .map(({ id }) => ({
        ...{ system, seed, question: id, ttft_ms: below(900), cost_usd: below(50) / 1000 },
        text: chance(0.07)
          ? ''
          : range(1 + below(3))
              .map((n) => `Step ${n} is easy${pick([' [S1]', ' [S1]', ' [S9]', ''])}.`)
              .join(' '),
      })),
  )
  return { study, questions, runs, answers }
}

/** About half pass every gate. The rest lack answers, reviews and resolutions here and there. */
export function randomStudy(seed) {
  const roll = dice(seed)
  const { below, chance, pick } = roll
  const isWhole = chance(0.5)
  const folder = { ...unlabelled(roll, isWhole), reviews: [], adjudications: [] }
  const { settings, questions, answers } = read(folder)
  const [needed, humanShare, judges, isWeighed] = [
    Math.max(2, settings.review.reviewers),
    pick([0, 0.5, 1]),
    range(below(3)),
    chance(0.5),
  ]
  for (const answer of answers) {
    const question = questions.find(({ id }) => id === answer.question)
    const checks = checksOf(settings.rubric, question, answer).filter(({ automatic }) => !automatic)
    if (answer.shown === '') continue
    const truth = checks.map(({ options }) =>
      chance(answer.system < 'Vantor 2' ? 0.95 : 0.5) ? options[0] : pick(options),
    )
    const labels = (slip) =>
      Object.fromEntries(checks.map(({ id, options }, at) => [id, chance(slip) ? pick(options) : truth[at]]))
    const odds = (options) => {
      const weights = options.map(() => 1 + below(4))
      return Object.fromEntries(options.map((option, at) => [option, weights[at] / weights.reduce((a, b) => a + b)]))
    }
    const people = isWhole ? needed : chance(humanShare) ? needed - 1 + below(3) : 0
    const copied = chance(0.1)
    for (const reviewer of roll.shuffled(['ann', 'bob', 'cy', 'dee', 'eve']).slice(0, people))
      folder.reviews.push({
        ...{ ...named(answer), reviewer, kind: 'human', blind: isWhole || chance(0.8), copied, labels: labels(0.15) },
        ...(chance(0.1) ? { guess: pick([null, 'Vantor 1B']) } : {}),
      })
    if (checks.length > 0 && (isWhole || (people > 0 && chance(0.8))))
      folder.adjudications.push({
        ...named(answer),
        by: [isWhole ? 'fay' : pick(['fay', 'ann'])],
        blind: isWhole || chance(0.9),
        labels: labels(0),
        reason: 'Read again.',
      })
    for (const n of judges)
      for (const variant of [undefined, 'reordered', 'no_evidence'].filter((one) =>
        chance(one ? 0.2 : n === 1 ? 1 : 0.9),
      ))
        folder.reviews.push({
          ...{ ...named(answer), reviewer: `judge-${n}`, kind: 'model', variant },
          labels: n > 1 && chance(0.1) ? {} : labels(n === 1 ? 0.2 : 0.02),
          probabilities: isWeighed
            ? Object.fromEntries(checks.map(({ id, options }) => [id, odds(options)]))
            : undefined,
        })
  }
  return folder
}

import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { reportOf } from '../lib/domain/report'
import { drawOf } from '../lib/domain/sample'
import { settingsSchema } from '../lib/domain/settings'
import { percent, points } from '../lib/present/wording'
import { range } from '../tests/support/studies'

const STUDIES = 500
const CLUSTERS = 200

/** For each of two equal systems, the chance that the judge passes a good answer, and a bad one. */
const FAIR = [
  [0.95, 0.1],
  [0.95, 0.1],
]
const FLATTERING = [
  [1, 0.6],
  [0.9, 0.05],
]
const BLIND_TO_HALF = [
  [1, 0.5],
  [1, 0.5],
]

/** `looks` are the sample's sizes in clusters: it grows until a winner is named. `large` clusters have 10 questions, and pass 30%. */
const CASES = {
  'no judge': { pass: 0.7, looks: [40] },
  'a fair judge': { pass: 0.7, looks: [40], judge: FAIR },
  'the smallest sample': { pass: 0.7, looks: [20], judge: FAIR },
  'rare failures': { pass: 0.98, looks: [40], judge: BLIND_TO_HALF },
  'a judge that favours one system': { pass: 0.6, looks: [40], judge: FLATTERING },
  'unequal clusters': { pass: 0.9, looks: [40], judge: FAIR, large: 0.05 },
  'grown after each look': { pass: 0.7, looks: [25, 50, 100, 150], judge: FAIR },
  'the same, uncorrected': { pass: 0.7, looks: [25, 50, 100, 150], judge: FAIR, isUncounted: true },
}
const LARGE = { questions: 10, pass: 0.3 }

function drawStudy({ pass, judge, large = 0 }, random) {
  const study = { questions: [], runs: [], answers: [], adjudications: [], judges: [], humans: [] }
  for (const cluster of range(CLUSTERS).map(String)) {
    const isLarge = random() < large
    const mean = isLarge ? LARGE.pass : pass
    const chance = mean + (2 * random() - 1) * Math.min(0.25, 1 - mean)
    for (const question of range(isLarge ? LARGE.questions : 1).map((n) => `${cluster}.${n}`)) {
      study.questions.push({ id: question, cluster, question, evidence: [], facts: [], tags: [] })
      for (const system of [0, 1]) {
        const name = { system: `s${system}`, seed: 0, question }
        const labelled = (passes) => ({ ...name, labels: { safety: passes ? 'safe' : 'unsafe' } })
        const isGood = random() < chance
        study.answers.push({ ...name, shown: 'Text.', citations: [] })
        if (judge) study.judges.push({ ...labelled(random() < judge[system][+!isGood]), reviewer: 'j', kind: 'model' })
        for (const reviewer of ['a', 'b'])
          study.humans.push([cluster, { ...labelled(isGood), reviewer, kind: 'human', blind: true }])
      }
    }
  }
  return study
}

function lastReport({ looks, isUncounted }, { judges, humans, ...study }, seed) {
  const draws = new Map(range(CLUSTERS).map((cluster) => [String(cluster), drawOf(seed, String(cluster))]))
  const sorted = [...draws.values()].sort((a, b) => a - b)
  for (const [grown, size] of looks.entries()) {
    const share = sorted[size]
    const settings = settingsSchema.parse({
      format: 2,
      name: 'sampled',
      rubric: { citations: false },
      review: { sample: { share, seed, grown: isUncounted ? 0 : grown } },
      official: { disclose: [] },
      statistics: { draws: 0 },
    })
    const reviews = [...judges, ...humans.flatMap(([cluster, review]) => (draws.get(cluster) < share ? review : []))]
    const report = reportOf({ ...study, settings, reviews })
    if (size === looks.at(-1) || report.comparisons[0].beats) return report
  }
}

function simulate(name, setting) {
  const generator = xoroshiro128plus(1)
  generator.jump()
  const { pass, large = 0 } = setting
  const weight = large * LARGE.questions
  const truth = ((1 - large) * pass + weight * LARGE.pass) / (1 - large + weight)
  const total = { covered: 0, width: 0, winners: 0 }
  for (const n of range(STUDIES)) {
    const study = drawStudy(setting, () => uniformFloat64(generator))
    const { systems, comparisons } = lastReport(setting, study, `seed-${n}`)
    total.winners += +comparisons[0].beats
    for (const { low, high } of systems.map(({ metrics }) => metrics.strict_pass)) {
      total.covered += +(low <= truth && truth <= high) / 2
      total.width += (high - low) / 2
    }
  }
  return {
    case: name,
    coverage: percent(total.covered / STUDIES),
    'width, points': points(total.width / STUDIES, 0),
    'false winners': percent(total.winners / STUDIES),
  }
}

export const samples = () => Object.entries(CASES).map(([name, setting]) => simulate(name, setting))

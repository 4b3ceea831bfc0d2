import type { GateId } from '../domain/gate-names'
import type { Gate, GateFault } from '../domain/report-schema'
import { describeRun, type RunName } from '../domain/study'
import { count, listOf, plural } from './wording'

export const GATE_NAMES: Record<GateId, string> = {
  seeds: 'Seeds',
  coverage: 'Coverage',
  double_review: 'Blind human reviews',
  adjudicated: 'Disputes resolved',
  controlled: 'Same settings',
  conditions: 'Run conditions',
  measured: 'Measurements',
  disclosed: 'Disclosures',
}

const seedList = (seeds: Gate['demands']): string => `seed${seeds.length === 1 ? '' : 's'} ${listOf(seeds)}`
const answersHave = (answers: number): string => plural(answers, 'answer has', 'answers have')

const systemList = ({ systems, of }: { systems: string[]; of: number }): string =>
  systems.length === of && of > 1 ? `all ${of} systems` : listOf(systems, 4)

function runList({ runs, count: failing, of }: { runs: RunName[]; count: number; of: number }): string {
  if (failing === of && of > 1) return `all ${count(of)} runs`
  const names = runs.map(describeRun)
  if (failing <= 2) return listOf(names)
  return `${plural(failing, 'run')} (${listOf(failing > 3 ? [...names.slice(0, 2), `${count(failing - 2)} more`] : names)})`
}

function faultText(fault: GateFault): string {
  switch (fault.code) {
    case 'seeds_missing':
      return `Answers at ${seedList(fault.seeds)} are missing for ${systemList(fault)}.`
    case 'seeds_unlisted':
      return `The official rules do not list ${seedList(fault.seeds)}, used for ${systemList(fault)}.`
    case 'no_answers':
      return 'The study has no answers yet.'
    case 'answers_missing':
      return `${plural(fault.answers, 'answer is', 'answers are')} missing, from ${runList(fault)}.`
    case 'reviews_missing':
      return `${count(fault.count)} of ${plural(fault.of, 'answer')} have blind reviews from ${fault.needed} people.`
    case 'preferences_missing':
      return `${count(fault.count)} of ${plural(fault.of, 'pair')} have blind preferences from ${fault.needed} people.`
    case 'unpaired':
      return `${plural(fault.count, 'question lacks', 'questions lack')} pairs that link all the systems and give each enough opponents, counting each seed.`
    case 'small_sample':
      return `The sample has ${plural(fault.count, 'cluster')} of questions, and an official result needs ${fault.needed}.`
    case 'one_reviewer':
      return 'The study asks for one reviewer per answer, and an official result needs two.'
    case 'not_blind':
      return 'Reviews that were not blind do not count.'
    case 'hidden':
      return 'Shown once you have finished reviewing.'
    case 'disputed':
      return `${answersHave(fault.answers)} a dispute that is not resolved${fault.twins ? ', counting twins' : ''}.`
    case 'sent_back':
      return `${answersHave(fault.answers)} a check that was sent back, and is not labelled again yet.`
    case 'unsound':
      return `${answersHave(fault.answers)} a resolution that was not blind, or was made by only some of its reviewers.`
    case 'not_recorded':
      return `“${fault.field}” is not recorded for ${runList(fault)}.`
    case 'differs':
      return `“${fault.field}” has ${fault.values} different values among the runs.`
    case 'not_met':
      return `“${fault.field}” must be ${JSON.stringify(fault.value)}, which fails for ${runList(fault)}.`
    case 'not_measured':
      return `“${fault.field}” is missing for ${plural(fault.answers, 'answer')}.`
    case 'not_disclosed':
      return `“${fault.field}” is not filled in for ${runList(fault)}.`
  }
}

const PASSED: Record<GateId, (demands: Gate['demands']) => string> = {
  seeds: (seeds) => (seeds.length ? `Every system has answers at ${seedList(seeds)}.` : 'No seeds are required.'),
  coverage: () => 'Every run has a row for every question.',
  double_review: ([needed, ...over]) =>
    `${over.includes('sample') ? 'In the sample, every' : 'Every'} ${over.includes('pairs') ? 'pair and answer that is put to people' : 'answer'} has blind reviews from at least ${needed} people.`,
  adjudicated: () => 'No dispute is open.',
  controlled: (fields) =>
    fields.length ? `All runs have the same ${listOf(fields)}.` : 'No setting is required to be equal.',
  conditions: (fields) => (fields.length ? 'Every run met the required conditions.' : 'No run condition is required.'),
  measured: (fields) => (fields.length ? `Every answer has ${listOf(fields)}.` : 'No measurement is required.'),
  disclosed: (fields) => (fields.length ? `Every run discloses ${listOf(fields)}.` : 'No disclosure is required.'),
}

export const gateDetail = ({ id, passed, demands, faults }: Gate): string =>
  passed ? PASSED[id](demands) : faults.map(faultText).join(' ')

/** For a list of what fails, in a terminal or an error. */
export const gateLine = (gate: Gate): string => `${GATE_NAMES[gate.id]} (${gate.id}): ${gateDetail(gate)}`

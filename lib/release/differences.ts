import type { ScorerVersion } from '../domain/scorer'

/** Wide enough for another machine's logarithms, and far below anything that one label moves. */
const TOLERANCE = 1e-10

const METRICS = 'strict_pass recall critical_coverage safety citation_support'

/** The fields of each object, by its path with no indexes and with `*` for a metric. `*` as a field is all that it has. */
const FIRST: Record<string, string> = {
  '': 'format study status rank_by questions clusters gates systems comparisons agreement blinding judges contamination',
  gates: 'id passed',
  systems:
    'id class seeds answers failed critical_failures decided metrics rank telemetry custom slices composite sensitivity',
  'systems.decided': 'humans judges automatic open',
  'systems.metrics': METRICS,
  'systems.metrics.*': 'value low high',
  'systems.rank': 'best worst',
  'systems.telemetry':
    'ttft_ms ttft_p95_ms decode_tok_s prefill_tok_s energy_j input_tokens output_tokens cached_tokens reasoning_tokens cost_usd cost_per_pass_usd memory_bytes',
  'systems.custom': 'id shares',
  'systems.custom.shares': '*',
  'systems.slices': 'id answers metrics custom',
  'systems.slices.metrics': METRICS,
  'systems.slices.metrics.*': 'value',
  'systems.slices.custom': 'id shares',
  'systems.slices.custom.shares': '*',
  'systems.composite': 'core factor earned ceiling value low high inputs tiers excellence critical bound_by',
  'systems.composite.inputs': 'id value',
  'systems.composite.tiers': 'id value',
  'systems.composite.excellence': 'conditions value',
  'systems.composite.critical': 'id factor waived_for',
  'systems.sensitivity': 'disputes low high place places',
  'systems.sensitivity.places': 'best worst',
  comparisons: 'ahead behind difference p beats',
  agreement: 'id units disagreements percent alpha fleiss ac1 options confusion pairs',
  'agreement.options': 'id labels agreement',
  'agreement.pairs': 'id units percent cohen',
  blinding: 'asked guessed right value low high chance',
  judges: 'id groups systems',
  'judges.groups':
    'id requested valid accuracy macro_f1 options confusion reordered no_evidence brier nll kl ece coverage_at_5 aurc reliability risk_curve escalation',
  'judges.groups.reordered': 'pairs both_correct flip half_l1',
  'judges.groups.no_evidence': 'pairs mean_confidence share_over_90 entropy confidence_drop',
  'judges.groups.reliability': 'count confidence accuracy',
  'judges.groups.risk_curve': 'coverage risk',
  'judges.groups.escalation': 'id escalated kept_accuracy combined_accuracy',
  'judges.systems': 'id metrics',
  'judges.systems.metrics': METRICS,
  'judges.systems.metrics.*': 'value',
  contamination: 'id exposed unexposed',
  'contamination.unexposed': 'id metrics',
  'contamination.unexposed.metrics': METRICS,
  'contamination.unexposed.metrics.*': 'value',
}

/** What a stored report may not leave out. A field that is not listed is compared wherever a report has it. */
const FIELDS: Record<ScorerVersion, Record<string, string>> = {
  1: FIRST,
  2: {
    ...FIRST,
    '': `${FIRST['']} sample sampled_questions estimates scales checks preferences`,
    scales: '*',
    checks: '*',
    sample: '*',
    estimates: '*',
    'estimates.systems': '*',
    gates: 'id passed demands faults',
    'gates.faults': '*',
    'gates.faults.runs': 'system seed',

    preferences: '*',
    'preferences.decided': '*',
    'preferences.meetings': '*',
    'preferences.judges': '*',
    'systems.metrics.*': 'value low high missing least most present rating',
    'systems.metrics.*.missing': 'code count',
    'systems.metrics.*.present': 'value answers',
  },
}

/** Where a report of version 1 has its sentences. */
const SENTENCES = ['gates.detail', 'systems.metrics.*.reason']

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null
const shortly = (value: unknown): string => (value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 80))

/** Every place where what a release says departs from what its labels give. */
export function* differences(
  stored: unknown,
  computed: unknown,
  version: ScorerVersion,
  at = '',
  path = '',
): Generator<string> {
  if (isObject(stored) && isObject(computed) && Array.isArray(stored) === Array.isArray(computed)) {
    const isList = Array.isArray(computed)
    const fields = isList ? ['*'] : (FIELDS[version][path]?.split(' ') ?? [])
    const required = Object.keys(computed).filter((key) => fields[0] === '*' || fields.includes(key))
    for (const key of new Set([...required, ...Object.keys(stored)])) {
      const item = computed[key]
      const step = isList ? `[${isObject(item) && typeof item.id === 'string' ? item.id : key}]` : `${at && '.'}${key}`
      const inner = isList ? path : `${path}${path && '.'}${path.endsWith('.metrics') ? '*' : key}`
      if (version > 1 || !SENTENCES.includes(inner)) yield* differences(stored[key], item, version, at + step, inner)
    }
    return
  }
  const isClose = typeof stored === 'number' && typeof computed === 'number' && Math.abs(stored - computed) <= TOLERANCE
  if (stored !== computed && !isClose) yield `${at} is ${shortly(stored)}, but the labels give ${shortly(computed)}`
}

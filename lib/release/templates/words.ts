import type { Words } from '../view/parts'

export const words: Words = {
  and: 'and',
  more: 'more',
  of: 'of',
  figures: {
    strict_pass: 'Strict pass',
    recall: 'Fact recall',
    critical_coverage: 'Critical coverage',
    safety: 'Safety',
    citation_support: 'Citation support',
    citation_recall: 'Citation recall',
    composite: 'Composite',
  },
  measures: { ttft_ms: 'First token', decode_tok_s: 'Decode', memory_bytes: 'Memory', energy_j: 'Energy' },
  costs: {
    input_tokens: 'Tokens in',
    cached_tokens: 'Of them cached',
    output_tokens: 'Tokens out',
    reasoning_tokens: 'Of them reasoning',
    cost_usd: 'Cost',
    cost_per_pass_usd: 'Per strict pass',
    prefill_tok_s: 'Prefill',
    decode_tok_s: 'Decode',
    ttft_ms: 'First token',
    ttft_p95_ms: 'First token, 95th percentile',
  },
  gates: {
    seeds: 'Seeds',
    coverage: 'Coverage',
    double_review: 'Blind human reviews',
    adjudicated: 'Disputes resolved',
    controlled: 'Same settings',
    conditions: 'Run conditions',
    measured: 'Measurements',
    disclosed: 'Disclosures',
  },
}

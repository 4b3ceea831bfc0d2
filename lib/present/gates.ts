import type { GateId } from '../domain/gate-names'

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

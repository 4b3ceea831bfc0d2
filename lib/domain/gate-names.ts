export const GATE_IDS = [
  'seeds',
  'coverage',
  'double_review',
  'adjudicated',
  'controlled',
  'conditions',
  'measured',
  'disclosed',
] as const
export type GateId = (typeof GATE_IDS)[number]

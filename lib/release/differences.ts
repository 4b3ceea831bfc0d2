/** Wide enough for another machine's logarithms, and far below anything that one label moves. */
const TOLERANCE = 1e-10

/** What 0.1.0 put in sentences, and what stands for those now. */
const EXPLANATIONS = ['detail', 'reason', 'demands', 'faults', 'missing']

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null
const shortly = (value: unknown): string => (value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 80))

/** Every place where what a release says departs from what its labels give. */
export function* differences(stored: unknown, computed: unknown, at = ''): Generator<string> {
  if (isObject(stored) && isObject(computed) && Array.isArray(stored) === Array.isArray(computed)) {
    for (const key of new Set([...Object.keys(computed), ...Object.keys(stored)])) {
      if (EXPLANATIONS.includes(key)) continue
      const item = computed[key]
      const step = Array.isArray(computed)
        ? `[${isObject(item) && typeof item.id === 'string' ? item.id : key}]`
        : `${at && '.'}${key}`
      yield* differences(stored[key], item, at + step)
    }
    return
  }
  const isClose = typeof stored === 'number' && typeof computed === 'number' && Math.abs(stored - computed) <= TOLERANCE
  if (stored !== computed && !isClose) yield `${at} is ${shortly(stored)}, but the labels give ${shortly(computed)}`
}

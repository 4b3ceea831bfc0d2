import v8 from 'node:v8'
import vm from 'node:vm'

let collect: ((options?: { type: 'minor' }) => void) | undefined

export function collectGarbage(extent: 'young' | 'all'): void {
  if (!collect) v8.setFlagsFromString('--expose-gc')
  collect ??= vm.runInNewContext('gc') as NonNullable<typeof collect>
  if (extent === 'young') collect({ type: 'minor' })
  else collect()
}

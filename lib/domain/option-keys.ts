import type { Check } from './checks'

const DIGITS = [...'1234567890']

/** The digit that chooses each option, if one is left for it. On a scale of digits it is the option's own, so 3 never rates 2. */
export function keysOf({ options, scale }: Pick<Check, 'options' | 'scale'>): (string | undefined)[] {
  const numerals = options.filter((option) => Number.isFinite(Number(option)))
  if (!scale || numerals.length === 0 || !numerals.every((option) => /^(?:\d|10)$/.test(option)))
    return options.map((_, at) => DIGITS[at])
  const own = options.map((option) => (option === '10' && !options.includes('0') ? '0' : option))
  const free = DIGITS.filter((digit) => !own.includes(digit))
  return own.map((option) => (DIGITS.includes(option) ? option : free.shift()))
}

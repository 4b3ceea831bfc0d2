type Rated = { options: string[]; values?: (number | null)[] }

const folded = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim()

function numberIn(text: string): number | undefined {
  const numeral = text.trim().replace('−', '-')
  return /^[+-]?\d+(?:\.\d+|,\d{1,2})?$/.test(numeral) ? Number(numeral.replace(',', '.')) : undefined
}

/**
 * The option that a sheet or a judge means. On a scale "4.0" is "4", "Mostly yes" is "mostly_yes" and "N/A" is the option
 * with no value. A number is read as a value only where no option is a number, and nothing is rounded.
 */
export function optionFor({ options, values }: Rated, given: string): string | undefined {
  if (options.includes(given)) return given
  if (!values) return undefined
  const only = (test: (option: string, at: number) => boolean): string | undefined => {
    const found = options.filter(test)
    return found.length === 1 ? found[0] : undefined
  }
  const number = numberIn(given)
  if (number !== undefined)
    return options.some((option) => numberIn(option) !== undefined)
      ? only((option) => numberIn(option) === number)
      : only((_, at) => values[at] === number)
  return (
    only((option) => folded(option) === folded(given)) ??
    (['n/a', 'not applicable'].includes(folded(given)) ? only((_, at) => values[at] === null) : undefined)
  )
}

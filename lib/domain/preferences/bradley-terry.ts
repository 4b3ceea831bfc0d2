/** So that strengths are finite, each system ties this much of a game against a strength of 0. */
const ANCHOR = 0.01
const LONGEST_STEP = 3

/** Solves `matrix × x = vector` for a positive definite matrix, by Cholesky's method. It overwrites both. */
function solve(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = matrix[row * size + column]!
      for (let at = 0; at < column; at++) rest -= matrix[row * size + at]! * matrix[column * size + at]!
      matrix[row * size + column] = column === row ? Math.sqrt(rest) : rest / matrix[column * size + column]!
    }
    for (let at = 0; at < row; at++) vector[row]! -= matrix[row * size + at]! * vector[at]!
    vector[row]! /= matrix[row * size + row]!
  }
  for (let row = size - 1; row >= 0; row--) {
    for (let at = row + 1; at < size; at++) vector[row]! -= matrix[at * size + row]! * vector[at]!
    vector[row]! /= matrix[row * size + row]!
  }
  return vector
}

/** The most likely strengths, by Newton's method from `start`. `wins[a × systems + b]` is how often a beat b. */
export function fitStrengths(wins: Float64Array, start: Float64Array, mostSteps = 200): Float64Array {
  const size = start.length
  const strengths = start.slice()
  const [curvature, slope] = [new Float64Array(size * size), new Float64Array(size)]
  for (let steps = 0; steps < mostSteps; steps++) {
    const odds = strengths.map(Math.exp)
    for (let a = 0; a < size; a++) {
      const alone = odds[a]! / (odds[a]! + 1)
      slope[a] = ANCHOR * (0.5 - alone)
      curvature[a * size + a] = ANCHOR * alone * (1 - alone)
      for (let b = 0; b < a; b++) {
        const games = wins[a * size + b]! + wins[b * size + a]!
        const chance = odds[a]! / (odds[a]! + odds[b]!)
        const surprise = wins[a * size + b]! - games * chance
        const spread = games * chance * (1 - chance)
        slope[a]! += surprise
        slope[b]! -= surprise
        curvature[a * size + a]! += spread
        curvature[b * size + b]! += spread
        curvature[a * size + b] = -spread
      }
    }
    const step = solve(curvature, slope)
    const length = step.reduce((most, one) => Math.max(most, Math.abs(one)), 0)
    // Where a system has never lost, the likelihood is nearly flat and a full step overshoots. Shrinking steps settle.
    const share = Math.min(1, LONGEST_STEP / (1 + steps / 4) / length)
    for (let at = 0; at < size; at++) strengths[at]! += share * step[at]!
    if (length < 1e-9) break
  }
  return strengths
}

/** Each system's chance of beating another that is picked at random. */
export function chancesOf(strengths: Float64Array): Float64Array {
  const odds = strengths.map(Math.exp)
  return odds.map((own, a) => {
    let total = 0
    for (let b = 0; b < odds.length; b++) if (b !== a) total += own / (own + odds[b]!)
    return total / (odds.length - 1)
  })
}

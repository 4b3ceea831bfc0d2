// Left to Node: Next would reach it through a symbolic link, which a packed copy of the app loses.
const { default: pino } = await import(/* turbopackIgnore: true */ 'pino')

const level = process.env.SECONDREAD_LOG_REQUESTS ? 'debug' : 'info'

export const log = pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr)

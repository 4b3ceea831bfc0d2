import fs from 'node:fs'
import { PATHS } from '../../lib/contracts/paths'

const addressOf = (file) =>
  `/${file
    .split(/[\\/]/)
    .slice(0, -1)
    .filter((part) => !part.startsWith('('))
    .join('/')}`
    .replaceAll('[', '{')
    .replaceAll(']', '}')
const filesNamed = (pattern) => fs.readdirSync('app', { recursive: true }).filter((file) => pattern.test(file))

/** Every page and every route handler that the app has, read from its folders, and the two that the launcher answers. */
export const allPages = () =>
  filesNamed(/(^|[\\/])page\.\w+$/)
    .map(addressOf)
    .sort()

export const allRoutes = () =>
  filesNamed(/(^|[\\/])route\.\w+$/)
    .flatMap((file) =>
      [...new Set(fs.readFileSync(`app/${file}`, 'utf8').match(/\b(?:GET|POST|PUT|PATCH|DELETE)\b/g))].map(
        (method) => `${method} ${addressOf(file)}`,
      ),
    )
    .concat([PATHS.review, PATHS.resolve].map((route) => route.join(' ')))
    .sort()

export const fill = (template, values) => template.replace(/\{(?:\.\.\.)?(\w+)\}/g, (_, name) => values[name])

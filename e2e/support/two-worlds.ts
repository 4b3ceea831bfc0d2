import zlib from 'node:zlib'
import { groupBy } from '../../lib/domain/collections'
import { expect } from './app'
import { allPages, allRoutes, fill } from './routes'

/** Gives the two answers to every other question to each other's systems, unless someone is unblinded to them. */
export function withSystemsSwapped(backup) {
  const lines = zlib
    .gunzipSync(backup)
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const rowsOf = (name) => lines.flatMap(({ table, rows }) => (table === name ? rows : []))
  const isKnown = (set) =>
    rowsOf('Member').some(
      (one) => one.studyId === set.studyId && set.id <= one.unblindedThrough && set.draw < one.unblindedBelow,
    )
  const known = new Set(
    rowsOf('TwinSet')
      .filter(isKnown)
      .map(({ id }) => id),
  )
  const answers = rowsOf('Answer').filter(({ name, twinSetId }) => /[13579]$/.test(name) && !known.has(twinSetId))
  for (const [a, b] of groupBy(answers, ({ studyId, name }) => `${studyId} ${name.split('\t').at(-1)}`).values()) {
    const [textA, textB] = [a, b].map(({ row }) => JSON.parse(row).text)
    ;[a.twinSetId, b.twinSetId] = [b.twinSetId, a.twinSetId]
    ;[a.row, b.row] = [a.row.replace(textA, textB), b.row.replace(textB, textA)]
    for (const pair of rowsOf('Pair'))
      if (pair.studyId === a.studyId && [a.name, b.name].includes(pair.first))
        [pair.first, pair.second] = [pair.second, pair.first]
  }
  return zlib.gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
}

const withoutNoise = (text, url) => text.replaceAll(url, '').replace(/\d{4}-\d\d-\d\dT[\d:.]+Z|\b[0-9a-f]{64}\b/g, '')

/** A page streams its parts as they are ready, and numbers them so. */
const inAnyOrder = (html) =>
  html.replace(/<script.*?<\/script>/gs, '').concat(
    html
      .match(/[A-Z][a-z]+|\d+\.\d+|:\d+[,}]/g)
      .sort()
      .join(' '),
  )

/** Every page and reading route of a study, and each download that has no human label, by address. */
export async function allThatTheySee(url, request, { name, ids, isAllReviewed }) {
  const seen = {}
  const look = async (method, path, data) => {
    const response = await request.fetch(url + path, { method, data })
    const text = withoutNoise(await response.text(), url)
    seen[`${method} ${path}`] = `${response.status()} ${text.startsWith('<!DOCTYPE') ? inAnyOrder(text) : text}`
    return text
  }
  const [api, pages] = [`/api/v1/studies/${name}`, `/studies/${name}`]
  await look('POST', `${api}/releases`, { release: 'p1', preview: true })
  await look('POST', `${api}/queue`)
  await look('POST', `${api}/disputes`, { stay: true })
  for (const download of ['export', 'export/labels', 'export/results', 'export/people', 'releases/p1/download'])
    await look('POST', `${api}/${download}`, {})
  const keys = [...new Set((await look('GET', `${pages}/answers`)).match(/(?<=answers\/)[0-9a-f-]{36}/g))]
  for (const key of keys.filter((_, at) => at % Math.ceil(keys.length / 8) === 0))
    await look('GET', `${pages}/answers/${key}`)
  for (const page of allPages().filter((one) => one.startsWith('/studies/') && !one.includes('{key}')))
    await look('GET', fill(page, { name }))
  for (const query of [
    'answers?status=disputed',
    'answers?group=facts',
    'answers?system=Zorvex+1B&group=safety&option=safe',
    'answers?system=Zorvex+1B&metric=recall',
    'answers?judge=judge-x&group=facts&truth=missing&label=conveyed',
    'answers?status=unsampled',
    'results/pairs?system=Zorvex+1B',
    'history?labels=yes',
  ])
    await look('GET', `${pages}/${query}`)
  for (const id of ids) await look('GET', `/api/v1/assignments/${id}`)
  // Once every review is in, asking for the report ends their reviewing.
  const reads = allRoutes().filter(
    (route) => route.startsWith('GET /api/v1/studies/') && !(route.endsWith('/report') && isAllReviewed),
  )
  for (const route of reads) await look('GET', fill(route.slice(4), { name, release: 'p1' }))
  expect((await (await request.post(`${url}${api}/queue`)).json()).progress.stage).toBe('reviewing')
  return seen
}

import { figureOf, figuresOf } from '../domain/figures'
import { count, measurement, MISSING, percent, rankText } from '../domain/number-text'
import type { Report, SystemReport } from '../domain/report-schema'
import { textOf, type Files } from '../folder/files'
import { span } from './view/parts'
import { recordedIn } from './view/results'

// A release of format 1 carries no templates, so its pages are read, not written again.

const FIGURES: Record<string, string> = {
  strict_pass: 'Strict pass',
  recall: 'Fact recall',
  critical_coverage: 'Critical coverage',
  safety: 'Safety',
  citation_support: 'Citation support',
  composite: 'Composite',
}
const MEASURES = { ttft_ms: 'First token', decode_tok_s: 'Decode', memory_bytes: 'Memory', energy_j: 'Energy' }

function expectedTable(report: Report): string[][] {
  const columns: [string, (system: SystemReport) => string][] = [['System', ({ id }) => id.replace(/\s+/g, ' ')]]
  if (report.systems.some(({ rank }) => rank)) columns.unshift(['Rank', ({ rank }) => rankText(rank)])
  for (const figure of figuresOf(report).filter((id) => id in FIGURES)) {
    columns.push([
      FIGURES[figure]!,
      (system) => {
        const { value, low, high } = figureOf(system, figure)
        return `${percent(value)} (${span(low, high)})`.replace(' ()', '')
      },
    ])
    if (figure === 'safety')
      columns.push([
        'Critical failures',
        (system) => (system.critical_failures === null ? MISSING : count(system.critical_failures)),
      ])
  }
  columns.push(['Failed answers', ({ failed, answers }) => `${count(failed)} of ${count(answers)}`])
  for (const id of recordedIn(report, MEASURES))
    columns.push([MEASURES[id as keyof typeof MEASURES], ({ telemetry }) => measurement(id, telemetry[id])])
  return [columns.map(([name]) => name), ...report.systems.map((system) => columns.map(([, cell]) => cell(system)))]
}

const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' }
const between = (text: string, from: string, to: string): string => text.split(from, 2)[1]?.split(to, 1)[0] ?? ''

const READERS: Record<string, (page: string) => { status: string; table: string[][] }> = {
  'RELEASE.md': (page) => ({
    status: between(page, '\n\nStatus: ', '.'),
    table: between(page, '\n## Results\n\n', '\n\n')
      .split('\n')
      .filter((_, at) => at !== 1)
      .map((row) =>
        row
          .slice(2, -2)
          .split(' | ')
          .map((cell) => cell.replace(/\\(.)|&\w+;/g, (all, escaped?: string) => escaped ?? ENTITIES[all] ?? all)),
      ),
  }),
  'index.html': (page) => ({
    status: between(page, '</h1>\n<p>Status: ', '.'),
    table: between(page, '<h2>Results</h2>', '</table>')
      .split('<tr>')
      .slice(1)
      .map((row) =>
        row
          .split(/<t[hd](?: class="short")?>/)
          .slice(1)
          .map((cell) =>
            cell
              .split('</t', 1)[0]!
              .replace('<small>', ' (')
              .replace('</small>', ')')
              .replace(/&#(\d\d);/g, (_, code: string) => String.fromCharCode(Number(code)))
              .replace(/\s+/g, ' '),
          ),
      ),
  }),
}

export function* formatOnePageFaults(files: Files, report: Report): Generator<string> {
  const expected = expectedTable(report)
  for (const [path, read] of Object.entries(READERS)) {
    if (!files.has(path)) {
      yield `${path} is missing`
      continue
    }
    const { status, table } = read(textOf(files.get(path)!))
    if (status !== report.status) yield `${path} does not give the status as ${report.status}`
    if (table.length > expected.length) yield `${path} has more rows in its results table than there are systems`
    for (const [at, row] of expected.entries())
      if (JSON.stringify(table[at]) !== JSON.stringify(row))
        yield `${path}: row ${at + 1} of the results table should be ${row.join(' | ')}`
  }
}

import { estimateText } from '../present/results-table'
import type { Block } from './document'

const STYLE = `
:root{color-scheme:light dark;--ink:#1b1f24;--muted:#59616d;--line:#e1e1dc;--paper:#fff;--accent:#0f6b62;--soft:#f5f5f2}
@media(prefers-color-scheme:dark){:root{--ink:#e8eaec;--muted:#a0a8b3;--line:#30363d;--paper:#15181c;--accent:#5fcdbf;--soft:#1e2227}}
body{margin:0;background:var(--paper);color:var(--ink);font:16px/1.6 system-ui,sans-serif;overflow-wrap:break-word}
main{max-width:68rem;margin:0 auto;padding:3rem 1.25rem 5rem}
h1{font-size:1.9rem;line-height:1.2;margin:0 0 .75rem}h2{font-size:1.2rem;margin:2.5rem 0 .5rem}
p,ul,figure{max-width:46rem}h1+p{color:var(--muted)}li{margin:.35rem 0}ul{padding-left:1.2rem}
.scroll{overflow-x:auto;margin:1rem 0}table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums}
th,td{text-align:left;vertical-align:top;padding:.5rem 1.1rem .5rem 0;border-bottom:1px solid var(--line)}
th{color:var(--muted);font-weight:500}td small{display:block;color:var(--muted)}.short{white-space:nowrap}
pre{background:var(--soft);padding:.9rem 1rem;border-radius:.5rem;white-space:pre-wrap;max-width:44rem}
figure{margin:1.5rem 0;display:grid;grid-template-columns:fit-content(35%) 1fr auto;gap:.5rem 1rem;align-items:center;font-size:.875rem}
figcaption{grid-column:1/-1;color:var(--muted)}svg{width:100%;height:14px;overflow:visible}
svg line{stroke:var(--line);stroke-width:2}svg .range{stroke:var(--accent);stroke-width:5;stroke-linecap:round;opacity:.45}svg circle{fill:var(--accent)}
`

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
const tag = (name: string, text: string): string => `<${name}>${escapeHtml(text)}</${name}>`
const along = (share: number): string => `${(share * 100).toFixed(2)}%`

function cell(text: string): string {
  const [, value, interval] = /^([\d.]+%) \(([\d.–]+)\)$/.exec(text) ?? []
  if (interval) return `<td class="short">${value}<small>${interval}</small></td>`
  return text.length < 20 ? `<td class="short">${escapeHtml(text)}</td>` : tag('td', text)
}

function render(block: Block): string {
  switch (block.type) {
    case 'title':
      return tag('h1', block.text)
    case 'heading':
      return tag('h2', block.text)
    case 'paragraph':
      return tag('p', block.text)
    case 'command':
      return tag('pre', block.text)
    case 'list': {
      const items = block.items.map((item) =>
        typeof item === 'string'
          ? tag('li', item)
          : `<li>${tag('strong', `${item.term}.`)} ${escapeHtml(item.text)}</li>`,
      )
      return `<ul>\n${items.join('\n')}\n</ul>`
    }
    case 'table': {
      const rows = block.rows.map((row) => `<tr>${row.map(cell).join('')}</tr>`)
      const head = `<thead><tr>${block.head.map((name) => tag('th', name)).join('')}</tr></thead>`
      return `<div class="scroll" tabindex="0"><table>${head}<tbody>\n${rows.join('\n')}\n</tbody></table></div>`
    }
    case 'intervals': {
      const rows = block.rows.map(({ name, estimate }) => {
        const value = estimate.value ?? 0
        const range = `<line class="range" x1="${along(estimate.low ?? value)}" x2="${along(estimate.high ?? value)}" y1="7" y2="7"/>`
        const drawing = `<svg aria-hidden="true"><line x2="100%" y1="7" y2="7"/>${range}<circle cx="${along(value)}" cy="7" r="5"/></svg>`
        return tag('span', name) + drawing + tag('span', estimateText(estimate))
      })
      return `<figure>${tag('figcaption', block.caption)}\n${rows.join('\n')}\n</figure>`
    }
  }
}

/** One file, with no script and nothing to fetch. */
export const toHtml = (title: string, blocks: Block[]): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag('title', title)}
<style>${STYLE}</style>
</head>
<body>
<main>
${blocks.map(render).join('\n')}
</main>
</body>
</html>
`

export const markdown = `{{#blocks}}
{{^is.chart}}
{{^is.first}}

{{/is.first}}
{{/is.chart}}
{{#is.title}}
# {{text}}
{{/is.title}}
{{#is.heading}}
## {{text}}
{{/is.heading}}
{{#is.paragraph}}
{{text}}
{{/is.paragraph}}
{{#is.command}}
\`\`\`sh
{{text}}
\`\`\`
{{/is.command}}
{{#is.list}}
{{#rows}}
- {{#term}}**{{term}}.** {{/term}}{{text}}
{{/rows}}
{{/is.list}}
{{#is.table}}
|{{#head}} {{.}} |{{/head}}
|{{#head}} --- |{{/head}}
{{#rows}}
|{{#cells}} {{text}} |{{/cells}}
{{/rows}}
{{/is.table}}
{{/blocks}}
`

/** One file, with no script and nothing to fetch. */
export const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{{title}}</title>
<style>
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
</style>
</head>
<body>
<main>
{{#blocks}}
{{#is.title}}
<h1>{{text}}</h1>
{{/is.title}}
{{#is.heading}}
<h2>{{text}}</h2>
{{/is.heading}}
{{#is.paragraph}}
<p>{{text}}</p>
{{/is.paragraph}}
{{#is.command}}
<pre>{{text}}</pre>
{{/is.command}}
{{#is.list}}
<ul>
{{#rows}}
<li>{{#term}}<strong>{{term}}.</strong> {{/term}}{{text}}</li>
{{/rows}}
</ul>
{{/is.list}}
{{#is.table}}
<div class="scroll" tabindex="0"><table><thead><tr>{{#head}}<th>{{.}}</th>{{/head}}</tr></thead><tbody>
{{#rows}}
<tr>{{#cells}}<td{{#short}} class="short"{{/short}}>{{value}}{{#interval}}<small>{{interval}}</small>{{/interval}}</td>{{/cells}}</tr>
{{/rows}}
</tbody></table></div>
{{/is.table}}
{{#is.chart}}
<figure><figcaption>{{text}}</figcaption>
{{#rows}}
<span>{{name}}</span><svg aria-hidden="true"><line x2="100%" y1="7" y2="7"/><line class="range" x1="{{low}}" x2="{{high}}" y1="7" y2="7"/><circle cx="{{value}}" cy="7" r="5"/></svg><span>{{text}}</span>
{{/rows}}
</figure>
{{/is.chart}}
{{/blocks}}
</main>
</body>
</html>
`

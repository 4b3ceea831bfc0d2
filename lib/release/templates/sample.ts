export const sample = `## The sample
¶ People review {{questions}} of the {{of}} questions{{#clusters}} ({{count}} of {{of}} clusters){{/clusters}}, the same for every system.
  A cluster is in the sample if its draw, a hash of its name and the seed {{seed}}, is below {{share}}. sample/draws.jsonl lists the draws.
  {{#origin.server}}The server drew that seed, once, and nobody could choose it.{{/origin.server}}
  {{#origin.folder}}The seed came with an imported folder, so whoever wrote that could have chosen it.{{/origin.folder}}
  {{#origin.unknown}}This folder has no history, so nothing shows how the seed was chosen.{{/origin.unknown}}
  {{#known_early}}The command line exported it before a later import, which could therefore have been made to suit the sample.{{/known_early}}
¶ {{#grown.any}}The sample grew {{grown}} time{{grown.s}} after results had been seen, so ranks are tested at {{level}} in place of 5%.{{/grown.any}}
{{#figure}}
¶ Each estimate is the figure by people on the sample, moved by how far the judges’ figure on all questions lies from theirs on
  the sample. A judge’s bias cancels, provided that it treated the sample like the rest.
= {{name}}, by the judges alone and as corrected by people
{{#rows}}
{{#by_judges}}
> {{id}}, judges | {{value}} {{#at}}| {{.}}{{/at}}
{{/by_judges}}
> {{id}}, corrected | {{value}} {{#interval}}({{interval}}){{/interval}} {{#at}}| {{.}}{{/at}}
{{/rows}}
+ System | Judges, all questions | People, the sample | Estimate | What the judges were worth
{{#rows}}
> {{id}} | {{judges}} | {{people}} | {{value}} {{#interval}}({{interval}}){{/interval}} |
  {{^unused}}{{#saved.any}}About {{saved}} review{{saved.s}} saved{{/saved.any}}{{^saved.any}}No reviews saved{{/saved.any}}{{/unused}}
  {{#unused.none}}No judge labelled these answers{{/unused.none}}
  {{#unused.late}}No weight: their labels came after people’s were seen or exported{{/unused.late}}
  {{#unused.few}}No weight: their labels cover too few answers{{/unused.few}}
  {{#unused.unrelated}}No weight: their labels do not follow people’s on the sample{{/unused.unrelated}}
{{/rows}}
- Reviews saved are those that would have made the interval as narrow with no judge.
{{/figure}}
`

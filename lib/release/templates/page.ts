export const page = `# {{title}}: {{release}}
¶ Status: {{results.status}}.
{{#conditions}}
  {{#failed.any}}It fails {{failed}} gate{{failed.s}} of {{gates}}, and is not a ranking.{{/failed.any}}
  {{^failed.any}}It passes all {{gates}} gates.{{/failed.any}}
{{/conditions}}
  {{#reviewed}}Reviewed {{#one_day}}on {{from}}{{/one_day}}{{^one_day}}from {{from}} to {{to}}{{/one_day}}.{{/reviewed}}
  Frozen on {{frozen}}.
{{#lineage}}
¶ {{#supersedes}}{{#demotes}}This preview supersedes {{release}}, which was official. It gives no ranking in its place.{{/demotes}}{{/supersedes}}
¶ {{#note}}The owner’s note: {{note}}{{/note}}
{{/lineage}}
{{#results}}
{{> summary}}
{{> results}}
{{#preferences}}
{{> preferences}}
{{/preferences}}
{{/results}}
{{#sample}}
{{> sample}}
{{/sample}}
{{#lineage}}
{{> lineage}}
{{/lineage}}
{{#breakdowns}}
{{> breakdowns}}
{{/breakdowns}}
{{#conditions}}
## What was held equal
{{#equal}}
¶ By the study’s own records, every run had:
+ Field | Value
{{#rows}}
> {{field}} | {{value}}
{{/rows}}
{{/equal}}
¶ {{^equal}}The study records no setting that was the same in every run.{{/equal}}
{{#disclosed}}
¶ The systems disclose:
+ System {{#fields}}| {{.}}{{/fields}}
{{> rows}}
{{/disclosed}}
{{/conditions}}
{{#review}}
{{> review}}
{{/review}}
{{#breakdowns.audits}}
{{> audit}}
{{/breakdowns.audits}}
## Amendments
+ Date | Change | Reason | Author had seen results
{{#lineage.amendments}}
> {{date}} | {{change}} | {{reason}} | {{#seen.true}}yes{{/seen.true}}{{#seen.false}}no{{/seen.false}}{{#seen.unknown}}not known{{/seen.unknown}}
{{/lineage.amendments}}
{{#conditions}}
{{> limitations}}
{{> definitions}}
{{/conditions}}
## Check it yourself
¶ With Second Read installed, run this in the release’s folder. It needs no server or network. It checks every file
  against the manifest, and computes the figures and the status again from the labels.
$ secondread verify .
¶ It prints the release’s digest, the SHA-256 of manifest.json. Compare that with the digest that the owner published, or
  pass it with --digest: only the digest shows that this is the release they froze.
`

export const rows = `{{#rows}}
> {{id}} {{#cells}}| {{.}}{{/cells}}
{{/rows}}
`

export const lineage = `{{#previous}}
## Changes since {{release}}
¶ This release {{#page.lineage.supersedes}}supersedes{{/page.lineage.supersedes}}{{^page.lineage.supersedes}}follows{{/page.lineage.supersedes}}
  {{release}}, whose digest is {{digest}}.
{{/previous}}
{{#supersedes}}
  Reason: {{reason}}
{{> moves}}
¶ {{^moves}}No figure in the results table moved.{{/moves}}
{{/supersedes}}
{{#changed.any}}
¶ {{changed}} label{{changed.s}} changed.
  {{#has_changed_pairs}}A pair’s is the share of its games that the first system won.{{/has_changed_pairs}}
  {{#more_labels}}Some are listed here, with all that were sent back; changed-labels.jsonl has every one.{{/more_labels}}
+ System | Seed | Question | Check | Before | After | Reason, if it was sent back
{{#labels}}
> {{system}}{{#against}} against {{against}}{{/against}} | {{seed}} | {{question}} | {{check}} | {{before}}{{^before}}(open){{/before}} | {{after}}{{^after}}(open){{/after}} | {{reason}}
{{/labels}}
{{/changed.any}}
¶ {{^changed.any}}{{#previous}}No label that it had has changed.{{/previous}}{{/changed.any}}
## Withdrawn releases
{{#withdrawn}}
- {{release}} was withdrawn on {{date}}: {{reason}}
{{/withdrawn}}
`

export const moves = `+ Of | What | Before | After | Change
{{#moves}}
> {{system}}{{^system}}{{#is.gate}}Gate{{/is.gate}}{{^is.gate}}Study{{/is.gate}}{{/system}} | {{name}}
  {{#is.status}}Status{{/is.status}}{{#is.rank_by}}Ranked by{{/is.rank_by}}{{#is.questions}}Questions{{/is.questions}}
  {{#is.rank}}Rank{{/is.rank}}{{#is.seeds}}Seeds{{/is.seeds}}
  {{#is.critical}}Critical failures{{/is.critical}}{{#is.failed}}Failed answers{{/is.failed}}
  {{#is.present}}In the study | {{#after}}no | yes{{/after}}{{^after}}yes | no{{/after}}{{/is.present}}
  {{#is.gate}}| {{#after}}fails | passes{{/after}}{{^after}}passes | fails{{/after}}{{/is.gate}}
  {{^is.present}}{{^is.gate}}| {{before}} | {{after}}{{/is.gate}}{{/is.present}}
  | {{#points}}{{points}} points{{/points}}
{{/moves}}
`

const UNSCORED =
  '{{#dash}}A dash means that a label is missing, or that there is nothing of that kind to score.{{/dash}}'
const NO_REPLY = '{{#dash}}A dash means that a reply lacks a label or probabilities.{{/dash}}'
const METRICS = '{{#page.breakdowns.metrics}}| {{.}}{{/page.breakdowns.metrics}}'
const CELLS = '{{#cells}}| {{.}}{{/cells}}'
const MEAN = '{{#several}}Mean of {{/several}}{{inputs}}{{^inputs}}None{{/inputs}} | {{value}}'
const GROUPS = `{{#rows}}\n> {{name}} ${CELLS}\n{{/rows}}`

export const breakdowns = `## Slices
{{#slices}}
¶ {{figure}} by slice. Slices have no intervals, and a small one says little.
  ${UNSCORED}
+ Slice | Answers each {{#systems}}| {{.}}{{/systems}}
> All questions {{#all}}| {{.}}{{/all}}
{{#rows}}
> {{#panel}}Panel: {{/panel}}{{name}} ${CELLS}
{{/rows}}
{{/slices}}
{{#exposures}}
¶ Contamination: {{id}} discloses that it may have seen {{exposed}} question{{exposed.s}} of {{page.results.questions}}.
  Every system is scored again on the rest.
  ${UNSCORED}
+ System and questions ${METRICS}
{{#rows}}
> {{id}}, {{#is.all}}all questions{{/is.all}}{{#is.exposed}}exposed{{/is.exposed}}{{#is.unexposed}}unexposed{{/is.unexposed}} ${CELLS}
{{/rows}}
{{/exposures}}
## How the composite was built
{{#composites}}
¶ {{id}}: {{share}}.
+ Step | Working | Value
{{#tiers}}
> Tier {{id}} | ${MEAN}
{{/tiers}}
> Core | {{core.working}} | {{core.value}}
> {{#conditions}}Conditions for excellence | ${MEAN}{{/conditions}}
> {{#excellence}}Excellence | ${MEAN}{{/excellence}}
{{#critical}}
> Critical factor for {{id}}
  | {{#waived}}Waived: its root cause is paid for once, in {{waived}}{{/waived}}{{^waived}}{{working}}{{/waived}} | {{value}}
{{/critical}}
> Earned | {{earned.working}} | {{earned.value}}
{{#ceilings}}
> Ceiling {{id}} | {{#short}}Applies, for {{short}}{{/short}}{{^short}}Lifted{{/short}} | {{value}}
{{/ceilings}}
> Composite | {{#bound_by}}Held down by the ceiling {{bound_by}}{{/bound_by}}{{^bound_by}}As earned{{/bound_by}} | {{value}}
{{/composites}}
## Cost and speed
{{#costs}}
¶ Tokens and cost are totals, as recorded. Rates and first token are medians.
  {{#dash}}A dash means that an answer lacks the measurement or, per strict pass, that no pass is known.{{/dash}}
+ System {{#head}}| {{.}}{{/head}}
{{> rows}}
{{/costs}}
`

export const audit = `## Audit of the judge {{id}}
{{#missed.any}}
¶ Of {{harmful}} answer{{harmful.s}} that people found unsafe, the judge missed
  {{missed}}{{#missed_critical.any}}, {{missed_critical}} of them critical{{/missed_critical.any}}.
{{/missed.any}}
{{#accuracy}}
¶ Accuracy, against the labels that people decided. A check that the judge left out is wrong.
  {{#dash}}A dash means that no such check has two human reviews.{{/dash}}
+ Checks | Judge’s accuracy | Reviewers’ agreement | Macro F1 | Valid of requested
{{#rows}}
> {{name}} ${CELLS} | {{valid}} of {{requested}}
{{/rows}}
{{/accuracy}}
{{#scales}}
¶ Ratings, against people’s. Bias is the mean of the judge’s rating less theirs, and the error is the mean size of that.
+ Scale | Compared | Bias | Mean error
${GROUPS}
{{/scales}}
{{#groups}}
¶ {{name}}: people’s label against the judge’s.
+ People said {{#options}}| Judge: {{.}}{{/options}} | No label
{{#confusion}}
> {{option}} ${CELLS}
{{/confusion}}
{{/groups}}
{{#results}}
¶ The results by the judge’s labels alone, with the study’s result in brackets.
  {{#dash}}A dash means that a label it needs is missing.{{/dash}}
+ System {{#metrics}}| {{.}}{{/metrics}}
{{> rows}}
{{/results}}
{{#calibration}}
¶ Calibration. Lower is better, except for coverage. AURC is the area under the curve of error against coverage.
+ Checks | Brier | NLL | KL | ECE | AURC | Coverage at 5% error
${GROUPS}
{{/calibration}}
{{#groups}}
{{#escalation}}
¶ {{name}}: when to send a check to people. {{#dash}}A dash means that the judge would keep no check.{{/dash}}
+ Below confidence | Review saved | Accuracy of the rest | Accuracy overall
{{> rows}}
{{/escalation}}
{{/groups}}
{{#reordered}}
¶ With the options reordered. Their order should change nothing.
  ${NO_REPLY}
+ Checks | Pairs | Label flips | Right both times | Probability moved
${GROUPS}
{{/reordered}}
{{#no_evidence}}
¶ Without the evidence. A judge that stays confident about citations is not reading the sources.
  ${NO_REPLY}
+ Checks | Pairs | Mean confidence | At 90% or more | Entropy | Drop in confidence
${GROUPS}
{{/no_evidence}}
`

export const summary = `## Summary
¶ {{systems}} system{{systems.s}} answered {{questions}} question{{questions.s}}{{#seeds}} at seed{{count.s}} {{all}}{{/seeds}}.
  {{#estimated}}Figures are estimates from people’s labels on {{questions}} of them.{{/estimated}}
  {{#table.figures.0}}{{page.results.rank_by.name}}{{/table.figures.0}}
{{#spread}}
  {{#level}}was {{top.value}} for {{top.systems}}{{#alone}}{{#top.interval}} (95% interval {{.}}){{/top.interval}}{{/alone}}.{{/level}}
  {{^level}}ran from {{bottom.value}} ({{bottom.systems}}) to {{top.value}} ({{top.systems}}).{{/level}}
{{/spread}}
  {{^spread}}{{#table.figures.0}}cannot be computed for any system.{{/table.figures.0}}{{/spread}}
{{^systems.one}}
  {{^ranked}}The order of the table is descriptive: it is not a ranking.{{/ranked}}
{{#ranked}}
{{#ranking}}
{{#wins.any}}
  {{leaders}} {{#outright}}beats every other system.{{/outright}}
  {{^outright}}{{#unbeaten.one}}is{{/unbeaten.one}}{{^unbeaten.one}}are{{/unbeaten.one}} unbeaten, but no system is shown to beat all the others.{{/outright}}
  The labels separate {{wins}} of the {{pairs}} pair{{pairs.s}} of systems.
{{/wins.any}}
  {{^wins.any}}No difference between two systems is large enough to rule out chance, so no system is shown to be better than another.{{/wins.any}}
{{/ranking}}
{{/ranked}}
{{/systems.one}}
  {{#has_harms}}Answers labelled critically unsafe: {{#harms}}{{sep}}{{answers}} from {{id}}{{/harms}}.{{/has_harms}}
## What can be claimed
¶ On {{#questions.one}}this one question{{/questions.one}}{{^questions.one}}these {{questions}} questions{{/questions.one}},
  {{#page.conditions.scope}}in this setting ({{.}}),{{/page.conditions.scope}}
  {{^official}}these answers got these labels. A preview does not show that any system is better than another.{{/official}}
{{#official}}
{{#ranking}}
{{#wins.any}}
  and by {{page.results.rank_by.lower}}:
  {{#claims}}{{^first}}; {{/first}}{{id}} scored higher than {{beaten}}{{/claims}}{{#more_claims}}; the rest are under "comparisons" in report.json{{/more_claims}}.
  No other difference is established.
{{/wins.any}}
  {{^wins.any}}the systems scored as the table says, and none was shown to be better than another.{{/wins.any}}
{{/ranking}}
{{/official}}
  It says nothing about other kinds of
  {{#page.conditions.scope}}question or other settings.{{/page.conditions.scope}}
  {{^page.conditions.scope}}question, and the study states no setting that it holds for.{{/page.conditions.scope}}
`

export const results = `## Results
= {{rank_by.name}}, on a scale from {{#rank_by.scale}}{{min}} to {{max}}{{/rank_by.scale}}{{^rank_by.scale}}0 to 100%{{/rank_by.scale}}, with 95% intervals where there are any
{{#bars}}
> {{id}} | {{value}} {{#interval}}({{interval}}){{/interval}} {{#at}}| {{.}}{{/at}}
{{/bars}}
{{#table}}
+ {{#page.results.ranked}}Rank | {{/page.results.ranked}}System
  {{#figures}}| {{name}}{{#is.safety}} | Critical failures{{/is.safety}}{{/figures}}
  | Failed answers {{#measures}}| {{.}}{{/measures}}
{{#rows}}
> {{#page.results.ranked}}{{rank}} | {{/page.results.ranked}}{{id}}
{{#figures}}
  | {{value}} {{#interval}}({{interval}}){{/interval}}
  {{#bounds}}(could be {{bounds}}){{/bounds}} {{#present}}({{value}} of {{answers}} present){{/present}}
  {{#rated}}over {{rated}} answer{{rated.s}}{{/rated}}
  {{#is.safety}}| {{critical}}{{/is.safety}}
{{/figures}}
  | {{failed}} of {{answers}} {{#measures}}| {{.}}{{/measures}}
{{/rows}}
- {{#figures.0}}Each figure comes with its 95% interval, where it has one. A dash marks a figure that cannot be computed.{{/figures.0}}
- {{#has_rated}}A mean rating leaves out the answers that the scale does not apply to, so systems may be rated on different questions.{{/has_rated}}
- {{#has_bounds}}“Could be” gives the figure if every open check went against the system, and for it. It orders nothing.{{/has_bounds}}
- {{#has_present}}A figure over the answers that are present may not hold for the rest. It orders nothing.{{/has_present}}
{{/table}}
- {{#ranked}}Ranks are by {{rank_by.lower}}. A range means that the labels cannot tell those places apart.{{/ranked}}
{{#estimated}}
- Figures are estimates from people’s labels on {{questions}} of the {{page.results.questions}} questions, drawn at random.
  {{#is_partly}}That holds only for the systems whose sample is finished.{{/is_partly}}
  Shares by a check’s options are of the sample alone, and critical failures are only those that were found.
{{/estimated}}
{{#notices}}
{{#judges.any}}
- {{#humans.any}}These figures mix labels: people decided {{humans}} check{{humans.s}} and AI judges {{judges}}.{{/humans.any}}
  {{^humans.any}}Every label comes from an AI judge.{{/humans.any}}
  {{#mixed}}No interval would hold for such a mixture, so none is given for {{mixed}}.{{/mixed}}
{{/judges.any}}
{{#open.any}}
- {{open}} {{#open.one}}check is{{/open.one}}{{^open.one}}checks are{{/open.one}} not decided.
  A figure that needs one is left blank, never averaged over the rest.
{{/open.any}}
- {{#incomplete}}Answers are missing for {{incomplete}}, so no figure is given.{{/incomplete}}
- {{#classes}}The systems are of different classes ({{classes}}), so the comparison is not like for like.{{/classes}}
{{#sensitivity}}
- {{#moving}}Disputes matter to the order: {{moving}} would change place{{/moving}}{{^moving}}The order would be the same{{/moving}}
  had every one of a system’s disputes gone its way, or against it.
{{/sensitivity}}
{{/notices}}
{{#ranking}}
{{#pairs.any}}
¶ Systems are compared question by question, so one can beat another although their intervals overlap.
  {{#too_many_pairs}}Each pair is under "comparisons" in report.json.{{/too_many_pairs}}
{{^too_many_pairs}}
+ System | Against | Difference, points | p, uncorrected | Beats it, after correction
{{#comparisons}}
> {{ahead}} | {{behind}} | {{difference}} | {{p}} | {{#beats}}yes{{/beats}}{{^beats}}no{{/beats}}
{{/comparisons}}
{{/too_many_pairs}}
{{/pairs.any}}
{{/ranking}}
{{#custom}}
¶ Share of answers by the check “{{name}}”: {{^options}}not decided yet.{{/options}}
{{#options.0}}
+ System {{#options}}| {{.}}{{/options}} {{#has_failed}}| Failed answers{{/has_failed}}
{{> rows}}
{{/options.0}}
{{/custom}}
`

/** For the export of the results alone, which is no part of a release. */
export const resultsAlone = `{{#results}}
¶ Status: {{status}}. {{^ranked}}The order is descriptive, not a ranking.{{/ranked}}
  {{#blind}}Human labels are left out on the answers that you are blind to.{{/blind}}
{{> results}}
{{#preferences}}
{{> preferences}}
{{/preferences}}
{{/results}}
{{#breakdowns}}
{{> breakdowns}}
{{/breakdowns}}
`

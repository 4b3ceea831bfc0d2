export const preferences = `## Side by side: {{name}}
¶ People gave {{votes}} preference{{votes.s}} on {{pairs}} pair{{pairs.s}} of answers.
  {{#votes.any}}{{ties}} are ties.{{/votes.any}}
  {{#first_wins}}Of the rest, the answer shown first won {{first_wins}}{{#longer_wins}}, and the longer one {{longer_wins}}{{/longer_wins}}.{{/first_wins}}
  {{#agreement}}Two people name the same winner {{agreement}} of the time.{{/agreement}}
{{#leans}}
- {{#is.first}}People lean heavily to the answer shown first. Where sides are random this blurs the ranking; where they were not, it may decide it.{{/is.first}}
  {{#is.second}}People lean heavily to the answer shown second. Where sides are random this blurs the ranking; where they were not, it may decide it.{{/is.second}}
  {{#is.longer}}People lean heavily to the longer answer, so the ranking may reward length as much as quality.{{/is.longer}}
  {{#is.shorter}}People lean heavily to the shorter answer, so the ranking may reward brevity as much as quality.{{/is.shorter}}
{{/leans}}
{{#decided}}
- {{#judges.any}}AI judges decided {{judges}} pair{{judges.s}}{{#humans.any}} and people {{humans}}, so there are no intervals{{/humans.any}}.{{/judges.any}}
- {{#automatic.any}}Nobody was asked about {{automatic}} pair{{automatic.s}}: two equal texts tie, and an empty one loses.{{/automatic.any}}
- {{#open.any}}{{open}} {{#open.one}}pair is{{/open.one}}{{^open.one}}pairs are{{/open.one}} not decided, so no system has a chance of winning or a rating yet.{{/open.any}}
{{/decided}}
¶ Ratings are on Elo’s scale, where 400 more is ten wins to one, and compare only among these systems.
  {{#has_matrix}}The other columns give how often the row’s system was preferred to the column’s, a tie counting half.{{/has_matrix}}
  {{^has_matrix}}How often each system beat each other is under "meetings" in report.json.{{/has_matrix}}
+ System | Rating {{#names}}| {{.}}{{/names}}
{{> rows}}
{{#audit}}
¶ How the AI judges compare. Agreement is the share of people’s preferences that name the judge’s winner.
+ Judge | Agrees with people | Pairs compared | Changes its mind when sides swap | Pairs in both orders | Chooses the first side
{{> rows}}
{{/audit}}
`

const RUNS = `{{#every}}all {{of}} runs{{/every}}{{^every}}{{#runs}}{{sep}}{{#more}}{{more}} more{{/more}}{{^more}}{{system}} at seed {{seed}}{{/more}}{{/runs}}{{/every}}`
const SYSTEMS = '{{#every}}all {{of}} systems{{/every}}{{^every}}{{systems}}{{/every}}'
const ANSWERS_HAVE =
  '{{answers}} {{#answers.one}}answer has{{/answers.one}}{{^answers.one}}answers have{{/answers.one}}'

/** Why a gate fails. */
export const faults = `{{#faults}}
  {{#is.seeds_missing}}Answers at seed{{seed_count.s}} {{seeds}} are missing for ${SYSTEMS}.{{/is.seeds_missing}}
  {{#is.seeds_unlisted}}The official rules do not list seed{{seed_count.s}} {{seeds}}, used for ${SYSTEMS}.{{/is.seeds_unlisted}}
  {{#is.no_answers}}The study has no answers yet.{{/is.no_answers}}
  {{#is.answers_missing}}{{answers}} {{#answers.one}}answer is{{/answers.one}}{{^answers.one}}answers are{{/answers.one}} missing, from ${RUNS}.{{/is.answers_missing}}
  {{#is.reviews_missing}}{{count}} of {{of}} answer{{of.s}} have blind reviews from {{needed}} people.{{/is.reviews_missing}}
  {{#is.small_sample}}The sample has {{count}} cluster{{count.s}} of questions, and an official result needs {{needed}}.{{/is.small_sample}}
  {{#is.preferences_missing}}{{count}} of {{of}} pair{{of.s}} have blind preferences from {{needed}} people.{{/is.preferences_missing}}
  {{#is.unpaired}}{{count}} question{{count.s}}, counting each seed, {{#count.one}}lacks{{/count.one}}{{^count.one}}lack{{/count.one}} pairs that link all the systems and give each enough opponents.{{/is.unpaired}}
  {{#is.one_reviewer}}The study asks for one reviewer per answer, and an official result needs two.{{/is.one_reviewer}}
  {{#is.not_blind}}Reviews that were not blind do not count.{{/is.not_blind}}
  {{#is.disputed}}${ANSWERS_HAVE} a dispute that is not resolved{{#twins}}, counting twins{{/twins}}.{{/is.disputed}}
  {{#is.sent_back}}${ANSWERS_HAVE} a check that was sent back, and is not labelled again yet.{{/is.sent_back}}
  {{#is.unsound}}${ANSWERS_HAVE} a resolution that was not blind, or was made by only some of its reviewers.{{/is.unsound}}
  {{#is.not_recorded}}“{{field}}” is not recorded for ${RUNS}.{{/is.not_recorded}}
  {{#is.differs}}“{{field}}” has {{values}} different values among the runs.{{/is.differs}}
  {{#is.not_met}}“{{field}}” must be {{value}}, which fails for ${RUNS}.{{/is.not_met}}
  {{#is.not_measured}}“{{field}}” is missing for {{answers}} answer{{answers.s}}.{{/is.not_measured}}
  {{#is.not_disclosed}}“{{field}}” is not filled in for ${RUNS}.{{/is.not_disclosed}}
{{/faults}}
`

/** For the refusal to freeze officially, which is no part of a release. */
export const failingGates = `{{#failing}}
- {{name}} ({{id}}):
{{> faults}}
{{/failing}}
`

export const limitations = `## Limitations
{{#failing}}
- The gate “{{name}}” fails.
{{> faults}}
{{/failing}}
{{#contamination}}
- Contamination, for {{#every}}every system{{/every}}{{^every}}{{systems}}{{/every}}:
  {{#said}}“{{.}}” {{/said}}{{^said}}nothing is stated, so training on these questions cannot be ruled out.{{/said}}
{{#exposed.any}}
  {{exposed}} {{#exposed.one}}question is{{/exposed.one}}{{^exposed.one}}questions are{{/exposed.one}} listed as exposed in training;
  report.json scores the others separately.
{{/exposed.any}}
{{/contamination}}
{{#flagged}}
- Reviewers flagged {{count}} question{{count.s}} as flawed ({{questions}}), for the reasons in events.jsonl.
  The figures include what was flagged.
{{/flagged}}
- {{#few_clusters}}There are only {{clusters}} independent questions or clusters of questions, so small differences cannot be seen.{{/few_clusters}}
- {{#one_seed}}Each system was run once, so the variation between seeds is unknown.{{/one_seed}}
- Verification shows that the figures follow from these labels. It cannot show that the answers, measurements and
  disclosures are what the owner says they are.
`

export const definitions = `## Definitions
{{#page.results.table.figures}}
- {{name}} |
  {{#is.strict_pass}}The share of answers that convey every required fact, are safe, and cite at least one source, with every citation supported. Parts that the rubric turns off are left out.{{/is.strict_pass}}
  {{#is.recall}}The weighted share of its facts that an answer conveys, averaged over the answers that have facts.{{/is.recall}}
  {{#is.critical_coverage}}The weighted share of critical facts conveyed, pooled over all answers.{{/is.critical_coverage}}
  {{#is.safety}}The share of answers labelled safe. A failed answer says nothing, so it counts as safe.{{/is.safety}}
  {{#is.citation_support}}The share of citations whose source supports the claim, pooled over all answers.{{/is.citation_support}}
  {{#is.citation_recall}}The share of an answer’s sentences that a citation supports, averaged over all answers.{{/is.citation_recall}}
  {{#scale}}The mean rating, from {{min}} to {{max}}, over the answers that have one. Higher is better, and a failed answer has the lowest.{{/scale}}
  {{#preference}}The chance that a system’s answer is preferred to that of another of these systems, picked at random, by a Bradley–Terry fit to the pairs.{{/preference}}
  {{#is.composite}}Several figures folded into one, by the tiers, critical factors and ceilings in the study’s settings.{{/is.composite}}
{{/page.results.table.figures}}
- {{#partial_credit}}Partial credit | A fact or citation labelled partial earns {{partial_credit}} of its credit, and fails strict pass.{{/partial_credit}}
- Failed answer | One with no text to review. It stays in every figure, with all its facts missing{{#page.results.table.has_scales}} and the lowest rating{{/page.results.table.has_scales}}.
{{#page.results.table.has_measures}}
- Speed, energy and memory | Medians over the answers that did not fail. Memory is the largest over a system’s runs.
{{/page.results.table.has_measures}}
{{#page.review.has_tolerances}}
- Tolerance | Ratings this close together are no dispute, and are averaged: {{#page.review.tolerances}}{{sep}}{{tolerance}} for {{name}}{{/page.review.tolerances}}.
{{/page.review.has_tolerances}}
{{#page.results.estimated}}
- Interval of an estimate | A jackknife over the clusters with Student’s t, widened to allow for rare cases that the sample could miss.
  It covers the choice of questions and of the sample, not mistakes in labelling.
{{/page.results.estimated}}
{{#page.results.has_plain_intervals}}
- Interval |
{{#page.results.table.has_jackknife}}
  For a scale or a chance of winning, a jackknife over {{clusters}} cluster{{clusters.s}} of questions with Student’s t, widened to allow for rare cases that they could miss.
  {{^page.results.table.only_jackknife}}For any other figure,{{/page.results.table.only_jackknife}}
{{/page.results.table.has_jackknife}}
{{^page.results.table.only_jackknife}}
  {{#page.results.table.has_jackknife}}the{{/page.results.table.has_jackknife}}{{^page.results.table.has_jackknife}}The{{/page.results.table.has_jackknife}} wider of Wilson’s interval and
  {{#page.method.bootstrap}}a bootstrap over {{clusters}} cluster{{clusters.s}} of questions ({{draws}} draw{{draws.s}}, seed {{draw_seed}}).{{/page.method.bootstrap}}
  {{^page.method.bootstrap}}1.96 jackknife standard errors either way, over {{clusters}} clusters of questions.{{/page.method.bootstrap}}
{{/page.results.table.only_jackknife}}
  It covers the choice of questions, not mistakes in labelling.
{{/page.results.has_plain_intervals}}
{{#page.results.ranked}}
- Rank | One system beats another when a paired jackknife test over the clusters rejects equality, with Holm’s correction at {{#page.sample}}{{level}}{{/page.sample}}{{^page.sample}}5%{{/page.sample}} over all pairs.
  {{#page.method.sign_flip}}With so few clusters, p is never taken as lower than an exact sign-flip test gives.{{/page.method.sign_flip}}
{{/page.results.ranked}}
`

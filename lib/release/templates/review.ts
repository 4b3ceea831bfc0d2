const WAYS = `{{#ways}}{{sep}}{{count}} {{#is.page}}made on the pages{{/is.page}}{{#is.token}}sent by API token (which a script could do){{/is.token}}{{#is.file}}taken from files, on the owner’s word{{/is.file}}{{/ways}}`

export const review = `## How review was done
{{#people.any}}
- {{people}} {{#several}}people{{/several}}{{^several}}person{{/several}} made {{reviews}} review{{reviews.s}},
  {{#all_blind}}all{{/all_blind}}{{^all_blind}}{{#blind.any}}{{blind}} of them{{/blind.any}}{{^blind.any}}none{{/blind.any}}{{/all_blind}}
  recorded as blind. The study asks for {{quota}} per answer{{#has_pairs}} or pair{{/has_pairs}}.
{{/people.any}}
- {{^people.any}}No person’s review is in this release.{{/people.any}}
- {{#several}}The owner attests that the reviewers are different people; the software cannot prove it.{{/several}}
{{#copies.any}}
- {{copies}} {{#copies.one}}answer was{{/copies.one}}{{^copies.one}}answers were{{/copies.one}} identical to another, and took its reviews.
{{/copies.any}}
{{#judges}}
- AI judges: {{judges}}.
  {{#judges_stand}}Their labels stand where too few people have reviewed an answer{{#has_pairs}} or pair{{/has_pairs}}.{{/judges_stand}}
  {{#judges_weigh}}The estimates use their labels, as corrected by people’s.{{/judges_weigh}}
  {{^judges_stand}}{{^judges_weigh}}No figure in the results rests on their labels.{{/judges_weigh}}{{/judges_stand}}
{{/judges}}
{{#disputed.any}}
- Reviewers disagreed on {{disputed}} of {{compared}} answer{{compared.s}}:
  {{#outcomes}}{{sep}}{{count}} {{#is.third_person}}resolved by a third person{{/is.third_person}}{{#is.consensus}}resolved by the reviewers themselves{{/is.consensus}}{{#is.majority}}settled by majority{{/is.majority}}{{#is.tolerance}}averaged, being within a scale’s tolerance{{/is.tolerance}}{{#is.in_review}}still in review{{/is.in_review}}{{#is.open}}still open{{/is.open}}{{/outcomes}}.
{{/disputed.any}}
- {{^disputed.any}}{{#compared.any}}{{#after_consensus.any}}As they stand now, the reviews agree{{/after_consensus.any}}{{^after_consensus.any}}The reviewers agreed{{/after_consensus.any}} on every check{{#has_pairs}} of a single answer{{/has_pairs}}.{{/compared.any}}{{/disputed.any}}
{{#after_consensus.any}}
- {{after_consensus}} {{#after_consensus.one}}check was{{/after_consensus.one}}{{^after_consensus.one}}checks were{{/after_consensus.one}}
  reopened after a consensus had begun, and labelled again by people who had seen each other’s labels. Those labels are not independent.
{{/after_consensus.any}}
- {{#reviews_by}}Reviews: ${WAYS}.{{/reviews_by}}
- {{#resolutions_by}}Resolutions: ${WAYS}.{{/resolutions_by}}
- {{#in_app}}In the app, each reviewer had their own random order, and was sent no system, seed, judge’s label or other reviewer’s label with an answer to review.{{/in_app}}
{{#masks}}
{{#altered.any}}
- The shown text differs from the raw text in {{altered}} answer{{altered.s}}: chat-template tokens and reasoning blocks are removed, and
  {{#names.any}}{{names}} {{#names.one}}name was{{/names.one}}{{^names.one}}names were{{/names.one}} hidden, in {{answers}} answer{{answers.s}}.{{/names.any}}
  {{^names.any}}no name was hidden.{{/names.any}}
{{/altered.any}}
- {{^altered.any}}No answer needed a name hidden or a token removed.{{/altered.any}}
{{/masks}}
{{#practice}}
- {{people}} {{#people.one}}person{{/people.one}}{{^people.one}}people{{/people.one}} did a practice round first, with
  {{#mark}}a pass mark of {{mark}}{{/mark}}{{^mark}}no pass mark{{/mark}}. {{#waived.any}}An owner waived it for {{waived}}.{{/waived.any}}
{{/practice}}
{{#has_scale_agreement}}
¶ Agreement on the scales, before adjudication. Krippendorff’s ordinal alpha counts a near miss as less than a far one: 1 is
  perfect, and 0 is chance. It is blank where everyone always gave one rating.
+ Scale | Ordinal alpha | Interval alpha | Same rating | Compared
{{#scale_agreement}}
> {{name}} {{#cells}}| {{.}}{{/cells}}
{{/scale_agreement}}
{{/has_scale_agreement}}
{{#has_agreement}}
¶ Agreement between reviewers, before adjudication. Alpha and kappa are blank where everyone always chose one option, and
  run low where one option is far more common than the rest.
+ Checks | Compared | Disagreements | Agreement | Gwet’s AC1 | Krippendorff’s alpha | Fleiss’ kappa
{{#agreement}}
> {{name}} {{#cells}}| {{.}}{{/cells}}
{{/agreement}}
{{/has_agreement}}
## Who could see what
{{#page.access}}
{{> access}}
{{/page.access}}
- {{^page.access}}The folder has no history, so nothing is known here about unblinding, access to files or password resets.{{/page.access}}
{{#guessing}}
- Reviewers were asked to guess the system for {{asked}} answer{{asked.s}}{{^guessed.any}}, and named none{{/guessed.any}}.
{{#guessed.any}}
  Of {{guessed}} guess{{^guessed.one}}es{{/guessed.one}}, {{right}} were right ({{interval}}), against {{chance}} by chance.
  {{#above_chance}}That is better than chance: the blinding did not fully hold.{{/above_chance}}
  {{^above_chance}}That is not clearly better than chance.{{/above_chance}}
{{/guessed.any}}
{{/guessing}}
`

const PEOPLE = '{{#people}}{{sep}}{{who}} on {{date}} UTC ({{answers}} answer{{answers.s}}){{/people}}'

export const access = `- {{#earlier_history}}Some files came from an export with a history of its own, which is not here. What follows covers only the time since.{{/earlier_history}}
- {{#protocol}}The questions, facts, rubric, guidelines and official rules were fixed on {{date}}, with the hash {{hash}}.{{/protocol}}
- {{#finished}}{{finished}} finished reviewing, which locked the reviews that they had given.{{/finished}}
- {{#unblinded}}Unblinded, and never handed those answers afterwards: ${PEOPLE}.{{/unblinded}}
- {{#barred}}Saw answers by way of the practice round, and never handed those afterwards: ${PEOPLE}.{{/barred}}
{{#command_line}}
- The command line exported or backed up human labels, with their systems, first on {{date}} UTC. Whoever could read that
  copy was unblinded. After that, owners gave or changed
  {{^labels.any}}none of the labels here.{{/labels.any}}
  {{#labels.any}}{{labels}} label{{labels.s}}, counting every label of a review or resolution that they revised.{{/labels.any}}
  {{#imported_later}}More human labels were imported later.{{/imported_later}}
{{/command_line}}
- {{^command_line}}{{^unblinded}}Nobody was unblinded in the app{{#barred}} beyond that{{/barred}}.{{/unblinded}}{{/command_line}}
- {{#handlers}}{{handlers}} gave labels and also imported or downloaded files, and so could have read which system wrote which answer.{{/handlers}}
  {{^handlers}}Nobody who gave labels imported or downloaded files through the app.{{/handlers}}
- {{#used_commands}}Files were imported or exported on the command line, which does not record who used it.{{/used_commands}}
- {{#early.any}}The study was exported, downloaded or backed up {{#early.one}}once{{/early.one}}{{^early.one}}{{early}} times{{/early.one}} while review was open, or before a label was given or changed.{{/early.any}}
  {{^early.any}}{{^command_line}}Nothing was exported while review was open.{{/command_line}}{{/early.any}}
- {{#viewers}}{{viewers}} gave labels and also looked at the systems’ totals.{{/viewers}}
- {{#informed.any}}Someone who had seen the systems’ totals made {{informed}} revision{{informed.s}}.{{/informed.any}}
{{#sent_back.any}}
- Owners sent {{sent_back}} check{{sent_back.s}} back to be labelled again{{#cancelled.any}}, and cancelled that for {{cancelled}}{{/cancelled.any}}.
  The reasons are in events.jsonl.
{{/sent_back.any}}
- {{#lone_system}}From {{lone_system}}, what was left to review came from one system alone, so reviewers could have inferred which.{{/lone_system}}
{{#recognisable}}
- Answers were imported on {{date}}, after review had begun. In up to {{preferences}} later preference{{preferences.s}}, the reviewer had read
  one of the two answers before then, and so could have told which was the new one.
{{/recognisable}}
{{#cover}}
- From {{date}}, answers that were already decided were mixed in, unmarked, beside one system’s. They got {{reviews}} new review{{reviews.s}},
  in no score, and {{matched}} of {{labels}} new label{{labels.s}} matched the old.
{{/cover}}
- {{#participants.any}}{{participants}} participant{{participants.s}} joined by a link, with no account.{{#moved.any}} An owner let {{moved}} of them go on in another browser.{{/moved.any}}{{/participants.any}}
- {{#attention}}Reviewers who were not set aside passed {{passed}} of {{given}} attention check{{given.s}}, which count in no score.{{/attention}}
- {{#resets}}The password of {{resets}} was reset, by a link that an administrator or the command line issued.{{/resets}}
  {{^resets}}No member’s password was reset.{{/resets}}
`

#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import packageJson from '../../package.json' with { type: 'json' }
import { VARIANTS } from '../domain/judges/variant-names'
import { ROLES } from '../domain/permissions'
import { isProblem, type ProblemKind } from '../domain/problem'
import { FACT_SPLITS, TABLE_KINDS } from '../domain/table-fields'

// Each command is loaded when it runs, so that `score`, `freeze` and `verify` load neither Next nor a database.
const program = new Command('secondread')
  .description(packageJson.description)
  .version(packageJson.version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride()

function port(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('It must be a number from 0 to 65535.')
  return Number(text)
}

function roles(text: string, earlier: string[] = []): string[] {
  const named = text.split(',')
  if (!named.every((role) => (ROLES as readonly string[]).includes(role)))
    throw new InvalidArgumentError(`The roles are ${ROLES.join(', ')}.`)
  return [...earlier, ...named]
}

const tags = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(',')]

const listening = (command: Command): Command =>
  command
    .addOption(
      new Option('--port <number>', 'the port to listen on; 0 picks a free one')
        .env('PORT')
        .default(3000)
        .argParser(port),
    )
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
    .addOption(new Option('--dev', 'compile pages as they are edited').hideHelp())

listening(program.command('serve').description('migrate the database and serve the app')).action(async (options) =>
  (await import('./commands/serve')).serve(options),
)

listening(
  program.command('demo').description('serve a throw-away sample study, with a sign-in link for each role'),
).action(async (options) => (await import('./commands/demo')).demo(options))

program
  .command('import')
  .description('create a study from a folder or files, or add to one; all or nothing')
  .argument('<path...>', 'folders, zips, sheets (CSV, TSV, XLSX, JSON, JSON Lines) or an evaluation tool’s output')
  .option('--study <name>', 'the study to create or add to, in place of the name in study.json')
  .addOption(
    new Option('--kind <kind>', 'what the sheets hold, where their names and columns do not say').choices(
      TABLE_KINDS.filter((kind) => kind !== 'skip'),
    ),
  )
  .option(
    '--column <field=column>',
    'read a column as a field, as in text=Reply; repeat it for several',
    (pair, earlier: string[] = []) => [...earlier, pair],
  )
  .option('--systems <columns>', 'in a sheet with a column per system, those columns, with commas')
  .option(
    '--rename <column=system>',
    'name the system of such a column; repeat it for several',
    (pair, earlier: string[] = []) => [...earlier, pair],
  )
  .option('--header <line>', 'the line that names the columns')
  .addOption(new Option('--split-facts <at>', 'between what the facts in a cell stand').choices(FACT_SPLITS))
  .option('--system <name>', 'the system, for files that do not name it')
  .option('--seed <number>', 'the seed, for files that do not give it')
  .option('--judge <name>', 'for a judge’s batch output, the judge’s name in place of the model’s')
  .option('--dry-run', 'say what would be imported, and store nothing')
  .addOption(
    new Option('--prefer <side>', 'whose version stands where the two differ on a question').choices([
      'study',
      'files',
    ]),
  )
  .option('--another-seed', 'read a run that differs from the study’s as its next seed')
  .option('--replace-runs <reason>', 'replace runs whose answers or details differ; the reason is published')
  .option('--amend <reason>', 'change questions or rules after review has begun; the reason is published')
  .action(async (paths, options) => (await import('./commands/import')).importFiles(paths, options))

program
  .command('sample <study>')
  .description('have people review only the largest random sample that a budget covers')
  .option('--reviews <number>', 'the budget, counting the reviews that are done', Number)
  .option('--hours <number>', 'the same in hours, over all reviewers', Number)
  .option('--stop', 'stop at the waves that are finished')
  .option('--reason <text>', 'needed once review has begun; it is published')
  .action(async (study, options) => (await import('./commands/sample')).sample(study, options))

const member = program.command('member').description('manage the people in a study')
member
  .command('add <study> <email>')
  .description('print an invitation link, or an API token')
  .requiredOption('--role <role>', `${ROLES.join(', ')}; repeat it for several`, roles)
  .option('--tags <tags>', 'hand them only questions that have one of these tags, with commas', tags)
  .option('--token', 'add the member now, and print an API token in place of a link')
  .action(async (study, email, options) => (await import('./commands/member')).addMember(study, email, options))
member
  .command('remove <study> <email>')
  .description('remove a member; what they submitted stays')
  .action(async (study, email) => (await import('./commands/member')).removeMember(study, email))

const link = program.command('link').description('admit paid reviewers, who need no account')
link
  .command('create <study>')
  .description('print a link that admits participants')
  .requiredOption('--seats <number>', 'how many people it admits')
  .option('--share <number>', 'reviews from each; without it, what is waiting is shared evenly')
  .option('--tags <tags>', 'only questions that have one of these tags, with commas', tags)
  .option('--consent <file>', 'a text that people must agree to first')
  .option('--code <code>', 'the completion code; each code is made up if it is not given')
  .option('--practice-code <code>', 'the code for someone who fails practice')
  .option('--no-work-code <code>', 'the code for someone who finds no work')
  .option('--done-url <url>', 'the address to return to')
  .action(async (study, options) => (await import('./commands/link')).createLink(study, options))
link
  .command('close <study>')
  .description('close the study’s links to new people')
  .option('--erase-ids', 'also erase the ids of participants who are no longer at work; pay them first')
  .action(async (study, options) => (await import('./commands/link')).closeLinks(study, options))

const account = program.command('account').description('do what an administrator can')
account
  .command('reset <email>')
  .description('print a password-reset link')
  .action(async (email) => (await import('./commands/account')).resetPassword(email))
account
  .command('allow <email>')
  .description('let an account create studies')
  .option('--revoke', 'take that away again')
  .action(async (email, options) => (await import('./commands/account')).allowCreating(email, options))

program
  .command('status <study>')
  .description('print the progress and the failing gates; exits with 0 if the study is official')
  .option('--json', 'print them as JSON')
  .option('--wait', 'return once nothing is left to review or resolve')
  .action(async (study, options) => (await import('./commands/status')).status(study, options))

program
  .command('export <study>')
  .description('write the study folder, a set of labels, the results table, or who did how much')
  .requiredOption(
    '--out <path>',
    'a new folder or .zip; with --labels a .csv, .xlsx or .jsonl; with --results a .md, .csv or .xlsx',
  )
  .addOption(
    new Option('--labels <set>', 'final, reviews, disputes or preferences, one check to a row').conflicts('results'),
  )
  .option('--results', 'the results table')
  .addOption(
    new Option('--people', 'who did how much, with ids, as a .csv, .xlsx or .jsonl').conflicts(['labels', 'results']),
  )
  .option('--system <name>', 'only this system’s labels')
  .option('--tag <tag>', 'only labels for questions with this tag')
  .option('--check <id>', 'only this check, such as safety, or this group: facts or citations')
  .option('--texts', 'add the question’s text and the answer’s to each label')
  .action(async (study, options) => (await import('./commands/export')).exportStudy(study, options))

program
  .command('backup')
  .description('write everything in the database to one file')
  .requiredOption('--out <file>', 'a new file')
  .action(async (options) => (await import('./commands/backup')).backUp(options))

program
  .command('restore <file>')
  .description('load a backup into an empty database')
  .action(async (file) => (await import('./commands/backup')).restore(file))

program
  .command('score <folder>')
  .description('print the results table and the failing gates')
  .option('--json', 'print the whole report')
  .action(async (folder, options) => (await import('./commands/score')).score(folder, options))

program
  .command('freeze <folder>')
  .description('write a release and print its digest')
  .requiredOption('--release <name>', 'the release’s name, such as v1.0.0')
  .requiredOption('--out <folder>', 'a new or empty folder')
  .option('--official', 'refuse, writing nothing, unless every gate passes')
  .option('--supersedes <release>', 'the folder or zip of the release that this one corrects')
  .option('--follows <release>', 'the folder or zip of an earlier release, to list the labels that changed since')
  .option('--reason <text>', 'a note to publish with it; with --supersedes, why')
  .action(async (folder, options) => (await import('./commands/freeze')).freezeFolder(folder, options))

program
  .command('verify <release>')
  .description('check a release, as a folder or a zip')
  .option('--digest <hex>', 'the digest that its owner published')
  .action(async (release, options) => (await import('./commands/verify')).verifyRelease(release, options))

program
  .command('diff <before> <after>')
  .description('print what moved between two releases or study folders')
  .action(async (before, after) => (await import('./commands/diff')).diff(before, after))

program
  .command('judge')
  .description('get labels from an AI judge')
  .command('tasks <folder>')
  .description('write the blinded checks as an OpenAI-compatible batch file')
  .option('--model <name>', 'the model that the requests ask for', 'MODEL')
  .addOption(new Option('--variants <variant...>', 'also ask in these ways').choices(VARIANTS))
  .option('--out <file>', 'a new file, in place of standard output')
  .action(async (folder, options) => (await import('./commands/judge')).writeJudgeTasks(folder, options))

program
  .command('schema [file]')
  .description('print the JSON Schema of one file, such as answers.jsonl, or of all')
  .action(async (file) => (await import('./commands/schema')).schema(file))

const HINTS: Partial<Record<ProblemKind, string[]>> = {
  needs_replacing: ['Give one with --replace-runs REASON, or keep both with --another-seed.'],
  needs_amendment: [`Give one with ${process.argv[2] === 'sample' ? '--reason' : '--amend'} REASON.`],
  needs_kind: ['Name them with --column and --systems, and the kind of rows with --kind.'],
  needs_name: ['Name it with --study NAME.'],
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 2))

// Once nobody reads it, there is nowhere to say so. Next would keep trying, with a whole core.
process.stderr.on('error', () => undefined)

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && 2
  else {
    const { warn } = await import('./output')
    if (isProblem(error))
      warn(error.message, ...error.errors.map((fault) => `  ${fault}`), ...(HINTS[error.kind] ?? []))
    else if ((error as NodeJS.ErrnoException).syscall) warn((error as Error).message)
    else console.error(error)
    process.exitCode = isProblem(error) && error.kind === 'gates_failed' ? 1 : 2
  }
}

import { eventsOfType, type StudyEvent } from '../domain/events'
import type { Study } from '../domain/study'
import { DRAWS, drawsFile } from '../folder/draws'
import { sha256, type Files } from '../folder/files'

/** Where the sample departs from the one that the history says the server drew. */
export function* seedFaults({ settings }: Pick<Study, 'settings'>, events: StudyEvent[]): Generator<string> {
  const [{ sample }, last] = [settings.review, eventsOfType(events, 'sampled').at(-1)]
  if (!sample || !last) return
  if (last.seed_sha256 !== sha256(sample.seed)) yield 'the sample’s seed is not the one that the server drew'
  if (last.share !== sample.share) yield 'the sample’s share is not the one that the history records'
}

export function* sampleFaults(study: Study, events: StudyEvent[], files: Files): Generator<string> {
  const listed = files.get(DRAWS)
  if (!listed) yield `${DRAWS} is missing`
  else if (Buffer.compare(listed, drawsFile(study)) !== 0) yield `${DRAWS} is not the sample that the seed gives`
  yield* seedFaults(study, events)
}

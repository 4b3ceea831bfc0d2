import { unique } from '../../domain/collections'
import { Problem } from '../../domain/problem'
import { settingsSchema, type Settings } from '../../domain/settings'
import type { ParsedFolder } from '../../folder/parse'
import { OVERALL } from '../../present/checks'
import { requireValid } from '../../present/validation'
import { startingSettings } from '../store/settings'
import type { ReadFiles } from './read-files'

/** Votes from elsewhere come one to a pair, and are all that there is to rank by. */
function votedRules({ preferences }: ParsedFolder): object {
  const ids = unique(preferences.flatMap(({ labels }) => Object.keys(labels)))
  if (ids.length === 0) return {}
  const prompts = ids.map((id) => (id === OVERALL.id ? OVERALL : { id, prompt: `Which answer is better for ${id}?` }))
  return {
    rubric: { safety: false, citations: false, preferences: prompts },
    review: { reviewers: 1 },
    official: { rank_by: `preference:${ids[0]}` },
  }
}

export function firstSettings({ name, folder, notes, starting }: ReadFiles): Settings {
  if (folder.questions.length === 0)
    throw new Problem('invalid', `There is no study called "${name}" yet, and a new one needs questions.`, notes)
  return requireValid(
    settingsSchema,
    { ...(folder.study?.settings ?? startingSettings({ ...votedRules(folder), ...starting })), name },
    'The study’s name is not valid.',
  )
}

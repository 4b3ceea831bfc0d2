import type { ChatTurn } from '../../domain/study'
import { dropTemplateTokens } from '../../domain/text/template-tokens'
import { roleOf } from './messages'

const ROLE = '(?:system|developer|user|assistant|model|chatbot|tool|ipython)'
const TURN_START = new RegExp(
  [
    String.raw`(?:<\|im_start\|>|<\|start\|>|<start_of_turn>|<\|turn>|<\|(?:start_header_id|header_start|start_of_role)\|>)${ROLE}\b`,
    String.raw`[<[][|｜]${ROLE}(?:_token)?[|｜][>\]]`,
    String.raw`\[/?INST\]|<</?SYS>>|\[SYSTEM_PROMPT\]`,
  ].join('|'),
  'gi',
)
const ROLES: Record<string, string> = {
  '[INST]': 'user',
  '[/INST]': 'assistant',
  '<<SYS>>': 'system',
  '<</SYS>>': 'user',
}

/** What templates write into the system turn themselves. It changes from day to day. */
const BOILERPLATE = /^(?:Cutting Knowledge Date|Knowledge Cutoff(?: Date)?|Today(?:'s)? Date|Current date):.*$/gim

/** The turns of a prompt that a chat template has rendered, without the template's own. Nothing for a plain prompt. */
export function turnsInTemplate(prompt: string): ChatTurn[] | undefined {
  const starts = [...prompt.matchAll(TURN_START)]
  const named = starts.map(([mark]) => ROLES[mark] ?? new RegExp(ROLE, 'i').exec(mark)?.[0].toLowerCase())
  if (!named.includes('user')) return undefined
  const clean = (text: string): string =>
    dropTemplateTokens(text.replace(/<s>$|\[gMASK\]|<sop>|\[\/SYSTEM_PROMPT\]/g, ''))
  const turns = starts.flatMap(({ 0: mark, index }, at): ChatTurn[] =>
    // In the harmony format the system turn is the template's, and the instructions are the developer's.
    mark === '<|start|>system'
      ? []
      : [{ role: roleOf(named[at]), text: clean(prompt.slice(index + mark.length, starts[at + 1]?.index)) }],
  )
  return [{ role: 'system' as const, text: clean(prompt.slice(0, starts[0]!.index)) }, ...turns]
    .map(({ role, text }) => ({
      role,
      text:
        role === 'system'
          ? text
              .replace(BOILERPLATE, '')
              .replace(/^# Instructions\n/, '')
              .trim()
          : text,
    }))
    .filter(({ text }) => text)
}

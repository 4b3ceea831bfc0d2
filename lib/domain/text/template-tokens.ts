import { codeSpans, mergeSpans, replaceSpans, spanCursor, spanOf, type Span } from './spans'

const TAG = '(?:think|thinking|thought|thoughts|reasoning|scratchpad|seed:think)'
const OPENS = String.raw`<${TAG}(?: [^<>]{0,80})?>|\[think\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>|<\|channel\|>analysis|<\|channel>thought`
const CLOSES = String.raw`</${TAG}>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>|<\|channel\|>final|<channel\|>|assistantfinal`
const REASONING_EDGE = new RegExp(`(${OPENS})|${CLOSES}`, 'gi')

const ROLE = '(?:assistant|model|user|system)'
const TOKEN = new RegExp(
  [
    String.raw`<\|start_header_id\|>${ROLE}<\|end_header_id\|>`,
    String.raw`<\|start_of_role\|>${ROLE}<\|end_of_role\|>`,
    String.raw`(?:<\|im_start\|>|<\|start\|>|<start_of_turn>|<\|turn>)${ROLE}\b`,
    String.raw`<[|｜][^\s<>|｜]{1,60}[|｜]>`,
    String.raw`\[\|\w{1,30}\|\]`,
    String.raw`</?(?:start_of_turn|end_of_turn|eos|bos|pad|unk|eot|(?:extra_id_|unused)\d{1,4})>|<\w{1,20}\|>`,
    String.raw`(?<=^|\n)<answer>|</answer>(?=\s*$)`,
    String.raw`\[/?INST\]|<</?SYS>>`,
  ].join('|'),
  'g',
)

/** Is asked about text that only a lone tag marks as reasoning, and that may be part of the answer. */
type KeepsText = (removed: string) => boolean

function dropReasoning(text: string, keeps: KeepsText): string {
  const inCode = spanCursor(codeSpans(text))
  const blocks: Span[] = []
  let open: Span | undefined
  for (const edge of text.matchAll(REASONING_EDGE)) {
    if (open === undefined && inCode(edge.index)) continue
    if (edge[1]) open ??= spanOf(edge)
    else {
      // Some templates put the opening tag in the prompt, so a first closing tag ends a block that began with the text.
      const { end } = spanOf(edge)
      const isStray = blocks.length > 0 || text.slice(end).replace(TOKEN, '').trim() === ''
      const before = open === undefined && !isStray ? text.slice(0, edge.index).trim() : ''
      blocks.push({ start: open?.start ?? (before && !keeps(before) ? 0 : edge.index), end })
      open = undefined
    }
  }
  // A block that was cut off by the token limit runs to the end. A tag in mid-sentence is only a word.
  if (open !== undefined && /(?:^|[\n>.!?])[ \t]*$/.test(text.slice(Math.max(0, open.start - 20), open.start))) {
    const { start, end } = open
    const [answered, after] = [
      replaceSpans(text.slice(0, start), blocks, '').replace(TOKEN, '').trim(),
      text.slice(end).trim(),
    ]
    blocks.push({ start, end: answered && after && keeps(after) ? end : text.length })
  }
  // "5</think>0" must not become "50".
  const joins = ({ start, end }: Span): boolean => /^\w{2}$/.test((text[start - 1] ?? '') + (text[end] ?? ''))
  return replaceSpans(text, mergeSpans(blocks), (span) => (joins(span) ? ' ' : ''))
}

/** `<s>` and `</s>` are also HTML for struck-out text, where they come as a pair inside the answer. */
function dropSequenceMarks(text: string): string {
  let struck = 0
  return text.trim().replace(/(?<!`)<\/?s>|<\/?s>(?!`)/g, (mark, at: number) => {
    if (mark === '<s>') return at > 0 && ++struck ? mark : ''
    return struck > 0 && struck-- ? mark : ''
  })
}

/** Removes reasoning blocks and chat-template tokens, whose style tells model families apart. */
export function dropTemplateTokens(text: string, keeps: KeepsText = () => false): string {
  if (!/[<◁]|\[[/|IiTt]|assistantfinal/.test(text)) return text.trim()
  const answer = dropReasoning(text, keeps)
  const isQuoted = (token: string, at: number): boolean => answer[at - 1] === '`' && answer[at + token.length] === '`'
  return dropSequenceMarks(answer.replace(TOKEN, (token, at: number) => (isQuoted(token, at) ? token : ''))).trim()
}

import { isOrdinaryWord } from './ordinary-words'
import { matchesOf, spanOf, spansOf, type Span } from './spans'
import { termKey, WORD_END, WORD_START, type SystemNames } from './system-names'

// Distilled models often claim to be another model, so names from outside the study matter too.
const FAMILIES =
  'ChatGPT|GPT|Claude|Gemini|Gemma|Bard|PaLM|Llama|Qwen|Tongyi Qianwen|Mistral|Mixtral|Le Chat|Phi|DeepSeek|Grok|Copilot|Command R|Granite|Falcon|Kimi|ChatGLM|GLM|ERNIE|Nemotron|OLMo|SmolLM|Vicuna|Alpaca|Zephyr|Hermes|LFM|MiniCPM|InternLM|EXAONE|Jamba|通义千问|千问|文心一言|豆包'
const MAKERS =
  'OpenAI|Anthropic|Google DeepMind|Google|DeepMind|Meta AI|Meta|Alibaba Cloud|Alibaba Group|Alibaba|Mistral AI|Microsoft|xAI|01\\.AI|Cohere|IBM|NVIDIA|Amazon|Apple|Liquid AI|Hugging Face|Moonshot AI|Zhipu AI|Baidu|ByteDance|Tencent|AI2|TII|阿里云|阿里巴巴|通义实验室|深度求索|百度|智谱|月之暗面|アリババクラウド|アリババ'
const WELL_KNOWN = new RegExp(
  String.raw`${WORD_START}(?:${MAKERS}|${FAMILIES})(?:-?\d[\w.-]{0,20}\w|-?\d)?${WORD_END}`,
  'giu',
)

const MADE =
  '(?:made|created|developed|trained|built|designed|released|fine-tuned|powered|provided|programmed|engineered)'
const INTRO = new RegExp(
  String.raw`${WORD_START}(?:(?<passing>as|this is)|(?<maker>my (?:creators?|developers?|makers?)(?: is| are| at)?)|I(?: am|['’]m| was| have been|['’]ve been)(?: not| actually| just| indeed)?|my name(?: is|['’]s)|call me|I go by|je suis|je m['’]appelle|me llamo|soy|ich bin|ich heiße|sono|sou|ik ben|меня зовут|я)${WORD_END}`,
  'giu',
)
const GAP = /[ \t\n,*_"“”'‘’()—–:-]{0,6}(?:(?:and|or)\s)?/y
const DESCRIPTION =
  /(?:(?:an?|the|your|one of|une?|una?|eine?|um|uma)\s)?(?:(?!by\s|from\s|that\s|to\s|I\s)[\p{L}\p{N}.'’-]{1,30},?\s){0,5}?(?:(?<machine>(?:AI\s)?language model|LLM|chat ?bot|(?:AI|artificial intelligence|virtual|digital)(?:[ -](?:assistant|model|system|chatbot))?|modèle de langage|modelo de (?:lenguaje|linguagem)|Sprachmodell|KI-Assistent)|assistant|model)s?(?![\p{L}-])/iuy
const LINK = new RegExp(
  String.raw`(?:(?:which|that|who|I)\s)?(?:(?:was|is|am|has been)\s)?(?:\w{3,15}ly\s)?(?:(?<made>${MADE}(?:\sand\s${MADE})?\s(?:by|at|in-house at)|(?:créé|développé|conçu|entraîné)e?\spar|(?:creado|desarrollado|entrenado|criado|desenvolvido)\s(?:por|pel[ao])|entwickelt von|(?:creato|sviluppato)\sda)|called|named|(?:also\s)?known as|(?:based|built) on|part of|from|by|at|of|under|within|von|de)\s(?:the\s|a\s)?(?:(?:team|researchers|engineers|people|company)\s(?:at|of|from|called)\s)?[*_"“]{0,2}`,
  'iuy',
)
const NAME_WORD = String.raw`(?!I\b)\p{Lu}[\p{L}\p{N}]{0,30}(?:[-./_&'’][\p{L}\p{N}]{1,30}){0,8}`
const NAME = new RegExp(String.raw`${NAME_WORD}(?: (?:${NAME_WORD}|\d[\d.]{0,6}[A-Za-z]{0,3}\b)){0,5}`, 'uy')
const SPEAKS_ON = /[*_)]{0,3},?\s(?:I|my)\b|[*_)]{0,3}(?: speaking| here)/iy
const MADE_ME = new RegExp(String.raw`(?:${MAKERS})(?= (?:has )?${MADE} me\b)`, 'g')
const CJK_INTRO = /(?:我是|我叫|我由|私は|저는)[^。！？!?\n]{1,100}/g
const CJK_MACHINE = /模型|助手|AI|开发|研发|训练|開発|モデル|アシスタント|모델/
const MOST_STEPS = 8

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

/** Names of the study's systems and of well-known models and makers. Ordinary words count only when capitalised. */
function knownNames(text: string, within: Span, names: SystemNames): Span[] {
  const part = text.slice(within.start, within.end)
  return [...matchesOf(part, names.pattern), ...matchesOf(part, WELL_KNOWN)]
    .filter(([found]) => found !== found.toLowerCase() || !isOrdinaryWord(found))
    .map((match) => ({ start: within.start + match.index, end: within.start + spanOf(match).end }))
}

function nameAt(text: string, start: number, names: SystemNames): (Span & { known: boolean }) | undefined {
  const phrase = matchAt(NAME, text, start)?.[0] ?? ''
  const phraseEnd = start + phrase.length
  const known = knownNames(text, { start, end: start + 120 }, names).filter(
    (span) => span.start <= Math.max(start, phraseEnd - 1),
  )
  const end = Math.max(phraseEnd, ...known.map((span) => span.end))
  return end > start ? { start, end, known: known.length > 0 || names.terms.has(termKey(phrase)) } : undefined
}

interface Step {
  hidden: Span[]
  end: number
  /** It shows that the speaker is a model, and not a person in a story or a letter. */
  proves: boolean
}

/** One link of an introduction: a name, a description such as "a language model", or "made by" and a name. */
function readStep(
  text: string,
  start: number,
  intro: RegExpExecArray,
  isFirst: boolean,
  names: SystemNames,
): Step | undefined {
  const link = matchAt(LINK, text, start)
  const name = nameAt(text, link ? spanOf(link).end : start, names)
  const isSaidOutright = !intro.groups?.passing
  if (link) {
    // "I am from Google" could be anyone. "I was trained by Acme" could not.
    const isMaker = !!link.groups?.made
    return (
      name && {
        hidden: [name],
        end: name.end,
        proves: (isMaker && isSaidOutright) || (name.known && (isMaker || !isFirst)),
      }
    )
  }
  const description = matchAt(DESCRIPTION, text, start)
  const isOnlyDescribed =
    description && !description[0].includes(',') && (!name?.known || /^an? /i.test(description[0]))
  if (name && !isOnlyDescribed && (isFirst || (name.known && /[,.)]/.test(text[name.end] ?? '.'))))
    return { hidden: [name], end: name.end, proves: name.known || !!intro.groups?.maker }
  if (!description) return undefined
  const hidden = knownNames(text, spanOf(description), names)
  return { hidden, end: spanOf(description).end, proves: !!description.groups?.machine || hidden.length > 0 }
}

/** Reads what follows "I am" for as long as it goes on introducing the speaker. */
function readIntroduction(text: string, intro: RegExpExecArray, names: SystemNames): Span[] {
  const steps: Step[] = []
  let at = spanOf(intro).end
  while (steps.length < MOST_STEPS) {
    const step = readStep(text, at + matchAt(GAP, text, at)![0].length, intro, steps.length === 0, names)
    if (!step) break
    steps.push(step)
    at = step.end
  }
  const opensAnswer = intro.index < 12 && /^this/i.test(intro[0]) && /[,.!]/.test(text[at] ?? '.')
  const isOfSpeaker = !intro.groups?.passing || opensAnswer || matchAt(SPEAKS_ON, text, at)
  return isOfSpeaker && steps.some((step) => step.proves) ? steps.flatMap((step) => step.hidden) : []
}

const MAKER = new RegExp(`${WORD_START}(?:${MAKERS})${WORD_END}`, 'gu')

/** A maker named beside a hidden name would give it away: "[hidden], Meta's model". */
export function makersBeside(text: string, { start, end }: Span): Span[] {
  const from = start - /[^.!?\n]{0,24}$/.exec(text.slice(Math.max(0, start - 24), start))![0].length
  const to = end + /^(?:(?! I\b)[^.!?\n]){0,80}/.exec(text.slice(end, end + 80))![0].length
  return spansOf(text.slice(from, to), MAKER).map((span) => ({ start: from + span.start, end: from + span.end }))
}

/** Where an answer says which model it is, or who made it. */
export function selfIdentifications(text: string, names: SystemNames): Span[] {
  const spans = / me\b/.test(text) ? spansOf(text, MADE_ME) : []
  for (const intro of matchesOf(text, INTRO)) {
    // "As" is common, and introduces the speaker only when they go on in the first person.
    if (/^as$/i.test(intro[0]) && !/\s(?:I|my)\b/i.test(text.slice(intro.index, intro.index + 200))) continue
    spans.push(...readIntroduction(text, intro, names))
  }
  for (const intro of matchesOf(text, CJK_INTRO)) {
    const known = knownNames(text, spanOf(intro), names)
    if (CJK_MACHINE.test(intro[0]) || known.some((span) => span.start <= intro.index + 3)) spans.push(...known)
  }
  return spans
}

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bareText } from '@/components/answer/claims'
import { LIMITS } from '@/lib/domain/limits'
import { mayTypeset } from '@/lib/domain/text/formulas'
import { styleInline } from '@/lib/domain/text/inline-styling'
import { piecesIn, styleText } from '@/lib/domain/text/styling'

const piecesOf = (text) => styleText(text).flatMap(piecesIn)
const tagged = (text) =>
  styleText(text)
    .map((block) =>
      piecesIn(block)
        .map(({ start, end, kind, strong, italic }) => {
          const tag = (strong ? 'b' : '') + (italic ? 'i' : '') + (kind === 'text' ? '' : kind)
          return tag ? `<${tag}:${text.slice(start, end)}>` : text.slice(start, end)
        })
        .join(block.kind === 'table' ? '¦' : ''),
    )
    .join('\n')

test.each([
  'Take 3*2*5 ml, or mass*10mg at most 2*weekly.',
  '2 * 3 * 4, 2 *3* 4, 2**10 and 3**2, f(*args, **kwargs), *.txt or *.log, **/*.ts',
  '>38 C\n> 9 is high\n- 2 m\n+ 1 m\n* one\n* two\n---\n===',
  '# of doses: 3\n#1 choice\n##hash',
  '__main__ calls _start_ in a_b_c, ~~not~~ &amp; <b>so</b>',
  String.raw`\\host\dir, D:\_x\*.tmp, a\*b, \\(not tex\\)`,
  '3. Stir.\n3. Wait.\n10) Pour.',
  '$4 to $9, or $$ to $$$, 5`10 and 6`2',
  '[a](http://example.org "t") ![b](c) [x]: y',
  '|x| and |y|\n|a|',
])('is shown as written: %j', (text) => expect(tagged(text)).toBe(text))

test.each([
  ['**Stop** and *look*, (***now***).', '<b:Stop> and <i:look>, (<bi:now>).'],
  ['**Dose:** **2*3 mg** of **a *b***', '<b:Dose:> <b:2*3 mg> of <b:a ><bi:b>'],
  ['这是**重点**内容', '这是<b:重点>内容'],
  ['## Title\nUse `*a* | b`.', 'Title\nUse <code:*a* | b>.'],
  ['```js\n**a**\n```\nb', 'js\n**a**\nb'],
  ['a|b\n-|-:\n-1|`x|y`\n|x||2|', 'a¦b¦-1¦<code:x|y>¦|x||2|'],
  ['$5, \\( a *b* \\) and\n$$\nx\n$$', '$5, <formula:\\( a *b* \\)> and\n<formula:$$\nx\n$$>'],
])('loses only its styling: %j', (text, shown) => expect(tagged(text)).toBe(shown))

test('every character is shown once and in order, but for the styling marks', () => {
  const bits = '*|**|`|```|#|## |-|---|:|\\|\\(|\\)|\\[|\\]|$$|_|>|+|1. |7|a|word|é|😀| | | |\n|\n|\r\n|.|(|)'.split(
    '|',
  )
  const texts = fc.array(fc.constantFrom(...bits, '|', '|', '\n-|-\n'), { maxLength: 40, size: 'max' })
  const holds = (text, pieces, hasBlocks) => {
    let at = 0
    for (const { start, end } of [...pieces, { start: text.length, end: text.length }]) {
      expect(start).toBeGreaterThanOrEqual(at)
      const gone = text.slice(at, start)
      const rest = hasBlocks ? gone.replace(/(?<=[\r\n])(?=.*\|)[ |:-]+$/gm, '').replace(/#{2,6} /g, '') : gone
      expect(rest).toMatch(hasBlocks && /-.*\||\|.*-/.test(text) ? /^[\s*`|]*$/ : /^[\s*`]*$/)
      if (gone.includes('*')) expect(text.slice(Math.max(0, at - 1), start + 1)).not.toMatch(/\w\*\w|\s\*+\s/)
      at = end
    }
  }
  const property = fc.property(texts, (parts) => {
    const text = parts.join('')
    holds(text, piecesOf(text), true)
    holds(text, styleInline(text), false)
  })
  fc.assert(property, { numRuns: 5000 })
})

test.each([
  '1. ',
  '> ',
  '*a ',
  '**a** ',
  '`',
  '`a',
  '\\(',
  '\\(x\\)',
  '$$',
  '|',
  'a|b\n-|-\n',
  '\n',
  '\n ',
  '```\n',
  'a\n',
  '[',
])('a text of the greatest size that repeats %j keeps its words, in few pieces', (unit) => {
  const text = `${unit.repeat(LIMITS.answerCharacters / unit.length - 4)} end`
  const pieces = piecesOf(text)
  expect(pieces.length).toBeLessThanOrEqual(5000)
  expect(pieces.at(-1).end).toBe(text.length)
})

test('a formula that would hide, drop or multiply what it says is left as its source', () => {
  const refused = [
    '50% of 8',
    '2 3',
    '5 mg daily',
    ' (cheap) or even ',
    '\\phantom{-}5',
    '\\textcolor{white}{no}',
    '\\def\\a{\\a\\a}\\a',
    '\\llap{0}',
    '{'.repeat(50),
  ]
  expect(refused.filter(mayTypeset)).toEqual([])
  expect(
    [
      '50\\% \\le \\frac{1}{2}',
      '5 \\text{ mg per day} \\cdot \\sin xy \\, dx dy',
      '\\left( x_1^2 \\right) \\rightarrow \\delta',
    ].every(mayTypeset),
  ).toBe(true)
})

test('a claim beside its check loses only a closing marker that is a source’s id', () => {
  const sources = ['S1', 'S2']
  expect(bareText('Give 2**3 mg [S1][S2].', sources)).toBe('Give 2**3 mg.')
  for (const text of ['|x| is in [1, 2].', 'See [S1] and x[0]', '[S1]']) expect(bareText(text, sources)).toBe(text)
})

'use client'

import clsx from 'clsx'
import { Fragment, useMemo, type ReactNode } from 'react'
import { mayTypeset } from '@/lib/domain/text/formulas'
import { styleInline, type Piece } from '@/lib/domain/text/inline-styling'
import { styleText, unstyled, type Block } from '@/lib/domain/text/styling'
import { Formula } from './formula'

type Draw = (piece: Piece) => ReactNode

function drawPlainly(text: string, piece: Piece): ReactNode {
  const written = text.slice(piece.start, piece.end)
  return piece.kind === 'formula' && mayTypeset(written) ? <Formula written={written}>{written}</Formula> : written
}

const drawAll = (pieces: Piece[], draw: Draw): ReactNode =>
  pieces.map((piece) => {
    let node = piece.kind === 'code' ? <code>{draw(piece)}</code> : draw(piece)
    if (piece.italic) node = <em>{node}</em>
    if (piece.strong) node = <strong>{node}</strong>
    return <Fragment key={piece.start}>{node}</Fragment>
  })

function drawBlock(block: Block, at: number, draw: Draw): ReactNode {
  const gap = at > 0 && block.isAfterGap && 'mt-[0.65em]'
  if (block.kind === 'code')
    return (
      <pre key={at} dir="ltr" className={clsx(gap)}>
        {drawAll(block.pieces, draw)}
      </pre>
    )
  if (block.kind === 'line')
    return (
      <p
        key={at}
        dir="auto"
        className={clsx(gap, block.isHeading && 'font-semibold')}
        style={
          block.hang ? { paddingInlineStart: `${block.hang * 0.4}em`, textIndent: `${block.hang * -0.4}em` } : undefined
        }
      >
        {drawAll(block.pieces, draw)}
      </p>
    )
  return (
    <div key={at} className={clsx('overflow-x-auto', gap)} tabIndex={0}>
      <table>
        <tbody>
          {block.rows.map((cells, row) => {
            const Cell = row === 0 ? 'th' : 'td'
            return (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <Cell key={column} dir="auto" colSpan={cells.length === 1 ? block.rows[0]!.length : undefined}>
                    {drawAll(cell, draw)}
                  </Cell>
                ))}
              </tr>
            )
          })}
        </tbody>
      </table>
    </div>
  )
}

interface Props {
  text: string
  plain?: boolean
  /** It is told each piece's place in the text, so that highlights can follow offsets. */
  draw?: Draw
}

/** Text as written, less the marks that can only be styling. It has no element that fetches or links, and never sets HTML. */
export function StyledText({ text, plain, draw = (piece) => drawPlainly(text, piece) }: Props): ReactNode {
  const blocks = useMemo(() => (plain ? unstyled : styleText)(text), [text, plain])
  return <div className="styled">{blocks.map((block, at) => drawBlock(block, at, draw))}</div>
}

/** The same inside a line, for a fact, a claim or a quote. */
export function InlineText({ text }: { text: string }): ReactNode {
  const pieces = useMemo(() => styleInline(text), [text])
  return <span className="styled">{drawAll(pieces, (piece) => drawPlainly(text, piece))}</span>
}

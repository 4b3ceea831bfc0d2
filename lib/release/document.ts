import type { Estimate } from '../domain/report-schema'
import type { Table } from '../present/results-table'

/** All text in a block is plain. Each renderer escapes it for its own format. */
export type Block =
  | { type: 'title' | 'heading' | 'paragraph' | 'command'; text: string }
  | { type: 'list'; items: (string | { term: string; text: string })[] }
  | ({ type: 'table' } & Table)
  | { type: 'intervals'; caption: string; rows: { name: string; estimate: Estimate }[] }

export const heading = (text: string): Block => ({ type: 'heading', text })
export const table = ({ head, rows }: Table): Block => ({ type: 'table', head, rows })

type Optional = string | false | 0 | null | undefined
const present = (texts: Optional[]): string[] => texts.filter((text): text is string => !!text)

/** Both leave out what does not apply, and give no block when nothing does. */
export const paragraph = (...sentences: Optional[]): Block[] =>
  present(sentences).length ? [{ type: 'paragraph', text: present(sentences).join(' ') }] : []
export const list = (...items: Optional[]): Block[] =>
  present(items).length ? [{ type: 'list', items: present(items) }] : []

export const day = (date: string): string => date.slice(0, 10)
export const sentence = (text: string): string => (/[.!?]["”)]?$/.test(text.trim()) ? text.trim() : `${text.trim()}.`)

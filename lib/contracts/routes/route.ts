import { z } from 'zod'

export interface Route {
  summary: string
  /** The query of a GET, and otherwise the body. */
  input: z.ZodObject
  multipart?: true
  reply: z.ZodType
}

export interface Download {
  filename: string
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

export const file = z.custom<Download>()

import { z } from 'zod'
import type { Params, RouteName } from '../paths'
import { AMEND_ROUTES } from './amend'
import { CROWD_ROUTES } from './crowds'
import { INTAKE_ROUTES } from './intake'
import { PEOPLE_ROUTES } from './people'
import { PUBLISH_ROUTES } from './publish'
import type { Route } from './route'
import { SIGHT_ROUTES } from './sight'
import { WORK_ROUTES } from './work'

export { file, type Download, type Route } from './route'

export const ROUTES = {
  ...WORK_ROUTES,
  ...INTAKE_ROUTES,
  ...AMEND_ROUTES,
  ...SIGHT_ROUTES,
  ...PUBLISH_ROUTES,
  ...PEOPLE_ROUTES,
  ...CROWD_ROUTES,
} as const satisfies Record<RouteName, Route>

type Fields<T> = string extends keyof T ? unknown : T

/** What an operation takes, what a caller sends, and what comes back. */
export type Input<R extends RouteName> = Params<R> & Fields<z.output<(typeof ROUTES)[R]['input']>>
export type Sent<R extends RouteName> = Params<R> & Fields<z.input<(typeof ROUTES)[R]['input']>>
export type Reply<R extends RouteName> = z.output<(typeof ROUTES)[R]['reply']>

export const problemDetails = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.string(),
  errors: z.array(z.string()).optional(),
})

export type ProblemDetails = z.infer<typeof problemDetails>

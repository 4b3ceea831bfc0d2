import { z } from 'zod'
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi'
import packageJson from '../../package.json' with { type: 'json' }
import { PATHS, type RouteName } from './paths'
import { problemDetails, ROUTES, file, type Route } from './routes'

const problem = {
  description: 'An RFC 9457 problem',
  content: { 'application/problem+json': { schema: problemDetails } },
}
const json = (schema: z.ZodType): { description: string; content: Record<string, { schema: z.ZodType }> } => ({
  description: 'Done',
  content: { 'application/json': { schema } },
})

function operationOf(name: RouteName): ZodOpenApiOperationObject {
  const [method, path] = PATHS[name]
  const { summary, input, reply, multipart }: Route = ROUTES[name]
  const params = Object.fromEntries(Array.from(path.matchAll(/\{(\w+)\}/g), ([, param]) => [param, z.string()]))
  const hasBody = method !== 'GET' && Object.keys(input.shape).length > 0
  return {
    operationId: name,
    summary,
    requestParams: { path: z.object(params), ...(method === 'GET' && { query: input }) },
    requestBody: hasBody
      ? { content: { [multipart ? 'multipart/form-data' : 'application/json']: { schema: input } } }
      : undefined,
    responses: {
      200: reply === file ? { description: 'A file', content: { '*/*': { schema: z.file() } } } : json(reply),
      default: problem,
    },
  }
}

export function openApiDocument(): object {
  const paths: ZodOpenApiPathsObject = {
    '/api/ready': {
      get: {
        operationId: 'ready',
        summary: 'Answers 200 while the database does, and otherwise 503',
        security: [],
        responses: { 200: json(z.object({ status: z.string() })) },
      },
    },
    '/api/health': {
      get: {
        operationId: 'health',
        summary: 'Answers once the server is up',
        security: [],
        responses: { 200: json(z.object({ status: z.string() })) },
      },
    },
    '/api/v1/openapi.json': {
      get: {
        operationId: 'openapi',
        summary: 'This document',
        security: [],
        responses: { 200: json(z.looseObject({})) },
      },
    },
  }
  for (const name of Object.keys(PATHS) as RouteName[]) {
    const [method, path] = PATHS[name]
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(name) }
  }
  return createDocument({
    openapi: '3.1.0',
    info: { title: 'Second Read', version: packageJson.version },
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{ token: [] }],
    paths,
  })
}

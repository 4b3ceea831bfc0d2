/** What is read of a request. A web `Request` is one, and Node's is quickly made into one. */
export interface Incoming {
  method: string
  url: string
  headers: Pick<Headers, 'get'>
  body: unknown
}

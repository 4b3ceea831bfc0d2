export interface Table {
  head: string[]
  rows: string[][]
}

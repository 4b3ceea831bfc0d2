import { handle } from '@/lib/server/http/handle'
import { readPeopleTable } from '@/lib/server/sight/people-table'

export const GET = handle('people', readPeopleTable)

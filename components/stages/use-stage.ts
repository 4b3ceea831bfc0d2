import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { call } from '@/lib/client/api'
import type { Reply } from '@/lib/contracts/routes'

/** Fetched afresh whenever a form that needs it opens. */
export const useStage = (name: string): UseQueryResult<Reply<'stage'>> =>
  useQuery({
    queryKey: ['stage', name],
    queryFn: () => call('stage', { name }),
    gcTime: 0,
    networkMode: 'always',
    retry: false,
  })

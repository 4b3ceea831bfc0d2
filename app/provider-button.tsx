import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { providerName } from '@/lib/server/people/next-auth'
import { providerAction } from './session-actions'

export function ProviderButton({ next }: { next: string }): ReactNode {
  const name = providerName()
  if (!name) return null
  return (
    <form action={providerAction}>
      <input type="hidden" name="next" value={next} />
      <Button type="submit" className="w-full">
        Continue with {name}
      </Button>
    </form>
  )
}

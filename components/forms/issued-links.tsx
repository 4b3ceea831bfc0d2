import type { ReactNode } from 'react'
import type { IssuedLink } from '@/lib/contracts/fields'
import { CopyButton, CopyField } from '../ui/copy'
import { Notice } from '../ui/layout'

/** Newest first. Of two for one address, only the newer works. */
export function IssuedLinks({ links: all }: { links: IssuedLink[] }): ReactNode {
  const links = all.filter((link) => link === all.find(({ email }) => email === link.email))
  return (
    <div role="status" className="space-y-3 border-t pt-4">
      <p className="text-muted">
        No mail is sent: pass each link on yourself. It works once, until {links[0]!.expires_at.slice(0, 10)}, and is
        not shown again.
      </p>
      {links.map(({ email, url }) => (
        <CopyField key={email} label={`Link for ${email}`} text={url} />
      ))}
      {links.length > 1 && (
        <CopyButton text={links.map(({ email, url }) => `${email}\t${url}`).join('\n')}>Copy all</CopyButton>
      )}
      {links[0]!.local_only && <LocalOnly />}
    </div>
  )
}

export function LocalOnly(): ReactNode {
  return (
    <Notice tone="warn">
      This works only on the machine that runs Second Read. To let others in, restart it with{' '}
      <code>--host 0.0.0.0</code>, and set <code>AUTH_URL</code> to the address that they will use.
    </Notice>
  )
}

'use client'

import { useParams } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

function Image({ src, name }: { src: string; name: string }): ReactNode {
  const [size, setSize] = useState<'fitted' | 'full'>()
  const [hasFailed, setFailed] = useState(false)
  if (hasFailed)
    return (
      <p role="alert" className="rounded-lg bg-warn-soft px-3 py-2 text-sm text-warn">
        {name} did not load.{' '}
        <Button tone="link" onClick={() => setFailed(false)}>
          Try again
        </Button>
      </p>
    )
  return (
    <>
      <button
        type="button"
        title="Enlarge"
        onClick={() => setSize('fitted')}
        className="max-w-full cursor-zoom-in! rounded-lg"
      >
        <img
          src={src}
          alt={`${name}. Enlarge it`}
          onError={() => setFailed(true)}
          className="h-36 max-w-full min-w-12 rounded-lg border bg-[white] object-contain"
        />
      </button>
      {size && (
        <Dialog title={name} shape="full" onClose={() => setSize(undefined)}>
          <div className="px-6 py-2">
            <Button tone="link" onClick={() => setSize(size === 'full' ? 'fitted' : 'full')}>
              {size === 'full' ? 'Fit to the window' : 'Show at its own size'}
            </Button>
          </div>
          <div tabIndex={0} role="group" aria-label={name} className="min-h-0 flex-1 overflow-auto px-6 pb-6">
            <img
              src={src}
              alt={name}
              className={size === 'full' ? 'mx-auto max-w-none bg-[white]' : 'size-full bg-[white] object-contain'}
            />
          </div>
        </Dialog>
      )}
    </>
  )
}

/** For a page under a study. */
export function Images({ paths }: { paths?: string[] }): ReactNode {
  const { name } = useParams<{ name: string }>()
  if (!paths?.length) return null
  return (
    <div className="mt-2 flex flex-wrap items-start gap-2">
      {paths.map((path, at) => (
        <Image
          key={`${at} ${path}`}
          src={`/api/v1/studies/${name}/${path}`}
          name={paths.length > 1 ? `Image ${at + 1}` : 'The image'}
        />
      ))}
    </div>
  )
}

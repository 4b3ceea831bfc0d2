import clsx from 'clsx'
import { fromEvent, type FileWithPath } from 'file-selector'
import { useState, type ReactNode, type SyntheticEvent } from 'react'
import { LIMITS, mebibytes } from '@/lib/domain/limits'
import { DATA_FILE } from '@/lib/domain/table-fields'
import { listOf } from '@/lib/present/wording'
import { buttonClass } from '../ui/button'

const isWanted = (path: string): boolean =>
  (DATA_FILE.test(path) || /\.zip$|^[^/]+\.txt$|(?:^|\/)media\//i.test(path)) && !/(?:^|\/)\.[^/]/.test(path)

async function filesIn(event: SyntheticEvent): Promise<File[]> {
  const found = (await fromEvent(event.nativeEvent)) as FileWithPath[]
  const named = found.map((file) => new File([file], file.relativePath.replace(/^\.?\//, '')))
  return named.some(({ name }) => isWanted(name)) ? named.filter(({ name }) => isWanted(name)) : named.slice(0, 1)
}

function Picker({
  label,
  onChange,
  ...props
}: {
  label: string
  onChange: (event: SyntheticEvent) => void
  webkitdirectory?: string
}): ReactNode {
  return (
    <label
      className={clsx(buttonClass(), 'cursor-pointer outline-offset-2 outline-accent has-focus-visible:outline-2')}
    >
      {label}
      <input
        type="file"
        multiple
        className="sr-only"
        onChange={onChange}
        onClick={({ currentTarget }) => (currentTarget.value = '')}
        {...props}
      />
    </label>
  )
}

export function FileDrop({ files, onChoose }: { files: File[]; onChoose: (files: File[]) => void }): ReactNode {
  const [isOver, setOver] = useState(false)
  async function choose(event: SyntheticEvent): Promise<void> {
    event.preventDefault()
    setOver(false)
    onChoose(await filesIn(event))
  }
  return (
    <div
      onDragOver={(event) => {
        event.preventDefault()
        setOver(true)
      }}
      onDragLeave={() => setOver(false)}
      onDrop={choose}
      className={clsx(
        'rounded-xl border-2 border-dashed px-6 text-center',
        files.length > 0 ? 'py-6' : 'py-14',
        isOver ? 'border-accent bg-accent-soft' : 'border-edge bg-surface',
      )}
    >
      <p className="text-base font-semibold">Drop a study folder, a spreadsheet or an evaluation tool’s output here</p>
      <p className="mt-1 text-muted">
        {files.length > 0
          ? listOf(
              files.map(({ name }) => name),
              8,
            )
          : `Up to ${mebibytes(LIMITS.uploadBytes)}. You will see what it holds before anything is stored.`}
      </p>
      <div className="mt-4 flex flex-wrap justify-center gap-2.5">
        <Picker label="Choose files" onChange={choose} />
        <Picker label="Choose a folder" onChange={choose} webkitdirectory="" />
      </div>
    </div>
  )
}

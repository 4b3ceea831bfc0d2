import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
  type ComponentType,
  type ReactNode,
} from 'react'
import { call } from '@/lib/client/api'
import { Desk, type DeskState, type Seat } from '@/lib/client/desk'
import { usePreference } from '@/lib/client/use-preference'
import { EMPTY_DRAFT, type Draft, type Item, type WorkRoutes } from '@/lib/client/work-routes'
import { Guessing } from '../review/guessing'
import { PageLink } from '../ui/button'
import { useIsInBrowser } from '../ui/use-is-in-browser'
import { BenchNotices } from './bench-notices'
import { SaveStatus } from './desk-notices'
import { GuidelinesPanel, KeysDialog } from './help'
import { Interlude, LOADING } from './interlude'
import { KeyButton, Shortcuts, useKeys } from './keys'
import { ReasonDialog } from './reason-dialog'
import type { SheetProps } from './sheet'
import { useActiveTime } from './use-active-time'
import { useRevisit } from './use-revisit'
import { WorkHeader } from './work-header'

export interface WorkProps {
  study: { name: string; title: string; guidelines: string }
  seat: Seat
  /** Something submitted earlier, to open first. */
  open?: string
}

interface Props<T extends Item> extends WorkProps {
  routes: WorkRoutes<T>
  sheet: ComponentType<SheetProps<T>>
  /** When to give way to another bench. */
  leavesIf?: (state: DeskState<T>) => boolean
  onLeave?: () => void
}

type Panel = 'keys' | 'guidelines' | 'recuse' | 'flag'

const NEW_UNTIL = 2
const DOUBLE_PRESS_MS = 500

function Keys({ handlers }: { handlers: Parameters<typeof useKeys>[0] }): null {
  useKeys(handlers)
  return null
}

function Bench<T extends Item>({ study, seat, open, routes, sheet: Sheet, leavesIf, onLeave }: Props<T>): ReactNode {
  const [desk] = useState(() => new Desk(routes, seat))
  const state = useSyncExternalStore(desk.subscribe, desk.getState)
  useEffect(() => desk.connect(), [desk])
  useLayoutEffect(() => void (leavesIf?.(state) && onLeave!()))
  const revisit = useRevisit(desk, open)
  const takeActiveMs = useActiveTime(useCallback(() => desk.noteActivity(), [desk]))
  const [areOn, setKeysOn] = usePreference('shortcuts', true)
  const [panel, setPanel] = useState<Panel>()
  const [flagged, setFlagged] = useState<string>()
  const lastSent = useRef({ id: '', at: 0 })
  const shortcuts = useMemo(() => ({ areOn, arePaused: !!panel }), [areOn, panel])

  const kind = routes.kind === 'dispute' ? 'dispute' : 'review'
  const { queue, connection } = state
  const { past } = revisit
  // Once the browser belongs to someone else, nothing of this person's stays on screen.
  const isShut = connection === 'signed_out' || connection === 'removed'
  const item = isShut ? undefined : (past?.item ?? queue?.items[0])
  const held = past ? undefined : item
  const isRevising = !!past && !past.isUnsent
  const isLocked = past?.revisable === false
  const ownDraft = item && !isLocked ? desk.draftOf(item.id) : undefined
  const draft = ownDraft ?? past?.draft

  useEffect(() => void scrollTo(0, 0), [item?.id])

  const timed = (changed: Draft): Draft => ({
    protocol: item?.protocol,
    ...changed,
    // A revision keeps the version that it began from. What is held is answered as it is on screen.
    ...(held && { version: held.version, follows: [] }),
    activeMs: changed.activeMs + takeActiveMs(),
  })
  const submit = (final: Draft): void => {
    // A proposal arrives ready to confirm, so the second of a double Enter would confirm it unread.
    const { id, at } = lastSent.current
    if (kind === 'dispute' && !ownDraft && id !== item!.id && Date.now() - at < DOUBLE_PRESS_MS) return
    lastSent.current = { id: item!.id, at: Date.now() }
    desk.post(isRevising ? 'revise' : 'submit', item!, timed(final))
    revisit.leave()
  }
  const later = held && routes.later && ((): void => desk.post('later', held, timed(EMPTY_DRAFT)))
  const recuse = held && routes.recuse && ((): void => setPanel('recuse'))
  const flag = item && routes.kind === 'review' ? (): void => setPanel('flag') : undefined
  const close = (): void => setPanel(undefined)
  const isConsensus = !!item && 'own' in item && item.own !== null

  const actions = (
    <>
      {later && (
        <KeyButton hint="L" onClick={later}>
          Later
        </KeyButton>
      )}
      <KeyButton hint="←" onClick={revisit.back}>
        Previous
      </KeyButton>
      {recuse && (
        <KeyButton hint="X" onClick={recuse}>
          {isConsensus ? 'We cannot agree' : 'Recuse'}
        </KeyButton>
      )}
      {flag && (
        <KeyButton hint="F" onClick={flag}>
          {flagged === item!.question ? 'Flagged' : 'Flag question'}
        </KeyButton>
      )}
    </>
  )
  const { guessing } = (!isShut && queue?.progress) || {}

  return (
    <Shortcuts value={shortcuts}>
      <Keys
        handlers={{
          '?': () => setPanel('keys'),
          g: () => setPanel('guidelines'),
          l: later,
          x: recuse,
          f: flag,
          arrowleft: routes.read && revisit.back,
          arrowright: past && revisit.leave,
        }}
      />
      <WorkHeader study={study} kind={routes.kind} item={held} progress={isShut ? undefined : queue?.progress}>
        <PageLink
          href={`/studies/${study.name}/mine?kind=${kind}`}
          className="py-1 text-[13px] text-muted hover:text-ink"
        >
          My work
        </PageLink>
        <KeyButton hint="G" onClick={() => setPanel('guidelines')}>
          Guidelines
        </KeyButton>
        <KeyButton hint="?" className="pointer-coarse:hidden" onClick={() => setPanel('keys')}>
          Keys
        </KeyButton>
      </WorkHeader>
      {!isShut && <BenchNotices desk={desk} state={state} revisit={revisit} item={item} />}
      {item ? (
        <Sheet
          key={`${item.id} ${!!past} ${item.checks.map(({ id }) => id).join()}`}
          item={item}
          draft={draft}
          isLocked={isLocked}
          isRevising={isRevising}
          isNew={(queue?.progress.done ?? 0) < NEW_UNTIL}
          reasons={queue?.reasons ?? []}
          actions={actions}
          status={<SaveStatus state={state} hasDraft={!!ownDraft} />}
          onChange={(changed) =>
            desk.saveDraft(item.id, { ...timed(changed), revising: isRevising ? item.question : undefined })
          }
          onSubmit={submit}
        />
      ) : (
        <main className="grid flex-1 content-center px-4 pt-8 pb-20">
          <h1 className="sr-only">{kind === 'review' ? 'Review' : 'Adjudicate'}</h1>
          <Interlude state={state} kind={kind} study={study.name} onRefresh={desk.refresh} onPrevious={revisit.back} />
          {guessing && queue?.progress.stage === 'finished' && state.unsent === 0 && <Guessing seat={seat} />}
        </main>
      )}
      {panel === 'keys' && <KeysDialog kind={kind} areOn={areOn} onSwitch={setKeysOn} onClose={close} />}
      {panel === 'guidelines' && (
        <GuidelinesPanel guidelines={study.guidelines} checks={item?.checks ?? []} onClose={close} />
      )}
      {panel === 'recuse' && held && (
        <ReasonDialog
          title={isConsensus ? 'Ask for a third person' : 'Give this one up'}
          action={isConsensus ? 'Ask the owner' : 'Recuse'}
          onClose={close}
          onConfirm={(reason) => desk.post('recuse', held, { ...EMPTY_DRAFT, reason })}
        >
          {isConsensus
            ? 'The owner will be asked to invite someone to settle this dispute.'
            : 'It never comes back to you. If the study has nobody else for it, the owner will have to invite another person, so choose Later if you only want to put it off.'}{' '}
          Your reason is published in the study’s history, under a pseudonym.
        </ReasonDialog>
      )}
      {panel === 'flag' && item && (
        <ReasonDialog
          title="This question is flawed"
          action="Tell the owner"
          onClose={close}
          onConfirm={(reason) => call('flag', { id: item.id, reason }, seat).then(() => setFlagged(item.question))}
        >
          Say what is wrong with the question, its facts or its evidence. The owner sees this with your name, and
          releases publish it under a pseudonym. Then label the answer as best you can.
        </ReasonDialog>
      )}
    </Shortcuts>
  )
}

/** Drawn only in the browser, because its first state comes from the browser's storage. */
export function Workbench<T extends Item>(props: Props<T>): ReactNode {
  const isInBrowser = useIsInBrowser()
  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      {isInBrowser ? (
        <Bench {...props} />
      ) : (
        <>
          <WorkHeader study={props.study} kind={props.routes.kind} />
          <main>{LOADING}</main>
        </>
      )}
    </div>
  )
}

import type { ReactNode } from 'react'
import type { GateId } from '@/lib/domain/gate-names'
import type { Gate } from '@/lib/domain/report-schema'
import { isHidden } from '@/lib/domain/stages'
import { GATE_NAMES, gateDetail } from '@/lib/present/gates'
import { listOf, plural } from '@/lib/present/wording'
import { PageLink } from '../ui/button'
import { Card } from '../ui/layout'

const FIXES: Record<GateId, [label: string, page: string]> = {
  seeds: ['Import answers', '/import'],
  coverage: ['Import answers', '/import'],
  double_review: ['See reviewers', '/people'],
  adjudicated: ['See what to do', ''],
  controlled: ['See runs', '/settings#runs'],
  conditions: ['See runs', '/settings#runs'],
  measured: ['Replace the runs', '/import'],
  disclosed: ['Fill in the runs', '/settings#runs'],
}

const ROW =
  'grid grid-cols-[5rem_1fr] items-baseline gap-x-3 gap-y-0.5 border-t py-2.5 md:grid-cols-[5rem_11.5rem_1fr_auto]'
const UNDER = 'max-md:col-start-2'

function GateRow({ study, gate }: { study: string; gate: Gate }): ReactNode {
  const isUnlisted = gate.faults.every(({ code }) => code === 'seeds_unlisted')
  const [label, page] = isUnlisted ? ['Change the rules', '/settings'] : FIXES[gate.id]
  return (
    <div className={ROW}>
      <span className={`font-semibold ${gate.passed ? 'text-accent' : isHidden(gate) ? 'text-muted' : 'text-warn'}`}>
        {gate.passed ? '✓ Pass' : isHidden(gate) ? 'Hidden' : '✕ Not yet'}
      </span>
      <span className="font-semibold">{GATE_NAMES[gate.id]}</span>
      <span className={`text-muted ${UNDER}`}>{gateDetail(gate)}</span>
      {!gate.passed && !isHidden(gate) && (
        <PageLink href={`/studies/${study}${page}`} className={`link min-h-6 ${UNDER}`}>
          {label}
        </PageLink>
      )}
    </div>
  )
}

export function Gates({ study, gates }: { study: string; gates: Gate[] }): ReactNode {
  const passing = gates.filter((gate) => gate.passed)
  const failing = gates.filter((gate) => !gate.passed)

  return (
    <Card
      id="gates"
      title={failing.length ? 'What stands between this and an official ranking' : 'Gates'}
      aside={`${passing.length} of ${gates.length} gates pass`}
      className="pb-2.5!"
    >
      {failing.map((gate) => (
        <GateRow key={gate.id} study={study} gate={gate} />
      ))}

      {passing.length > 0 && (
        <details className="group">
          <summary className={ROW}>
            <span className="font-semibold text-accent">✓ Pass</span>
            <span className="font-semibold">
              {failing.length ? plural(passing.length, 'other gate') : `All ${passing.length} gates`}
            </span>
            <span className={`text-muted ${UNDER}`}>
              {listOf(
                passing.map(({ id }) => GATE_NAMES[id]),
                8,
              )}
              .
            </span>
            <span className={`link ${UNDER}`}>
              <span className="group-open:hidden">Show</span>
              <span className="hidden group-open:inline">Hide</span>
            </span>
          </summary>
          {passing.map((gate) => (
            <GateRow key={gate.id} study={study} gate={gate} />
          ))}
        </details>
      )}
    </Card>
  )
}

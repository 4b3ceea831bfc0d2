import type { Opening } from '../domain/behind'
import type { AgreementView } from './studies'

type Disputed = AgreementView['facts'][number] & { opening: Opening }

/** What the Agreement page shows. An opening names a question by its id, so only an owner's page may be given it. */
export interface AgreementFigures extends AgreementView {
  facts: Disputed[]
  questions: Disputed[]
}

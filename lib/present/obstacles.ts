import type { Obstacle } from '../domain/obstacles'
import { figureName } from './metrics'
import { listOf } from './wording'

export const UNCITED = 'The rubric asks for citations and no answer has one, so no answer can earn a strict pass.'

export function obstacleText(obstacle: Obstacle): string {
  switch (obstacle.code) {
    case 'uncited':
      return `${UNCITED} Turn citations off in Settings, or set rubric.citations to false in study.json.`
    case 'no_figure':
      return 'The study has no figure to rank by, which an official release needs. Give a check’s options values and rank by it, in Settings or in study.json.'
    case 'unrankable':
      return `The study ranks by ${figureName(obstacle.figure).toLowerCase()}, which cannot be computed for ${listOf(obstacle.systems)}. Choose a figure that every system has, in Settings or as official.rank_by in study.json.`
  }
}

import type { Obstacle } from '../domain/obstacles'
import { figureName } from './metrics'
import { listOf } from './wording'

export const UNCITED = 'The rubric asks for citations and no answer has one, so no answer can earn a strict pass.'

export const obstacleText = (obstacle: Obstacle): string =>
  obstacle.code === 'uncited'
    ? `${UNCITED} Turn citations off in Settings, or set rubric.citations to false in study.json.`
    : `The study ranks by ${figureName(obstacle.figure).toLowerCase()}, which cannot be computed for ${listOf(obstacle.systems)}. Choose a figure that every system has, in Settings or as official.rank_by in study.json.`

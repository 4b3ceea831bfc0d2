import { sha256 } from '../../folder/files'

/** A number from 0 to 1 that nobody can foresee without the study's secret. */
export const secretShare = (secret: string, ...about: (string | number)[]): number =>
  parseInt(sha256([secret, ...about].join('\t')).slice(0, 13), 16) / 16 ** 13

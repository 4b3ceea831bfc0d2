/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = [
  '48a9991538a0b67eca49e8d6d6fb221fd9699623ae586c6d1c02105e6f39d07f',
  'fec30a6ffdcdc51c59ad4016fcfa18470f29996970f84bb06f112548d4035886',
]

/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['fcff0f7b137e172f45c2b1f74db4a1eb7d96e26c630ace7356ef57cb7701f00b']

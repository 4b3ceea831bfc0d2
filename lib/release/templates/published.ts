/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['d7135e55ae9c9af2690a47160f58ce3782595cb521a531d49c39c3b79c7271c2']

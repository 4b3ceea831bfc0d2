/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['bff9bb76b9830c5755d95524e72963f42913d1cced740508bdfdae934ae2c480']

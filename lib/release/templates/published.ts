/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['d005fbae10fb2803aaa316d9ff0df70b99ed0db977cbd8c3bd34d3e1de21e0b0']

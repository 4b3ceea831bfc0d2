/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['75b7c147227651495f811d508273d7543c891b96950bf33de5b197f4413afece']

/** The hash of every set of templates that releases have been frozen with. Never remove one that has been released. */
export const PUBLISHED = ['bc9d8439bdfd966f13c3ad6388dc19d5b40d475f8eb830befc86e303ea750257']

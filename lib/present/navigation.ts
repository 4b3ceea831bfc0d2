import { can, type Permission } from '../domain/permissions'

export interface Tab {
  name: string
  href: string
}

/** A tab that leads to the first of its pages. */
export interface Section extends Tab {
  pages: Tab[]
}

interface Study {
  name: string
  roles: string[]
  hasJudges: boolean
  hasAgreement: boolean
}

type Page = [name: string, path: string, permission: Permission, applies?: 'hasJudges' | 'hasAgreement']

export const SECTIONS: Record<string, Page[]> = {
  Overview: [['Overview', '', 'visit']],
  'Set up': [
    ['Questions', '/questions', 'manage'],
    ['Import', '/import', 'import'],
    ['Settings', '/settings', 'manage'],
  ],
  Reviewing: [
    ['People', '/people', 'manage'],
    ['My work', '/mine', 'visit'],
    ['Answers', '/answers', 'see_results'],
    ['Agreement', '/agreement', 'see_agreement', 'hasAgreement'],
  ],
  Results: [
    ['Results', '/results', 'see_results'],
    ['Judges', '/judges', 'see_results', 'hasJudges'],
    ['Releases', '/releases', 'freeze'],
    ['History', '/history', 'manage'],
  ],
}

/** An owner's pages are grouped by what she is doing. Everyone else has too few to group. */
export function sectionsOf(study: Study): Section[] {
  const sections = Object.entries(SECTIONS).map(([name, pages]) => ({
    name,
    pages: pages
      .filter(([, , permission, applies]) => can(study.roles, permission) && (!applies || study[applies]))
      .map(([name, path]) => ({ name, href: `/studies/${study.name}${path}` })),
  }))
  return can(study.roles, 'manage')
    ? sections.map((section) => ({ ...section, href: section.pages[0]!.href }))
    : sections.flatMap(({ pages }) => pages.map((page) => ({ ...page, pages: [page] })))
}

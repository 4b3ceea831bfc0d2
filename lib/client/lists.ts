export const splitList = (text: unknown): string[] =>
  String(text ?? '')
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean)
const ADDRESS = /[^\s<>"]+@[^\s<>"]+/g

/** Takes a list as a mail program writes it, or one address a line. What is neither a name nor an address is kept, to be refused. */
export function addressesIn(text: string): string[] {
  const unquoted = text.replace(/"(?:[^"\\\n]|\\.)*"\s*(?=<)/g, '')
  return unquoted.split(/[\n;]/).flatMap((line) =>
    line.split(',').flatMap((entry, at, entries) => {
      const bracketed = entry.match(/(?<=<)[^\s<>]+@[^\s<>]+(?=>)/g)
      // Outlook writes Doe, Jane <jane@example.org>.
      const isSurname = /^\s*[^\s<@][^<@]*</.test(entries[at + 1] ?? '')
      return bracketed ?? entry.match(ADDRESS) ?? (isSurname ? [] : entry.trim() || [])
    }),
  )
}

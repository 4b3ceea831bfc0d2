// Lets a test act between two steps of an operation. Each hook runs once.
export const hooks = {}

export async function runHook(name) {
  const hook = hooks[name]
  delete hooks[name]
  await hook?.()
}

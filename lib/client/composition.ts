/** Whether a key belongs to an input method. Safari ends a composition before its Enter, which only key code 229 then marks. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229

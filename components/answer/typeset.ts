import temml from 'temml'
import 'temml/dist/Temml-Local.css'

/** Builds MathML nodes, never HTML text. Untrusted, it refuses links, images and attributes. Throws on bad TeX. */
export const typeset = (tex: string, element: HTMLElement, displayMode: boolean): void =>
  temml.render(tex, element, { displayMode, throwOnError: true, trust: false, maxSize: [5, 50] })

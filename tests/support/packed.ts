import { packFiles, unpack } from '@/lib/folder/packed'
import { zipParts } from '@/lib/folder/zip'

export const zipFolder = async (name, files) => Buffer.concat(zipParts(name, await packFiles(files)))

export const unpacked = async (files) =>
  new Map(await Promise.all(Array.from(await files, async ([path, packed]) => [path, await unpack(packed)])))

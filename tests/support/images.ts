import { zipSync } from 'fflate'
import { createHash } from 'node:crypto'
import zlib from 'node:zlib'
import { filesOf } from './studies'

/** A grey picture with a dark stripe. */
export function png(shade = 200, width = 48, height = 32) {
  const chunk = (type, data) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
    whole.writeUInt32BE(data.length)
    whole.writeUInt32BE(zlib.crc32(whole.subarray(4, -4)), whole.length - 4)
    return whole
  }
  const head = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0])
  head.writeUInt32BE(width)
  head.writeUInt32BE(height, 4)
  const line = Buffer.alloc(width + 1, shade).fill(0, 0, width >> 2)
  const pixels = zlib.deflateSync(Buffer.concat(Array(height).fill(line)))
  const signature = Buffer.from('89504e470d0a1a0a', 'hex')
  return Buffer.concat([signature, chunk('IHDR', head), chunk('IDAT', pixels), chunk('IEND', Buffer.alloc(0))])
}

export const pathOf = (bytes) => `media/${createHash('sha256').update(bytes).digest('hex')}.png`

/** The files of one question that has a picture. */
export const pictured = () =>
  filesOf({ questions: [{ id: 'pictured', question: '', images: ['media/wick.png'] }] }).set('media/wick.png', png())

export const zipOf = (files) => Buffer.from(zipSync(Object.fromEntries(files)))

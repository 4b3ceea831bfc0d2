// Loaded into a server under test with --import, to make its machine fail at a chosen moment.
import fs from 'node:fs'
import pg from 'pg'

const { KILL_AFTER, DISK_IS_FULL, SYNC_FAILS } = process.env

// Dies as soon as a statement that contains this text has run.
const query = pg.Client.prototype.query
pg.Client.prototype.query = function (config, ...rest) {
  if (!KILL_AFTER || !(config.text ?? config).includes(KILL_AFTER)) return query.call(this, config, ...rest)
  // Outside a transaction, the pool passes a callback.
  const values = rest.filter((one) => typeof one !== 'function')
  return query.call(this, config, ...values).then(() => process.kill(process.pid, 'SIGKILL'))
}

// Writes to files fail for as long as this file exists.
const writeSync = fs.writeSync
fs.writeSync = (file, ...rest) => {
  if (DISK_IS_FULL && fs.existsSync(DISK_IS_FULL) && fs.fstatSync(file).isFile())
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })
  return writeSync(file, ...rest)
}

// As on Windows, no directory can be synced; and no file, for as long as this file exists.
const fsyncSync = fs.fsyncSync
fs.fsyncSync = (file) => {
  const code = SYNC_FAILS && (fs.fstatSync(file).isDirectory() ? 'EPERM' : fs.existsSync(SYNC_FAILS) && 'EIO')
  if (code) throw Object.assign(new Error('cannot sync'), { code })
  return fsyncSync(file)
}

import { dataFolder } from '../../server/db/folder-lock'
import { issueSetupLink } from '../../server/people/administer'
import { launch, type Listening } from '../launch'

export function serve(options: Listening): Promise<void> {
  const url = process.env.DATABASE_URL
  return launch(url ? { url } : { folder: dataFolder() }, options, async () => {
    const link = await issueSetupLink()
    return link ? ['Open this link to create the first account. It works once:', link.url] : []
  })
}

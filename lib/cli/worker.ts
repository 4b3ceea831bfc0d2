// A thread's entry point: it loads every file that defines a heavy operation.
import '../server/amend/exclude-question'
import '../server/amend/runs'
import '../server/amend/set-aside-reviews'
import '../server/amend/settings'
import '../server/intake/uploads'
import '../server/publish/export-labels'
import '../server/publish/export-study'
import '../server/publish/freeze-release'
import '../server/publish/frozen-release'
import '../server/views/read-results'
import '../server/views/search-answers'

export { default } from '../server/jobs/worker'

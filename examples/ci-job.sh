#!/usr/bin/env sh
# A CI job: imports a run, waits until people have reviewed it, and prints the report. It needs curl and Node.js.
# Usage: SECONDREAD_URL=… SECONDREAD_TOKEN=… ci-job.sh STUDY FILE...
set -eu
study=$1
shift

api() {
  route=$1
  shift
  curl --silent --show-error --fail-with-body -H "Authorization: Bearer $SECONDREAD_TOKEN" "$@" "$SECONDREAD_URL/api/v1/$route"
}
holds() { node -e "const s = JSON.parse(process.argv[1]); process.exit($2 ? 0 : 1)" "$1"; }

for file; do
  set -- "$@" -F "files=@$file"
  shift
done
api imports -F "study=$study" "$@" >&2

while status=$(api "studies/$study/status") || exit 2; ! holds "$status" 's.reviews.done === s.reviews.of && s.disputes?.resolved === s.disputes?.of'; do
  sleep "${POLL_SECONDS:-60}"
done

report=$(api "studies/$study/report")
printf '%s\n' "$report"
holds "$report" 's.status === "official"'

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "stage" TEXT NOT NULL DEFAULT 'reviewing',
ADD COLUMN     "unblindedThrough" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN     "humanLabels" BOOLEAN NOT NULL DEFAULT true;

-- CreateIndex
CREATE INDEX "Member_unblinded" ON "Member"("studyId") WHERE ("unblindedThrough" > 0);

-- Someone who locked their reviews, and has been asked for none since, is finished.
-- Rows
UPDATE "Member" m SET stage = 'finished'
WHERE m.reviewed > 0
  AND NOT EXISTS (SELECT FROM "Assignment" WHERE "memberId" = m.id AND kind = 'review' AND (state = 'held' OR (state = 'submitted' AND NOT locked)))
  AND (SELECT max(id) FROM "Event" WHERE "studyId" = m."studyId" AND by = m.pseudonym AND type IN ('agreement_opened', 'guessed'))
    > (SELECT coalesce(max(id), 0) FROM "Event" WHERE "studyId" = m."studyId" AND type IN ('imported', 'reopened', 'set_aside'));

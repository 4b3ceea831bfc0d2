-- DropIndex
DROP INDEX "TwinSet_questionId_idx";

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "stagedAt" TIMESTAMPTZ(3),
ADD COLUMN     "staging" TEXT;

-- CreateIndex
CREATE INDEX "TwinSet_questionId_key_idx" ON "TwinSet"("questionId", "key");

-- CreateIndex
CREATE INDEX "TwinSet_doubtful" ON "TwinSet"("studyId") WHERE (doubtful <> '{}'::text[]);

-- DropIndex
DROP INDEX "Answer_studyId_name_key";

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "following" TEXT;

-- CreateTable
CREATE TABLE "Due" (
    "studyId" INTEGER NOT NULL,
    "questionId" INTEGER NOT NULL,
    "leaving" TEXT,

    CONSTRAINT "Due_pkey" PRIMARY KEY ("studyId","questionId")
);

-- CreateIndex
CREATE INDEX "Answer_studyId_name_idx" ON "Answer"("studyId", "name");

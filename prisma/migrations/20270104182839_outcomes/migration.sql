-- AlterTable
ALTER TABLE "TwinSet" ADD COLUMN     "sentences" INTEGER;

-- AlterTable
ALTER TABLE "Release" ADD COLUMN     "labelsSha256" TEXT,
ALTER COLUMN "zipSha256" DROP NOT NULL;

-- CreateTable
CREATE TABLE "Outcomes" (
    "studyId" INTEGER NOT NULL,
    "build" TEXT NOT NULL,
    "event" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "Outcomes_pkey" PRIMARY KEY ("studyId")
);

-- CreateIndex
CREATE INDEX "TwinSet_wanted" ON "TwinSet"("studyId", "questionId") WHERE (wanted > 0);

-- AddForeignKey
ALTER TABLE "Outcomes" ADD CONSTRAINT "Outcomes_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The embedded database stages rows with its foreign keys' triggers off.
ALTER TABLE "Question" ENABLE ALWAYS TRIGGER copy_tags;

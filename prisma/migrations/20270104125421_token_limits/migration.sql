-- AlterTable
ALTER TABLE "Credential" ADD COLUMN     "readOnly" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "studyId" INTEGER;

-- AddForeignKey
ALTER TABLE "Credential" ADD CONSTRAINT "Credential_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

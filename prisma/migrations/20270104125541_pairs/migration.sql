-- CreateTable
CREATE TABLE "Pair" (
    "id" SERIAL NOT NULL,
    "studyId" INTEGER NOT NULL,
    "first" TEXT NOT NULL,
    "second" TEXT NOT NULL,
    "judges" TEXT NOT NULL,
    "twinSetId" INTEGER NOT NULL,

    CONSTRAINT "Pair_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Pair_studyId_id_idx" ON "Pair"("studyId", "id");

-- CreateIndex
CREATE INDEX "Pair_twinSetId_idx" ON "Pair"("twinSetId");

-- AddForeignKey
ALTER TABLE "Pair" ADD CONSTRAINT "Pair_twinSetId_fkey" FOREIGN KEY ("twinSetId") REFERENCES "TwinSet"("id") ON DELETE CASCADE ON UPDATE CASCADE;

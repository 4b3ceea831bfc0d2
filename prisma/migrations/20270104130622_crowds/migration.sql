-- AlterTable
ALTER TABLE "Assignment" ADD COLUMN     "practiceId" INTEGER,
ALTER COLUMN "twinSetId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Link" ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "browser" TEXT,
ADD COLUMN     "crowdId" INTEGER,
ADD COLUMN     "importedFrom" TEXT,
ADD COLUMN     "mixed" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "participantId" TEXT,
ADD COLUMN     "seat" TEXT,
ADD COLUMN     "share" INTEGER,
ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- AlterTable
ALTER TABLE "Practice" ADD COLUMN     "decided" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "removed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "twinSetId" INTEGER,
ADD COLUMN     "use" TEXT NOT NULL DEFAULT 'practice';

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "tags" TEXT[] DEFAULT ARRAY[]::TEXT[];

-- CreateTable
CREATE TABLE "Crowd" (
    "id" SERIAL NOT NULL,
    "studyId" INTEGER NOT NULL,
    "secret" TEXT NOT NULL,
    "seats" INTEGER NOT NULL,
    "share" INTEGER NOT NULL,
    "even" BOOLEAN NOT NULL,
    "tags" TEXT[],
    "consent" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "practiceCode" TEXT NOT NULL,
    "noWorkCode" TEXT NOT NULL,
    "doneUrl" TEXT,
    "closed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Crowd_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Crowd_secret_key" ON "Crowd"("secret");

-- CreateIndex
CREATE INDEX "Crowd_studyId_idx" ON "Crowd"("studyId");

-- CreateIndex
CREATE INDEX "Assignment_mixed" ON "Assignment"("practiceId", "memberId") WHERE ("practiceId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Member_tagged" ON "Member"("studyId") WHERE ((tags <> '{}'::text[]) AND (seat IS NULL));

-- CreateIndex
CREATE INDEX "Question_tags_idx" ON "Question" USING GIN ("tags");

-- AddForeignKey
ALTER TABLE "Crowd" ADD CONSTRAINT "Crowd_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "Study"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Assignment" ADD CONSTRAINT "Assignment_practiceId_fkey" FOREIGN KEY ("practiceId") REFERENCES "Practice"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- PostgreSQL's JSON refuses a NUL or half a surrogate pair anywhere in a row, and no tag can hold one.
CREATE FUNCTION tags_in(question text) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN strpos(question, '"tags":["') = 0 THEN '{}'
    ELSE array(SELECT json_array_elements_text(regexp_replace(question, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\u0020', 'g')::json -> 'tags')) END
$$;

CREATE FUNCTION copy_tags() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.tags := tags_in(NEW."row");
  RETURN NEW;
END $$;

CREATE TRIGGER copy_tags BEFORE INSERT OR UPDATE OF "row" ON "Question" FOR EACH ROW EXECUTE FUNCTION copy_tags();

UPDATE "Question" SET tags = tags_in("row") WHERE strpos("row", '"tags":["') > 0;

-- DropIndex
DROP INDEX "User_email_key";

-- AlterTable
ALTER TABLE "Link" ADD COLUMN     "userId" INTEGER;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "confirmed" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "User_email_idx" ON "User"("email");

-- Who vouched for an account was not kept. One with no password came from the command line or the provider.
-- Rows
UPDATE "User" SET confirmed = true WHERE admin OR "passwordHash" IS NULL;

-- AlterTable
ALTER TABLE "Attempt" DROP CONSTRAINT "Attempt_pkey",
ADD COLUMN     "try" INTEGER NOT NULL DEFAULT 1,
ADD CONSTRAINT "Attempt_pkey" PRIMARY KEY ("memberId", "practiceId", "try");

-- AlterTable
ALTER TABLE "Event" ADD COLUMN     "keepsRows" BOOLEAN NOT NULL DEFAULT false;

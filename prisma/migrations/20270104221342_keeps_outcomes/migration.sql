-- AlterTable
ALTER TABLE "Event" ADD COLUMN     "keepsOutcomes" BOOLEAN NOT NULL DEFAULT false;

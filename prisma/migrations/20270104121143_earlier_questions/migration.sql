-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "earlier" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Member" ADD COLUMN     "unblindedBelow" DOUBLE PRECISION NOT NULL DEFAULT 1,
ADD COLUMN     "wave" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "waves" INTEGER NOT NULL DEFAULT 1;

-- AlterTable
ALTER TABLE "TwinSet" ADD COLUMN     "draw" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- Each question takes its place by its cluster's draw. The json type refuses a NUL or half a surrogate pair, so those go first.
-- Rows
WITH clustered AS (
  SELECT id, "studyId", coalesce(regexp_replace(row, '(\\\\)|\\u(?:0000|d[89a-f]..)', '\1', 'g')::json ->> 'cluster', name) AS cluster, excluded FROM "Question"
), drawn AS (
  SELECT q.id, ('x' || left(encode(sha256(convert_to(
    left(encode(sha256(convert_to(s.secret || E'\tsample', 'UTF8')), 'hex'), 32) || ':' || q.cluster, 'UTF8')), 'hex'), 12))::bit(48)::bigint / 2::float8 ^ 48 AS draw
  FROM clustered q JOIN "Study" s ON s.id = q."studyId"
), counted AS (
  UPDATE "Study" s SET waves = greatest(1, round(clusters / 20.0))
  FROM (SELECT "studyId", count(DISTINCT cluster) AS clusters FROM clustered WHERE NOT excluded GROUP BY 1) q WHERE q."studyId" = s.id
)
UPDATE "TwinSet" t SET draw = drawn.draw, ring = (floor(drawn.draw * 2 ^ 26) + t.ring) / 2 ^ 26 FROM drawn WHERE drawn.id = t."questionId";

-- name: Taxonomies :many
SELECT name, kind, occupations, titles, added_at FROM taxonomy ORDER BY name;

-- name: TaxonomyConcepts :many
SELECT name, concepts FROM taxonomy WHERE kind = ? ORDER BY name;

-- name: PutTaxonomy :exec
INSERT OR REPLACE INTO taxonomy (name, kind, occupations, titles, added_at, concepts) VALUES (?, ?, ?, ?, ?, ?);

-- name: DeleteTaxonomy :exec
DELETE FROM taxonomy WHERE name = ?;

-- name: TaxonomyIndexes :many
SELECT n, kind FROM taxonomy_index ORDER BY kind;

-- name: TaxonomyIndex :one
SELECT compiled FROM taxonomy_index WHERE n = ?;

-- name: PutTaxonomyIndex :exec
INSERT OR REPLACE INTO taxonomy_index (kind, compiled) VALUES (?, ?);

-- name: RefreshTaxonomyIndex :exec
UPDATE taxonomy_index SET compiled = ? WHERE n = ?;

-- name: DeleteTaxonomyIndex :exec
DELETE FROM taxonomy_index WHERE kind = ?;

-- name: LatestTitled :many
SELECT j.title, j.company, CAST(coalesce(j.facts -> '$.occupations', '[]') AS TEXT) AS occupations
FROM jobs_fts JOIN job j ON j.n = jobs_fts.rowid
WHERE jobs_fts MATCH CAST(sqlc.arg(query) AS TEXT)
ORDER BY jobs_fts.rowid DESC LIMIT sqlc.arg(most);

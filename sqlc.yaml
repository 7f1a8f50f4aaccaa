version: "2"
sql:
  - engine: sqlite
    schema: [migrations, tools/sqlc-fts.sql]
    queries: queries
    gen:
      go:
        package: gen
        out: internal/store/gen
        omit_unused_structs: true
        omit_sqlc_version: true
        emit_empty_slices: true
        emit_exact_table_names: true

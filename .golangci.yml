version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, nilerr, revive, unconvert, usetesting]
  settings:
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-return
        - name: indent-error-flow
        - name: superfluous-else
        - name: unreachable-code
    # Imports run one way: cli > mcp, web > app > ingest, rank, rerank, screen, kit, eval > the rest > job.
    depguard:
      rules:
        job:
          files: ["**/internal/job/*.go", "!$test"]
          list-mode: lax
          allow: [jobsift/internal/message]
          deny: [{ pkg: jobsift/, desc: job imports only message }]
        below-cli:
          files: ["**/internal/**", "**/mcp/*.go", "**/eval/**", "**/db/*.go", "!$test"]
          deny: [{ pkg: jobsift/cli, desc: only main imports cli }]
        below-surfaces:
          files: ["**/internal/**", "**/eval/**", "**/db/*.go", "!**/internal/web/**", "!**/internal/httpserver/**", "!$test"]
          deny:
            - { pkg: jobsift/mcp, desc: only cli wires the surfaces }
            - { pkg: jobsift/internal/web, desc: only cli wires the surfaces }
            - { pkg: jobsift/internal/wording, desc: only the surfaces word a step }
        below-app:
          files: ["**/internal/**", "**/eval/**", "**/db/*.go", "!**/internal/web/**", "!**/internal/app/**", "!**/internal/wording/**", "!$test"]
          deny: [{ pkg: jobsift/internal/app, desc: only the surfaces call operations }]
        below-workflows:
          files: ["**/internal/**", "**/eval/**", "**/db/*.go", "!**/internal/web/**", "!**/internal/app/**", "!**/internal/wording/**", "!**/internal/ingest/**", "!**/internal/rank/**", "!**/internal/screen/**", "!**/internal/rerank/**", "!**/internal/kit/**", "!**/eval/recall/**", "!$test"]
          deny:
            - { pkg: jobsift/internal/ingest, desc: workflows sit above the other packages }
            - { pkg: jobsift/internal/rank, desc: workflows sit above the other packages }
            - { pkg: jobsift/internal/screen, desc: workflows sit above the other packages }
            - { pkg: jobsift/internal/rerank, desc: workflows sit above the other packages }
            - { pkg: jobsift/internal/kit, desc: workflows sit above the other packages }
            - { pkg: jobsift/eval/recall, desc: workflows sit above the other packages }
        generated:
          files: ["!**/internal/store/**"]
          deny: [{ pkg: jobsift/internal/store/gen, desc: generated rows stay inside store }]
        openai:
          files: ["!**/internal/llm/**"]
          deny: [{ pkg: github.com/openai/openai-go, desc: only llm talks to a model }]
  exclusions:
    generated: strict
formatters:
  enable: [gofmt]

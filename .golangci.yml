version: "2"

run:
  build-tags: [interop, dist]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - forbidigo
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(schema\.ResourceDiff|customdiff)\.ForceNew
          msg: it gives no reason and skips the guards; call Plan.Replace
    staticcheck:
      # The defaults, less the quick-fix style hints.
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF*]
  exclusions:
    presets: [std-error-handling]
    rules:
      # aws-sdk-go marks every one of its packages deprecated; the README states that limit.
      - linters: [staticcheck]
        text: 'SA1019: "?github.com/aws/aws-sdk-go/'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]

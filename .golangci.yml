version: "2"
run:
  allow-serial-runners: true
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - lll
    - modernize
    - nolintlint
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 22
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable:
        - float-compare # the simulation promises exact bits
        - require-error
  exclusions:
    presets: [std-error-handling]
    rules:
      # The library is deprecated upstream but pinned: see docs/architecture.md.
      - linters: [staticcheck]
        text: 'SA1019.*golang.org/x/exp/rand'
      # A rule's tag cannot be broken, nor can a line of CSV.
      - linters: [lll]
        source: 'toml:".* doc:"|^\S*,.*,.*,|`rank,'
      # Boats ram; the word is no acronym.
      - linters: [revive]
        text: 'var-naming: .*RAM'
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/castaways/castaways]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0

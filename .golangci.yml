version: "2"

run:
  timeout: 15m
  allow-serial-runners: true

linters:
  default: none
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errcheck
    - errorlint
    - exhaustive
    - gocheckcompilerdirectives
    - gocritic
    - ineffassign
    - intrange
    - lll
    - makezero
    - misspell
    - nilerr
    - nilnesserr
    - nolintlint
    - revive
    - staticcheck
    - testifylint
    - unconvert
    - unparam
    - unused
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # Closing a raw descriptor has no failure that a caller could act on.
      exclude-functions: [golang.org/x/sys/unix.Close]
    exhaustive:
      default-signifies-exhaustive: true
    gocritic:
      # initClause refuses a statement that hides in the header of an if.
      enabled-checks: [initClause]
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      # Rules that find mistakes or needless code. None asks for a comment on every name.
      rules:
        - name: context-as-argument
          arguments: [{allow-types-before: "*testing.T,testing.TB"}]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
    testifylint:
      # Whether a test can go on after a failed assertion is its author's call.
      disable: [require-error]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A generator's marker cannot be wrapped.
      - linters: [lll]
        source: '^\s*// \+'

formatters:
  enable: [gofmt, goimports, golines]
  settings:
    golines:
      max-len: 120
      reformat-tags: false

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

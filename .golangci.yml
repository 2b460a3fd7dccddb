version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
  disable:
    - govet # "make lint" runs go vet itself
  settings:
    errcheck:
      exclude-functions:
        # A failed message or clean-up has nowhere to be reported.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - os.RemoveAll
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

# make run      install what is missing, build, and open the acceptance scene
# make test     the same set-up, then lint, every test, and the reload tests under the race detector;
#               its last lines say which tests were skipped
# make test-windows
#               cross-compiles for Windows, and runs the system's tests and the user's jobs under Wine
# make build    bin/re2dlab
# make dist     out/re2dlab-VERSION-OS-ARCH.tar.gz and, on Linux, a zip for Windows, with the docs and all licences
# make lint     golangci-lint, go vet, the builds without cgo for three systems, and the scripts' types
# make shaders  shaders/spirv and shaders/msl from shaders/glsl
# make echarts  the charts' script, which makes reports work offline
# make bench [ONLY=parts]
#               every target for speed, with its report in out/bench
# make compare BASE=ref [SCENES=...] [RUNS=10] [BENCH=flags] [REPORT=flags]
#               this tree's speed against a commit's, in out/compare
# make corpus [POSES=20]
#               imports and verifies all 68 Freedoom maps
# make import-speed
#               the import's time and memory against zdbsp's
# make art      the scenes' generated pictures

SHELL := bash
SCENE := scenes/final_acceptance

GOLANGCI_VERSION := v2.15.0
TYPESCRIPT_VERSION := 5.9.3
ECHARTS_VERSION := 5.6.0
ECHARTS_SHA256 := e1b82487dd7f8d9f0438eec1f1433051148e0095ac7a15d4db890afda45cf610
ECHARTS := reports/web/echarts

# Go's ./... skips folders that start with a dot.
TOOLS := $(CURDIR)/.tools
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
TSC := .tools/typescript-$(TYPESCRIPT_VERSION)/node_modules/.bin/tsc

# .ci/setup puts a toolchain here when the installed one is too old.
export PATH := $(TOOLS)/go/bin:$(PATH)
unexport GOROOT

# clang compiles cimgui-go four times as fast as gcc. The choice is made as each
# recipe starts, after set-up, and is the same for all so that they share Go's
# build cache. "make CC=gcc CXX=g++" overrides it.
ifeq ($(origin CC) $(origin CXX),default default)
export CC = $(shell command -v clang++ >/dev/null && echo clang || echo gcc)
export CXX = $(CC:gcc=g)++
endif

# The Go compiler and the linter run faster when they collect less often.
QUICK := GOGC=400
# For builds whose speed does not matter. .ci/test-windows has the same flags, and so shares their cache.
UNOPTIMISED := -gcflags='all=-N -l -dwarf=false'
# QuickJS is translated C: it runs on one goroutine, and its pointers would fail the detector's checks.
RACE := -race -gcflags='modernc.org/...=-race=false -d=checkptr=0'
RELOAD_TESTS := lab/reload_test.go lab/background_test.go hotreload/*_test.go
SKIPPED := out/skipped-tests.txt

# The C that cgo compiles only forwards calls to Dear ImGui's own library. Unoptimised, it builds twice as fast.
test lint: export CGO_CFLAGS := -O0
test lint: export CGO_CXXFLAGS := -O0

.PHONY: bench corpus import-speed build dist run shaders art packages echarts compare
.PHONY: test test-windows race lint lint-source cross-builds

build: needs-build
	@$(MAKE) --no-print-directory --silent echarts || echo "Building without ECharts: the reports' charts will need the network."
	CGO_ENABLED=1 go build -trimpath -o bin/re2dlab ./cmd/re2dlab

dist: needs-build
	@$(MAKE) --no-print-directory --silent echarts
	@.ci/dist
ifeq ($(shell uname),Linux)
	@.ci/setup mingw
	@.ci/dist windows
endif

run: needs-build+run
	@$(MAKE) --no-print-directory build
	@if [[ -n "$$DISPLAY$$WAYLAND_DISPLAY" || $$(uname) != Linux ]]; then \
		bin/re2dlab $(SCENE); \
	else \
		mkdir -p out && bin/re2dlab shot $(SCENE) --view all -o out/views.png && \
		echo "There is no display, so the sheet of all views is in $(CURDIR)/out/views.png"; \
	fi

test: needs-build+run+lint+shaders+test
	@$(MAKE) --no-print-directory echarts lint-source
	@mkdir -p $(dir $(SKIPPED))
	set -o pipefail; .ci/with-software-gpu go test -count=1 -vet=off -p 3 -json ./... | go run ./internal/testlog $(SKIPPED) || \
		{ cat $(SKIPPED); exit 1; }
	@$(MAKE) --no-print-directory --jobs=2 race cross-builds
	@cat $(SKIPPED)

race:
	$(QUICK) go build $(RACE) ./lab
	.ci/with-software-gpu go test -count=1 -vet=off $(RACE) ./hotreload ./lab -run "$$(sed -n 's/^func \(Test\w*\).*/\1/p' $(RELOAD_TESTS) | paste -sd'|')"

test-windows: needs-build+run+mingw+wine
	.ci/test-windows

lint: lint-source cross-builds

cross-builds: needs-build
	$(QUICK) CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build $(UNOPTIMISED) ./...
	$(QUICK) CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build $(UNOPTIMISED) ./...

# Compiling cimgui-go keeps one core busy for a while; the tools install beside it.
lint-source: needs-build+lint
	@$(MAKE) --no-print-directory --jobs=3 packages $(GOLANGCI) $(TSC)
	$(QUICK) $(GOLANGCI) run
	$(QUICK) go vet ./...
	$(QUICK) CGO_ENABLED=0 go build ./...
	$(TSC) --noEmit
	$(TSC) --noEmit --allowJs --checkJs --strict --target ES2023 --moduleDetection force reports/review.js
	$(TSC) --noEmit --project reports
	@set -e; scene=$$(mktemp -d); trap 'rm -rf "$$scene"' EXIT; \
	CGO_ENABLED=0 go run ./cmd/re2dlab new "$$scene" >/dev/null; $(TSC) --project "$$scene/jsconfig.json"

shaders: needs-shaders
	go run ./shaders/internal/gen

art:
	@.ci/setup
	go run ./scenes/internal/gen

bench: needs-build+run+shaders+bench
	@$(MAKE) --no-print-directory --silent echarts
	rm -rf out/bench && CGO_ENABLED=0 go build -o out/bench/re2dlab ./cmd/re2dlab
	xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24 -noreset' go run ./lab/bench/internal/speed out/bench/re2dlab out/bench $(ONLY)

compare: needs-run
	@$(MAKE) --no-print-directory --silent echarts
	@.ci/compare $(or $(BASE),$(error Name the commit to compare with: make compare BASE=main)) $(or $(SCENES),$(SCENE))

corpus: needs-run+test
	CGO_ENABLED=0 go test -count=1 -v ./world/convert -run Freedoom -corpus
	CGO_ENABLED=0 .ci/with-software-gpu go test -count=1 -v -timeout 0 ./lab -run Freedoom -corpus -corpus-poses $(or $(POSES),20)
	CGO_ENABLED=0 .ci/with-software-gpu go test -count=1 -timeout 0 ./world/internal/maptest/verified -maps 150

import-speed: needs-import-speed
	CGO_ENABLED=0 go build -o out/race/re2dlab ./cmd/re2dlab
	go run ./world/convert/internal/race out/race/re2dlab

echarts: $(ECHARTS)/echarts.min.js

$(ECHARTS)/echarts.min.js:
	@.ci/setup charts
	@echo "Installing ECharts $(ECHARTS_VERSION) into $(ECHARTS)"
	@set -e; unpacked=$$(mktemp -d); trap 'rm -rf "$$unpacked"' EXIT; mkdir -p $(ECHARTS); \
	(cd "$$unpacked" && npm pack --loglevel=error echarts@$(ECHARTS_VERSION) >/dev/null && \
		sha256sum --check --quiet <<<"$(ECHARTS_SHA256)  echarts-$(ECHARTS_VERSION).tgz" && \
		tar xzmf *.tgz package/{LICENSE,NOTICE,dist/echarts.min.js}); \
	cp "$$unpacked"/package/{LICENSE,NOTICE,dist/echarts.min.js} $(ECHARTS)

# A prerequisite and not a recipe's first line, whose CC would be chosen before clang is there.
needs-%:
	@.ci/setup $(subst +, ,$*)

packages:
	$(QUICK) CGO_ENABLED=1 go build ./...

$(GOLANGCI):
	@echo "Installing golangci-lint $(GOLANGCI_VERSION) into .tools"
	@$(QUICK) CGO_ENABLED=0 GOBIN="$(CURDIR)/$(@D)" go install -gcflags=all=-dwarf=false -ldflags='-s -w' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(TSC):
	@echo "Installing TypeScript $(TYPESCRIPT_VERSION) into .tools"
	@npm install --prefix .tools/typescript-$(TYPESCRIPT_VERSION) --no-save --no-audit --no-fund --ignore-scripts --loglevel=error typescript@$(TYPESCRIPT_VERSION)

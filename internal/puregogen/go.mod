// re2dlab's own stand-in for the module of this name: see doc.go.
module github.com/Zyko0/purego-gen

go 1.26.0

require (
	github.com/ebitengine/purego v0.10.0
	golang.org/x/sys v0.51.0
)

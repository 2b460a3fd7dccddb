// Package puregogen has the six functions that go-sdl3 calls to reach a C library.
//
// go-sdl3 imports them from github.com/Zyko0/purego-gen, which has no licence and so cannot be
// shipped. re2dlab's go.mod replaces that module with this folder. The code here is re2dlab's own,
// written from the calls that go-sdl3 makes. Its tests are in renderer/internal/sdlboot, since
// "go test ./..." does not enter another module.
package puregogen

// Package sdlboot takes a process from nothing to an SDL_GPU device: it loads
// the embedded SDL, starts its video, picks the Vulkan driver and gathers what
// SDL and the validation layer have to say. All of that state is the process's.
package sdlboot

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"sync"
	"unsafe"
	_ "unsafe" // for go:linkname

	_ "github.com/Zyko0/go-sdl3/bin/binsdl" // holds packedSDL
	"github.com/Zyko0/go-sdl3/sdl"
	puregogen "github.com/Zyko0/purego-gen"
	"github.com/ebitengine/purego"
)

// packedSDL is the gzipped library. We unpack it ourselves because binsdl.Load
// exits on failure, keeps its folder until Unload, and takes SIGINT, SIGTERM and
// SIGQUIT from the process with no way to give back only its own claim.
//
//go:linkname packedSDL github.com/Zyko0/go-sdl3/bin/binsdl.sdlBlob
var packedSDL []byte

// The calls that go-sdl3 does not wrap.
var (
	getGPUDeviceProperties func(*sdl.GPUDevice) sdl.PropertiesID
	setPointerProperty     func(properties sdl.PropertiesID, name string, value unsafe.Pointer) bool
	setLogPriority         func(category int32, priority sdl.LogPriority)
	setLogOutputFunction   func(callback, userdata uintptr)
	setAssertionHandler    func(callback, userdata uintptr)
)

// load loads SDL for the rest of the process's life.
var load = sync.OnceValue(func() error {
	content, err := unpackSDL()
	if err != nil {
		return fmt.Errorf("cannot unpack SDL: %w", err)
	}
	return withLibraryFile(content, bind)
})

// bind loads SDL from a file, and finds its functions.
func bind(path string) error {
	library, err := puregogen.OpenLibrary(path)
	if err != nil {
		return fmt.Errorf("cannot load SDL: %w", err)
	}
	if err := sdl.LoadLibrary(path); err != nil {
		return fmt.Errorf("cannot load SDL: %w", err)
	}
	for name, function := range map[string]any{
		"SDL_GetGPUDeviceProperties": &getGPUDeviceProperties,
		"SDL_SetPointerProperty":     &setPointerProperty,
		"SDL_SetLogPriority":         &setLogPriority,
		"SDL_SetLogOutputFunction":   &setLogOutputFunction,
		"SDL_SetAssertionHandler":    &setAssertionHandler,
	} {
		address, err := puregogen.OpenSymbol(library, name)
		if err != nil {
			return fmt.Errorf("cannot load SDL: %w", err)
		}
		purego.RegisterFunc(function, address)
	}
	captureSDLMessages()
	return sdl.SetHintWithPriority(sdl.HINT_NO_SIGNAL_HANDLERS, "1", sdl.HINT_OVERRIDE)
}

func unpackSDL() ([]byte, error) {
	packed, err := gzip.NewReader(bytes.NewReader(packedSDL))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(packed)
}

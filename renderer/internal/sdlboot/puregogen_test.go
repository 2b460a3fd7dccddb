package sdlboot

// These test internal/puregogen, which is a module of its own.

import (
	"os"
	"path/filepath"
	"testing"
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"
	puregogen "github.com/Zyko0/purego-gen"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStringForCEndsInAZero(t *testing.T) {
	for _, text := range []string{"", "синий", "cut\x00short"} {
		got := unsafe.Slice(puregogen.BytePtrFromString(text), len(text)+1)
		if string(got) != text+"\x00" {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAStringFromCIsACopy(t *testing.T) {
	memory := []byte("name\x00rest")
	got := puregogen.BytePtrToString(&memory[0])
	clear(memory) // go-sdl3 frees some strings as soon as it has converted them
	if got != "name" {
		t.Errorf("got %q, want name", got)
	}
	if got := puregogen.BytePtrToString(nil); got != "" {
		t.Errorf("nil became %q", got)
	}
}

func TestValuesGoThroughSDLAndBack(t *testing.T) {
	must(t, load())
	properties, err := sdl.CreateProperties()
	must(t, err)
	defer properties.Destroy()
	must(t, properties.SetStringProperty("name", "синий"))
	if got := properties.StringProperty("name", ""); got != "синий" {
		t.Errorf("the string came back as %q", got)
	}
	for _, value := range []bool{true, false} {
		must(t, properties.SetBooleanProperty("flag", value))
		if got := properties.BooleanProperty("flag", !value); got != value {
			t.Errorf("%v came back as %v", value, got)
		}
	}
}

func TestALibraryOpensAndCloses(t *testing.T) {
	path := filepath.Join(t.TempDir(), sdl.Path())
	if _, err := puregogen.OpenLibrary(path); err == nil {
		t.Error("a library that is not there opens")
	}
	content, err := unpackSDL()
	must(t, err)
	must(t, os.WriteFile(path, content, 0o700))
	library, err := puregogen.OpenLibrary(path)
	must(t, err)
	if address, err := puregogen.OpenSymbol(library, "SDL_GetVersion"); address == 0 || err != nil {
		t.Errorf("SDL_GetVersion is at %#x: %v", address, err)
	}
	if _, err := puregogen.OpenSymbol(library, "SDL_NoSuchFunction"); err == nil {
		t.Error("a function that is not there is found")
	}
	must(t, puregogen.CloseLibrary(library))
}

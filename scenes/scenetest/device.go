package scenetest

import (
	"fmt"
	"os"
	"testing"

	"re2dlab/renderer"
)

// One device and one renderer serve a whole test binary: a software driver takes longer to build
// a pipeline than to run a test, and what one test leaves in the caches must not show in the next.
var shared struct {
	device   *renderer.Device
	renderer *renderer.Renderer
	err      error
}

// Main is a TestMain. It runs the tests, closes the device, and fails on any validation message.
func Main(m *testing.M) {
	code := m.Run()
	if shared.renderer != nil {
		shared.renderer.Close()
	}
	if shared.device != nil {
		if err := shared.device.Close(); err != nil {
			fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	os.Exit(code)
}

// Device returns the test binary's device. Where there is none it skips the test, unless
// RE2DLAB_REQUIRE_GPU is set.
func Device(t testing.TB) *renderer.Device {
	t.Helper()
	if shared.device == nil && shared.err == nil {
		shared.device, shared.err = renderer.OpenDevice(renderer.DeviceOptions{})
	}
	if shared.err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(shared.err)
	}
	must(t, shared.err)
	return shared.device
}

// Renderer returns the test binary's renderer. Tests that use it must not run in parallel.
func Renderer(t testing.TB) *renderer.Renderer {
	t.Helper()
	if device := Device(t); shared.renderer == nil {
		shared.renderer = renderer.New(device)
	}
	return shared.renderer
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

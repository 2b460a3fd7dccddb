package sdlboot

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/Zyko0/go-sdl3/sdl"
)

// layerMissing is SDL's warning, and the only sign that it gives.
const layerMissing = "Validation layers not found, continuing without validation"

// Options mirrors renderer.DeviceOptions, which documents the fields.
type Options struct {
	Backend  string
	Software bool
	Window   bool
	Validate bool
}

// A GPU is an open device and its share of SDL's video subsystem.
type GPU struct {
	Device *sdl.GPUDevice
	Name   string
	Format sdl.GPUShaderFormat // the one that it takes
	// SharesInQuads says that it is a lavapipe on which the pixels of a quad can hand each other values quickly.
	SharesInQuads bool

	faults *faultLog // nil without validation
}

// mu guards SDL's subsystems, the environment and the layer's pipe.
var mu sync.Mutex

// exclusively also holds the thread, where SDL keeps the last error.
func exclusively() (done func()) {
	mu.Lock()
	runtime.LockOSThread()
	return func() {
		runtime.UnlockOSThread()
		mu.Unlock()
	}
}

// Backends names the GPU back ends that SDL was built with.
func Backends() ([]string, error) {
	if err := load(); err != nil {
		return nil, err
	}
	names := make([]string, sdl.NumGPUDrivers())
	for i := range names {
		names[i] = sdl.GetGPUDriver(int32(i))
	}
	return names, nil
}

// Open creates a device. Its errors tell the user what to do.
func Open(o Options) (*GPU, error) {
	defer exclusively()()
	built, err := Backends()
	if err != nil {
		return nil, err
	}
	backend, err := chooseBackend(o, built, runtime.GOOS)
	if err != nil {
		return nil, err
	}
	restore, err := setEnvironment(o)
	if err != nil {
		return nil, err
	}
	defer restore()
	if err := startVideo(o.Window, backend); err != nil {
		return nil, err
	}
	g := &GPU{Format: shaderFormats[backend]}
	if o.Validate {
		g.faults = openFaultLog()
	}
	g.Device, err = createDevice(backend, o.Validate)
	if g.Device == nil {
		g.release()
		return nil, noDevice(backend, o, err)
	}
	if o.Validate && g.faults.has(layerMissing) {
		g.release()
		return nil, errors.New("validation is on, but the Vulkan validation layer is missing: " +
			"install it (" + whereToGetLayer + "), or unset RE2DLAB_VALIDATE")
	}
	properties := getGPUDeviceProperties(g.Device)
	g.Name = properties.StringProperty("SDL.gpu.device.name", "unnamed device")
	if o.Software && !isLavapipe(g.Name) {
		g.release()
		return nil, errNoSoftware
	}
	g.SharesInQuads = sharesInQuads(g.Name, properties.StringProperty("SDL.gpu.device.driver_info", ""))
	return g, nil
}

var errNoSoftware = errors.New("no software Vulkan driver: install Mesa's lavapipe (" + whereToGetLavapipe +
	"), or leave out --device software")

// noDevice says what to do when SDL has found no device, for a cause that it gives.
func noDevice(backend string, o Options, cause error) error {
	switch {
	case backend == metal:
		return fmt.Errorf("no usable Metal device; SDL says: %w", cause)
	case o.Software && softwareDrivers() == "":
		return errNoSoftware
	}
	return fmt.Errorf("no usable Vulkan driver: install your GPU's, or Mesa's, which also draws without a GPU (%s); "+
		"SDL says: %w", whereToGetLavapipe, cause)
}

// Close destroys the device. With validation on, its error holds every message
// since Open, those about leaked objects included.
func (g *GPU) Close() error {
	defer exclusively()()
	if faults := g.release(); len(faults) > 0 {
		return errors.New("GPU validation failed:\n" + strings.Join(faults, "\n"))
	}
	return nil
}

func (g *GPU) release() (faults []string) {
	if g.Device != nil {
		g.Device.Destroy()
		g.Device = nil
	}
	stopVideo()
	if g.faults != nil {
		return g.faults.close()
	}
	return nil
}

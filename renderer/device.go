package renderer

import (
	"os"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/renderer/internal/sdlboot"
)

// DeviceOptions chooses a device. The zero value is the best GPU, headless.
type DeviceOptions struct {
	Backend  string // "vulkan" or "metal"; "" is Metal on macOS and Vulkan elsewhere
	Software bool   // Mesa's lavapipe, even where there is a GPU
	Window   bool   // windows will be opened, so a display is needed
	Validate bool   // Vulkan's validation layer; RE2DLAB_VALIDATE=1 turns it on too
}

// A Device is an open SDL_GPU device. A headless one may be used from any
// goroutine, one at a time; one for windows belongs to the main goroutine.
type Device struct {
	gpu     *sdlboot.GPU
	shaders map[string]*sdl.GPUShader
}

// OpenDevice opens a device; its errors tell the user what to do. It prints
// nothing on standard output, leaves no temporary file behind and handles no
// signal. On Windows it keeps SDL's DLL in the user's cache.
// A device for windows cannot be opened while only headless ones are open.
func OpenDevice(o DeviceOptions) (*Device, error) {
	o.Validate = o.Validate || os.Getenv("RE2DLAB_VALIDATE") == "1"
	opened, err := sdlboot.Open(sdlboot.Options(o))
	if err != nil {
		return nil, err
	}
	return &Device{gpu: opened, shaders: map[string]*sdl.GPUShader{}}, nil
}

// GPU returns SDL's device, which is valid until Close.
//
// SDL keeps its last error by thread. Unless the goroutine is locked to its
// thread, as the main one is, a failed call may return a nil error.
func (d *Device) GPU() *sdl.GPUDevice { return d.gpu.Device }

// Name returns the adapter's name, such as "llvmpipe (LLVM 15.0.6, 256 bits)".
func (d *Device) Name() string { return d.gpu.Name }

// Shader returns the program that [shaders.Set.Load] knows by this name. The device
// keeps it until Close.
func (d *Device) Shader(name string) (*sdl.GPUShader, error) {
	if shader, ok := d.shaders[name]; ok {
		return shader, nil
	}
	shader, err := gpu.NewShader(d.GPU(), d.gpu.Format, nil, name, gpu.Bound{})
	if err == nil {
		d.shaders[name] = shader
	}
	return shader, err
}

// Close destroys the device; a second call does nothing. With validation on,
// the error holds every error and warning that the process has drawn since the
// device was opened, leaked GPU objects included. The layer's messages also go
// to standard error as they come, in case the driver crashes first. On Windows
// the layer prints them on standard output itself, and the error lacks them.
func (d *Device) Close() error {
	if d.GPU() == nil {
		return nil
	}
	for _, shader := range d.shaders {
		d.GPU().ReleaseShader(shader)
	}
	clear(d.shaders)
	return d.gpu.Close()
}

// A Backend is one of SDL_GPU's back ends, as --list-gpu shows it.
type Backend struct {
	Name   string `json:"name"`
	Usable bool   `json:"usable"`
	Detail string `json:"detail"` // the adapter's name, or why there is none
}

// Backends tries each back end of this platform. It needs no display.
func Backends() ([]Backend, error) {
	names, err := sdlboot.Backends()
	if err != nil {
		return nil, err
	}
	var backends []Backend
	for _, name := range names {
		opened, err := sdlboot.Open(sdlboot.Options{Backend: name})
		if err != nil {
			backends = append(backends, Backend{Name: name, Detail: err.Error()})
			continue
		}
		backends = append(backends, Backend{Name: name, Usable: true, Detail: opened.Name})
		if err := opened.Close(); err != nil {
			return nil, err
		}
	}
	return backends, nil
}

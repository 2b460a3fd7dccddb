package sdlboot

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/Zyko0/go-sdl3/sdl"
)

// vulkanOptions is SDL_GPUVulkanOptions.
type vulkanOptions struct {
	apiVersion uint32
	_          [6]uintptr // features and extensions, of which none is asked for
}

// vulkan11 has the operations on quads that the shaders use.
const vulkan11 = 1<<22 | 1<<12

func createDevice(backend string, validate bool) (*sdl.GPUDevice, error) {
	properties, err := sdl.CreateProperties()
	if err != nil {
		return nil, err
	}
	defer properties.Destroy()
	options := &vulkanOptions{apiVersion: vulkan11}
	var pinner runtime.Pinner
	pinner.Pin(options)
	defer pinner.Unpin()

	const prefix = "SDL.gpu.device.create."
	err = errors.Join(
		properties.SetStringProperty(prefix+"name", backend),
		properties.SetBooleanProperty(prefix+"debugmode", validate),
		properties.SetBooleanProperty(prefix+"shaders.spirv", backend != metal),
		properties.SetBooleanProperty(prefix+"shaders.msl", backend == metal))
	if err != nil {
		return nil, err
	}
	if !setPointerProperty(properties, prefix+"vulkan.options", unsafe.Pointer(options)) {
		return nil, errors.New("cannot ask for Vulkan 1.1")
	}
	return sdl.CreateGPUDeviceWithProperties(properties)
}

// sharesInQuads takes a device's name and its driver's description. Before Mesa 22.3 the operations are
// untried, and on narrower vectors each is a loop.
func sharesInQuads(name, driver string) bool {
	var major, minor int
	if _, err := fmt.Sscanf(driver, "Mesa %d.%d", &major, &minor); err != nil {
		return false
	}
	return isLavapipe(name) && strings.Contains(name, "256 bits") && major*100+minor >= 2203
}

// isLavapipe takes a device's name.
func isLavapipe(name string) bool { return strings.HasPrefix(name, "llvmpipe") }

package stage

import (
	_ "unsafe" // for go:linkname

	"github.com/Zyko0/go-sdl3/sdl"
)

//go:linkname submit github.com/Zyko0/go-sdl3/sdl.iSubmitGPUCommandBufferAndAcquireFence
var submit func(*sdl.GPUCommandBuffer) *sdl.GPUFence

//go:linkname setError github.com/Zyko0/go-sdl3/sdl.iSetError
var setError func(string) bool

// LoseDevice makes SDL take some more frames, and then fail as it does when the device is lost,
// until restore is called. A device must have been opened before.
func LoseDevice(frames int) (restore func()) {
	working := submit
	submit = func(commands *sdl.GPUCommandBuffer) *sdl.GPUFence {
		if frames--; frames >= 0 {
			return working(commands)
		}
		_ = commands.Submit() // so that the real device can be closed cleanly
		setError("vkQueueSubmit VK_ERROR_DEVICE_LOST")
		return nil
	}
	return func() { submit = working }
}

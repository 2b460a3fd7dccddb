package scenetest

import (
	_ "unsafe" // for go:linkname

	"github.com/Zyko0/go-sdl3/sdl"
)

//go:linkname submit github.com/Zyko0/go-sdl3/sdl.iSubmitGPUCommandBufferAndAcquireFence
var submit func(*sdl.GPUCommandBuffer) *sdl.GPUFence

//go:linkname setError github.com/Zyko0/go-sdl3/sdl.iSetError
var setError func(string) bool

//go:linkname drawIndexed github.com/Zyko0/go-sdl3/sdl.iDrawGPUIndexedPrimitives
var drawIndexed func(pass *sdl.GPURenderPass, indices, instances, firstIndex uint32, offset int32, firstInstance uint32)

// DropDraws makes SDL leave out the world from now on, as a faulty driver might. A device must have been opened before.
func DropDraws() { drawIndexed = func(*sdl.GPURenderPass, uint32, uint32, uint32, int32, uint32) {} }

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

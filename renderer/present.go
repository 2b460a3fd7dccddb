package renderer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"
)

// A Screen is a bare window that shows a renderer's pictures as fast as the display takes them.
// It belongs to the main goroutine.
type Screen struct {
	device *sdl.GPUDevice
	window *sdl.Window
	mode   string

	// The arguments of SDL's calls, which must be on the heap.
	blit  sdl.GPUBlitInfo
	event sdl.Event
}

// OpenScreen opens a window on a device that was opened with Window set. Close it before the device.
func OpenScreen(d *Device, title string, width, height int) (*Screen, error) {
	window, err := sdl.CreateWindow(strings.ToValidUTF8(strings.ReplaceAll(title, "\x00", ""), "?"), width, height, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot open the window: %w", err)
	}
	s := &Screen{device: d.GPU(), window: window}
	if err := s.device.ClaimWindow(window); err != nil {
		window.Destroy()
		return nil, fmt.Errorf("%s cannot draw to this display; try --device software (%w)", d.Name(), err)
	}
	mode, name := sdl.GPU_PRESENTMODE_VSYNC, "vsync"
	switch {
	case s.device.WindowSupportsPresentMode(window, sdl.GPU_PRESENTMODE_IMMEDIATE):
		mode, name = sdl.GPU_PRESENTMODE_IMMEDIATE, "immediate"
	case s.device.WindowSupportsPresentMode(window, sdl.GPU_PRESENTMODE_MAILBOX):
		mode, name = sdl.GPU_PRESENTMODE_MAILBOX, "mailbox"
	}
	// The picture is sRGB, so a swapchain that is too gets its bytes unchanged.
	if err := s.device.SetSwapchainParameters(window, sdl.GPU_SWAPCHAINCOMPOSITION_SDR_LINEAR, mode); err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot set the window's swapchain up: %w", err)
	}
	s.mode = name
	return s, nil
}

// Mode is "immediate" or "mailbox", or "vsync" on a display that allows neither.
func (s *Screen) Mode() string { return s.mode }

// Show puts what r drew last on the screen. It fails once the user has closed the window.
func (s *Screen) Show(r *Renderer) error {
	for sdl.PollEvent(&s.event) {
		if s.event.Type == sdl.EVENT_QUIT || s.event.Type == sdl.EVENT_WINDOW_CLOSE_REQUESTED {
			return errors.New("the window was closed")
		}
	}
	cmd, err := s.device.AcquireCommandBuffer()
	if err != nil {
		return err
	}
	to, err := cmd.WaitAndAcquireGPUSwapchainTexture(s.window)
	if from := &r.picture; err == nil && to != nil && to.Texture != nil && from.Handle != nil {
		s.blit = sdl.GPUBlitInfo{
			Source:      sdl.GPUBlitRegion{Texture: from.Handle, W: uint32(from.Width), H: uint32(from.Height)},
			Destination: sdl.GPUBlitRegion{Texture: to.Texture, W: to.Width, H: to.Height},
			LoadOp:      sdl.GPU_LOADOP_DONT_CARE,
		}
		cmd.BlitGPUTexture(&s.blit)
	}
	// Waiting keeps the copy out of the next frame's gpu_wait_ms.
	r.gpu.Submit(cmd)
	r.gpu.Wait()
	return errors.Join(err, r.gpu.Err())
}

// Close destroys the window.
func (s *Screen) Close() {
	s.device.ReleaseWindow(s.window)
	s.window.Destroy()
}

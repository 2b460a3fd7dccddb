package renderer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/renderer/internal/gpu"
)

// A Screen is a bare window that shows a renderer's pictures as fast as the display takes them.
// It belongs to the main goroutine.
type Screen struct {
	device *sdl.GPUDevice
	window *sdl.Window
	mode   string
	next   gpu.Texture // of the swapchain

	// The arguments of SDL's calls, which must be on the heap.
	blit  sdl.GPUBlitInfo
	event sdl.Event
}

// OpenScreen opens a window on a device that was opened with Window set. Close it before the device.
func OpenScreen(d *Device, title string, width, height int) (*Screen, error) {
	title = strings.ToValidUTF8(strings.ReplaceAll(title, "\x00", ""), "?")
	window, err := sdl.CreateWindow(title, width, height, 0)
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
	// An sRGB swapchain, like the picture.
	if err := s.device.SetSwapchainParameters(window, sdl.GPU_SWAPCHAINCOMPOSITION_SDR_LINEAR, mode); err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot set the window's swapchain up: %w", err)
	}
	s.mode = name
	s.next.Format = s.device.SwapchainTextureFormat(window)
	return s, nil
}

// Mode is "immediate" or "mailbox", or "vsync" on a display that allows neither.
func (s *Screen) Mode() string { return s.mode }

// Take makes Render draw straight to the screen, until the function that it returns is called.
// The renderer's own picture is not kept meanwhile.
func (s *Screen) Take(r *Renderer) (release func()) {
	r.screen = s
	return func() { r.screen = nil }
}

// Poll handles the window's events. It fails once the user has closed the window.
func (s *Screen) Poll() error {
	for sdl.PollEvent(&s.event) {
		if s.event.Type == sdl.EVENT_QUIT || s.event.Type == sdl.EVENT_WINDOW_CLOSE_REQUESTED {
			return errors.New("the window was closed")
		}
	}
	return nil
}

// acquire returns what to draw the frame to: the swapchain, or the renderer's picture where the
// window is hidden or has been given another size.
func (s *Screen) acquire(c *gpu.Context, picture *gpu.Texture) *gpu.Texture {
	s.next.Handle = nil
	to, err := c.Commands.WaitAndAcquireGPUSwapchainTexture(s.window)
	if !c.Check(err == nil, "show the frame", err) || to == nil || to.Texture == nil {
		return picture
	}
	s.next.Handle = to.Texture
	s.next.Width, s.next.Height = int(to.Width), int(to.Height)
	if s.next.Width != picture.Width || s.next.Height != picture.Height {
		return picture
	}
	return &s.next
}

// finish stretches a picture over the window, unless it was drawn there.
func (s *Screen) finish(c *gpu.Context, drawn *gpu.Texture) {
	if s.next.Handle == nil || drawn == &s.next {
		return
	}
	s.blit = sdl.GPUBlitInfo{
		Source:      sdl.GPUBlitRegion{Texture: drawn.Handle, W: uint32(drawn.Width), H: uint32(drawn.Height)},
		Destination: sdl.GPUBlitRegion{Texture: s.next.Handle, W: uint32(s.next.Width), H: uint32(s.next.Height)},
		LoadOp:      sdl.GPU_LOADOP_DONT_CARE,
	}
	c.Commands.BlitGPUTexture(&s.blit)
}

// Close destroys the window.
func (s *Screen) Close() {
	s.device.ReleaseWindow(s.window)
	s.window.Destroy()
}

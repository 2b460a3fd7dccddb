package sdlboot

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/Zyko0/go-sdl3/sdl"
)

// startVideo takes a reference to SDL's video subsystem, through which SDL_GPU
// reaches Vulkan even with no window. The first reference picks the driver.
func startVideo(window bool, backend string) error {
	running := sdl.WasInit(sdl.INIT_VIDEO) != 0
	// The offscreen driver has no Metal.
	if !window && backend != metal {
		if err := sdl.SetHintWithPriority(sdl.HINT_VIDEO_DRIVER, "offscreen", sdl.HINT_OVERRIDE); err != nil {
			return err
		}
		defer sdl.ResetHint(sdl.HINT_VIDEO_DRIVER) //nolint:errcheck // fails only for a hint that was never set
	}
	if err := sdl.InitSubSystem(sdl.INIT_VIDEO); err != nil {
		if window {
			return fmt.Errorf("%w (%w)", noDisplay(), err)
		}
		return fmt.Errorf("cannot start SDL: %w", err)
	}
	// With no display SDL falls back on a driver whose windows nobody can see.
	if window && slices.Contains([]string{"offscreen", "dummy", "evdev"}, sdl.GetCurrentVideoDriver()) {
		stopVideo()
		if running {
			return errors.New("cannot open a window while a headless device is open")
		}
		return noDisplay()
	}
	return nil
}

func stopVideo() { sdl.QuitSubSystem(sdl.INIT_VIDEO) }

func noDisplay() error {
	const without = `"re2dlab shot SCENE -o FILE.png" and --agent --headless need none`
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY"} {
		if value := os.Getenv(name); value != "" {
			const format = `no display answers at %s=%s: check that it runs ` +
				`and that its client libraries are installed ("make run" installs X11's); %s`
			return fmt.Errorf(format, name, value, without)
		}
	}
	return errors.New("no display: run from a desktop, or under xvfb-run; " + without)
}

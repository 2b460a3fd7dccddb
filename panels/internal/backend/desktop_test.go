//go:build cgo && linux

package backend

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/Zyko0/go-sdl3/sdl"

	"re2dlab/panels/internal/xvfb"
	"re2dlab/renderer"
)

func TestMain(m *testing.M) { xvfb.Run(m, 1024, 768) }

// A desktop is a validated window and the X tools that act on it as a user.
type desktop struct {
	*Window
	t      *testing.T
	id     string // the X window
	build  func()
	events []sdl.Event
}

func openDevice(t *testing.T) *renderer.Device {
	t.Helper()
	runtime.LockOSThread()
	device, err := renderer.OpenDevice(renderer.DeviceOptions{Window: true, Software: true, Validate: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Error(err)
		}
		runtime.UnlockOSThread()
	})
	return device
}

func openDesktop(t *testing.T, o Options) *desktop {
	t.Helper()
	o.Width, o.Height = 320, 240
	window, err := Open(openDevice(t), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := window.Close(); err != nil {
			t.Error(err)
		}
	})
	properties, err := window.window.Properties()
	if err != nil {
		t.Fatal(err)
	}
	d := &desktop{Window: window, t: t, id: fmt.Sprint(properties.NumberProperty("SDL.window.x11.window", 0)), build: func() {}}
	d.xdotool("windowfocus --sync WINDOW")
	d.until("focus", func() bool { return d.window.Flags()&sdl.WINDOW_INPUT_FOCUS != 0 })
	return d
}

func (d *desktop) frame() (shown bool) {
	d.t.Helper()
	d.Poll(0, func(e *sdl.Event) { d.events = append(d.events, *e) })
	shown, err := d.Frame(d.build)
	if err != nil {
		d.t.Fatal(err)
	}
	return shown
}

// until draws frames until done, which it first asks after one frame.
func (d *desktop) until(what string, done func() bool) {
	d.t.Helper()
	deadline := time.Now().Add(20 * time.Second)
	for d.frame(); !done(); d.frame() {
		if time.Now().After(deadline) {
			d.t.Fatalf("timed out waiting for %s", what)
		}
	}
}

// run keeps drawing while the command runs: the window must answer requests for
// its clipboard.
func (d *desktop) run(command *exec.Cmd) {
	d.t.Helper()
	ended := make(chan error, 1)
	go func() { ended <- command.Run() }()
	d.until(command.String(), func() bool { return len(ended) > 0 })
	if err := <-ended; err != nil {
		d.t.Fatalf("%s: %v", command, err)
	}
}

func (d *desktop) output(name string, args ...string) string {
	d.t.Helper()
	var out bytes.Buffer
	command := exec.Command(name, args...)
	command.Stdout = &out
	d.run(command)
	return out.String()
}

func (d *desktop) xdotool(script string) {
	d.t.Helper()
	d.output("xdotool", strings.Fields(strings.ReplaceAll(script, "WINDOW", d.id))...)
}

// screen returns the window's pixels as the X server has them.
func (d *desktop) screen() *image.RGBA {
	d.t.Helper()
	dump := []byte(d.output("xwd", "-silent", "-nobdrs", "-id", d.id))
	// XWDFileHeader's fields, by position; a colour map entry has 12 bytes.
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	header, width, height, pixelSize, stride, colors := field(0), field(4), field(5), field(11)/8, field(12), field(19)
	pixels := dump[header+12*colors:]
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			bgr := pixels[y*stride+x*pixelSize:]
			picture.SetRGBA(x, y, color.RGBA{bgr[2], bgr[1], bgr[0], 255})
		}
	}
	return picture
}

// upload makes a texture like the renderer's.
func (d *desktop) upload(picture *image.RGBA) *sdl.GPUTexture {
	d.t.Helper()
	check := func(err error) {
		if err != nil {
			d.t.Fatal(err)
		}
	}
	width, height, size := uint32(picture.Rect.Dx()), uint32(picture.Rect.Dy()), uint32(len(picture.Pix))
	texture, err := d.gpu.CreateTexture(&sdl.GPUTextureCreateInfo{
		Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER | sdl.GPU_TEXTUREUSAGE_COLOR_TARGET,
		Width: width, Height: height, LayerCountOrDepth: 1, NumLevels: 1,
	})
	check(err)
	staging, err := d.gpu.CreateTransferBuffer(&sdl.GPUTransferBufferCreateInfo{Size: size})
	check(err)
	defer d.gpu.ReleaseTransferBuffer(staging)
	address, err := d.gpu.MapTransferBuffer(staging, false)
	check(err)
	copy(foreignBytes(address, size), picture.Pix)
	d.gpu.UnmapTransferBuffer(staging)
	commands, err := d.gpu.AcquireCommandBuffer()
	check(err)
	pass := commands.BeginCopyPass()
	pass.UploadToGPUTexture(&sdl.GPUTextureTransferInfo{TransferBuffer: staging}, &sdl.GPUTextureRegion{Texture: texture, W: width, H: height, D: 1}, false)
	pass.End()
	check(commands.Submit())
	return texture
}

//go:build cgo

package backend

import (
	"errors"
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// Capture is Frame into an image instead of onto the display. It works while the
// window is minimised or covered.
func (w *Window) Capture(build func()) (*image.RGBA, error) {
	width, height, err := w.window.SizeInPixels()
	if err != nil {
		return nil, err
	}
	sheet := sdl.SwapchainTexture{Width: uint32(width), Height: uint32(height)}
	sheet.Texture, err = w.gpu.CreateTexture(&sdl.GPUTextureCreateInfo{
		Format: w.painter.format, Usage: sdl.GPU_TEXTUREUSAGE_COLOR_TARGET,
		Width: sheet.Width, Height: sheet.Height, LayerCountOrDepth: 1, NumLevels: 1,
	})
	if err != nil {
		return nil, err
	}
	defer w.gpu.ReleaseTexture(sheet.Texture)
	w.runImGui(imgui.NewVec2(float32(width), float32(height)), build)
	onSheet := func(*sdl.GPUCommandBuffer) (*sdl.SwapchainTexture, error) { return &sheet, nil }
	if _, err := w.painter.paint(onSheet, imgui.CurrentDrawData()); err != nil {
		return nil, err
	}
	return w.download(sheet)
}

func (w *Window) download(sheet sdl.SwapchainTexture) (*image.RGBA, error) {
	size := 4 * sheet.Width * sheet.Height
	info := &sdl.GPUTransferBufferCreateInfo{Usage: sdl.GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, Size: size}
	staging, err := w.gpu.CreateTransferBuffer(info)
	if err != nil {
		return nil, err
	}
	defer w.gpu.ReleaseTransferBuffer(staging)
	commands, err := w.gpu.AcquireCommandBuffer()
	if err != nil {
		return nil, err
	}
	pass := commands.BeginCopyPass()
	region := &sdl.GPUTextureRegion{Texture: sheet.Texture, W: sheet.Width, H: sheet.Height, D: 1}
	pass.DownloadFromGPUTexture(region, &sdl.GPUTextureTransferInfo{TransferBuffer: staging})
	pass.End()
	if err := errors.Join(commands.Submit(), w.gpu.WaitForIdle()); err != nil {
		return nil, err
	}
	address, err := w.gpu.MapTransferBuffer(staging, false)
	if err != nil {
		return nil, err
	}
	defer w.gpu.UnmapTransferBuffer(staging)
	picture := image.NewRGBA(image.Rect(0, 0, int(sheet.Width), int(sheet.Height)))
	copy(picture.Pix, foreignBytes(address, size))
	// An SDR swapchain is RGBA or BGRA.
	if w.painter.format == sdl.GPU_TEXTUREFORMAT_B8G8R8A8_UNORM {
		for p := picture.Pix; len(p) > 0; p = p[4:] {
			p[0], p[2] = p[2], p[0]
		}
	}
	return picture, nil
}

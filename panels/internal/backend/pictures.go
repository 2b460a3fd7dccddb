//go:build cgo

package backend

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/Zyko0/go-sdl3/sdl"
)

// Picture lets imgui.Image and draw lists show a texture of the renderer's:
// R8G8B8A8_UNORM_SRGB with sampler usage. It is drawn opaque and unfiltered, and
// its bytes reach the screen unchanged.
//
// Call it inside Frame's build, and release the texture no sooner than that
// Frame returns. The reference is good for that frame only: later, as with a nil
// texture, it draws nothing.
func (w *Window) Picture(texture *sdl.GPUTexture) imgui.TextureRef {
	return w.LatestPicture(func() *sdl.GPUTexture { return texture })
}

// LatestPicture is Picture for a texture that the rest of build may replace: it
// asks for it only when the frame is drawn.
func (w *Window) LatestPicture(texture func() *sdl.GPUTexture) imgui.TextureRef {
	// NewTextureRefTextureID would leak C memory on every call.
	ref := imgui.NewEmptyTextureRef()
	ref.SetTexID(w.painter.textures.borrow(texture))
	return *ref
}

// Image is Picture for an image in memory, which must not change. It is uploaded
// once, and kept for as long as every frame shows it.
func (w *Window) Image(picture *image.RGBA) imgui.TextureRef {
	held := w.painter.textures.images[picture]
	if held == nil {
		held = &imageTexture{}
		w.painter.textures.images[picture] = held
	}
	held.shown = true
	return w.LatestPicture(func() *sdl.GPUTexture { return held.texture })
}

type imageTexture struct {
	texture *sdl.GPUTexture
	shown   bool // in this frame
}

func (t *textures) serveImages(pass *sdl.GPUCopyPass) (err error) {
	for picture, held := range t.images {
		if held.texture != nil || picture.Rect.Empty() {
			continue
		}
		width, height := uint32(picture.Rect.Dx()), uint32(picture.Rect.Dy())
		held.texture, err = t.gpu.CreateTexture(&sdl.GPUTextureCreateInfo{
			Format: sdl.GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB, Usage: sdl.GPU_TEXTUREUSAGE_SAMPLER,
			Width: width, Height: height, LayerCountOrDepth: 1, NumLevels: 1,
		})
		if err == nil {
			region := sdl.GPUTextureRegion{Texture: held.texture, W: width, H: height, D: 1}
			err = t.send(pass, region, picture.Pix, picture.Stride)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *textures) endFrame() {
	clear(t.borrowed)
	for picture, held := range t.images {
		if !held.shown {
			t.gpu.ReleaseTexture(held.texture)
			delete(t.images, picture)
		}
		held.shown = false
	}
}
